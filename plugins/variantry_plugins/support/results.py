"""What the rules that end a game share."""

from typing import Annotated, Literal

from pydantic import Field

from variantry import Ending, Outcome, Rank, Variant

Result = Literal["win", "loss", "draw"]
Priority = Annotated[
    int,
    Field(
        ge=0,
        description=(
            "If several endings apply at once, the highest priority decides the game. "
            "With 0, checkmate comes before this ending. "
            "With 1 or more, this ending comes before checkmate."
        ),
    ),
]
ADJUDICATION_PRIORITY = (
    "If this rule and another one, such as a limit on moves or repetitions, end the game at once, "
    "the higher priority decides. Checkmate and stalemate always come first."
)
VERBS = {"win": "wins", "loss": "loses", "draw": "draws"}


def winner(variant: Variant, side: str, result: Result) -> str | None:
    """Who has won, if that is the result for `side`."""
    return {"win": side, "loss": variant.opponent(side), "draw": None}[result]


def ranked_ending(outcome: Outcome, priority: int) -> Ending:
    return Ending(outcome, Rank.MATE if priority else Rank.VARIANT, priority=priority)
