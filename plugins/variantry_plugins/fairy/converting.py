"""Converting each section of a variants.ini to a definition, or saying why that is impossible."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import variantry
from variantry import DefinitionError, Problem, quote

from . import drops, endings, moves, promotion
from .game import Game, Table
from .ini import Section, Unsupported, read_sections
from .settings import Settings
from .writing import shortest_toml

MAX_LENGTH = 2_000_000
MAX_SECTIONS = 5_000


@dataclass(frozen=True)
class Conversion:
    """The result for the section called `name`.

    If it was converted, `toml` is the definition and `line` is where the section begins.
    Otherwise `reason` says why not, and `line` is the line at fault.
    """

    name: str
    line: int
    toml: str | None = None
    reason: str | None = None


def convert(text: str) -> Iterator[Conversion]:
    """Converts each section. Raises DefinitionError if the text has none, or is too large."""
    if len(text) > MAX_LENGTH:
        raise DefinitionError(Problem(f"is longer than {MAX_LENGTH:,} characters"))
    sections = read_sections(text)
    if not 0 < len(sections) <= MAX_SECTIONS:
        raise DefinitionError(
            Problem(f"should have 1 to {MAX_SECTIONS:,} sections like [name:chess]")
        )
    known: dict[str, Settings | None] = {}
    for section in sections:
        try:
            settings = _settings_for(section, known)
            yield Conversion(section.name, section.line, _definition(settings))
        except Unsupported as error:
            lines = (n for key, n in section.lines.items() if key.startswith(error.option.lower()))
            line = next(lines, section.line) if error.option else section.line
            yield Conversion(section.name, line, reason=str(error))


@cache
def built_in_sections() -> dict[str, Section]:
    text = files(__package__).joinpath("parents.ini").read_text("utf-8")
    return {section.name: section for section in read_sections(text)}


@cache
def _built_in(name: str) -> Settings:
    if name == "chess":
        return Settings()
    section = built_in_sections()[name]
    parent = _built_in(section.parent) if section.parent else Settings().without_pieces()
    return parent.child(section.options, built_in=True)


def _settings_for(section: Section, known: dict[str, Settings | None]) -> Settings:
    name, parent = section.name.lower(), section.parent.lower()
    if not re.fullmatch(r"\w[\w.+-]{0,79}", name):
        raise Unsupported("", "a name should have 1 to 80 letters, digits or signs from _ . + -")
    if name in known or name in built_in_sections():
        raise Unsupported("", "a built-in variant or an earlier section already has this name")
    known[name] = None
    if section.fault:
        raise Unsupported("", section.fault)
    if parent in built_in_sections():
        base: Settings | None = _built_in(parent)
    elif parent and (parent not in known or parent == name):
        raise Unsupported("", f"its parent {quote(parent)} is not built in or defined above")
    else:
        base = known[parent] if parent else Settings().without_pieces()
    if base is None:
        raise Unsupported("", f"its parent {quote(parent)} could not be read")
    settings = known[name] = base.child(section.options)
    return settings


def _definition(settings: Settings) -> str:
    settings.refuse_unsupported()
    game = Game(settings)
    if not game.kinds:
        raise Unsupported("startFen", "the start position has no pieces")
    pieces = moves.pieces(game)
    counters = endings.check_rules(game)
    rights = moves.castling(game)
    for translate in (
        *(moves.captures, moves.double_steps, moves.passes),
        *(promotion.promotion, drops.drops, endings.wins, endings.draws_and_tiebreaks),
    ):
        translate(game)
    definition: Table = {
        "start": _start_fen(game, rights, counters),
        "notations": ["san"],
        "board": {"files": game.files, "ranks": game.ranks},
        "pieces": pieces,
        "rules": game.rules,
    }
    try:
        order = game.rules.get("hands", {}).pop("order", [])
        variant = variantry.loads(shortest_toml(definition))
        if order != [each for each in variant.kinds if each in order]:
            game.rules["hands"]["order"] = order
        if variant.start().outcome():
            raise Unsupported("startFen", "the game is over at the start")
    except DefinitionError as error:
        problem = error.problems[0]
        place = ".".join(map(str, problem.key))
        raise Unsupported("startFen" if place == "start" else place, problem.message) from None
    return shortest_toml(definition)


def _start_fen(game: Game, rights: str, counters: str) -> str:
    board = game.board + (f"[{game.hand}]" if game.hand and "hands" in game.rules else "")
    turn = "b" if game.fields[:1] == ["b"] else "w"
    square = next((f for f in game.fields[2:3] if f[0].isalpha()), "-")
    numbers = [field for field in game.fields if field.isdecimal()]
    every_right = set(rights) == set("KQkq") or not rights
    if (
        (turn, square, counters) == ("w", "-", "")
        and every_right
        and numbers in ([], ["0"], ["0", "1"])
    ):
        return board
    return " ".join(filter(None, [board, turn, rights or "-", square, counters, *numbers]))
