"""Converting each section of a variants.ini to a definition, or saying why that is impossible."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import variantry
from variantry import DefinitionError, Problem, Variant, quote

from . import castling, checks, draws, drops, moves, promotion, walls, wins
from .game import Game, Table
from .ini import Section, Unsupported, read_sections
from .misreading import refuse_if_misread
from .options import COLOURS
from .settings import Settings, defaults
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


def convert(text: str, *, lenient: bool = False) -> Iterator[Conversion]:
    """Converts each section. Raises DefinitionError if the text has none, or is too large.

    A section is skipped if Fairy-Stockfish would misread one of its lines, such as one that is
    indented or has `True` for `true`. With `lenient`, such a line is read as it was meant.
    """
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
            settings = _settings_for(section, known, lenient)
            yield Conversion(section.name, section.line, imported(settings)[0])
        except Unsupported as error:
            lines = (n for key, n in section.lines.items() if key.startswith(error.option.lower()))
            line = next(lines, section.line) if error.option else section.line
            line = section.lines.get(error.option.lower(), line)
            yield Conversion(section.name, line, reason=str(error))


@cache
def built_in_sections() -> dict[str, Section]:
    text = files(__package__).joinpath("parents.ini").read_text("utf-8")
    return {section.name: section for section in read_sections(text)}


@cache
def built_in(name: str) -> Settings:
    """The settings of a built-in variant. With "", those of a section that has no parent."""
    if name in ("", "chess"):
        return defaults() if name else defaults().without_pieces()
    section = built_in_sections()[name]
    return built_in(section.parent).child(section.options, built_in=True)


def _settings_for(section: Section, known: dict[str, Settings | None], lenient: bool) -> Settings:
    """`known` holds the sections above, by their names in lower case."""
    name, parent = section.name.lower(), section.parent.lower()
    if not re.fullmatch(r"\w[\w.+-]{0,79}", name):
        raise Unsupported("", "a name should have 1 to 80 letters, digits or signs from _ . + -")
    if name in known or section.name in built_in_sections():
        if name in known and section.name != name:  # a child could mean either of the two
            known[name] = None
        raise Unsupported("", "a built-in variant or an earlier section already has this name")
    is_built_in = section.parent in built_in_sections() or (
        parent in built_in_sections() and parent not in known
    )
    is_known, known[name] = parent in known, None
    if section.fault:
        raise Unsupported("", section.fault)
    if parent and not (is_built_in or is_known):
        raise Unsupported("", f"its parent {quote(parent)} is not built in or defined above")
    base = built_in(parent) if is_built_in or not parent else known[parent]
    if base is None:
        raise Unsupported("", f"its parent {quote(parent)} could not be read")
    settings = base.child(section.options)
    if not lenient:
        refuse_if_misread(section, base, settings)
    known[name] = settings
    return settings


def imported(settings: Settings, *, keeps_walls: bool = False) -> tuple[str, Variant]:
    """The definition and its variant. With `keeps_walls`, a `*` is never an absent cell."""
    settings.refuse_unsupported()
    game = Game(settings, keeps_walls=keeps_walls)
    if not game.kinds:
        raise Unsupported("startFen", "the start position has no pieces")
    pieces = moves.pieces(game)
    counters = checks.check_rules(game)
    rights = castling.castling(game)
    for translate in (
        *(moves.captures, walls.petrifying, moves.double_steps, moves.passes),
        *(promotion.promotion, drops.drops, wins.wins, draws.draws_and_tiebreaks, walls.walls),
    ):
        translate(game)
    board: Table = {"files": game.files, "ranks": game.ranks}
    if game.holes and not game.wall:
        board["absent"] = game.zone(dict.fromkeys(COLOURS, frozenset(game.holes)))
    definition: Table = {
        "start": _start_fen(game, rights, counters),
        "notations": ["san"],
        "board": board,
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
    return shortest_toml(definition), variant


def _start_fen(game: Game, rights: str, counters: str) -> str:
    board = game.board + (f"[{game.hand}]" if game.hand and "hands" in game.rules else "")
    start = game.start
    # A FEN that has only its board gives every right that is possible.
    has_every_right = "gating" not in game.rules and (
        rights == "KQkq" or "castling" not in game.rules
    )
    rest = start.turn, start.square, counters, start.clock, start.number
    if has_every_right and rest == ("w", "-", "", 0, 1):
        return board
    fields = [
        board,
        start.turn,
        rights or "-",
        start.square,
        counters,
        f"{start.clock} {start.number}",
    ]
    return " ".join(filter(None, fields))
