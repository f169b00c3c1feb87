"""The variant, as programs and rules see it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import deepcopy
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from ..definitions.checked import as_toml
from ..definitions.tables import Kind
from ..errors import VariantDisabled
from ..model.move import Move
from ..model.piece import Piece
from ..model.read_only import SetOnce
from .fen_reading import read_fen, read_unchecked, start_position

if TYPE_CHECKING:
    from .parts import VariantParts
    from .position import Position
    from .rule import Rule
    from .view import Setup


class Variant(SetOnce):
    """One game with all of its rules. You get one from `load` or `loads`.

    Its `name`, `title`, `description`, `aliases`, `sides`, `notations` and `display` come from the
    definition. `board` is a `Board`. `disabled` is the reason why it must not be played, or None.
    `fingerprint` is a short text that changes when the rules do, and two variants are equal when
    their fingerprints are.

    `kinds` holds the table of each kind of piece, by its name. Those tables and `display` have
    their keys as attributes, as in `variant.kinds["rook"].letter`. A kind's `moves` is always a
    list. In each entry of it, the keys `betza`, `from` and `to` have become the attributes `legs`,
    `origins` and `targets`.
    """

    def __init__(self, parts: VariantParts) -> None:
        definition, header = parts.definition, parts.definition.header
        self._parts = parts
        self.name = definition.name
        self.title = header.title or definition.name
        self.description = header.description
        self.aliases = tuple(header.aliases)
        self.disabled = header.disabled or None
        self.notations = tuple(header.notations)
        self.sides = definition.sides.names
        self.board = definition.board
        self.display = definition.display
        self.fingerprint = definition.fingerprint
        self.kinds: Mapping[str, Kind] = MappingProxyType(definition.kinds)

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
        hooks = self._parts.hooks
        texts = {
            key: " ".join((rule.__doc__ or f"The rule {rule.name} applies.").split())
            for key, rule in self._parts.rules.items()
        }
        for rule in hooks.by_rule("describe"):
            del texts[rule.key]
        texts |= {rule.key: text for rule, text in hooks.answers("describe").items()}
        keys = self._parts.definition.data.get("rules", ())
        return {key: texts[key] for key in keys if key in texts}

    def rule(self, name: str) -> Rule[Any] | None:
        """The rule that `[rules.NAME]` switched on, or else the first one that has this name. It is
        None if there is no such rule.
        """
        rules = self._parts.rules
        return rules.get(name) or next((r for r in rules.values() if r.name == name), None)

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
        """The side that moves after `side`."""
        return self._parts.definition.sides.opponent(side)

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
        """Every move that the piece could make from `cell`, on any board. A rule cannot call this
        in `prepare`.
        """
        return self._parts.engine.move_table.moves(piece.code, cell).all_moves()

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
        return self._parts.rebuild, (self.name, self._parts.definition.data)


def restore_position(variant: Variant, fen: str, moves: list[str], goes_on: bool) -> Position:
    """A pickled position. `goes_on` is false if it had no legal move."""
    position = read_unchecked(variant._parts, fen)
    for move in moves:
        position = (position if position.legal_moves() else position.resume()).after(move)
    return position.resume() if goes_on and not position.legal_moves() else position
