"""The tables of a definition file, apart from the rules' own."""

import re
from string import ascii_lowercase
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    model_validator,
)

from ..errors import quote
from ..extension.registry import registry
from ..model.betza import Leg, parse_betza
from .fields import Options, PerSide, Zone, listed

MAX_SIZE = 26
MAX_BETZA = 200
MAX_PERFT = 10_000_000


def shaped(pattern: str, shape: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"should be {shape}, not {quote(text)}")
        return text

    return AfterValidator(check)


def _distinct(items: Any) -> Any:
    if len({item.lower() for item in items}) < len(items):
        raise ValueError("should hold nothing twice")
    return items


def _legs(text: object, info: ValidationInfo) -> tuple[Leg, ...]:
    if not isinstance(text, str) or len(text) > MAX_BETZA:
        raise ValueError(f"should be Betza text of at most {MAX_BETZA} characters")
    assert info.context is not None
    elsewhere = {
        letter: name for name, rule in registry().rules.items() for letter in rule.modifiers
    }
    return parse_betza(text, "".join(info.context.modifiers), elsewhere)


def _reason(value: object) -> str:
    if value is not False and not (isinstance(value, str) and value):
        raise ValueError("should be the reason as text, or false")
    return value or ""


def _or_false(value: object) -> object:
    return None if value is False else value


Name = Annotated[str, shaped(r"[^\W\d][\w -]{0,39}", "a name of letters, digits, _ and -")]
Letter = Annotated[
    str, shaped(r"\+?[A-Za-z]|\*", "one letter from A to Z"), AfterValidator(str.upper)
]
Text = Annotated[
    str,
    shaped(
        r"[^\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]*",
        "text without control characters",
    ),
]
Glyph = Annotated[Text, shaped(r"\S{1,4}", "one to four visible characters")]
Moves = Annotated[
    list[str], BeforeValidator(lambda v: v.split() if isinstance(v, str) else v, str | list[str])
]
Labels = Annotated[str, shaped("[a-z]*|[A-Z]*|[0-9]*", "letters of one case, or digits")]
Size = Annotated[int, Field(ge=1, le=MAX_SIZE)]


class BoardTable(Options):
    files: Size = Field(description="The number of columns.")
    ranks: Size = Field(description="The number of rows.")
    first_rank: int = Field(1, ge=0, le=1, description="The number of the bottom rank.")
    file_letters: Labels = Field(ascii_lowercase, description="The files' names, from the left.")
    rank_letters: Labels = Field(
        "", description="The ranks' names from the bottom, if not numbers."
    )

    @model_validator(mode="after")
    def _every_cell_is_named(self) -> "BoardTable":
        if len(set(self.file_letters[: self.files])) < self.files:
            raise ValueError(f"file_letters should name {self.files} files, each differently")
        if self.rank_letters and len(set(self.rank_letters[: self.ranks])) < self.ranks:
            raise ValueError(f"rank_letters should name {self.ranks} ranks, each differently")
        if self.file_letters.isalpha() == self.rank_letters.isalpha():
            raise ValueError("either the files or the ranks have letters, and the others digits")
        return self


class Way(Options):
    legs: Annotated[tuple[Leg, ...], PlainValidator(_legs, json_schema_input_type=str)] = Field(
        alias="betza", description="The moves, in Betza notation."
    )
    origins: Zone | None = Field(None, alias="from", description="Where the piece must stand.")
    targets: Zone | None = Field(None, alias="to", description="Where it must land.")
    blocked_at: Name | None = Field(
        None, description="The players' word for a cell that blocks it."
    )


