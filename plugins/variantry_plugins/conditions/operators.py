"""The signs of a condition, as terms. A sign has one meaning for sets and another for numbers."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from .terms import Reads, Term, Type

TRUTH, NUMBER, CELLS, WORD = Type.TRUTH, Type.NUMBER, Type.CELLS, Type.WORD
ACTIONS: dict[Term, Callable[..., Any]] = {}


def _sign(name: str, action: Callable[..., Any], takes: Type, gives: Type, words: str) -> Term:
    count = words.count("{}")
    term = Term(name, lambda _, *xs: action(*xs), (takes,) * count, gives, Reads.NOTHING, words)
    ACTIONS[term] = action
    return term


SOME = _sign("some", bool, CELLS, TRUTH, "some cell is {}")
AS_NUMBER = _sign("as number", int, TRUTH, NUMBER, "1 if {}, and otherwise 0")
AND = _sign("and", operator.and_, TRUTH, TRUTH, "{} and {}")
OR = _sign("or", operator.or_, TRUTH, TRUTH, "{} or {}")
NOT = _sign("not", operator.not_, TRUTH, TRUTH, "it is not so that {}")
BOTH = _sign("&", operator.and_, CELLS, CELLS, "{} and {}")
EITHER = _sign("|", operator.or_, CELLS, CELLS, "{} or {}")
WITHOUT = _sign("-", lambda a, b: a & ~b, CELLS, CELLS, "{} but not {}")
OTHERS = Term("~", lambda f, a: f.geometry.everywhere ^ a, (CELLS,), CELLS, Reads.NOTHING, "not {}")


def _comparing(name: str, action: Callable[..., bool], words: str, *kinds: Type) -> list[Term]:
    on_sets = f"the set of cells {{}} {words} the set of cells {{}}"
    return [
        _sign(name, action, kind, TRUTH, on_sets if kind is CELLS else f"{{}} {words} {{}}")
        for kind in kinds
    ]


SIGNS: dict[type, list[Term]] = {
    ast.And: [AND],
    ast.Or: [OR],
    ast.Not: [NOT],
    ast.BitAnd: [BOTH],
    ast.BitOr: [EITHER],
    ast.Invert: [OTHERS],
    ast.USub: [_sign("minus", operator.neg, NUMBER, NUMBER, "minus {}")],
    ast.Add: [_sign("+", operator.add, NUMBER, NUMBER, "{} plus {}")],
    ast.Sub: [WITHOUT, _sign("-", operator.sub, NUMBER, NUMBER, "{} minus {}")],
    ast.Mult: [_sign("*", operator.mul, NUMBER, NUMBER, "{} times {}")],
    ast.Mod: [_sign("%", lambda a, b: a % b if b else 0, NUMBER, NUMBER, "{} modulo {}")],
    ast.Eq: _comparing("==", operator.eq, "is", NUMBER, CELLS, WORD),
    ast.NotEq: _comparing("!=", operator.ne, "is not", NUMBER, CELLS, WORD),
    ast.Lt: _comparing("<", operator.lt, "is less than", NUMBER),
    ast.LtE: _comparing("<=", operator.le, "is at most", NUMBER),
    ast.Gt: _comparing(">", operator.gt, "is more than", NUMBER),
    ast.GtE: _comparing(">=", operator.ge, "is at least", NUMBER),
}
