"""The tables of a definition file, apart from the rules' own."""

import re
from string import ascii_lowercase, ascii_uppercase
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    model_validator,
)

from ..errors import Key, unknown
from ..model.betza import Leg, parse_betza
from ..model.lattice import Cubes, Lattice
from .fields import Options, PerSide, Zone, fault_at, listed
from .wording import should_be

MAX_SIZE = 26
MAX_SIDES = 8
MAX_CELLS = 1024
MAX_POINTS = 400
MAX_BETZA = 200
MAX_PERFT = 10_000_000


def shaped(pattern: str, shape: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(should_be(shape, text))
        return text

    return AfterValidator(check)


def _distinct(items: Any) -> Any:
    if len({item.lower() for item in items}) < len(items):
        raise ValueError("should not have the same name twice")
    return items


def _legs(text: object, info: ValidationInfo) -> tuple[Leg, ...]:
    if not isinstance(text, str):
        raise ValueError(should_be('Betza text in quotes, such as "WF"', text))
    if len(text) > MAX_BETZA:
        raise ValueError(f"should be Betza text of at most {MAX_BETZA} characters")
    assert info.context is not None
    scope = info.context
    # While the board is faulty, the lattice that allows most leaves its fault the only one.
    lattice = scope.board.lattice if scope.board else (Cubes if "u" in text else Lattice)(1, 1)
    return parse_betza(text, lattice, scope.modifiers, scope.installed_modifiers)


def _reason(value: object) -> str:
    if value is not False and not (isinstance(value, str) and value):
        raise ValueError("should be a text that gives the reason, or false")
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
_FACINGS = {"up": 0, "right": 90, "down": 180, "left": 270}


def _degrees(value: object) -> int:
    if type(value) is int or (isinstance(value, str) and value in _FACINGS):
        return _FACINGS[value] if isinstance(value, str) else value % 360
    raise ValueError(should_be('"up", "down", "left", "right" or a number of degrees', value))


Facing = Annotated[
    int,
    PlainValidator(_degrees, json_schema_input_type=int | Literal["up", "down", "left", "right"]),
]
Size = Annotated[int, Field(ge=1, le=MAX_SIZE)]


_NOT_WITH_LINES = {
    "lattice",
    "mirrored",
    "shape",
    "ranks_by_file",
    "absent",
    "layers",
    "cell_names",
}


class BoardTable(Options):
    files: Size = Field(1, description="The number of columns. A board without `points` needs it.")
    ranks: Size = Field(1, description="The number of rows. A board without `points` needs it.")
    points: dict[
        Annotated[str, shaped("[A-Za-z0-9]{1,8}", "a name of up to 8 letters and digits")],
        Annotated[list[float], Field(min_length=2, max_length=2)],
    ] = Field(
        {},
        max_length=MAX_POINTS,
        description="In place of files and ranks, the name of each point with the place `[x, y]` "
        "where it is drawn.",
    )
    lines: list[str] = Field(
        [],
        max_length=MAX_POINTS,
        description='The lines along which pieces move, each with its points in order, as in "a1 '
        'd1 g1". On a grid, the board then has only the cells that lie on a line.',
    )
    first_rank: int = Field(
        1, ge=0, le=1, description="The number of the bottom rank, which is 0 or 1."
    )
    file_letters: Labels = Field(
        ascii_lowercase, description="One character to name each file, from the left."
    )
    rank_letters: Labels = Field(
        "",
        description="One character to name each rank, from the bottom. By default the ranks are"
        " numbered.",
    )
    lattice: str = Field(
        "square",
        description="How the cells lie beside each other: `square`, `hex` for hexagons in "
        "columns, `hex_rows` for hexagons in rows, `cubic`, or the name of a plugin's lattice.",
    )
    mirrored: bool = Field(
        False,
        description="For hexagons. If true, the ranks of `hex` fall to the right, and the files "
        "of `hex_rows` lean to the left.",
    )
    shape: Literal["whole", "hexagon", "triangle"] = Field(
        "whole",
        description="For hexagons, the shape that is cut from the block of files and ranks.",
    )
    ranks_by_file: bool = Field(
        False,
        description="If true, each file of a `shape` is numbered from its own lowest cell.",
    )
    absent: str = Field(
        "",
        description="A zone of cells that the board does not have: its holes. It goes by the files "
        "and ranks of the whole grid, even with `cell_names`.",
    )
    layers: int = Field(
        1, ge=1, le=MAX_SIZE, description="The number of boards that lie on top of each other."
    )
    layer_letters: Annotated[str, shaped("[A-Za-z]*", "letters")] = Field(
        ascii_uppercase,
        description="One letter to name each layer, from the lowest. It begins a cell's name.",
    )
    cell_names: Annotated[str, shaped(r"[A-Za-z0-9\s/|]*", "letters, digits and spaces")] = Field(
        "",
        description="A name for every cell, in place of its file and rank. Write them with spaces "
        "between, in the order of a FEN.",
    )

    @model_validator(mode="after")
    def _every_cell_is_named(self) -> "BoardTable":
        given = self.model_fields_set - {"points", "lines"}
        of_grids = given if self.points else given & _NOT_WITH_LINES if self.lines else set()
        if of_grids:
            other = "points" if self.points else "lines"
            message = f"a board with {other} cannot have {', '.join(sorted(of_grids))}"
            raise fault_at((min(of_grids),), message)
        if len(set(self.file_letters[: self.files])) < self.files:
            raise fault_at(("file_letters",), f"should name {self.files} files, each differently")
        if self.rank_letters and len(set(self.rank_letters[: self.ranks])) < self.ranks:
            raise fault_at(("rank_letters",), f"should name {self.ranks} ranks, each differently")
        if self.file_letters.isalpha() == self.rank_letters.isalpha():
            message = "the files need letters and the ranks digits, or the other way round"
            raise fault_at(("rank_letters" if self.rank_letters else "file_letters",), message)
        if len(set(self.layer_letters[: self.layers].lower())) < self.layers:
            raise fault_at(
                ("layer_letters",), f"should name {self.layers} layers, each differently"
            )
        if self.files * self.ranks * self.layers > MAX_CELLS:
            raise fault_at(("layers",), f"a board can have at most {MAX_CELLS:,} cells")
        return self


class Way(Options):
    legs: Annotated[tuple[Leg, ...], PlainValidator(_legs, json_schema_input_type=str)] = Field(
        alias="betza", description="The moves, in Betza notation."
    )
    origins: Zone | None = Field(
        None,
        alias="from",
        description="A zone. The piece has these moves only while it stands there.",
    )
    targets: Zone | None = Field(
        None, alias="to", description="A zone. These moves must end there."
    )
    blocked_at: Name | None = Field(
        None,
        description='What players call the cell that can block this leap. With "leg", a message'
        ' says "the horse\'s leg on c0 is blocked".',
    )


def _as_table(way: object, info: ValidationInfo) -> object:
    sides = list((info.context and info.context.sides) or ())
    if isinstance(way, dict) and "betza" not in way and way.keys() & set(sides):
        zones = ", ".join(f'{side} = "{"*" * (side == sides[0])}"' for side in sides)
        raise ValueError(
            "these moves cannot be a table by side; define a piece for each side, or give a move "
            f'to one side by its zone, as in {{ betza = "N", from = {{ {zones} }} }}'
        )
    if isinstance(way, dict) and "if" in way:
        raise ValueError(
            "moves that depend on a condition go in a rule, as in rules.mine = "
            '{ use = "give_moves", pieces = "knight", moves = "Q", if = "..." }'
        )
    return way if isinstance(way, dict | Way) else {"betza": way}


Betza = Annotated[
    list[Annotated[Way, BeforeValidator(_as_table)]],
    BeforeValidator(listed, str | Way | list[str | Way]),
]
"""Moves, written like a piece's `moves`; read as a list for `Variant.rays` and `Variant.lines`."""


def _for_many_sides(signs: object, info: ValidationInfo) -> object:
    """Many sides differ by their colours, so they can all share a sign that a parent gives."""
    sides = (info.context and info.context.sides) or ()
    if len(sides) > 2 and isinstance(signs, dict) and signs:
        return {side: signs.get(side, list(signs.values())[-1]) for side in sides}
    return signs


class Kind(Options):
    letter: Letter = Field(
        description=(
            "Its letter in a FEN, where the first of two sides has capitals. A promoted form can "
            'have a plus sign, as in "+P".'
        )
    )
    other_letters: list[Letter] = Field(
        [], description="Other letters that are read as this piece in a FEN."
    )
    moves: Betza = Field(
        max_length=32,
        description='How it moves: Betza text, a table, or a list of these. "" is a piece that '
        "does not move.",
    )
    within: Zone | None = Field(None, description="A zone that it may never leave.")
    names: dict[str, Text] = Field(
        {}, description="Its name in other languages, as a table by language."
    )
    glyphs: dict[str, Annotated[PerSide[Glyph], BeforeValidator(_for_many_sides)]] = Field(
        {},
        description="The sign that is drawn for it, as a table by language. Each is one sign, "
        "or a table with one for each side.",
    )
    neutral: bool = Field(
        False,
        description=(
            'If true, it belongs to no side, and its letter may be "*". No piece can capture it or '
            "ride through it, but a leap passes it. Unlike a hole, it can be a screen to jump over."
        ),
    )

    @model_validator(mode="after")
    def _fits_its_side(self) -> "Kind":
        if self.neutral and (self.within or any(way.legs for way in self.moves)):
            raise fault_at(
                ("neutral",),
                'only a rule can move a neutral piece; write moves = "" and leave out within',
            )
        if "*" in (self.letter, *self.other_letters) and not self.neutral:
            key = "letter" if self.letter == "*" else "other_letters"
            raise fault_at((key,), "the letter * cannot show a side; add neutral = true")
        return self


class Display(Options):
    style: Literal["squares", "grid", "lines"] = Field(
        "squares",
        description="What the pieces stand on: light and dark squares, squares of one colour, "
        "or the crossings of lines. A board of points or lines always has the last.",
    )
    wedges: bool = Field(
        False, description="If true, pieces are drawn as wedges that point at the enemy."
    )
    glyphs: str | None = Field(None, description="Which language of the pieces' `glyphs` to draw.")
    gap: int | None = Field(
        None, ge=0, description="Leave a gap in the lines above this many ranks, to draw a river."
    )
    diagonals: Zone | None = Field(
        None,
        description="On a board of lines, a zone with diagonal lines. A block gets a cross from "
        "corner to corner. In any other zone, the diagonal neighbours are joined.",
    )
    dots: bool = Field(
        False, description="If true, the star points of the board are marked with dots."
    )
    marked: Zone | None = Field(
        None,
        description="A zone of special cells, which get a mark. By default those are the zones of "
        "the rules `goal`, `connection` and `custody`.",
    )


class ZoneTable(Options):
    cells: Zone


class SidesTable(Options):
    sides: Annotated[list[Name], AfterValidator(_distinct)] = Field(
        ["white", "black"],
        min_length=2,
        max_length=MAX_SIDES,
        description="The names of the sides, in the order in which they move. The first one moves "
        "first unless `start` says otherwise.",
    )
    facing: dict[str, Facing] = Field(
        {},
        description="For a side, the way that is forward for it: `up`, `down`, `left`, `right`, or "
        "a number of degrees clockwise from up. By default the first side faces up, and the others "
        "are spread evenly clockwise.",
    )
    teams: list[list[str]] = Field(
        [], description="Lists of sides that win or lose together, and do not capture each other."
    )
    team_plays_on: bool = Field(
        False,
        description="If true, a team plays on until all its sides are out. By default it loses "
        "with the first.",
    )

    @model_validator(mode="after")
    def _names_are_sides(self) -> "SidesTable":
        named = [side for team in self.teams for side in team]
        places: dict[Key, str] = {("facing", side): side for side in self.facing}
        for number, team in enumerate(self.teams):
            places |= {("teams", number, index): side for index, side in enumerate(team)}
        for key, side in places.items():
            if side not in self.sides:
                raise fault_at(key, unknown("side", side, self.sides))
        if len(set(named)) < len(named):
            raise fault_at(("teams",), "a side can be in only one of the teams")
        if any(len(team) == len(self.sides) for team in self.teams):
            raise fault_at(("teams",), "one of the teams holds every side, so nobody has an enemy")
        return self


class Expected(Options):
    winner: str | None = Field(None, description='A side that has won, or "draw".')
    reason: str | None = Field(None, description='The reason for the outcome, such as "stalemate".')


class Test(Options):
    name: Text = Field("", description="What the test shows. It is printed if the test fails.")
    options: dict[str, Any] = Field(
        {}, description="The values of the variant's options for this test."
    )
    fen: str | None = Field(
        None, description="The position to begin from. By default it is the start."
    )
    seed: int = Field(0, description="If the start is random, the seed that chooses it.")
    moves: Moves = Field(
        [],
        description="Moves to play first. Each must be legal. The keys below are about the "
        "position after them.",
    )
    legal: Moves | None = Field(None, description="The complete list of legal moves.")
    includes: Moves = Field([], description="Some moves that must be legal.")
    excludes: Moves = Field([], description="Some moves that must be illegal.")
    perft: list[Annotated[int, Field(ge=0, le=MAX_PERFT)]] = Field(
        [],
        max_length=12,
        description="A list: the number of legal moves, then the number of sequences of two "
        "moves, and so on.",
    )
    outcome: Annotated[Expected | None, BeforeValidator(_or_false, Expected | Literal[False])] = (
        Field(
            None,
            description="A table that says how the game has ended, or false if it must not have "
            "ended.",
        )
    )
    fen_after: str | None = Field(
        None,
        description="The FEN of the position, in any form that `start` may have. You may leave out "
        "its last fields.",
    )


class Header(Options):
    """The top level. Its tables are checked one entry at a time, so here they are only tables."""

    format: Literal[1] = Field(1, description="The version of this file format.")
    title: Text = Field(
        "", description="The name to show to people. By default it is the variant's name."
    )
    description: Text = Field("", description="What the variant is, in a sentence or two.")
    aliases: list[Text] = Field([], description="Other names by which the variant can be loaded.")
    family: Text = Field("", description="The group under which it is listed. It changes no rule.")
    suffix: Text = Field(
        "",
        description="An ending for the names of other variants, which adds this one as a second "
        'parent. If it is "960" here, then `NAME960` loads although it has no file.',
    )
    extends: Any = Field([], description="The name of the parent, or a list of parents.")
    disabled: Annotated[
        str, PlainValidator(_reason, json_schema_input_type=str | Literal[False])
    ] = Field(
        False,
        validate_default=True,
        description="A reason why the variant must not be played. A child can switch it on "
        "again with false.",
    )
    sides: Any = None
    facing: Any = None
    teams: Any = None
    team_plays_on: Any = None
    start: str | None = Field(
        None, description="The first position, as a FEN. By default the board is empty."
    )
    notations: list[str] = Field(
        [],
        max_length=20,
        description="The notations in which moves are read, besides coordinates. Moves are "
        "written in the first one.",
    )
    options: Any = None
    board: Any = None
    display: Any = None
    zones: dict[str, Any] = {}
    pieces: dict[str, Any] = {}
    rules: dict[str, Any] = {}
    tests: list[Test] = Field([], max_length=200, description="Tests that `variantry check` runs.")
