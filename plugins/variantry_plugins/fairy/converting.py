"""From the text of a variants.ini to one definition, or one reason, for each section."""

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
from .writing import shortest

MAX_LENGTH = 2_000_000
MAX_SECTIONS = 5_000


@dataclass(frozen=True)
class Conversion:
    """A section's `name`, with its `toml`, or else the `reason` that it has none and its `line`."""

    name: str
    line: int
    toml: str | None = None
    reason: str | None = None


def convert(text: str) -> Iterator[Conversion]:
    """Each section in turn. Raises DefinitionError if the text has none, or is past the limits."""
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
            settings = _settle(section, known)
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
    parent = _built_in(section.parent) if section.parent else Settings().bare()
    return parent.child(section.options, built_in=True)


def _settle(section: Section, known: dict[str, Settings | None]) -> Settings:
    name, parent = section.name.lower(), section.parent.lower()
    if not re.fullmatch(r"\w[\w.+-]{0,79}", name):
        raise Unsupported("", "a name is up to 80 letters, digits, _ . + and -")
    if name in known or name in built_in_sections():
        raise Unsupported("", "the engine has a variant of this name already, and keeps that one")
    known[name] = None
    if section.fault:
        raise Unsupported("", section.fault)
    if parent in built_in_sections():
        base: Settings | None = _built_in(parent)
    elif parent and (parent not in known or parent == name):
        raise Unsupported("", f"its parent {quote(parent)} is neither built in nor above it")
    else:
        base = known[parent] if parent else Settings().bare()
    if base is None:
        raise Unsupported("", f"its parent {quote(parent)} could not be read")
    settings = known[name] = base.child(section.options)
    return settings


def _definition(settings: Settings) -> str:
    settings.refuse_the_unexpressed()
    game = Game(settings)
    if not game.kinds:
        raise Unsupported("startFen", "it has no pieces")
    pieces = moves.pieces(game)
    counters = endings.royalty(game)
    rights = moves.castling(game)
    for translate in (
        *(moves.captures, moves.long_steps, moves.passes),
        *(promotion.promotion, drops.drops, endings.wins, endings.adjudication),
    ):
        translate(game)
    definition: Table = {
        "start": _start(game, rights, counters),
        "notations": ["san"],
        "board": {"files": game.files, "ranks": game.ranks},
        "pieces": pieces,
        "rules": game.rules,
    }
    try:
        order = game.rules.get("hands", {}).pop("order", [])
        variant = variantry.loads(shortest(definition))
        if order != [each for each in variant.kinds if each in order]:
            game.rules["hands"]["order"] = order
        if variant.start().outcome():
            raise Unsupported("startFen", "the game is over at the start")
    except DefinitionError as error:
        problem = error.problems[0]
        place = ".".join(map(str, problem.key))
        raise Unsupported("startFen" if place == "start" else place, problem.message) from None
    return shortest(definition)


def _start(game: Game, rights: str, counters: str) -> str:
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
