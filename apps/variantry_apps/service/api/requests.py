"""The JSON that the routes take."""

from dataclasses import fields
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, create_model, model_validator

from variantry import Policy

from ..settings import MAX_BOT_SECONDS, MAX_DEFINITION, MAX_REFEREE_MOVES

ShortText = Annotated[str, Field(max_length=100)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Cells = Annotated[list[ShortText], Field(max_length=676)]
Options = Annotated[dict[ShortText, bool | int | float | ShortText], Field(max_length=50)]
Tags = Annotated[dict[ShortText, Annotated[str, Field(max_length=1000)]], Field(max_length=50)]
Notation = Annotated[
    ShortText | None,
    Field(description='The only notation in which moves are read, such as "wxf" or "san:zh".'),
]
WRITTEN_IN = 'A notation in which you also want the moves, such as "chinese" or "san:vi".'
PATCHES = "Whether an event may come as a patch to an earlier one."


class RequestModel(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Rules(RequestModel):
    variant: ShortText | None = Field(
        None, description="The name of an installed variant.", examples=["chess"]
    )
    definition: str | None = Field(
        None,
        max_length=MAX_DEFINITION,
        description="A definition as TOML text, in place of variant.",
    )
    options: Options = {}

    @model_validator(mode="after")
    def _names_one_variant(self) -> "Rules":
        if (self.variant is None) == (self.definition is None):
            raise ValueError("give either variant or definition")
        return self


class Start(Rules):
    fen: str | None = Field(
        None,
        max_length=8192,
        description="The position to begin from. By default it is the variant's start. For a match "
        "on two boards, it may be two FENs with ' | ' between them.",
    )
    seed: Count | None = Field(
        None, description="If the start is random, a number that chooses it."
    )


class Moves(Start):
    moves: list[ShortText] = Field([], max_length=MAX_REFEREE_MOVES)
    notation: Notation = None


class AnalysisRequest(Moves):
    player: ShortText | None = Field(
        None, description="Who analyses. By default it is the best one for the variant."
    )
    seconds: float = Field(1, gt=0, le=MAX_BOT_SECONDS)
    nodes: Annotated[Count, Field(ge=1)] | None = None
    depth: Annotated[int, Field(ge=1, le=100)] | None = None


class RefereeRequest(Moves):
    dead: Cells | None = Field(
        None,
        description="If play has stopped for a count, the cells of the dead pieces. By default "
        "they are guessed.",
    )
    play_on: bool = Field(
        False,
        description="Whether to take moves after the game has ended, as by a repetition.",
    )


class NewClock(RequestModel):
    """A time control, in seconds. Give main, per_move, or both. With main you may add an increment,
    a delay, or byo-yomi's periods and period.
    """

    per_move: float = 0
    main: float = 0
    increment: float = 0
    periods: Count = 0
    period: float = 0
    wait: bool = Field(False, description="Whether the clocks start after the first turn.")
    counting: float = Field(300, description="The time to agree on a count.")
    delay: float = 0
    first_move: float = Field(
        0,
        description="If a seat's first turn takes longer than this, the match is aborted. Once a "
        "side is out, or something has been drawn at random, the seat loses on time instead.",
    )
    days: float = Field(0, description="The days for each turn, in place of per_move.")
    period_moves: Count = Field(1, description="The turns that must be made in one period.")
    moves: Count = Field(0, description="The turns in this stage, if it is not for the whole game.")
    then: "NewClock | None" = Field(
        None, description="The next stage. By default a stage with moves begins again."
    )


def _kind_of_clock(value: object) -> str:
    is_by_seat = isinstance(value, dict) and any(
        isinstance(each, dict | NewClock) for key, each in value.items() if key != "then"
    )
    return "by-seat" if is_by_seat else "for-all"


Clocks = Annotated[
    Annotated[NewClock, Tag("for-all")] | Annotated[dict[ShortText, NewClock], Tag("by-seat")],
    Discriminator(_kind_of_clock),
]


_COUNTS: dict[object, object] = {int: Count, int | None: Count | None}
_POLICY_FIELDS: dict[str, Any] = {
    each.name: (_COUNTS.get(each.type, each.type), each.default) for each in fields(Policy)
}


class NewPolicy(create_model("Policy", __base__=RequestModel, **_POLICY_FIELDS)):  # type: ignore[misc]
    __doc__ = Policy.__doc__


class NewStake(RequestModel):
    amount: ShortText | Count = Field(examples=["2.50"])
    fee: ShortText | Count = Field(0, description='An amount, or a share such as "5%".')
    limit: ShortText | Count | None = Field(
        None,
        description="The most that a side can lose if a win is worth several stakes. It is a "
        "multiple of the amount, and by default the amount itself.",
    )
    unit: ShortText | Count | None = Field(
        None, description='The smallest amount, such as "0.01". The fee is rounded down to it.'
    )


class Bot(RequestModel):
    player: ShortText | None = Field(
        None, description='An installed engine, such as "stockfish". By default it is our own bot.'
    )
    level: int = Field(3, ge=1, le=5)
    seconds: float = Field(
        1, gt=0, le=MAX_BOT_SECONDS, description="The longest time to think about a move."
    )


class MatchRequest(Start):
    bots: dict[ShortText, Bot] = Field(
        {}, max_length=7, description="Each seat that a bot takes, with its settings."
    )
    clock: Clocks | None = Field(None, description="One clock for all, or one for each seat.")
    stake: NewStake | None = None
    policy: NewPolicy = NewPolicy.model_construct()
    tags: Tags = Field({}, description="Your own texts. Anybody who can see the match sees them.")


class ActionRequest(RequestModel):
    version: Count | None = Field(
        None,
        description="If you give it, the action is refused unless the match is still at this "
        "version.",
    )


class MoveRequest(ActionRequest):
    move: ShortText = Field(examples=["e4"])
    notation: Notation = None
    ply: Count | None = Field(
        None,
        description="The ply of your board before this move. With it, sending the move again is "
        "harmless.",
    )
    claim: bool = Field(
        False,
        description="If true, the move is played only if a draw can be claimed after it, and "
        "that draw is claimed.",
    )
    thought: float | None = Field(
        None,
        ge=0,
        le=10**9,
        description="The seconds since you learned that it is your turn. Under the policy "
        "lag_credit, up to 1 second of the rest of the turn is not charged.",
    )


class MarksRequest(ActionRequest):
    dead: Cells


class OperatorRequest(ActionRequest):
    reason: str | None = Field(
        None, max_length=1000, description="Why you do this. Anybody who sees the match sees it."
    )


class RulingRequest(OperatorRequest):
    winner: ShortText | None = Field(description="A seat, or null for a draw.")


class PutOutRequest(OperatorRequest):
    seat: ShortText


class AddTimeRequest(OperatorRequest):
    seat: ShortText
    seconds: float = Field(description="A negative number takes time away.")


class SeatRequest(RequestModel):
    seat: ShortText


class SocketRequest(RequestModel):
    since: Count = 0
    token: str | None = None
    notation: ShortText | None = Field(None, description=WRITTEN_IN)
    patches: bool = Field(False, description=PATCHES)


class SocketMove(MoveRequest):
    id: Count | None = Field(None, description="A number of your own, which the reply repeats.")
