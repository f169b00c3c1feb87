"""What XQF and DhtmlXQ share: a position is the points of 32 pieces, and a move is two points."""

from collections.abc import Sequence

import variantry
from variantry import IllegalMove, Node, Position, RecordError, RecordSource, VariantryError

from ..pgn.steps import move_number_text

Point = tuple[int, int]  # file and rank, from Red's left corner
_PIECE_ORDER = "RNBAKABNRCCPPPPP"


def start_position(
    source: RecordSource, points: Sequence[Point | None], first: Point | None
) -> Position:
    """The position with its pieces on `points`, or the usual start if `points` is empty.

    `first` is where the first move begins, so the piece there shows whose turn it is.
    """
    variant = source.variant or variantry.load("xiangqi")
    try:
        setup = variant.blank() if points else variant.start().edit()
        for token, point in zip(_PIECE_ORDER + _PIECE_ORDER.lower(), points, strict=False):
            if point is not None:
                cell = variant.board.at(*point)
                if cell is None or setup.at(cell):
                    raise RecordError(
                        f"the start position has a piece on {_name(point)}, "
                        "which is already occupied or is off the board"
                    )
                setup.put(cell, variant.piece_for(token))
        cell = first and variant.board.at(*first)
        if cell is not None and (mover := setup.at(cell)) and mover.side:
            setup.give_turn(mover.side)
        elif setup.in_check(variant.sides[1]):
            setup.give_turn(variant.sides[1])
        return variant.position(setup.freeze().fen())
    except RecordError:
        raise
    except VariantryError as error:
        raise RecordError(f"the start position is impossible: {error}") from None


def add_move(node: Node, origin: Point, target: Point) -> Node:
    text = _name(origin) + _name(target)
    try:
        return node.add(text)
    except IllegalMove as error:
        raise RecordError(error.reason, move=f"{move_number_text(node.position)} {text}") from None


def _name(point: Point) -> str:
    return f"{chr(ord('a') + point[0])}{point[1]}"
