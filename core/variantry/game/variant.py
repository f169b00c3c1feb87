"""The variant, as programs and rules see it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from importlib import import_module
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from ..definitions.checked import as_toml
from ..definitions.tables import Kind, Way
from ..errors import VariantDisabled
from ..messages import say
from ..model.betza import Leg
from ..model.lattice import Leap
from ..model.move import Move
from ..model.piece import Piece
from ..model.read_only import SetOnce
from ..model.steps import Ray
from ..model.zones import parse_zone
from ..movement.legs import turned
from ..movement.piece_moves import CAPTURE
from .fen_reading import read_fen, read_unvalidated, start_position
from .state import Value

if TYPE_CHECKING:
    from .parts import VariantParts
    from .position import Position
    from .rule import Rule
    from .seen import Seen
    from .view import Setup

Role = TypeVar("Role")
_STARTS_WITH_A_VOWEL = re.compile("[aeio]|u[^aeiou]{2}", re.IGNORECASE)


class Variant(SetOnce):
    """One game with all of its rules. You get one from `load` or `loads`.

    Its `name`, `title`, `description`, `aliases`, `family`, `sides`, `notations` and `display`
    come from the definition.
    `teams` holds the sides in groups, where a side without allies is a team by itself.
    `board` is a `Board`. `disabled` is the reason why it must not be played, or None.
    `fingerprint` is a short text that changes when the rules do, and two variants are equal when
    their fingerprints are. `zones` holds the cells of each named zone by side, as in
    `variant.zones["palace"]["red"]`.

    `kinds` holds the table of each kind of piece, by its name. Those tables and `display` have
    their keys as attributes, as in `variant.kinds["rook"].letter`. A kind's `moves` is always a
    list. In each entry of it, the keys `betza`, `from` and `to` have become the attributes `legs`,
    `origins` and `targets`.
    """

    def __init__(self, parts: VariantParts) -> None:
        definition, header = parts.definition, parts.definition.header
        self._parts = parts
        self._by_hook: dict[str, Mapping[Rule[Any], Callable[..., Any]]] = {}
        self._by_role: dict[type, Any] = {}
        self.name = definition.name
        self.title = header.title or definition.name
        self.description = header.description
        self.aliases = tuple(header.aliases)
        self.family = header.family
        self.disabled = header.disabled or None
        self.notations = tuple(header.notations)
        self.sides = definition.sides.names
        self.teams = definition.sides.teams
        self.board = definition.board
        self.display = definition.display
        self.fingerprint = definition.fingerprint
        self.kinds: Mapping[str, Kind] = MappingProxyType(definition.kinds)
        self.zones: Mapping[str, Mapping[str | None, frozenset[int]]] = MappingProxyType(
            {name: MappingProxyType(zone) for name, zone in definition.zones.items()}
        )

    def start(self, seed: int | None = None) -> Position:
        """The first position. If it is random, the same `seed` gives the same position, in every
        release.
        """
        self._refuse_if_disabled()
        return start_position(self._parts, seed)

    def position(self, fen: str) -> Position:
        """The position that a FEN describes. Raises InvalidPosition, which says what is wrong."""
        self._refuse_if_disabled()
        return read_fen(self._parts, fen)

    @property
    def has_secrets(self) -> bool:
        """Whether a rule hides something from a side. See `Position.seen_by`."""
        return bool(self._parts.hooks.by_rule("visible"))

    @property
    def has_chance(self) -> bool:
        """Whether some moves are made by chance. See `Position.chances`."""
        return bool(self._parts.hooks.by_rule("chances"))

    @property
    def is_linked(self) -> bool:
        """Whether a match is played on two boards. See `Position.sent`."""
        return bool(self._parts.hooks.by_rule("sends"))

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats of a match. They are the `sides`, or on two boards the sides of each, such as
        "white_a" and "black_b".
        """
        boards = ("_a", "_b") if self.is_linked else ("",)
        return tuple(side + board for board in boards for side in self.sides)

    @property
    def seat_teams(self) -> tuple[tuple[str, ...], ...]:
        """The `seats` in groups that win or lose together."""
        return (self.seats[::3], self.seats[1:3]) if self.is_linked else self.teams

    @property
    def options(self) -> dict[str, Any]:
        """The value of each of the variant's options, such as `{"size": 9}`. An option that has no
        value is None.
        """
        tables = self._parts.definition.data.get("options", {})
        return {name: table.get("default") for name, table in tables.items()}

    def definition(self) -> dict[str, Any]:
        """The definition as dicts and lists, with the parents merged in and the options applied."""
        return deepcopy(self._parts.definition.data)

    def toml(self) -> str:
        """The same definition as TOML text, which `loads` can read without any parent."""
        return as_toml(self._parts.definition.data)

    def describe(self) -> dict[str, str]:
        """A sentence or two about each rule, by its key and in the definition's order."""
        hooks, texts = self._parts.hooks, dict[str, str]()
        answers = hooks.answers("describe")
        for rule in self.rules:
            text = " ".join((rule.__doc__ or f"The rule {rule.name} applies.").split())
            text = answers.get(rule, "") if rule in hooks.by_rule("describe") else text
            if text and rule.sides != self.sides:
                sides = say("{first} and {second}").joining(rule.sides)
                text = say("For {sides} only: {text}", sides=sides, text=text)
            english = text
            for name in filter(_STARTS_WITH_A_VOWEL.match, self.kinds):  # so that "a" becomes "an"
                english = re.sub(rf"\b([Aa]) (?={re.escape(name)}\b)", r"\1n ", english)
            parts = filter(None, [texts.get(rule.key), say(text).reading(english.strip())])
            texts[rule.key] = say("{first} {second}").joining(parts)
        return {
            key: texts[key] for key in self._parts.definition.data.get("rules", ()) if texts[key]
        }

    @property
    def rules(self) -> tuple[Rule[Any], ...]:
        """Every rule, in the order in which their hooks run."""
        return self._parts.rules

    def rule(self, name: str) -> Rule[Any] | None:
        """The rule that `[rules.NAME]` switched on, or else the first one that has this name. It is
        None if there is no such rule.
        """
        rules = self.rules
        keyed = next((rule for rule in rules if rule.key == name), None)
        return keyed or next((rule for rule in rules if rule.name == name), None)

    def having(self, role: type[Role]) -> Sequence[Role]:
        """The rules that have a role. A role is any class that a rule may have among its bases."""
        found: Sequence[Role] | None = self._by_role.get(role)
        if found is None:
            found = self._by_role[role] = tuple(r for r in self.rules if isinstance(r, role))
        return found

    def hooks(self, name: str) -> Mapping[Rule[Any], Callable[..., Any]]:
        """The rules that have the hook of that name, in order. Each comes with a function that
        takes all of the hook's arguments.
        """
        if name not in self._by_hook:
            hooks = self._parts.hooks
            own = (rule for rule in self.rules if rule in hooks.by_rule(name))
            self._by_hook[name] = MappingProxyType(
                {rule: hooks.guarded(name, rule) for rule in own}
            )
        return self._by_hook[name]

    @property
    def values(self) -> list[Value[Any]]:
        """Each `Value` and `TurnPart` that the rules have declared."""
        states = (state for rule in self.rules for state in rule._states)
        return [state for state in states if isinstance(state, Value)]

    def pieces(self, names: Iterable[str] | None = None, side: str | None = None) -> list[Piece]:
        """The pieces with those names and of that side. None means any, so `pieces(["rook"])` gives
        the rooks of every side. Forms with a mark are included.
        """
        return self._parts.pieces.select(names, side)

    def piece(self, name: str, side: str | None, mark: str = "") -> Piece:
        """One piece, as in `piece("rook", "white")`. For a neutral piece, `side` is None."""
        return self._parts.pieces.one(name, side, mark)

    def piece_for(self, token: str) -> Piece | None:
        """The piece that a FEN token such as "r" stands for."""
        return self._parts.pieces.by_token.get(token)

    def royals(self, side: str | None) -> list[Piece]:
        """The royal pieces of `side`. An attack on one of them is a check."""
        return [piece for piece in self._parts.royals if piece.side == side]

    def glyphs(self, piece: Piece) -> dict[str, str]:
        """The signs that are drawn for the piece, by language, such as `{"figurine": "♖"}`."""
        side = piece.side or self.sides[0]
        return {language: sign[side] for language, sign in self.kinds[piece.name].glyphs.items()}

    def opponent(self, side: str) -> str:
        """The side that moves after `side`. With more than two sides, use `enemies`."""
        return self._parts.definition.sides.opponent(side)

    def enemies(self, side: str) -> tuple[str, ...]:
        """The sides that are not in `side`'s team, in the order in which they move after it."""
        return self._parts.definition.sides.enemies(side)

    def allies(self, side: str) -> tuple[str, ...]:
        """The other sides in `side`'s team."""
        return tuple(each for each in self._parts.definition.sides.team(side) if each != side)

    def facing(self, side: str | None) -> int:
        """Which way is forward for `side`, in degrees clockwise from up the board."""
        return self._parts.definition.sides.facing(side)

    def turned(self, leap: Leap, side: str | None) -> Leap:
        """A leap as `side` makes it. `turned((0, 1), side)` is a step forward, as on squares."""
        return turned(self.board.lattice, tuple(leap), self.facing(side))

    def zone(self, text: str, side: str | None = None) -> frozenset[int]:
        """The cells of a zone such as "own1", as `side` sees the board. It cannot use a zone's
        name.
        """
        return parse_zone(text, self.board, self.facing(side), {})

    def forward(self, side: str | None) -> int:
        """1 for a side that moves up the board, and -1 for one that moves down it."""
        return self._parts.definition.sides.forward(side)

    def initial(self, pieces: Iterable[Piece]) -> list[int]:
        """The cells on which these pieces stand in the definition's `start`, before any rule
        shuffles it.
        """
        codes = {piece.code for piece in pieces}
        return sorted(cell for code in codes for cell in self._parts.start_cells.get(code, ()))

    def reach(self, piece: Piece, cell: int) -> list[Move]:
        """Every move that the piece could make from `cell`, on any board. Those along a ray with
        a gate are left out. A rule cannot call this in `prepare`.
        """
        moves = self._parts.engine.move_table.moves(piece.code, cell).all_moves()
        return [move for move in moves if move.gate is None]

    def lines(self, piece: Piece, cell: int, moves: Iterable[Way]) -> list[tuple[Leg, list[int]]]:
        """For an option of the type `Betza`: each leg that the piece has on that cell, with the
        cells that repeating its leap visits, whatever its `limit`.
        """
        return [
            (leg, self.board.line(cell, *self.turned(leg.leap, piece.side)))
            for way in moves
            if way.origins is None or piece.side is None or cell in way.origins[piece.side]
            for leg in way.legs
        ]

    def rays(self, piece: Piece, cell: int, moves: Iterable[Way]) -> list[Ray]:
        """For an option of the type `Betza`: the rays that it gives the piece on that cell. A rule
        cannot call this in `prepare`.
        """
        return list(self._parts.compiler.rays(piece, cell, moves))

    def can_capture(self, piece: Piece, victim: Piece) -> bool:
        """Whether one piece may capture the other. A rule cannot call this in `prepare`."""
        return bool(self._parts.compiler.meetings(piece)[victim.code] & CAPTURE)

    def may_appear(self, piece: Piece, cell: int) -> bool:
        """Whether a rule might put the piece on the cell other than by a move of a piece, such as
        by a drop. A rule cannot call this in `prepare`.
        """
        return self._parts.arrivals.may_appear(piece, cell)

    def expand(self, move: Move) -> tuple[Move, ...]:
        """The moves that the `expand_move` hooks make of this one, such as one for each promotion.
        A rule cannot call this in `prepare`.
        """
        return self._parts.compiler.expand(move)

    def imagine(self, history: Sequence[Seen], random: Random) -> Position:
        """For bots. A position that fits what one side has seen, with a guess at all that is
        hidden. `history` holds its view of each position of the game, with the present last.
        """
        now, setup = history[-1], self.blank()
        for name, piece in now.pieces().items():
            setup.put(name, piece)
        setup.give_turn(now.turn)
        for slot, value in now._known:
            setup._state[slot] = value
        self._parts.hooks.collect("imagine", setup, history, random)
        return setup.freeze(now.number)

    def replay(self, fen: str, moves: Iterable[str], goes_on: bool = False) -> Position:
        """The position after the moves of a stored game, as pickles hold it. The FEN is trusted.
        Play is resumed after each count, and with `goes_on` also after one that follows the moves.
        """
        return replayed(read_unvalidated(self._parts, fen), moves, goes_on)

    def blank(self) -> Setup:
        """An empty board on which you can put pieces. A rule cannot call this in `prepare`."""
        return self._parts.engine.new_setup(bytes(len(self.board.cells)), 0)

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
        return import_module("variantry").restore, (self.name, self._parts.definition.data)


def replayed(position: Position, moves: Iterable[str], goes_on: bool) -> Position:
    for move in moves:
        after = position.after_event(move)
        position = after or (position if position.legal_moves() else position.resume()).after(move)
    return position.resume() if goes_on and not position.legal_moves() else position
