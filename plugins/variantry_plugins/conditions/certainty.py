"""Finding that a condition always holds or never does. It never says so wrongly."""

from itertools import product
from math import inf
from typing import Any

from .checking import Node
from .facts import Facts
from .geometry import Geometry
from .names import holder_in
from .operators import ACTIONS, AND, BOTH, EITHER, NOT, OR, OTHERS, SOME, WITHOUT
from .terms import Reads, Type
from .vocabulary import count, empty, enemy, mid_turn, own


def certain(node: Node, geometry: Geometry, sides: tuple[str, ...]) -> bool | None:
    answers = {answer for side in sides for answer in _Bounds(geometry, side).truths(node)}
    return answers.pop() if len(answers) == 1 else None


class _Bounds:
    def __init__(self, geometry: Geometry, side: str) -> None:
        size = len(geometry.board.cells)
        self.everywhere = geometry.everywhere
        boards = (bytes([code]) * size for code in (0, *geometry.pieces))  # one piece on every cell
        self.cases = [Facts(geometry, side, None, board) for board in boards]

    def truths(self, node: Node) -> set[bool]:
        term, arguments = node.term, node.arguments
        if node.reads == Reads.NOTHING and not arguments:
            return {bool(term.function(self.cases[0]))}
        if term in (AND, OR, NOT):
            return {term.function(None, *each) for each in product(*map(self.truths, arguments))}
        if term is SOME:
            least, most = self._size(arguments[0])
            return {least > 0, most > 0}
        if term.takes == (Type.NUMBER, Type.NUMBER) and term.name[0] in "<>=!":
            (low, high), (other_low, other_high) = map(self._range, arguments)
            small, large = low - other_high, high - other_low
            return {
                term.function(None, gap, 0) for gap in (small, large, max(small, min(0, large)))
            }
        return {False, True}

    def _range(self, node: Node) -> tuple[float, float]:
        if node.term.function is count:
            return self._size(node.arguments[0])
        value: Any = node.term.name == "constant" and node.term.function(None)
        return (value, value) if node.term.name == "constant" else (-inf, inf)

    def _size(self, node: Node) -> tuple[int, int]:
        surely, maybe = self.everywhere, 0
        for facts in self.cases:
            inner, outer = self._cells(node, facts)
            surely, maybe = surely & inner, maybe | outer
        return surely.bit_count(), maybe.bit_count()

    def _cells(self, node: Node, facts: Facts) -> tuple[int, int]:
        """The cells that are surely in the set, and those that may be, if they hold that piece."""
        term = node.term
        is_about_its_cell = term.function in (own, enemy, empty) or holder_in(term)
        if not node.arguments and (term.reads == Reads.NOTHING or is_about_its_cell):
            return (term.function(facts),) * 2
        if term not in (BOTH, EITHER, WITHOUT, OTHERS):
            return 0, self.everywhere
        parts = [self._cells(argument, facts) for argument in node.arguments]
        if term in (WITHOUT, OTHERS):
            parts[-1] = parts[-1][::-1]
        inner, outer = (term.function(facts, *each) for each in zip(*parts, strict=True))
        return inner, outer


def goes_by_material(node: Node, has_parts: bool) -> bool:
    """Whether it asks only which pieces there are, and not where they stand."""
    term = node.term
    is_plain = term.function in (own, enemy, empty, count) or term.name == "constant"
    is_plain = is_plain or (term.function is mid_turn and not has_parts)
    is_sign = term in ACTIONS or term is OTHERS
    return bool(is_plain or is_sign or holder_in(term)) and all(
        goes_by_material(each, has_parts) for each in node.arguments
    )
