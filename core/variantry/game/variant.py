"""The variant: a checked definition, with its rules bound and ready to play."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from random import Random
from threading import Lock
from types import MappingProxyType
from typing import Any

from ..definitions.fields import Scope
from ..definitions.tables import Kind
from ..errors import (
    DefinitionError,
    InvalidPosition,
    Key,
    Problem,
    UnknownName,
    VariantDisabled,
    VariantryError,
    unknown,
)
from ..extension.registry import registry
from ..loading.binding import BoundHooks
from ..loading.validation import check_definition
from ..model.fen import read_fen, read_placement, write_placement
from ..model.move import Move, Piece
from ..movement.attacks import HOSTILE, ROYAL, Attacks
from ..movement.compiler import build_reach, check_size
from ..movement.move_table import Graph
from .engine import Engine
from .notation import Notation
from .position import Position
from .rule import Rule
from .view import Setup, State

_RECENT_VARIANTS = 32
_recent: dict[tuple[str, str, object], "Variant"] = {}
_recent_lock = Lock()


class Variant:
    """Get one from `load` or `loads`. Two are equal when their fingerprints are.

    It has a `name`, `title`, `description`, `aliases`, `sides`, `board`, `notations`, `display`,
    `disabled` (a reason or None) and `fingerprint`. `kinds` holds each piece's table by name.
    It and `display` have their keys as attributes; but `moves` is always a list, whose entries
    have `legs` for `betza`, `origins` for `from` and `targets` for `to`.
    """

    def __init__(self, name: str, data: dict[str, Any], scope: Scope) -> None:
        plan = check_definition(data, scope)
        self.name = name
        self.title = plan.header.title or name
        self.description = plan.header.description
        self.aliases = tuple(plan.header.aliases)
        self.disabled = plan.header.disabled or None
        self.notations = tuple(plan.header.notations)
        self.sides = plan.sides
        self.board = plan.board
        self.display = plan.display
        self.fingerprint = _fingerprint(data)
        self._data = data
        self._tests = plan.header.tests
        self.kinds: Mapping[str, Kind] = MappingProxyType(plan.kinds)
        self._modifiers = scope.modifiers
        self._states: list[State[Any]] = []
        self._notations: dict[str, Notation] = {}
        self._hooks = BoundHooks([rule(self, k, opts) for k, (rule, opts) in plan.rules.items()])
        self.board._shapes = self._hooks.calls("step")
        self._make_pieces()
        self._start = plan.header.start or write_placement(self, bytes(len(self.board.cells)))
        first_field = (self._start.split() or [""])[0]
        try:
            self._homes: dict[int, list[int]] = {}
            for cell, code in enumerate(read_placement(self.board, self._codes, first_field)[0]):
                self._homes.setdefault(code, []).append(cell)
            self._royals = [p for pieces in self._hooks.collect("royals") for p in pieces]
            self._hooks.prepare()
            self._engine = self._make_engine()
            check_size(self)
            self._first = read_fen(self, self._start, Random(0))
        except InvalidPosition as error:
            raise DefinitionError(Problem(str(error), ("start",))) from None
        for index, notation in enumerate(self.notations):
            try:
                self._notation(notation)
            except VariantryError as error:
                raise DefinitionError(Problem(str(error), ("notations", index))) from None

    def start(self, seed: int | None = None) -> Position:
        """The first position. Where it is random, a seed gives the same one in every release."""
        self._refuse_if_disabled()
        return self._begin(seed)

    def position(self, fen: str) -> Position:
        """The position in a FEN. Raises InvalidPosition, with the cause."""
        self._refuse_if_disabled()
        return read_fen(self, fen)

    @property
    def options(self) -> dict[str, Any]:
        """The value of each declared option, with None for one that is unset."""
        return {name: table.get("default") for name, table in self._data.get("options", {}).items()}

    def definition(self) -> dict[str, Any]:
        """The definition as plain data, with parents merged in and options applied."""
        return deepcopy(self._data)

    def describe(self) -> dict[str, str]:
        """Each rule in its own words, by its key and in the definition's order."""
        said = {rule.key: text for rule, text in self._hooks.answers("describe").items()}
        for rule in self._hooks.rules:
            if rule not in self._hooks.implementers("describe"):
                said[rule.key] = " ".join(
                    (rule.__doc__ or f"The rule {rule.name} applies.").split()
                )
        return {key: said[key] for key in self._data.get("rules", ()) if key in said}

    def rule(self, name: str) -> Rule[Any] | None:
        """The rule under that key, or else the first of that name."""
        rules = self._hooks.rules
        return next((r for r in rules if r.key == name), None) or next(
            (r for r in rules if r.name == name), None
        )

    def pieces(self, names: Iterable[str] | None = None, side: str | None = None) -> list[Piece]:
        """The pieces with those names and of that side (None: any), marked forms included."""
        wanted = set(self.kinds if names is None else [names] if isinstance(names, str) else names)
        for name in wanted - self.kinds.keys():
            raise UnknownName(unknown("piece", name, self.kinds))
        if side is not None and side not in self.sides:
            raise UnknownName(unknown("side", side, self.sides))
        return [p for p in self._pieces if p.name in wanted and side in (None, p.side)]

    def piece(self, name: str, side: str | None, mark: str = "") -> Piece:
        """One piece. A neutral one's side is None."""
        piece = self._by_name.get((name, side, mark))
        if piece is None:
            self.pieces(name, side)
            raise UnknownName(f"there is no {side or 'neutral'} {name}{mark}")
        return piece

    def piece_for(self, token: str) -> Piece | None:
        """The piece that a FEN token stands for."""
        return self._by_token.get(token)

    def royals(self, side: str | None) -> list[Piece]:
        """The pieces of `side` whose being attacked is check."""
        return [piece for piece in self._royals if piece.side == side]

    def glyphs(self, piece: Piece) -> dict[str, str]:
        """The piece's short signs, by language."""
        side = piece.side or self.sides[0]
        return {tongue: sign[side] for tongue, sign in self.kinds[piece.name].glyphs.items()}

    def opponent(self, side: str) -> str:
        """The side that moves after `side`."""
        if side not in self.sides:
            raise UnknownName(unknown("side", side, self.sides))
        return self.sides[(self.sides.index(side) + 1) % len(self.sides)]

    def forward(self, side: str | None) -> int:
        """1 for a side that faces up the board, -1 for one that faces down."""
        return 1 if side in (None, self.sides[0]) else -1

    def initial(self, pieces: Iterable[Piece]) -> list[int]:
        """The cells of these pieces in the definition's `start`, before any rule arranges it."""
        codes = {piece.code for piece in pieces}
        return sorted(cell for code in codes for cell in self._homes.get(code, ()))

    def reach(self, piece: Piece, cell: int) -> list[Move]:
        """Every move that the piece could ever make from `cell`. Not for use during `prepare`."""
        rays = self._engine.graph.reach(piece.code, cell).rays
        return [m for ray in rays for node in ray for m in node.quiet + node.capture]

    def expand(self, move: Move) -> tuple[Move, ...]:
        """What the `expand_move` hooks make of a move. Not for use during `prepare`."""
        return self._engine.expand(move)

    def blank(self) -> Setup:
        """An empty board on which to try things out. Not for use during `prepare`."""
        return self._engine.blank(bytes(len(self.board.cells)), 0)

    def _begin(self, seed: int | None) -> Position:
        if not self._hooks.calls("arrange"):
            return self._first
        return read_fen(self, self._start, Random(seed))

    def _make_pieces(self) -> None:
        marks = ["", *sorted({mark for rule in self._hooks.rules for mark in rule.marks})]
        if len(marks) * len(self.kinds) * len(self.sides) > 255:
            raise DefinitionError(
                Problem("with their marks there are over 255 pieces", ("pieces",))
            )
        self._pieces: list[Piece] = []
        others: dict[str, Piece] = {}
        owners = list(zip(self.sides, (str.upper, str.lower), strict=True))
        forms = [(mark, *owner) for mark in marks for owner in owners]
        for mark, side, case in (*forms, ("", None, str.upper)):
            for name, kind in self.kinds.items():
                if kind.neutral == (side is None):
                    token = case(kind.letter) + mark
                    piece = Piece(len(self._pieces) + 1, side, name, kind.letter, token, mark)
                    self._pieces.append(piece)
                    others |= {case(letter) + mark: piece for letter in kind.other_letters}
        self._by_token = others | {piece.token: piece for piece in self._pieces}
        self._codes = {token: piece.code for token, piece in self._by_token.items()}
        self._by_name = {(piece.name, piece.side, piece.mark): piece for piece in self._pieces}
        self._tokens = [" ", *(piece.token for piece in self._pieces)]
        self._meetings: dict[Piece, bytes] = {}

    def _make_engine(self) -> Engine:
        def roles(side: str) -> Iterator[int]:
            for piece in self._pieces:
                if piece.side == side:
                    yield ROYAL if piece in self._royals else 0
                else:
                    yield 0 if piece.side is None else HOSTILE

        graph = Graph(
            len(self.board.cells),
            bytes([0, *((None, *self.sides).index(piece.side) for piece in self._pieces)]),
            lambda code, cell: build_reach(self, self._pieces[code - 1], cell),
        )
        cancellers = self._hooks.calls("cancel_attack")
        attacks = [
            Attacks(graph, number, bytes([0, *roles(side)]), cancellers)
            for number, side in enumerate(self.sides)
        ]
        return Engine(self, [None, *self._pieces], graph, attacks, self._states)

    def _notation(self, name: str) -> Notation:
        if name not in self._notations:
            family, _, dialect = name.partition(":")
            installed = registry().notations
            if family not in installed:
                raise VariantryError(unknown("notation", family, installed) + registry().failures())
            try:
                if dialect and not installed[family].has_dialects:
                    raise ValueError("it has no dialects")
                self._notations[name] = installed[family](self, dialect)
            except ValueError as error:
                raise VariantryError(f"{self.name} cannot use {family}: {error}") from None
        return self._notations[name]

    def _draw(self, position: Position) -> str | None:
        drawings = (p._render(position=position) for p in reversed(registry().plugins) if p._render)
        return next(filter(None, drawings), None)

    def _refuse_if_disabled(self) -> None:
        if self.disabled:
            raise VariantDisabled(f"{self.name} is disabled: {self.disabled}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Variant) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        return f"<Variant {self.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return build_variant, (self.name, self._data)


def build_variant(
    name: str,
    data: dict[str, Any],
    removed: Mapping[Key, str] | None = None,
    problems: Sequence[Problem] = (),
) -> Variant:
    """A variant from flattened data. Recent ones are shared, so that their graphs are too."""
    key = name, repr(data), registry().version
    with _recent_lock:
        variant = None if problems else _recent.pop(key, None)
    variant = variant or Variant(name, data, Scope(list(problems), removed or {}))
    with _recent_lock:
        _recent[key] = variant
        if len(_recent) > _RECENT_VARIANTS:
            del _recent[next(iter(_recent))]
    return variant


def _fingerprint(data: dict[str, Any]) -> str:
    rules = {key: data.get(key) for key in ("sides", "start", "board", "zones", "rules")}
    rules["pieces"] = [
        (name, {key: value for key, value in table.items() if key not in ("names", "glyphs")})
        for name, table in data["pieces"].items()
    ]
    same = json.loads(json.dumps(rules, default=str), parse_int=float)  # 7 and 7.0 are one rule
    return hashlib.sha256(json.dumps(same, sort_keys=True).encode()).hexdigest()[:32]
