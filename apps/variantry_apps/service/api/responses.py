"""The JSON that the routes give. These models only document it, and check nothing."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from .requests import Bot, NewClock, NewPolicy

Status = Literal["playing", "counting", "paused", "awaiting_ruling", "ended"]
OptionValue = bool | int | float | str


class Problem(BaseModel):
    message: str
    key: list[str | int]
    file: str
    line: int | None
    column: int | None
    warning: bool


class Created(BaseModel):
    id: str
    tokens: dict[str, str] = Field(
        description="The secret token of each seat. They are sent only this once."
    )


class Outcome(BaseModel):
    winner: str | None
    reason: str
    text: str = Field("", description="The whole result in words, for players.")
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
        [], description="Other series of cells that mean this move, such as another path."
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
    fen: str = Field(description="It has a `?` on each cell that is unknown.")
    turn: str
    pieces: dict[str, str] = Field(description="The FEN token on each cell that has a piece.")
    unknown: list[str] = Field(description="The cells that are hidden from the caller.")
    shapes: list[Shape] = Field([], description="What the rules draw. It is left out if empty.")
    checked: list[str]
    legal_moves: list[str]
    targets: dict[str, dict[str, list[str]]] = Field(
        description="The moves by the cell that a player picks first, and then by the cell that "
        'they point at. A piece that is dropped or placed comes from "@" and its letter.'
    )
    move_details: dict[str, MoveDetails] = Field(
        description="Every legal move, also one without cells, such as a pass."
    )
    chances: dict[str, str] = Field(
        description='If a move by chance is due, the probability of each, such as "1/6".'
    )
    roll: list[str] | None = Field(description="The kinds of piece that the die shows.")
    due: str | None = Field(description="In words, the part of a turn that must be played now.")
    out: list[str] = Field(description="The sides that are out, the earliest first.")
    info: dict[str, Any]
    outcome: Outcome | None
    claims: list[Outcome]
    last_move: MoveView | None = Field(description="It is also null if it is hidden.")
    count: CountView | None = Field(
        description="If play has stopped for a count, the dead pieces and the result with them."
    )


class ClockView(BaseModel):
    """A key that does not apply is left out."""

    seconds: float = Field(description="What to show. It is the limit that comes first.")
    periods: int = Field(description="The periods of byo-yomi that are left.")
    running: bool = Field(description="Whether the seconds are counting down.")
    delay: float = Field(0, description="How long it is until the seconds begin to count down.")
    moves: int = Field(0, description="The turns still to make in this stage or this period.")
    limit: Literal["per_move", "first_move", "abandonment"] | None = Field(
        None, description="What the seconds count down to, if not the main time or a period."
    )
    main: float = Field(0, description="Beside another limit, the main time or the period.")
    per_move: float = Field(0, description="Beside main, what is left of the time for a turn.")


class Settlement(BaseModel):
    gains: dict[str, str] = Field(description="What each seat has won. A loss is negative.")
    fee: str = Field(description="What the site keeps.")


class StakeView(BaseModel):
    amount: str
    fee: str
    unit: str | None = None
    limit: str | None = None


class BoardView(PositionView):
    start: str
    ply: int
    moves: list[str] = Field([], description="An event does not have these.")
    written: list[str] = Field([], description="The moves in the notation, if you named one.")
    by_chance: list[str]
    seats: dict[str, str] = Field(description="The seat of each side.")
    is_waiting: bool = Field(description="Whether the side to move must wait for an arrival.")


class MatchState(PositionView):
    """What an event and a match have in common."""

    boards: list[BoardView] = Field(
        [], description="Only in a game on two boards. The other keys then show the first."
    )
    variant: str
    options: dict[str, OptionValue | None] = Field(description="The value of each option.")
    start: str = Field(description="The FEN that it began from, as far as the caller may see it.")
    version: int = Field(description="The number of actions so far.")
    ply: int = Field(description="The number of moves, not counting those by chance.")
    by_chance: list[str] = Field(description="The moves by chance that followed last_move.")
    is_partial: bool = Field(description="Whether secrets are kept from the caller.")
    seen_by: str | None = Field(description="If it is partial, the seat whose view it is.")
    present: list[str] | None = Field(
        description="With the policy presence, the seats that are connected now. With only "
        "wait_for_seats, those that have arrived."
    )
    offers: dict[Literal["draw", "takeback"], str | None]
    agreed: dict[Literal["draw", "takeback"], list[str]]
    clocks: dict[str, ClockView] | None
    deadline: float | None = Field(description="When time runs out, in seconds since 1970.")
    settlement: Settlement | None
    status: Status
    clock: NewClock | dict[str, NewClock] | None
    stake: StakeView | None
    policy: NewPolicy
    disagreement: str | None = Field(
        description="If today's rules would not give an ended match its stored result, how they "
        "differ. The stored result stands."
    )


class MatchView(MatchState):
    id: str
    tags: dict[str, str]
    bots: dict[str, Bot]
    moves: list[str | None] = Field(description="A move that is hidden from the caller is null.")
    written: list[str | None] = Field(
        [], description="The moves in the notation, if you named one."
    )


class Action(BaseModel):
    """What was done. It has only the keys that belong to its `type`."""

    type: Literal[
        "move", "arrive", "connect", "disconnect", "resign", "claim_draw", "claim_win", "timeout",
        "offer_draw", "accept_draw", "decline_draw",
        "offer_takeback", "accept_takeback", "decline_takeback",
        "mark_dead", "accept_count", "resume",
        "abort", "adjudicate", "put_out", "pause", "unpause", "add_time",
    ]  # fmt: skip
    time: int = Field(description="In milliseconds since 1970.")
    seat: str = ""
    move: str | None = Field("", description="It is null if it is hidden from the caller.")
    by_chance: list[str] = []
    claim: bool = False
    lag: int = Field(0, description="The milliseconds for which a bot waited in our queue.")
    credit: int = Field(0, description="The milliseconds of lag that the seat was forgiven.")
    reason: str = Field("", description="The operator's own words.")
    dead: list[str] = []
    estimate: list[str] = []
    ruling: bool = Field(False, description="Whether the count was disputed at its deadline.")
    winner: str | None = None
    seconds: float = 0
    format: int = Field(0, description="Whose rules judge it in a replay.")


class ListedMatch(BaseModel):
    """A match that has not ended has only the required keys."""

    id: str
    tags: dict[str, str]
    version: int
    status: Status
    variant: str | None = None
    outcome: Outcome | None = None
    stake: StakeView | None = None
    settlement: Settlement | None = None
    ended_at: float | None = Field(None, description="In seconds since 1970.")
    actions: list[Action] = Field([], description="Only in the feed: those that it has not sent.")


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
    proved: bool = Field(description="Whether the result is certain, and not an estimate.")
    depth: int | None
    nodes: int | None
