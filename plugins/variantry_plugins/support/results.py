"""What the rules that end a game share."""

from typing import Annotated, Literal

from pydantic import Field

from variantry import Ending, Outcome, Rank, Variant

Result = Literal["win", "loss", "draw"]
Priority = Annotated[
    int,
    Field(
        ge=0, description="Above 0 it outranks mate; of endings on one move, the highest counts."
    ),
]
VERBS = {"win": "wins", "loss": "loses", "draw": "draws"}


def winner(variant: Variant, side: str, result: Result) -> str | None:
    """Who has won, if that is the result for `side`."""
    return {"win": side, "loss": variant.opponent(side), "draw": None}[result]


def ranked(outcome: Outcome, priority: int) -> Ending:
    return Ending(outcome, Rank.MATE if priority else Rank.VARIANT, priority=priority)
