"""The JSON that the routes take and give."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..settings import MAX_BOT_SECONDS, MAX_DEFINITION, MAX_REFEREE_MOVES

ShortText = Annotated[str, Field(max_length=100)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Cells = Annotated[list[ShortText], Field(max_length=676)]
Options = Annotated[dict[ShortText, bool | int | float | ShortText], Field(max_length=50)]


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
        description="The position to begin from. By default it is the variant's start.",
    )
    seed: Count | None = Field(
        None, description="If the start is random, a number that chooses it."
    )


class RefereeRequest(Start):
    moves: list[ShortText] = Field([], max_length=MAX_REFEREE_MOVES)
    dead: Cells | None = Field(
        None,
        description="If play has stopped for a count, the cells of the dead pieces. By default "
        "they are guessed.",
    )


class NewClock(RequestModel):
    """A time control, in seconds. Give per_move alone, or give main. With main you may add an
    increment, or byo-yomi's periods and period.
    """

    per_move: float = 0
    main: float = 0
    increment: float = 0
    periods: Count = 0
    period: float = 0
    wait: bool = Field(False, description="Whether the clocks start after the first turn.")
    counting: float = Field(300, description="The time to answer each change of dead stones.")


class NewStake(RequestModel):
    amount: ShortText | Count = Field(examples=["2.50"])
    fee: ShortText | Count = Field(0, description='An amount, or a share such as "5%".')


class Bot(RequestModel):
    level: int = Field(3, ge=1, le=5)
    seconds: float = Field(
        1, gt=0, le=MAX_BOT_SECONDS, description="The longest time to think about a move."
    )


class MatchRequest(Start):
    bots: dict[ShortText, Bot] = Field(
        {}, max_length=1, description="The seat that the bot takes, with its settings."
    )
    clock: NewClock | None = None
    stake: NewStake | None = None


class ActionRequest(RequestModel):
    version: Count | None = Field(
        None,
        description="If you give it, the action is refused unless the match is still at this "
        "version.",
    )


class MoveRequest(ActionRequest):
    move: ShortText = Field(examples=["e4"])
    ply: Count | None = Field(
        None,
        description="The number of moves before this one. With it, sending the move again is "
        "harmless.",
    )
    claim: bool = Field(
        False,
        description="If true, the move is played only if a draw can be claimed after it, and "
        "that draw is claimed.",
    )


class MarksRequest(ActionRequest):
    dead: Cells


class Problem(BaseModel):
    message: str
    key: list[str | int]
    file: str
    line: int | None
    column: int | None
    warning: bool


class Refusal(BaseModel):
    code: str
    message: str
    problems: list[Problem] = Field(
        [], description="With the code bad_definition, each error in the definition."
    )


class Created(BaseModel):
    id: str
    tokens: dict[str, str] = Field(
        description="The secret token of each seat. They are sent only this once."
    )


class Outcome(BaseModel):
    winner: str | None
    reason: str
    scores: dict[str, float] | None
    details: dict[str, Any]
    provisional: bool


class Piece(BaseModel):
    name: str
    side: str | None
    token: str


class Removed(BaseModel):
    cell: str
    piece: Piece
    cause: str


class MoveView(BaseModel):
    move: str
    side: str
    notations: dict[str, str]
    piece: Piece | None
    origin: str | None = Field(alias="from")
    to: str | None
    dropped: bool
    promoted: Piece | None
    removed: list[Removed]
    changes: dict[str, str | None]
    check: bool


class CountView(BaseModel):
    dead: list[str]
    outcome: Outcome
    accepted: list[str] = []


class PositionView(BaseModel):
    fen: str
    turn: str
    pieces: dict[str, str]
    checked: list[str]
    legal_moves: list[str]
    targets: dict[str, dict[str, list[str]]]
    info: dict[str, Any]
    outcome: Outcome | None
    claims: list[Outcome]
    last_move: MoveView | None
    count: CountView | None


class ClockView(BaseModel):
    seconds: float
    periods: int
    running: bool


class Settlement(BaseModel):
    gains: dict[str, str]
    fee: str


class MatchView(PositionView):
    id: str
    variant: str
    version: int
    ply: int
    moves: list[str]
    bots: dict[str, Bot]
    offers: dict[Literal["draw", "takeback"], str | None]
    clocks: dict[str, ClockView] | None
    deadline: float | None
    settlement: Settlement | None
