"""Drawing a whole position: the board, the pieces on it and the pieces in hand."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape

from variantry import Move, Position

from .annotations import draw_arrow, draw_marks
from .empty_board import CELL, DARK, MARGIN, EmptyBoard, circle, rect
from .pieces import FONT, draw_piece, label

_LAST_MOVE, _CHECK = "#8fb339", "#e02b20"


def svg(
    position: Position,
    *,
    flip: bool = False,
    dead: Iterable[str] = (),
    arrows: Iterable[Move | str | tuple[str, ...]] = (),
    marks: Iterable[str] | Mapping[str, str] = (),
) -> str:
    """The position as an SVG document. `flip` puts the second side at the bottom.

    Pieces on the `dead` cells are drawn faint. Each of the `arrows` is a move, a text like "e2e4",
    or a tuple like `("e2", "e4")` or `("e2", "e4", "red")`. `marks` are the cells to draw a ring
    on, or a dict that gives each cell its colour.
    """
    picture = _Picture(position, flip)
    drawn = [*draw_marks(picture, marks), *(draw_arrow(picture, arrow) for arrow in arrows)]
    return picture.document(position.variant.board.read(dead), drawn)


class _Picture(EmptyBoard):
    def __init__(self, position: Position, flip: bool) -> None:
        super().__init__(position.variant, flip)
        self.position = position
        self.hands: dict[str, dict[str, int]] = position.info().get("hands", {})

    def document(self, dead: frozenset[int], on_top: list[str]) -> str:
        top = MARGIN + (CELL if self.hands else 0)
        width, height = self.width + 2 * MARGIN, self.height + 2 * top
        scale = min(0.5, 640 / max(width, height))
        elements = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-MARGIN} {-top} {width} {height}" '
            f'width="{width * scale:.0f}" height="{height * scale:.0f}" role="img" {FONT}>',
            f"<title>{escape(f'{self.variant.title}: {self.position.fen()}')}</title>",
            *self.elements(top),
            *self.highlights(),
            *self.pieces(dead),
            *self.pieces_in_hand(),
            *on_top,
        ]
        return "\n".join([*elements, "</svg>\n"])

    def highlights(self) -> Iterator[str]:
        position, move = self.position, self.position.last_move
        for cell in (move.origin, move.target) if move else ():
            if cell is not None and not self.has_lines:
                x, y = self.cell_centre(cell)
                yield rect(x - 50, y - 50, CELL, CELL, _LAST_MOVE, 'opacity=".6" class="last-move"')
            elif cell is not None:
                radius = 55 if position.at(cell) else 18
                yield circle(*self.cell_centre(cell), radius, "#3f8f29", 'class="last-move"')
        for cell in position.find(self.variant.royals(position.turn)):
            if position.attackers(cell):
                radius = 57 if self.has_lines else 48
                yield circle(*self.cell_centre(cell), radius, _CHECK, 'opacity=".8" class="check"')

    def pieces(self, dead: frozenset[int]) -> Iterator[str]:
        for cell, name in enumerate(self.board.names):
            if piece := self.position.at(cell):
                x, y = self.cell_centre(cell)
                faint = ' opacity=".4"' if cell in dead else ""
                yield (
                    f'<g transform="translate({x - 50} {y - 50})"{faint}>'
                    f"<title>{escape(f'{piece} on {name}')}</title>"
                    f"{draw_piece(self.variant, piece, self.flip)}</g>"
                )

    def pieces_in_hand(self) -> Iterator[str]:
        for side, hand in self.hands.items():
            below = (side == self.variant.sides[0]) != self.flip
            y = self.height + MARGIN - 6 if below else -MARGIN - CELL + 20
            yield rect(0, y, self.width, CELL - 6, DARK, 'rx="10"')
            scale = min(0.9, self.board.files / max(1, len(hand)))
            for index, (name, count) in enumerate(hand.items()):
                piece = self.variant.piece(name, side)
                badge = circle(84, 80, 19, _CHECK) + label(str(count), 84, 80, 27, "#fff")
                x = round(index * CELL * scale)
                yield (
                    f'<g transform="translate({x} {y + 2}) scale({scale:.3f})">'
                    f"<title>{escape(f'{piece} in hand: {count}')}</title>"
                    f"{draw_piece(self.variant, piece, self.flip)}{badge if count > 1 else ''}</g>"
                )
