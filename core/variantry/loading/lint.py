"""`check`: a definition's errors, its likely mistakes, and its tests that fail."""

import os
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..definitions.fields import Options
from ..definitions.tables import Test
from ..definitions.wording import shown
from ..errors import (
    DefinitionError,
    IllegalMove,
    InvalidPosition,
    Key,
    Problem,
    UnreadableMove,
    VariantryError,
    quote,
    unknown,
)
from ..game.fen_reading import read_fen, read_unvalidated, start_position
from ..game.parts import VariantParts
from ..game.position import Position
from ..game.rule import Rule
from ..model.fen_board import split_fields
from .options import referred_to
from .sources import Source

MAX_CHOICES_TRIED = 40


def check(source: str | os.PathLike[str] | None = None, /, *, text: str = "") -> list[Problem]:
    """Find every error and warning in a definition. Give the name of an installed variant as a
    `str`, a file as a `Path`, or TOML as `text`.

    This also runs the definition's `[[tests]]`, and loads it with each of the listed `choices` of
    each option.
    """
    try:
        found = Source(source, text)
        parts = found.build({})
    except DefinitionError as error:
        return list(error.problems)
    declared, used = found.merged.data.get("options", {}), referred_to(found.merged.data)
    warnings = list(_warnings(parts, found.child.data.get("pieces", {})))
    for name in found.child.data.get("options", {}).keys() - used:
        warnings.append(
            (
                ("options", name),
                f'nothing refers to it; write {{ option = "{name}" }} in place of a value',
            )
        )
    problems = [Problem(message, key, warning=True) for key, message in warnings]
    for index, test in enumerate(parts.definition.header.tests):
        for key, message in _failures(found, test):
            named = f"{message}, in the test {quote(test.name)}" if test.name else message
            problems.append(Problem(named, ("tests", index, key)))
    problems = found.merged.placed(problems)
    others = [(n, value) for n in declared if n in used for value in declared[n].get("choices", ())]
    for name, value in others[:MAX_CHOICES_TRIED]:
        try:
            found.build({name: value})
        except DefinitionError as error:
            when = f" (with {name} = {shown(value)})"
            problems += (replace(p, message=p.message + when) for p in error.problems)
    return problems


def _warnings(parts: VariantParts, own_pieces: Container[str]) -> Iterator[tuple[Key, str]]:
    variant, hooks, start = parts.variant, parts.hooks, parts.first_position
    if not any(map(hooks.calls, ("stop", "judge", "revise"))):
        yield ("rules",), "no rule can end the game; add one such as check, extinction or goal"
    elif not parts.judge.winning_rules:
        yield ("rules",), "no rule lets a side win; add one such as check, extinction or goal"
    elif outcome := start.outcome():
        yield ("start",), f"the game is over at the start ({outcome.reason.replace('_', ' ')})"
    named = {text for rule in parts.rules for text in _texts(_tables(rule))}
    altering = {text for rule in hooks.by_rule("alter_moves") for text in _texts(_tables(rule))}
    has_legs = any(way.legs for kind in variant.kinds.values() for way in kind.moves)
    for name, kind in variant.kinds.items():
        pieces = [piece for piece in variant.pieces([name]) if not piece.mark]
        cells = [(piece, cell) for piece in pieces for cell in variant.initial([piece])]
        appears = cells or any(
            parts.arrivals.may_appear(piece, cell) or parts.arrivals.may_become(piece)
            for piece in variant.pieces([name])
            for cell in variant.board.cells
        )
        # A game may leave out a piece of its parent's, as long as it has no other use for it.
        if not appears and (name in own_pieces or name not in named):
            yield (
                ("pieces", name),
                "it is not in the start position, and no rule brings it onto the board",
            )
        cells = cells or [(piece, cell) for piece in pieces for cell in variant.board.cells]
        # A piece that is placed, with no moves, is meant to stay put. A rule may give it moves too.
        placed = kind.neutral or not variant.initial(pieces) or not has_legs
        meant = (placed or name in altering) and not any(way.legs for way in kind.moves)
        if not meant and not any(variant.reach(piece, cell) for piece, cell in cells):
            yield ("pieces", name, "moves"), "it can never move from where it stands"
    for rule, messages in hooks.answers("warn").items():
        yield from ((("rules", rule.key), message) for message in messages)


def _tables(rule: Rule[Any]) -> list[Options]:
    return [rule.options_of(side) for side in rule.sides]


def _texts(data: object) -> Iterator[str]:
    """Every key and text in a table, however deep."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, Options):
        yield from _texts(list(dict(data).values()))
    elif isinstance(data, dict | list):
        for item in (*data, *data.values()) if isinstance(data, dict) else data:
            yield from _texts(item)


def _failures(source: Source, test: Test) -> Iterator[tuple[str, str]]:
    """Each expectation that fails, by its key."""
    key = "options"
    try:
        parts = source.build(test.options)
        key = "fen"
        position = (
            start_position(parts, test.seed) if test.fen is None else read_fen(parts, test.fen)
        )
        key = "moves"
        position = position.after(*test.moves)
        for key in ("legal", "includes"):
            for text in getattr(test, key) or ():
                position.move(text)
    except VariantryError as error:
        yield key, "; ".join(p.message for p in getattr(error, "problems", ())) or str(error)
        return
    if test.legal is not None:
        listed = set(map(position.move, test.legal))
        if more := [position.write(move) for move in position.legal_moves() if move not in listed]:
            yield "legal", f"these moves are also legal: {' '.join(more)}"
    for text in test.excludes:
        try:
            yield "excludes", f"{position.write(text)} is legal"
        except UnreadableMove as error:
            yield "excludes", str(error)
        except IllegalMove:
            pass
    for depth, wanted in enumerate(test.perft, 1):
        if (count := position.perft(depth)) != wanted:
            yield "perft", f"depth {depth} gives {count}, not {wanted}"
            break
    if test.fen_after and not _is_fen_of(parts, position, test.fen_after):
        yield "fen_after", f"the position is {position.fen()}"
    if "outcome" in test.model_fields_set and (actual := _other_outcome(position, test)):
        yield "outcome", actual


def _is_fen_of(parts: VariantParts, position: Position, text: str) -> bool:
    """The text may have any form that `start` may have, and may leave out its last fields."""
    given, actual = split_fields(text), position.fen().split()
    if given == actual[: len(given)]:
        return True
    for whole in (" ".join(given + actual[len(given) :]), text):
        with suppress(InvalidPosition):
            if read_unvalidated(parts, whole).fen().split() == actual:
                return True
    return False


def _other_outcome(position: Position, test: Test) -> str | None:
    outcome, wanted = position.outcome(), test.outcome
    if outcome is None:
        return "the game goes on" if wanted else None
    winner = outcome.winner or "draw"
    winners = (None, winner, *outcome.winners)
    if wanted and wanted.winner in winners and wanted.reason in (None, outcome.reason):
        return None
    if wanted and wanted.winner not in (None, "draw", *position.variant.sides):
        return unknown("side", wanted.winner or "", (*position.variant.sides, "draw"))
    return f'the outcome is instead {{ winner = "{winner}", reason = "{outcome.reason}" }}'
