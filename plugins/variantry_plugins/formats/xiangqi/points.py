"""What the Chinese binary and web formats share: 32 pieces by their points, and moves by two."""

from collections.abc import Sequence

import variantry
from variantry import IllegalMove, Node, Position, RecordError, RecordSource, VariantryError

from ..pgn.movetext import label

Point = tuple[int, int]  # file and rank, from Red's left corner
_ARMY = "RNBAKABNRCCPPPPP"


def start_position(
    source: RecordSource, points: Sequence[Point | None], first: Point | None
) -> Position:
    """No points is the usual start. The piece on `first` shows whose turn it is."""
    variant = source.variant or variantry.load("xiangqi")
    try:
        setup = variant.blank() if points else variant.start().edit()
        for token, point in zip(_ARMY + _ARMY.lower(), points, strict=False):
            if point is not None:
                cell = variant.board.at(*point)
                if cell is None or setup.at(cell):
                    raise RecordError(f"the set-up has no room for a piece at {_name(point)}")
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
        raise RecordError(f"the set-up is impossible: {error}") from None


def add_move(node: Node, origin: Point, target: Point) -> Node:
    text = _name(origin) + _name(target)
    try:
        return node.add(text)
    except IllegalMove as error:
        raise RecordError(error.reason, move=f"{label(node.position)} {text}") from None


def _name(point: Point) -> str:
    return f"{chr(ord('a') + point[0])}{point[1]}"
