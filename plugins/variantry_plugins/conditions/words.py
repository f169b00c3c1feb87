"""A condition in words, for the rules page."""

from ..support.phrases import series
from .checking import Node
from .names import holder_in
from .operators import AND, BOTH, EITHER, NOT, OR, SOME, WITHOUT
from .vocabulary import captures, enemy, origin, own, target

_JOINING = (AND, OR, BOTH, EITHER, WITHOUT)
_WHOSE = {own: "your", enemy: "an enemy"}


def in_words(node: Node) -> str:
    term, arguments = node.term, node.arguments
    if term is NOT and arguments[0].term is SOME:
        return _some(arguments[0].arguments[0], False)
    if term is NOT and arguments[0].term.function is captures:
        return "the move captures nothing"
    if term is SOME:
        return _some(arguments[0], True)
    kinds = (holder_in(arguments[1].term) or {}).get("kinds") if term is BOTH else None
    if kinds and arguments[0].term.function in _WHOSE:
        return f"held by {_WHOSE[arguments[0].term.function]} {series(kinds)}"
    return term.words.format(*(_inside(node, argument) for argument in arguments))


def _inside(outer: Node, inner: Node) -> str:
    words = in_words(inner)
    is_joined = inner.term in _JOINING and any(f" {w} " in words for w in ("and", "or", "but"))
    return f"({words})" if is_joined and inner.term is not outer.term else words


def _some(cells: Node, is_so: bool) -> str:
    first, *rest = parts = _factors(cells)
    if rest and first.term.function in (origin, target):
        words = " and ".join(_inside(cells, part) for part in rest)
        if is_so:
            return f"{in_words(first)} is {words}"
        return f"{in_words(first)} is not {f'({words})' if parts[2:] else words}"
    return f"{'some' if is_so else 'no'} cell is {in_words(cells)}"


def _factors(cells: Node) -> list[Node]:
    is_product = cells.term is BOTH
    return [*_factors(cells.arguments[0]), cells.arguments[1]] if is_product else [cells]
