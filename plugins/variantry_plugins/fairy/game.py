"""A variant's board, start position and kinds of piece, worked out from its settings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, product
from typing import Any

from variantry import quote

from . import betza
from .ini import Unsupported
from .options import COLOURS, CUSTOM, MOVES
from .settings import FILES, RANKS, Cell, Settings
from .start import read_start

Table = dict[str, Any]
Region = dict[str, frozenset[Cell]]  # by colour


@dataclass(eq=False)
class Kind:
    """A kind of piece that can come into play.

    Several kinds can share one `type` of the engine. In shogi, G and +P are both of type gold.
    """

    letter: str
    type: str
    name: str = ""
    moves: str = ""
    first_moves: list[str] = field(default_factory=list)
    owners: set[str] = field(default_factory=set)


class Game:
    """A variant while it is being converted. `game["maxFile"]` reads one of its options.

    `wall` is the name of the neutral piece that a `*` stands for, or "" if it is an absent cell.
    """

    def __init__(self, settings: Settings, *, keeps_walls: bool = False) -> None:
        self.settings = settings
        self.files, self.ranks = settings["maxFile"], settings["maxRank"]
        if not 0 < self.ranks <= RANKS:
            raise Unsupported("maxRank", f"Fairy-Stockfish's boards have 1 to {RANKS} ranks")
        self.cells = frozenset(product(range(min(self.files, FILES)), range(self.ranks)))
        self.rules: dict[str, Table] = {}
        self.kinds: list[Kind] = []
        self._read_start()
        self._collect_kinds()
        self._name_kinds()
        self.wall = self._name_of_wall(keeps_walls)

    def __getitem__(self, option: str) -> Any:
        return self.settings[option]

    def add_rule(self, rule: str, **options: Any) -> Table:
        """Switches a rule on. A second use gets a key such as `goal_2`. None omits an option."""
        table = {key: value for key, value in options.items() if value is not None}
        uses = sum(other.get("use", key) == rule for key, other in self.rules.items())
        key = f"{rule}_{uses + 1}" if uses else rule
        self.rules[key] = ({"use": rule} if uses else {}) | table
        return self.rules[key]

    def _read_start(self) -> None:
        counts_down = self["countingRule"] != "none"
        self.start = read_start(self["startFen"], self["checkCounting"], counts_down)
        first = self["startFen"].split()[0]
        board, _, hand = first.removesuffix("]").partition("[")
        letters = self.settings.letters
        others = {
            x: letters[t] for x, t in self["otherLetters"].items() if x not in letters.values()
        }
        others |= {other.lower(): letter.lower() for other, letter in others.items()}
        self.board: str = board.translate(str.maketrans(others))
        self.hand = hand.strip("-")
        self.placed: dict[Cell, str] = {}
        rows = self.board.split("/")
        if len(rows) != self.ranks or len(first) > 1000:
            raise Unsupported(
                "startFen", f"should have {self.ranks} ranks and 1,000 characters at most"
            )
        for rank, row in enumerate(reversed(rows)):
            file = 0
            for token in re.findall(r"[0-9]{1,2}|\+?[^~]", row):
                if not token.isdecimal():
                    self.placed[file, rank] = token
                file += int(token) if token.isdecimal() else 1
        self.holes = {cell for cell, token in self.placed.items() if token == "*"}

    def _name_of_wall(self, keeps_walls: bool) -> str:
        style = self["wallingRule"]
        if style != "none" or self.kinds_of(*self["petrifyOnCaptureTypes"]):
            return style if style in ("duck", "arrow") else "wall"
        # Unlike an absent cell, a wall is a screen and blocks a leap, and a line goes on behind it.
        texts = [kind.moves + "".join(kind.first_moves).replace("nD", "") for kind in self.kinds]
        is_felt = re.search("[npg]", "".join(texts)) or self["collinearN"] or self["bikjangRule"]
        return "hole" if self.holes and (keeps_walls or is_felt) else ""

    def _add_kind(self, letter: str, colour: str) -> None:
        """Adds a kind of piece for one side, and every kind that it can turn into."""
        kind = self.kind(letter)
        if kind is None:
            types = {own: name for name, own in self.settings.letters.items()}
            engine_type = types.get(letter[-1])
            if letter[0] == "+":
                engine_type = self["promotedPieceType"].get(engine_type)
            if engine_type is None or engine_type not in self.settings.letters:
                raise Unsupported("startFen", f"{quote(letter)} is not a piece of this variant")
            self.kinds.append(kind := Kind(letter, engine_type))
        if colour in kind.owners:
            return
        kind.owners.add(colour)
        later = [self.settings.letters[each] for each in self.promotion_choices(kind, colour)]
        if self["promotedPieceType"].get(kind.type) and self.region("promotionRegion")[colour]:
            later.append("+" + self.settings.letters[kind.type])
        if self["capturesToHand"] or self["pieceDemotion"]:
            later.append(letter[-1])
        for each in later:
            self._add_kind(each, colour)
        if self["capturesToHand"] or self["flipEnclosedPieces"] != "none":
            self._add_kind(letter, COLOURS[colour == "White"])

    def _collect_kinds(self) -> None:
        for token in dict.fromkeys([*self.placed.values(), *self.hand]):
            if token != "*":
                self._add_kind(token.upper(), COLOURS[token.islower()])
        if self["freeDrops"] and self["pieceDrops"]:
            for letter, colour in product(self.settings.letters.values(), COLOURS):
                self._add_kind(letter, colour)
        self.kinds.sort(key=lambda kind: (kind.letter[0] == "+", -list(MOVES).index(kind.type)))

    def _name_kinds(self) -> None:
        settings, taken = self.settings, {kind.type for kind in self.kinds if kind.letter[0] != "+"}
        for kind in self.kinds:
            try:
                kind.moves, kind.first_moves = betza.split(settings.moves[kind.type])
            except ValueError as error:
                raise Unsupported(kind.type, str(error)) from None
            name = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), kind.type)
            role = settings.replaces.get(kind.type)
            if kind.type == "shogiPawn":
                role = "pawn"
            elif kind.type == "commoner":
                role = "king" if kind.letter == "K" else None
            elif kind.type in CUSTOM:
                name = f"piece_{kind.letter.lower()}"
            if kind.letter[0] == "+":
                plain = self.kind(kind.letter[1])
                name = f"promoted_{plain.name if plain else kind.letter[1].lower()}"
            elif (
                role in ("king", "queen", "rook", "bishop", "knight", "pawn") and role not in taken
            ):
                name = role if kind.type in (*CUSTOM, "commoner", "shogiPawn") else name
            taken.add(name)
            kind.name = name

    def kind(self, letter: str) -> Kind | None:
        return next((kind for kind in self.kinds if kind.letter == letter), None)

    def kinds_of(self, *types: str) -> list[Kind]:
        """The kinds that have one of these types. The type "*" matches every kind."""
        return [kind for kind in self.kinds if kind.type in types or "*" in types]

    def kinds_listed_in(self, option: str) -> list[Kind]:
        """The kinds that an option with White and Black forms lists. The two forms must agree."""
        listed = []
        for kind in self.kinds:
            is_listed = {kind in self.kinds_of(*self[option + colour]) for colour in kind.owners}
            if len(is_listed) > 1:
                raise Unsupported(
                    option, f"the {kind.name} must be listed for both sides or for neither"
                )
            listed += [kind] * is_listed.pop()
        return listed

    def promotion_choices(self, kind: Kind, colour: str) -> tuple[str, ...]:
        """The types that a piece may choose from when it promotes like a pawn."""
        promotes = self.is_pawnlike(kind, colour) and self.region("promotionRegion")[colour]
        types = self[f"promotionPieceTypes{colour}"] if promotes else ()
        return tuple(each for each in reversed(self.settings.moves) if each in types)

    def is_pawnlike(self, kind: Kind, colour: str) -> bool:
        return kind.type in ("pawn", *self[f"promotionPawnTypes{colour}"])

    def held_kinds(self) -> list[Kind]:
        """The kinds that can be in a hand."""
        return [
            kind
            for kind in self.kinds
            if kind.letter in self.hand.upper()
            or (self["capturesToHand"] and kind.letter[0] != "+" and kind.type != "king")
        ]

    def drop_region(self, kind: Kind, *, for_gates: bool = False) -> Region:
        """A piece that enters by a gate must keep to its mobility region, but may be stuck."""
        region = {}
        for colour, cells in self.region("dropRegion").items():
            if kind.type == "pawn" and not self["promotionZonePawnDrops"]:
                cells -= self.region("promotionRegion")[colour]
            if kind.type == "pawn" and not self["firstRankPawnDrops"]:
                cells -= self.rank(colour, 1)
            if kind.type == "rook" and self["sittuyinRookDrop"]:
                cells &= self.rank(colour, 1)
            if for_gates:
                region[colour] = cells & self.settings.mobility.get((kind.type, colour), cells)
            else:
                region[colour] = cells - self.immobile_cells(kind)[colour]
        return region

    def by_side(self, values: dict[str, Any]) -> Any:
        """An option's value from one for each colour that needs it: a table if they differ."""
        first = next(iter(values.values()))
        is_shared = all(value == first for value in values.values())
        return first if is_shared else {colour.lower(): value for colour, value in values.items()}

    def start_cells(self, kinds: Iterable[Kind], colour: str) -> list[Cell]:
        letters = {kind.letter if colour == "White" else kind.letter.lower() for kind in kinds}
        return [cell for cell, token in self.placed.items() if token in letters]

    def start_count(self, kinds: list[Kind], colour: str) -> int:
        """How many of these pieces a side has at the start, on the board and in its hand."""
        letters = (kind.letter if colour == "White" else kind.letter.lower() for kind in kinds)
        return len(self.start_cells(kinds, colour)) + sum(map(self.hand.count, letters))

    def region(self, option: str) -> Region:
        return {colour: self[option + colour] & self.cells for colour in COLOURS}

    def rank(self, colour: str, *counts: int) -> frozenset[Cell]:
        """The side's own ranks, counted from 1."""
        ranks = {count - 1 if colour == "White" else self.ranks - count for count in counts}
        return frozenset(cell for cell in self.cells if cell[1] in ranks)

    def immobile_cells(self, kind: Kind) -> Region:
        """The cells that `immobilityIllegal` forbids, because the piece could never leave them."""
        leaps = {(leg.right, leg.up) for leg in betza.legs(kind.moves) if leg.moves}
        open_cells = self.cells - self.holes
        return {
            colour: frozenset(
                (file, rank)
                for file, rank in (self.cells if self["immobilityIllegal"] else ())
                if all((file + forward * x, rank + forward * y) not in open_cells for x, y in leaps)
            )
            for colour, forward in zip(COLOURS, (1, -1), strict=True)
        }

    def zone(self, region: Region) -> str | dict[str, str]:
        """A region in a definition's zone syntax, as one text for both sides if possible."""
        # Absent cells change what words such as own2 mean.
        for relative in (True, False) if self.wall or not self.holes else (False,):
            white, black = (self._zone_text(region[c], c if relative else None) for c in COLOURS)
            if white == black:
                return white
        return {"white": white, "black": black}

    def _zone_text(self, cells: frozenset[Cell], colour: str | None) -> str:
        if cells == self.cells:
            return "*"
        full = [rank for rank in range(self.ranks) if self.rank("White", rank + 1) <= cells]
        counts = sorted(self.ranks - rank if colour == "Black" else rank + 1 for rank in full)
        words = []
        for _, run in groupby(enumerate(counts), lambda pair: pair[1] - pair[0]):
            numbers = [count for _, count in run]
            ends = [self._rank_word(n, colour) for n in sorted({numbers[0], numbers[-1]})]
            words.append(":".join(ends))
        left = {cell for cell in cells if cell[1] not in full}
        while left:
            low = right, top = min(left)
            while (right, top + 1) in left:
                top += 1
            while all((right + 1, rank) in left for rank in range(low[1], top + 1)):
                right += 1
            left -= set(product(range(low[0], right + 1), range(low[1], top + 1)))
            words.append(":".join(dict.fromkeys(map(cell_name, (low, (right, top))))))
        return " ".join(words)

    def _rank_word(self, count: int, colour: str | None) -> str:
        if colour is None:
            return f"*{count}"
        return f"own{count}" if 2 * count <= self.ranks + 1 else f"far{self.ranks + 1 - count}"


def cell_name(cell: Cell) -> str:
    return f"{chr(ord('a') + cell[0])}{cell[1] + 1}"


def names(kinds: Iterable[Kind]) -> list[str]:
    return [kind.name for kind in kinds]


def unless_default(value: object, default: object) -> object:
    """None for a rule's default, so that the file leaves it out."""
    return None if value == default else value