class Kind(Options):
    letter: Letter = Field(
        description="Its FEN letter, a capital for the first side. A promoted form is like +P."
    )
    other_letters: list[Letter] = Field([], description="Letters that a FEN may use instead.")
    moves: Annotated[
        list[Annotated[Way, BeforeValidator(lambda v: {"betza": v} if isinstance(v, str) else v)]],
        BeforeValidator(listed, str | Way | list[str | Way]),
    ] = Field(max_length=32, description='Betza text, a table, or a list of them; "" for none.')
    within: Zone | None = Field(None, description="The zone that it may never leave.")
    names: dict[str, Text] = Field({}, description="Its name, by language.")
    glyphs: dict[str, PerSide[Glyph]] = Field({}, description="Its short sign, by language.")
    neutral: bool = Field(False, description="Whether it is neither side's; its letter may be *.")

    @model_validator(mode="after")
    def _fits_its_side(self) -> "Kind":
        if self.neutral and (self.within or any(way.legs for way in self.moves)):
            raise ValueError('only a rule can move a neutral piece; write moves = "" and no within')
        if "*" in (self.letter, *self.other_letters) and not self.neutral:
            raise ValueError("the letter * cannot show a side; add neutral = true")
        return self


class Display(Options):
    style: Literal["squares", "grid", "lines"] = Field(
        "squares", description="What pieces stand on: chequered squares, plain ones or crossings."
    )
    wedges: bool = Field(False, description="Whether pieces show their side by the way they point.")
    glyphs: str | None = Field(None, description="The language of the glyphs to draw.")
    gap: int | None = Field(None, ge=1, description="Break the lines above this many ranks.")
    diagonals: Zone | None = Field(None, description="For each side, a block to draw a cross in.")
    dots: bool = Field(False, description="Whether to dot the nine landmark points.")


class ZoneTable(Options):
    cells: Zone


class Sides(Options):
    sides: Annotated[list[Name], AfterValidator(_distinct)] = Field(
        ["white", "black"], min_length=2, max_length=2, description="The sides, first mover first."
    )


class Expected(Options):
    winner: str | None = Field(None, description='The side that has won, or "draw".')
    reason: str | None = Field(None, description="The outcome's reason.")


class Test(Options):
    name: Text = Field("", description="What it shows.")
    options: dict[str, Any] = Field({}, description="The variant's options.")
    fen: str | None = Field(None, description="The position to begin from; by default the start.")
    seed: int = Field(0, description="The seed of a random start.")
    moves: Moves = Field([], description="The moves to play, each of which must be legal.")
    legal: Moves | None = Field(None, description="All the legal moves after those.")
    includes: Moves = Field([], description="Moves that must be legal.")
    excludes: Moves = Field([], description="Moves that must be illegal.")
    perft: list[Annotated[int, Field(ge=0, le=MAX_PERFT)]] = Field(
        [], max_length=12, description="The number of lines of one move, of two, and so on."
    )
    outcome: Annotated[Expected | None, BeforeValidator(_or_false, Expected | Literal[False])] = (
        Field(None, description="How the game has ended, or false if it must be going on.")
    )
    fen_after: str | None = Field(None, description="The FEN reached, or its first fields.")


class Header(Options):
    """The top level. Its tables are checked one entry at a time, so here they are only tables."""

    format: Literal[1] = Field(1, description="The version of this file format.")
    title: Text = Field("", description="The name to show; by default the file's stem.")
    description: Text = Field("", description="What the variant is, in a sentence or two.")
    aliases: list[Text] = Field([], description="Other names that load it.")
    extends: Any = Field([], description="The parent, or a list of parents.")
    disabled: Annotated[
        str, PlainValidator(_reason, json_schema_input_type=str | Literal[False])
    ] = Field(
        False,
        validate_default=True,
        description="Why it must not be played; false lifts a parent's reason.",
    )
    sides: Any = None
    start: str | None = Field(None, description="The first position as a FEN; by default empty.")
    notations: list[str] = Field(
        [], max_length=20, description="The notations to read; the first is written."
    )
    options: Any = None
    board: Any = None
    display: Any = None
    zones: dict[str, Any] = {}
    pieces: dict[str, Any] = {}
    rules: dict[str, Any] = {}
    tests: list[Test] = Field([], max_length=200, description="Cases that `variantry check` runs.")
