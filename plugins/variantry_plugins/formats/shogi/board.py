"""What the shogi formats share about positions: a square is two numbers, and a piece a letter."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import variantry
from variantry import Position, Record, RecordError, RecordSource, Variant, VariantryError

from ...support.other_rules import fen_dialect
from ..variant_tags import VariantTags

Square = tuple[int, int]  # file and rank, from 1 at sente's far right corner
HAND_ORDER = "RBGSNLP"
_NAMES = {9: "shogi", 5: "minishogi"}
_CHU = "chushogi"
_FULL_SETS = {9: "RRBB" + "GSNL" * 4 + "P" * 18, 5: "RBGSP" * 2}
_STARTS = {
    9: "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL",
    5: "rbsgk/4p/5/P4/KGSBR",
    12: "lfcsgekgscfl/a1b1txot1b1a/mvrhdqndhrvm/pppppppppppp/3i4i3/12/12/3I4I3/PPPPPPPPPPPP/"
    "MVRHDNQDHRVM/A1B1TOXT1B1A/LFCSGKEGSCFL",
}
_LETTERS = {"K", "G", *(plus + letter for letter in "RBSNLP" for plus in ("", "+"))}


@dataclass
class Diagram:
    """A position as the files give it. Sente's letters are capitals, and gote's are small."""

    size: int = 9
    pieces: dict[Square, str] = field(default_factory=dict)
    hands: Counter[str] = field(default_factory=Counter)
    is_gotes_turn: bool = False
    plies: int = field(default=0, compare=False)  # how many moves led to it
    variant: str | None = None  # its name, if the size does not say

    @classmethod
    def start(cls, size: int = 9) -> "Diagram":
        return cls.from_sfen(f"{_STARTS[size]} b - 1")

    @classmethod
    def of(cls, position: Position) -> "Diagram":
        return cls.from_sfen(position.info()["sfen"])

    @classmethod
    def from_sfen(cls, sfen: str) -> "Diagram":
        board, turn, hands, number = sfen.split()
        rows = [re.sub("[0-9]+", lambda run: "." * int(run[0]), row) for row in board.split("/")]
        # A handicap game begins with gote's move, and no move has led to it.
        plies = int(number) - 1 if int(number) > 2 else 0
        diagram = cls(len(rows), is_gotes_turn=turn == "w", plies=plies)
        for rank, row in enumerate(rows, 1):
            diagram.put_row(rank, [token.strip(".") for token in re.findall(r"\+?.", row)])
        for count, letter in re.findall("([0-9]*)([A-Za-z])", hands):
            diagram.hands[letter] += int(count or 1)
        return diagram

    def put_row(self, rank: int, tokens: list[str]) -> None:
        """Set a rank from left to right. An empty text is an empty square."""
        self.pieces |= {(len(tokens) - at, rank): token for at, token in enumerate(tokens) if token}

    def rows(self) -> list[list[str]]:
        lines = range(1, self.size + 1)
        return [[self.pieces.get((file, rank), "") for file in reversed(lines)] for rank in lines]

    def hand(self, is_gote: bool) -> dict[str, int]:
        """How many pieces that side holds, by their capital letters."""
        counts = {letter: self.hands[owned(letter, is_gote)] for letter in HAND_ORDER}
        return {letter: count for letter, count in counts.items() if count}

    def give_the_rest(self, is_gote: bool) -> None:
        """Put every piece of the set that is not used yet into that side's hand."""
        used = Counter(
            token[-1].upper() for token in (*self.pieces.values(), *self.hands.elements())
        )
        for letter, count in (Counter(_FULL_SETS.get(self.size, "")) - used).items():
            self.hands[owned(letter, is_gote)] += count

    def missing(self) -> dict[Square, str] | None:
        """The pieces to take off the usual start to get this board. None if there is no way."""
        start = Diagram.start(self.size).pieces
        if self.hands or self.plies or not self.pieces.items() <= start.items():
            return None
        return {square: token for square, token in start.items() if square not in self.pieces}

    def sfen(self) -> str:
        board = "/".join("".join(token or "." for token in row) for row in self.rows())
        board = re.sub(r"\.+", lambda run: str(len(run[0])), board)
        hands = "".join(
            f"{count if count > 1 else ''}{owned(letter, is_gote)}"
            for is_gote in (False, True)
            for letter, count in self.hand(is_gote).items()
        )
        return f"{board} {'bw'[self.is_gotes_turn]} {hands or '-'} {self.plies + 1}"


class StartReader:
    """Makes the start positions for one file, and keeps their variants for its later games."""

    def __init__(self, source: RecordSource) -> None:
        self.chosen = source.variant
        self._load = lru_cache(2)(variantry.load)
        # The size of the usual start, which is that of shogi unless the caller chose minishogi.
        self.size = 5 if source.variant and source.variant.board.files == 5 else 9

    def position(self, sfen: str, name: str | None = None) -> Position:
        size = sfen.count("/") + 1
        try:
            variant = self.chosen or self._load(name or _NAMES.get(size, "shogi"))
            if not is_shogi(variant):
                raise VariantryError(f"a shogi game cannot be read as {variant.name}")
            return variant.position(sfen)
        except VariantryError as error:
            raise RecordError(f"the start position cannot be used: {error}") from None

    def of(self, diagram: Diagram) -> Position:
        if diagram.size in _NAMES:
            return self.position(diagram.sfen(), diagram.variant)
        try:  # chu shogi has no hands, and so no SFEN
            if diagram.hands.total():
                raise VariantryError("chu shogi has no pieces in hand")
            board, turn = diagram.sfen().split()[0], "wb"[diagram.is_gotes_turn]
            variant = self.chosen or self._load(_CHU)
            return variant.position(f"{board} {turn} - - 0 {(diagram.plies + 2) // 2}")
        except VariantryError as error:
            raise RecordError(f"the start position cannot be used: {error}") from None


def owned(letter: str, is_gote: bool) -> str:
    return letter.lower() if is_gote else letter


def is_shogi(variant: Variant) -> bool:
    """Whether the variant has the board, the pieces and the coordinates of shogi or minishogi."""
    board = variant.board
    return (
        board.files == board.ranks in _NAMES
        and board.names[-1] == "1a"
        and fen_dialect(variant, "sfen") is not None
        and {kind.letter for kind in variant.kinds.values()} <= _LETTERS
    )


def omitted_rules(record: Record, format: str) -> list[str]:
    """Words for `note_omitted` about the variant's options. Raises RecordError if a reader would
    take the game for another one.
    """
    variant = record.variant
    is_named = is_shogi(variant) and variant.name == _NAMES[variant.board.files]
    named = _variant_tags(variant) if is_named else {}
    if not named or "VariantDefinition" in named:
        raise RecordError(
            f"{format} is for shogi and minishogi only, with their own rules; "
            f"write this {variant.name} game as PGN"
        )
    return ["the variant's options"] if "VariantOptions" in named else []


@lru_cache(8)
def _variant_tags(variant: Variant) -> dict[str, str]:
    return VariantTags().of(variant)


def inverse(table: Mapping[str, str]) -> dict[str, str]:
    """The table the other way round. Of several keys with one value, the first is kept."""
    return {value: key for key, value in reversed(list(table.items()))}
