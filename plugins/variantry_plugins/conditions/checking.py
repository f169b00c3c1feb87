"""Looking up the names of a condition, and checking that each part has the right type."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, partial, reduce
from itertools import pairwise, repeat
from typing import Any

from pydantic import TypeAdapter, ValidationError

from variantry import Betza, Variant, quote, say

from .cells import Rays, RayTable
from .names import holder_in, names_in, spelled, zone_term
from .operators import AND, AS_NUMBER, BOTH, SIGNS, SOME
from .syntax import Mistake, Text
from .terms import Reads, Term, Type
from .vocabulary import captured, enemy, origin, own

MAX_DEPTH = 60
# These have the type of their one argument, and change where it is looked at.
VIEWS = {
    "after": (Reads.AFTER, say("{} after the move")),
    "before": (Reads.BEFORE, say("{} before the move")),
    "theirs": (Reads.NOTHING, say("{}, as the next enemy sees it")),
}
_NOT_HERE = {
    Reads.MOVE: "is about a move, and this rule looks at a position",
    Reads.AFTER: "cannot be used here, since no move has been played",
    Reads.BEFORE: "is not needed here, since this sees the board before any move",
    Reads.HISTORY: "cannot be used here, since check would depend on it",
}


@dataclass(frozen=True, eq=False)
class Node:
    """A term with its arguments. `reads` is what all of them read."""

    term: Term
    arguments: tuple["Node", ...]
    reads: Reads

    @property
    def gives(self) -> Type:
        return self.term.gives


def applied(term: Term, *arguments: Node) -> Node:
    return Node(term, arguments, reduce(Reads.__or__, (a.reads for a in arguments), term.reads))


def constant(value: object, kind: Type, words: str = "") -> Term:
    return Term("constant", lambda _: value, (), kind, Reads.NOTHING, words)


def _constant(value: object, kind: Type, words: str) -> Node:
    return applied(constant(value, kind, words))


class Checker:
    """It raises Mistake. The condition may read only what is `allowed`. If it may look back, it
    sees the board after the move. If it `is_early`, the rules' values may be changing meanwhile.
    """

    def __init__(self, variant: Variant, text: Text, allowed: Reads, is_early: bool) -> None:
        self.variant, self.text, self.allowed, self.is_early = variant, text, allowed, is_early
        self.is_after = Reads.BEFORE in allowed
        self.names = names_in(variant)

    def checked(self, wanted: Type) -> Node:
        return self._as(wanted, self.text.tree, 0)

    def of_any_type(self) -> Node:
        return self._node(self.text.tree, 0)

    def _mistake(self, tree: ast.expr, message: str) -> Mistake:
        return Mistake(message, self.text.column(tree))

    def _as(self, wanted: Type, tree: ast.expr, depth: int) -> Node:
        quoted = tree.value if isinstance(tree, ast.Constant) else None
        if wanted is Type.KIND:
            return self._kind(tree, getattr(tree, "id", quoted))
        if isinstance(quoted, str) and wanted is Type.WORD:
            return _constant(quoted, wanted, quote(quoted))
        if isinstance(quoted, str) and wanted is Type.BETZA:
            return _constant(self._rays(tree, quoted), wanted, quoted)
        return self._converted(wanted, self._node(tree, depth), tree)

    def _converted(self, wanted: Type, node: Node, tree: ast.expr) -> Node:
        for conversion in (SOME, AS_NUMBER):
            if (node.gives, wanted) == (conversion.takes[0], conversion.gives):
                return applied(conversion, node)
        if node.gives is not wanted:
            advice = {
                (Type.NUMBER, Type.TRUTH): "; compare it, as in > 0",
                (Type.CELLS, Type.NUMBER): "; write count(...) around it",
                (Type.TRUTH, Type.CELLS): "; to join truths, write and, or and not",
            }.get((node.gives, wanted), "")
            cause = f"this is {node.gives.value}, and should be {wanted.value}{advice}"
            raise self._mistake(tree, cause)
        return node

    def _node(self, tree: ast.expr, depth: int) -> Node:
        if (depth := depth + 1) > MAX_DEPTH:
            raise self._mistake(tree, f"a condition may have at most {MAX_DEPTH} levels")
        match tree:
            case ast.Constant(bool(value)):
                return _constant(value, Type.TRUTH, say("always") if value else say("never"))
            case ast.Constant(int(value)):
                return _constant(value, Type.NUMBER, str(value))
            case ast.Constant(str(value)):
                return self._zone(tree, value, "")
            case ast.Name(name):
                return self._call(tree, spelled(name), [], depth)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(tree, spelled(name), arguments, depth)
            case ast.UnaryOp(sign, operand):
                return self._sign(tree, sign, [operand], depth)
            case ast.BinOp(left, sign, right):
                return self._sign(tree, sign, [left, right], depth)
            case ast.BoolOp(sign, values):
                parts = [self._as(Type.TRUTH, value, depth) for value in values]
                for later, part in zip(values[1:], parts[1:], strict=True):
                    if part.term is SOME and holder_in(part.arguments[0].term):
                        advice = "write a & (b | c), or count(c) > 0 for any cell of the board"
                        raise self._mistake(later, f"a name alone is unclear here; {advice}")
                return reduce(lambda a, b: applied(SIGNS[type(sign)][0], a, b), parts)
            case ast.Compare(left, [sign], [right]):
                return self._sign(tree, sign, [left, right], depth)
            case ast.Compare(left, signs, others) if not any(map(_compares, (left, *others))):
                pairs = zip(signs, pairwise([left, *others]), strict=True)
                parts = [self._sign(tree, sign, pair, depth) for sign, pair in pairs]
                return reduce(lambda a, b: applied(AND, a, b), parts)
        raise self._mistake(tree, "a condition cannot have this")

    def _sign(self, tree: ast.expr, sign: ast.AST, trees: Sequence[ast.expr], depth: int) -> Node:
        if type(sign) not in SIGNS:
            raise self._mistake(tree, "a condition cannot have this sign")
        meanings, first = SIGNS[type(sign)], self._node(trees[0], depth)
        term = next((each for each in meanings if each.takes[0] is first.gives), None)
        term = term or next((m for m in meanings if m.takes[0] is Type.NUMBER), meanings[0])
        left = self._converted(term.takes[0], first, trees[0])
        node = applied(term, left, *(self._as(term.takes[0], t, depth) for t in trees[1:]))
        self._refuse_a_slip(tree, node)
        return node

    def _refuse_a_slip(self, tree: ast.expr, node: Node) -> None:
        """These have a meaning, but hardly ever the one that is intended."""
        cells = [each.term for each in node.arguments if each.term.reads == Reads.MOVE]
        has_pieces = any(
            holder_in(a.term) or a.term.function in (own, enemy) for a in node.arguments
        )
        if cells and has_pieces and node.term.name in ("==", "!="):
            raise self._mistake(
                tree, "== compares whole sets; to ask what stands on a cell, write &"
            )
        is_gone = cells and cells[0].function in (origin, captured)
        if is_gone and has_pieces and self.is_after and node.term is BOTH:
            cause = "that piece has gone, since this sees the board after the move"
            raise self._mistake(tree, f"{cause}; write before(...) around it, or use piece_is")

    def _call(self, tree: ast.expr, name: str, trees: Sequence[ast.expr], depth: int) -> Node:
        if name not in self.names and name not in VIEWS:
            close = get_close_matches(name, [*self.names, *VIEWS], 1)
            advice = f"; did you mean {quote(close[0])}?" if close else ""
            return self._zone(tree, "?" * bool(trees) + name, f"no name {quote(name)}{advice}")
        term = self.names[name][0] if name in self.names else None
        if term and self.names[name][1:]:
            raise self._mistake(
                tree, f"the variant has two things called {quote(name)}; rename one"
            )
        reads = term.reads if term else VIEWS[name][0]
        if reads & ~self.allowed:
            raise self._mistake(tree, f"{name} {_NOT_HERE[reads]}")
        if len(trees) != (len(term.takes) if term else 1):
            needs = " and ".join(kind.value for kind in term.takes) if term else "one thing"
            raise self._mistake(tree, f"{name} takes {needs or 'nothing'} in brackets")
        if reads == Reads.MOVE and term and not all(map(_is_literal, term.takes, trees)):
            raise self._mistake(
                tree, f"{name} takes only a piece's name, a number or a quoted word"
            )
        if term:
            node = applied(term, *map(self._as, term.takes, trees, repeat(depth)))
            is_changing = reads == Reads.STATE and self.is_early and not term.is_settled
            return seen("before", node) if is_changing and self.is_after else node
        was_after = self.is_after
        self.is_after = {"after": True, "before": False}.get(name, was_after)
        inner, self.is_after = self._node(trees[0], depth), was_after
        return seen(name, inner)

    def _zone(self, tree: ast.expr, text: str, fault: str) -> Node:
        try:
            zone = {side: self.variant.zone(text, side) for side in self.variant.sides}
        except ValueError as error:
            raise self._mistake(tree, fault or str(error.args[0])) from None
        if text and not any(zone.values()):
            raise self._mistake(
                tree, "this has no cell; a hole is not a cell, and has no neighbours"
            )
        return applied(zone_term(text, zone, say("in {zone}", zone=text)))

    def _kind(self, tree: ast.expr, name: object) -> Node:
        kinds = {spelled(kind): kind for kind in self.variant.kinds}
        for key, (term, *_) in self.names.items():  # a rule's option may stand for one
            if len(named := (holder_in(term) or {}).get("kinds") or ()) == 1:
                kinds[key] = next(iter(named))
        if not isinstance(name, str) or spelled(name) not in kinds:
            close = get_close_matches(str(name), kinds, 1) or list(kinds)
            raise self._mistake(tree, f"this should be the name of a piece, such as {close[0]}")
        return _constant(kinds[spelled(name)], Type.KIND, kinds[spelled(name)])

    def _rays(self, tree: ast.expr, text: str) -> Callable[[str], RayTable]:
        try:
            ways = TypeAdapter(Betza).validate_python(text, context=self.text.context)
        except ValidationError as error:
            raise self._mistake(tree, str(error.errors()[0]["ctx"]["error"].args[0])) from None
        return ray_tables(self.variant, ways)


def ray_tables(variant: Variant, ways: Betza) -> Callable[[str], RayTable]:
    """For each side, the table of those moves."""
    cells = variant.board.cells

    def rays(side: str, _: int, cell: int) -> Rays:
        pieces = variant.pieces(side=side)[:1]
        firsts = [ray.first for piece in pieces for ray in variant.rays(piece, cell, ways)]
        return Rays(firsts, cells)

    return cache(lambda side: RayTable(len(cells), 1, partial(rays, side)))


def seen(view: str, inner: Node) -> Node:
    return applied(Term(view, is_a_view, (inner.gives,), inner.gives, *VIEWS[view]), inner)


def _is_literal(kind: Type, tree: ast.expr) -> bool:
    return kind is Type.KIND or (
        kind in (Type.WORD, Type.NUMBER) and isinstance(tree, ast.Constant)
    )


def _compares(tree: ast.expr) -> bool:
    """The middle of a chain is checked twice, so chains inside chains would take very long."""
    return any(isinstance(node, ast.Compare) for node in ast.walk(tree))


def is_a_view(*_: Any) -> None:
    raise AssertionError("a view is compiled, and never called")
