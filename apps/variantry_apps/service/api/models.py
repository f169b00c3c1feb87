"""The JSON that the routes take and give."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..settings import MAX_BOT_SECONDS, MAX_DEFINITION, MAX_REFEREE_MOVES

Short = Annotated[str, Field(max_length=100)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Cells = Annotated[list[Short], Field(max_length=676)]
Options = Annotated[dict[Short, bool | int | float | Short], Field(max_length=50)]


class Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class Rules(Asked):
    variant: Short | None = Field(None, description="An installed name.", examples=["chess"])
    definition: str | None = Field(None, max_length=MAX_DEFINITION, description="Or TOML text.")
    options: Options = {}

    @model_validator(mode="after")
    def _names_one_variant(self) -> "Rules":
        if (self.variant is None) == (self.definition is None):
            raise ValueError("give either variant or definition")
        return self


class Start(Rules):
    fen: str | None = Field(None, max_length=8192, description="By default the variant's start.")
    seed: Count | None = Field(None, description="Fixes a random start.")


class RefereeRequest(Start):
    moves: list[Short] = Field([], max_length=MAX_REFEREE_MOVES)
    dead: Cells | None = Field(None, description="After a stop for a count; by default a guess.")


class NewClock(Asked):
    """In seconds: per_move alone; or main, with an increment or with periods and period."""

    per_move: float = 0
    main: float = 0
    increment: float = 0
    periods: Count = 0
    period: float = 0
    wait: bool = Field(False, description="Whether the clocks start after the first turn.")
    counting: float = Field(300, description="The time to answer each change of dead stones.")


class NewStake(Asked):
    amount: Short | Count = Field(examples=["2.50"])
    fee: Short | Count = Field(0, description='An amount, or a share such as "5%".')


class Bot(Asked):
    level: int = Field(3, ge=1, le=5)
    seconds: float = Field(1, gt=0, le=MAX_BOT_SECONDS, description="The most for a move.")


class MatchRequest(Start):
    bots: dict[Short, Bot] = Field({}, max_length=1, description="A seat for the built-in player.")
    clock: NewClock | None = None
    stake: NewStake | None = None


class ActionRequest(Asked):
    version: Count | None = Field(None, description="If given, the match must still be at it.")


class MoveRequest(ActionRequest):
    move: Short = Field(examples=["e4"])
    ply: Count | None = Field(None, description="The moves before it. This makes a retry harmless.")
    claim: bool = Field(False, description="Whether it is played only to claim a draw.")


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
    problems: list[Problem] = Field([], description="Each finding, with bad_definition.")


class Created(BaseModel):
    id: str
    tokens: dict[str, str] = Field(description="By seat. They are given only this once.")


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
