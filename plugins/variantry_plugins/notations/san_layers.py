"""Reading SAN that names no layer, where a piece passes from one to the next."""

import re
from collections.abc import Mapping, Sequence

from variantry import Board, Move, Position, Variant

from .. import roles
from ..support.other_rules import has
from .san_grammar import Grammar
from .san_query import Query


def flat_names(variant: Variant) -> list[str]:
    """Each cell's name without its layer, such as e4 for Ae4 and Be4. It is empty unless pieces
    pass between the layers, since only then does one square hold at most one piece.
    """
    board = variant.board
    if not has(variant, roles.Transfer):
        return []
    flat = Board(board.files, board.ranks)
    names = [name[1:] for name in board.names]
    return names if names == list(flat.names) * board.layers else []


class FlatReader:
    """For a variant that has `flat_names`."""

    def __init__(
        self, variant: Variant, kinds_by_sign: Mapping[str, set[str]], letterless_kind: str
    ) -> None:
        self.board = Board(variant.board.files, variant.board.ranks)
        self.grammar = Grammar(variant, self.board, kinds_by_sign, letterless_kind, True)
        self.first_cells = range(0, len(variant.board.cells), len(self.board.cells))

    def read(self, position: Position, text: str, moves: Sequence[Move]) -> list[Move] | None:
        text, query = self.grammar.parse(text)
        if not isinstance(query, Query):
            return None
        fits = [
            move
            for first in self.first_cells
            for move in _moved(query, first).select(position, moves)
        ]
        # A castling in coordinates, such as e1g1.
        return fits or [m for m in moves if re.sub("[A-Z](?=[a-z][0-9])", "", str(m)) == text]


def _moved(query: Query, first: int) -> Query:
    """The same question about the layer that begins with this cell."""
    origins = query.origins and frozenset(first + cell for cell in query.origins)
    return Query(
        first + query.target,
        query.names,
        query.drop,
        origins,
        query.captures,
        query.victims,
        query.becomes,
    )
