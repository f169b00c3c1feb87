"""The JSON that the routes give. These models only document it, and check nothing."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from .requests import Bot, NewClock, NewPolicy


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
    scores: dict[str, float | None] | None
    details: dict[str, Any]
    provisional: bool
    winners: list[str] = Field([], description="Every side that has won.")
    ranking: list[list[str]] = Field([], description="The sides in groups, the best place first.")
    multiplier: int = Field(description="How many times the stake a win is worth.")
    shares: dict[str, float] | None = Field(
        None, description="If it is less than a whole win, each side's part of the point."
    )


class Piece(BaseModel):
    name: str
    side: str | None
    token: str


class Removed(BaseModel):
    cell: str
    piece: Piece
    cause: str


class Added(BaseModel):
    piece: str
    cell: str


class Shape(BaseModel):
    """Something that a rule draws. It has only the keys that belong to its `shape`."""

    shape: Literal["number", "seeds", "pile", "bar", "line", "die"]
    cell: str = Field("", description="The cell of a number, of seeds or of a pile.")
    value: int | str = Field("", description="What a number shows.")
    name: str = Field("", description="What a number counts.")
    count: int = Field(0, description="How many seeds there are.")
    pieces: list[str] = Field([], description="The tokens of a pile, from the lowest up.")
    points: list[tuple[int, int]] = Field(
        [], description="The way of a bar or a line, measured like the centres of the cells."
    )
    is_arrow: bool = Field(False, description="Whether a line ends in the head of an arrow.")
    face: int = Field(0, description="What a die shows.")


class MoveDetails(BaseModel):
    """A legal move. Pieces are FEN tokens, and a key that would be empty is left out."""

    piece: str = ""
    origin: str = Field("", alias="from")
    to: str = ""
    aim: str = Field("", description="The cell to point at, if that is not `to`.")
    via: list[str] = Field([], description="The cells that it names on its way.")
    victims: list[str] = Field([], description="Where it captures without landing.")
    captures: bool = False
    becomes: str = ""
    adds: Added | None = Field(None, description="A piece that it also brings onto the board.")
    tag: str = ""
    handle: Shape | None = Field(None, description="The shape to point at, in place of cells.")
    also: list[list[str]] = Field(
        [], description="If it moves several pieces, other series of cells that mean this move."
    )


class MoveView(BaseModel):
    move: str
    side: str
    notations: dict[str, str]
    piece: Piece | None
    origin: str | None = Field(alias="from")
    to: str | None
    aim: str | None
    via: list[str]
    victims: list[str]
    adds: Added | None
    tag: str
    dropped: bool
    promoted: Piece | None
    removed: list[Removed]
    changes: dict[str, str | None]
    check: bool
    handle: Shape | None = None


class CountView(BaseModel):
    dead: list[str]
    outcome: Outcome
    accepted: list[str] = []
    estimate: list[str] | None = None
    resumes_left: dict[str, int] = {}


class PositionView(BaseModel):
    fen: str
    turn: str
    pieces: dict[str, str]
    unknown: list[str] = Field(description="The cells that are hidden from the caller.")
    shapes: list[Shape] = Field([], description="What the rules draw. It is left out if empty.")
    checked: list[str]
    legal_moves: list[str]
    targets: dict[str, dict[str, list[str]]]
    move_details: dict[str, MoveDetails]
    chances: dict[str, str] = Field(
        description='If a move by chance is due, the probability of each, such as "1/6".'
    )
    roll: list[str] | None = Field(description="The kinds of piece that the die shows.")
    due: str | None = Field(description="In words, the part of a turn that must be played now.")
    out: list[str] = Field(description="The sides that are out, the earliest first.")
    info: dict[str, Any]
    outcome: Outcome | None
    claims: list[Outcome]
    last_move: MoveView | None
    count: CountView | None


class ClockView(BaseModel):
    seconds: float
    periods: int
    running: bool
    delay: float = 0


class Settlement(BaseModel):
    gains: dict[str, str]
    fee: str


class StakeView(BaseModel):
    amount: str
    fee: str
    unit: str | None = None
    limit: str | None = None


class BoardView(PositionView):
    ply: int
    moves: list[str]
    by_chance: list[str]
    seats: dict[str, str] = Field(description="The seat of each side.")
    is_waiting: bool = Field(description="Whether the side to move must wait for an arrival.")


class MatchView(PositionView):
    boards: list[BoardView] = Field(
        [], description="Only in a game on two boards. The other keys then show the first."
    )
    id: str
    variant: str
    version: int
    ply: int = Field(description="The number of moves, not counting those by chance.")
    moves: list[str | None] = Field(description="A move that is hidden from the caller is null.")
    by_chance: list[str] = Field(description="The moves by chance that followed last_move.")
    is_partial: bool = Field(description="Whether secrets are kept from the caller.")
    seen_by: str | None = Field(description="If it is partial, the seat whose view it is.")
    present: list[str] | None = Field(
        description="With the policy wait_for_seats, the seats that have arrived."
    )
    bots: dict[str, Bot]
    offers: dict[Literal["draw", "takeback"], str | None]
    agreed: dict[Literal["draw", "takeback"], list[str]]
    clocks: dict[str, ClockView] | None
    deadline: float | None
    settlement: Settlement | None
    status: Literal["playing", "counting", "paused", "awaiting_ruling", "ended"]
    tags: dict[str, str]
    clock: NewClock | dict[str, NewClock] | None
    stake: StakeView | None
    policy: NewPolicy
    disagreement: str | None = Field(
        description="If today's rules would not give an ended match its stored result, how they "
        "differ. The stored result stands."
    )


class ListedMatch(BaseModel):
    """A match that has not ended has only the required keys."""

    id: str
    tags: dict[str, str]
    version: int
    status: str
    variant: str | None = None
    outcome: Outcome | None = None
    stake: StakeView | None = None
    settlement: Settlement | None = None
    ended_at: float | None = Field(None, description="In seconds since 1970.")


class MatchList(BaseModel):
    matches: list[ListedMatch]
    next: str = Field(description="Send it as `after`, now or later, to get what follows.")


class NewToken(Created):
    seat: str
    token: str


class AnalysisView(BaseModel):
    move: str = Field(description="The best move, as coordinates.")
    line: list[str] = Field(description="The best sequence of moves, in the notation.")
    turn: str
    by: str
    score: float | None
    unit: str
    ends_in: int | None
    depth: int | None
    nodes: int | None
