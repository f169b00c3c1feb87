"""What a picture of a position shows. It is the same for SVG and for the terminal."""

from dataclasses import dataclass, field
from typing import Any

from variantry import Move, Piece, Position, Seen, Variant, View

from ..shapes import Bar, Line, Pile, Shape
from .rule_shapes import handle_of, shapes_of


@dataclass
class Scene:
    """`moved` holds the cells that the last move used, `path` its way in order, and `victims` the
    cells that it emptied by a capture. `handle` is its shape, if it has one. `checked` holds the
    royal pieces that are in check.
    """

    variant: Variant
    turn: str
    fen: str
    info: dict[str, Any]
    pieces: dict[int, Piece]
    unknown: frozenset[int]
    out: tuple[str, ...]
    checked: list[int] = field(default_factory=list)
    moved: list[int] = field(default_factory=list)
    path: list[int] = field(default_factory=list)
    victims: list[int] = field(default_factory=list)
    handle: Bar | Line | None = None
    shapes: list[Shape] = field(default_factory=list)

    @property
    def piles(self) -> dict[int, Pile]:
        return {each.cell: each for each in self.shapes if isinstance(each, Pile) and each.pieces}


def scene_of(view: Position | Seen) -> Scene:
    """For a `Seen`, everything is worked out from what that side sees."""
    variant, info = view.variant, view.info()
    by_name = view.pieces()
    pieces = {
        cell: by_name[name] for cell, name in enumerate(variant.board.names) if name in by_name
    }
    unknown = variant.board.read(view.unknown if isinstance(view, Seen) else ())
    scene = Scene(variant, view.turn, view.fen(), info, pieces, unknown, (*info.get("out", ()),))
    scene.shapes = shapes_of(variant, info, by_name)
    if isinstance(view, Position):
        scene.checked = _checked(scene, view)
        _add_last_moves(scene, view)
    else:
        setup = variant.blank()
        for cell, piece in pieces.items():
            setup.put(cell, piece)
        scene.checked = [] if unknown else _checked(scene, setup)
        if view.last_move:
            _add_move(scene, view.last_move)
    scene.moved = [cell for cell in dict.fromkeys(scene.moved) if cell not in unknown]
    scene.victims = sorted(set(scene.victims).difference(pieces, unknown))
    return scene


def _checked(scene: Scene, view: View) -> list[int]:
    # With many sides, a check can stand while others move.
    sides = scene.variant.sides if scene.variant.sides[2:] else [scene.turn]
    royals = (piece for s in sides if s not in scene.out for piece in scene.variant.royals(s))
    return [
        cell
        for cell in view.find(royals)
        if any(scene.pieces[at].side not in scene.out for at in view.attackers(cell))
    ]


def _add_last_moves(scene: Scene, position: Position) -> None:
    """The last move that a player chose. For a neutral piece, the move before belongs to it."""
    while (move := position.last_move) and position.previous:
        after, position = position, position.previous
        if move.tag in ("chance", "out"):
            continue
        _add_move(scene, move)
        draft = position.trial(move)
        scene.victims += (removal.cell for removal in draft.removed)
        if move.target is not None and after.at(move.target) is None:  # a rule has moved it on
            arrived = move.becomes or move.piece
            scene.moved += (cell for cell in draft.changed if after.at(cell) == arrived)
        if _shifts_others(move, position, after):
            scene.path = []
            scene.moved += (cell for cell in draft.changed if after.at(cell) != position.at(cell))
        if move.piece is None or move.piece.side is not None:
            return


def _shifts_others(move: Move, before: Position, after: Position) -> bool:
    """As a group or a push does: its target looks as before, or a cell on its way does not."""
    if move.piece is None or move.victims or move.target is None or move.target == move.origin:
        return False
    is_same = [before.at(cell) == after.at(cell) for cell in (move.target, *move.via)]
    return is_same[0] or not all(is_same[1:])


def _add_move(scene: Scene, move: Move) -> None:
    scene.handle = scene.handle or handle_of(scene.variant, move)
    way = [cell for cell in (move.origin, *move.via, move.target) if cell is not None]
    scene.moved += [*way, move.adds[1]] if move.adds else way
    if not way and move.aim is not None and not handle_of(scene.variant, move):
        scene.moved.append(move.aim)  # as when a piece is turned up
    scene.victims += move.victims
    if move.via or (move.victims and move.tag != "en_passant"):
        scene.path = way if move.aim in (None, move.target) else [*way[:1], move.aim or 0]
