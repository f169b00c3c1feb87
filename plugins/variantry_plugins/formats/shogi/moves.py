"""What the shogi formats share about moves: finding the one that is meant, and its comment."""

from dataclasses import dataclass

from variantry import AmbiguousMove, IllegalMove, Move, Node, Position, RecordError, Variant

from ...support.other_rules import in_hand
from ..times import USED, as_text, seconds_in, take_clock, take_time, with_time
from .board import Square
from .relative import origins


@dataclass(frozen=True)
class WrittenMove:
    """What a file says about a move. `letter` is that of the piece before it moves.

    `origin` is None for a drop, and also if the file does not give it. Then `words`, such
    as 右上, may say which piece moves. `via` is the first of the two steps of chu shogi's lion.
    """

    letter: str
    origin: Square | None
    target: Square
    promotes: bool
    is_drop: bool
    words: str = ""
    via: Square | None = None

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
        position, board = node.position, node.position.variant.board
        target = cell_at(position.variant, self.target)
        if self.origin is not None:
            origin = cell_at(position.variant, self.origin)
            if (piece := position.at(origin)) and piece.letter != self.letter:
                name = board.names[origin]
                raise IllegalMove(name, f"the piece on {name} is a {piece}")
        elif (found := self._origin(position, target)) is not None:
            origin = found
        else:
            drop = f"{self.letter}*{board.names[target]}{'+' * self.promotes}"
            return node.add(position.move(drop, "coordinates"))
        cells = origin, *self._via(position), target
        sign = "+-"[self.letter[0] == "+"] * self.promotes  # in Kyoto shogi a piece turns back too
        text = "".join(board.names[cell] for cell in cells) + sign
        return node.add(position.move(text, "coordinates"))

    def _origin(self, position: Position, target: int) -> int | None:
        """The cell of the piece that is meant, or None for a drop."""
        if self.is_drop:
            return None
        cells = origins(position, self.letter, target, self.words)
        fits = [m for m in position.legal_moves() if m.target == target and m.origin in cells]
        if len(able := {move.origin for move in fits}) > 1:
            names = " or ".join(str(move) for move in fits if not move.becomes)
            cause = f"it could mean {names}; add the square it comes from, or a word such as 右"
            raise AmbiguousMove(self.letter, cause)
        held = {piece.letter for piece in in_hand(position, position.turn)}
        if not able and self.letter in held and not (self.words or self.promotes):
            return None
        if not cells:
            raise IllegalMove(self.letter, f"{position.turn} has no such piece that can go there")
        return able.pop() if able else cells[0]

    def _via(self, position: Position) -> list[int]:
        """A move's text names the lion's first step only if that captures."""
        if self.via is None or self.origin is None:
            return []
        cell = cell_at(position.variant, self.via)
        for end in (self.origin, self.target):
            if max(abs(a - b) for a, b in zip(end, self.via, strict=True)) != 1:
                raise IllegalMove(self.letter, "each of the two steps must go to the next square")
        return [cell] if position.at(cell) else []


def may_promote(position: Position, move: Move) -> bool:
    return any(
        each.becomes and (each.origin, each.target) == (move.origin, move.target)
        for each in position.legal_moves()
    )


def square_name(square: Square) -> str:
    return f"{square[0]}{' abcdefghijkl'[square[1]]}"


def cell_at(variant: Variant, square: Square) -> int:
    """Raises IllegalMove if the board has no such square."""
    board = variant.board
    if (cell := board.at(board.files - square[0], board.ranks - square[1])) is None:
        raise IllegalMove(square_name(square), f"{square_name(square)} is not on the board")
    return cell


def square_of(variant: Variant, cell: int) -> Square:
    board = variant.board
    return board.files - board.file(cell), board.ranks - board.rank(cell)


def set_comments(comments: dict[Node, list[str]]) -> None:
    for node, parts in comments.items():
        node.comment, node.clock = take_clock("\n".join(parts).strip(), node.side)


def comment_and_seconds(node: Node) -> tuple[list[str], float | None]:
    """The lines of the node's comment, and the time that its move took.

    These formats have no place for the time left, so that goes into the comment as in PGN.
    """
    comment, seconds = node.comment, seconds_in(node, USED)
    if seconds is None and node.move:
        comment, seconds = take_time(comment, USED)
    comment = as_text("\n".join(filter(None, (node.preface, comment))), node.side)
    return with_time(comment, "clk", node.clock).splitlines(), seconds
