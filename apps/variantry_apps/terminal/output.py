"""What the commands print about a position."""

import sys
from collections.abc import Collection

from rich.console import Console

from variantry import Outcome, Position

from .board import draw


def console() -> Console:
    # Titles and moves are strangers' text, so none of it is read as markup.
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_error(message: object) -> None:
    print(f"variantry: {message}", file=sys.stderr)


def show_board(position: Position, dead: Collection[str] = ()) -> None:
    out = console()
    colour = out.color_system is not None and not out.no_color
    out.print(draw(position, dead, colour=colour, unicode=out.encoding.startswith(("utf", "gb"))))
    for name, fact in position.info().items():
        if fact:
            print(f"{name.capitalize().replace('_', ' ')}: {_in_words(fact)}")


def _in_words(fact: object) -> str:
    if not isinstance(fact, dict):
        return str(fact)
    nested = any(isinstance(value, dict) for value in fact.values())
    parts = [f"{key} {_in_words(value)}" for key, value in fact.items()]
    return ("; " if nested else ", ").join(parts) or "none"


def status(position: Position) -> str:
    if outcome := position.outcome():
        return outcome_text(outcome)
    text = f"{position.turn.capitalize()} to move{', in check' if position.in_check() else ''}."
    for claim in position.claims():
        text += f" A player may claim: {outcome_text(claim)}"
    return text


def outcome_text(outcome: Outcome) -> str:
    result = "Draw" if outcome.winner is None else f"{outcome.winner.capitalize()} wins"
    text = f"{result} by {outcome.reason.replace('_', ' ')}"
    if outcome.scores:
        text += ": " + ", ".join(f"{side} {points:g}" for side, points in outcome.scores.items())
    if chased := outcome.details.get("chased"):
        text += f" of the {chased['name']} on {chased['cell']}"
    if outcome.provisional:
        return f"Not settled. If every stone is alive: {text}."
    if "dead" in outcome.details:
        text += f". Dead stones: {' '.join(outcome.details['dead']) or 'none'}"
    return text + "."


def legal_texts(position: Position, notation: str | None) -> list[str]:
    return [position.write(move, notation) for move in position.legal_moves()]
