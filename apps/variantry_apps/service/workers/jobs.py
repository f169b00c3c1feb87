"""The work that runs in worker processes. It takes and gives plain data."""

import json
import time
from random import Random
from typing import Any

import variantry
from variantry import IllegalMove, Position, Refused, Variant, because
from variantry_plugins import bots
from variantry_plugins.views import position_view, variant_view
from variantry_plugins.views.moves import played_move_view
from variantry_plugins.views.positions import analysis_view, count_view

from ..settings import SLOWEST_PLY

Data = dict[str, Any]
_STARTS_TO_COMPARE = 8


def variant_for(rules: Data) -> Variant:
    """A name is only ever an installed one, and text can extend only those."""
    if rules["definition"] is not None:
        return variantry.loads(rules["definition"], **rules["options"])
    return variantry.load(rules["variant"], **rules["options"])


def describe(name: str, options: Data | None = None) -> Data:
    return variant_view(variantry.load(name, **options or {}))


def describe_saved(match: str) -> Data:
    saved = json.loads(match)
    return variant_view(variantry.restore(saved["variant"], saved["definition"]))


def starts_for(rules: Data) -> list[Position]:
    """The FEN may hold a position for each of two linked boards."""
    variant, fen = variant_for(rules), rules["fen"]
    if fen is None:
        return [variant.start(rules["seed"])]
    return list(map(variant.position, fen.split(" | ", int(variant.is_linked))))


def require_fast_moves(position: Position) -> None:
    """Refuse a custom definition whose moves are slow from the start."""
    choose, began = Random(0).choice, time.process_time()
    for plies in range(30):
        legal = position_view(position)["legal_moves"]
        if time.process_time() - began > SLOWEST_PLY * (plies + 5):  # the first build the graph
            raise Refused("too_costly", f"a move of this variant takes over {SLOWEST_PLY} seconds")
        position = position.after(choose(legal)) if legal else position


def has_other_starts(start: Position) -> bool:
    """Whether the variant may begin from another position than this one."""
    return any(start.variant.start(seed) != start for seed in range(_STARTS_TO_COMPARE))


def play(rules: Data, *, past_the_end: bool) -> Position:
    position, *others = starts_for(rules)
    if others:
        raise Refused("bad_request", "this is about one board, so give only that board's fen")
    is_chosen = rules["fen"] is not None or rules["seed"] is not None
    if rules["moves"] and not is_chosen and has_other_starts(position):
        reason = "this variant's start is random, so give the fen or the seed of your game"
        raise Refused("bad_request", reason)
    for index, text in enumerate(rules["moves"]):
        # Where no move is legal, the move's own refusal says more.
        outcome = not past_the_end and position.legal_moves() and position.outcome()
        if outcome and not outcome.provisional:
            reason = outcome.reason.replace("_", " ")
            raise Refused("game_over", f"the game is over ({reason}) before moves[{index}]")
        try:
            position = _after(position, text, rules["notation"])
        except IllegalMove as error:
            place = f"moves[{index}]"
            reason = because(error.reason.code, "{text} ({note})", text=error.reason, note=place)
            raise type(error)(error.text, reason) from None
    return position


def _after(position: Position, text: str, notation: str | None) -> Position:
    """The text may also be that of a side which leaves or of an arrival, as a match's `moves` have
    it.
    """
    if after := position.after_event(text):
        return after
    position = resumed(position)
    return position.after(position.move(text, notation))


def resumed(position: Position) -> Position:
    """A move after a provisional outcome shows that the players went on."""
    outcome = None if position.legal_moves() else position.outcome()
    return position.resume() if outcome and outcome.provisional else position


def referee(rules: Data) -> Data:
    position = play(rules, past_the_end=rules["play_on"])
    before, outcome = position.previous, position.outcome()
    count = None
    if outcome and outcome.provisional:
        dead = sorted(position.estimate_dead()) if rules["dead"] is None else rules["dead"]
        count = count_view(position, dead)
    last_move = before and played_move_view(before, position)
    return position_view(position) | {"last_move": last_move, "count": count}


def analyse(rules: Data) -> Data:
    position = play(rules, past_the_end=True)
    found = bots.analyse(
        position, **{key: rules[key] for key in ("player", "seconds", "nodes", "depth", "seed")}
    )
    return analysis_view(position, found, rules["notation"])
