"""What the commands print about a position."""

import sys
from collections.abc import Collection

from rich.console import Console

from variantry import Outcome, Position, Seen
from variantry_plugins.diagrams.markings import borders
from variantry_plugins.diagrams.rule_shapes import drawn_facts
from variantry_plugins.diagrams.scene import scene_of
from variantry_plugins.support.phrases import amount, place, series

from .board import draw

_IN_THE_STATUS = ("due", "moves_left", "roll", "captured", "checks_by", "captures_by", "refusals")


def console() -> Console:
    # Titles and moves are strangers' text, so none of it is read as markup.
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_error(message: object) -> None:
    print(f"variantry: {message}", file=sys.stderr)


def show_board(
    view: Position | Seen, dead: Collection[str] = (), bottom: str | None = None
) -> None:
    """The board, and under it the facts that the rules give, such as the hands."""
    out = console()
    colour = out.color_system is not None and not out.no_color
    unicode = out.encoding.startswith(("utf", "gb"))
    out.print(draw(view, dead, colour=colour, unicode=unicode, bottom=bottom, width=out.width))
    edges: dict[str | None, list[str]] = {}
    for side, cells in borders(view.variant):
        edges.setdefault(side, []).append(place(view.variant, {side: cells}))
    for side in filter(None, edges):
        print(f"Edges of {side}: {series(edges[side], 'and')}")
    left_out = (*_IN_THE_STATUS, *other_fens(view), *drawn_facts(view.variant))
    for name, fact in view.info().items():
        if fact and name not in left_out:
            print(f"{name.capitalize().replace('_', ' ')}: {_in_words(fact)}")


def other_fens(view: Position | Seen) -> dict[str, str]:
    """The position in the other forms of FEN that the rules add."""
    return {
        name: fact
        for name, fact in view.info().items()
        if name.rstrip("0123456789").endswith("fen")
    }


def _in_words(fact: object) -> str:
    if isinstance(fact, list | tuple):
        return ", ".join(map(str, fact))
    if not isinstance(fact, dict):
        return "yes" if fact is True else str(fact)
    if all(isinstance(value, bool) for value in fact.values()):
        return ", ".join(key for key, value in fact.items() if value) or "none"
    nested = any(isinstance(value, dict) for value in fact.values())
    parts = [f"{key} {_in_words(value)}" for key, value in fact.items()]
    return ("; " if nested else ", ").join(parts) or "none"


def status(view: Position | Seen) -> str:
    """Who is to move and what is due, or else how the game has ended."""
    if outcome := view.outcome():
        return outcome_text(outcome)
    side, facts = view.turn.capitalize(), view.info()
    if isinstance(view, Position) and view.chances():
        return f"{side} to move, after a move that is made by chance."
    text = f"{side} must {facts['due']}" if facts.get("due") else f"{side} to move"
    if facts.get("roll"):
        text += f", with the roll: {_in_words(facts['roll']).replace(', ', ' or ')}"
    if list(map(str, view.legal_moves())) == ["pass"]:
        text += ", and can only pass"
    if facts.get("moves_left"):
        text += f", with {amount(facts['moves_left'], 'move')} left in this turn"
    if isinstance(view, Seen):
        scene = scene_of(view)
        is_in_check = any(scene.pieces[cell].side == view.turn for cell in scene.checked)
        return f"{text}{', in check' * is_in_check}."
    text += f"{', in check' * view.in_check()}."
    return text + "".join(f" A player may claim: {outcome_text(each)}" for each in view.claims())


def outcome_text(outcome: Outcome) -> str:
    winners = series(outcome.winners, "and").capitalize()
    result = f"{winners} win{'s' * (len(outcome.winners) == 1)}" if outcome.winners else "Draw"
    text = f"{result} by {outcome.reason.replace('_', ' ')}"
    if outcome.scores:
        text += ": " + ", ".join(f"{side} {points:g}" for side, points in outcome.scores.items())
    if chased := outcome.details.get("chased"):
        text += f" of the {chased['name']} on {chased['cell']}"
    if outcome.provisional:
        return f"Not settled. If every stone is alive: {text}."
    if "dead" in outcome.details:
        text += f". Dead stones: {' '.join(outcome.details['dead']) or 'none'}"
    if outcome.winners and outcome.multiplier > 1:
        text += f". The win is worth {outcome.multiplier} times the stake"
    if outcome.ranking[2:]:
        text += ". From first to last: " + ", ".join(series(x, "and") for x in outcome.ranking)
    return text + "."


def legal_texts(view: Position | Seen, notation: str | None) -> list[str]:
    return [view.write(move, notation) for move in view.legal_moves()]
