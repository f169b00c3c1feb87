"""What the shogi formats share about moves: finding the one that is meant, and its comment."""

from dataclasses import dataclass

from variantry import AmbiguousMove, IllegalMove, Move, Node, RecordError, Variant

from ..times import USED, seconds_in, take_time, with_time
from .board import Square


@dataclass(frozen=True)
class WrittenMove:
    """What a file says about a move. `letter` is that of the piece before it moves.

    `origin` is None for a drop, and also if the file does not give it.
    """

    letter: str
    origin: Square | None
    target: Square
    promotes: bool
    is_drop: bool

    @classmethod
    def of(cls, node: Node, parent: Node) -> "WrittenMove":
        move, variant = node.move, node.position.variant
        if (
            not (move and move.piece and move.target is not None)
            or node.side != parent.position.turn
        ):
            raise RecordError("this format cannot hold a null move, a pass or an edit of the board")
        origin = None if move.origin is None else square_of(variant, move.origin)
        target = square_of(variant, move.target)
        return cls(move.piece.letter, origin, target, move.becomes is not None, origin is None)

    def play(self, node: Node) -> Node:
        """Add the move after `node`. Raises IllegalMove."""
        position, target = node.position, square_name(self.target)
        end = target + "+" * self.promotes
        if self.origin is not None:
            origin = square_name(self.origin)
            cell = position.variant.board.cell(origin)
            if cell is not None and (piece := position.at(cell)) and piece.letter != self.letter:
                raise IllegalMove(origin, f"the piece on {origin} is a {piece}")
            return node.add(position.move(origin + end, "coordinates"))
        fits = [] if self.is_drop else [m for m in position.legal_moves() if self._fits(m, end)]
        if len(fits) > 1:
            reason = f"it could mean {' or '.join(map(str, fits))}; add the square it comes from"
            raise AmbiguousMove(end, reason)
        return node.add(fits[0] if fits else position.move(f"{self.letter}*{end}", "coordinates"))

    def _fits(self, move: Move, end: str) -> bool:
        is_piece = move.piece is not None and move.piece.letter == self.letter
        return is_piece and move.origin is not None and str(move).endswith(end)


def square_name(square: Square) -> str:
    return f"{square[0]}{' abcdefghi'[square[1]]}"


def square_of(variant: Variant, cell: int) -> Square:
    board = variant.board
    return board.files - board.file(cell), board.ranks - board.rank(cell)


def set_comments(comments: dict[Node, list[str]]) -> None:
    for node, parts in comments.items():
        node.comment, node.clock = take_time("\n".join(parts).strip(), "clk")


def comment_and_seconds(node: Node) -> tuple[list[str], float | None]:
    """The lines of the node's comment, and the time that its move took.

    These formats have no place for the time left, so that goes into the comment as in PGN.
    """
    comment, seconds = node.comment, seconds_in(node, USED)
    if seconds is None and node.move:
        comment, seconds = take_time(comment, USED)
    comment = with_time("\n".join(filter(None, (node.preface, comment))), "clk", node.clock)
    return comment.splitlines(), seconds
