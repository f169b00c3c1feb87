"""What the readers of KIF, CSA and JKF share: one game's lines, and the record they build."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from variantry import IllegalMove, Node, Outcome, Record, RecordError, RecordSource, quote

from ..limits import MAX_CHARACTERS, MAX_NODES, too_long
from ..lines import MAX_NOTES, ignore
from ..standings import number_text
from ..times import USED
from .board import Diagram, Square, StartReader
from .endings import ENDING, ENDING_SECONDS, FOUL, Endings, outcome_for
from .moves import WrittenMove, set_comments, square_of


@dataclass
class GameLines:
    """The lines of one game, each with its number. They are dropped once there is an error."""

    line: int
    lines: list[tuple[int, str]] = field(default_factory=list)
    size: int = 0
    moves: int = 0
    error: RecordError | None = None
    notes: list[RecordError] = field(default_factory=list)

    def add(self, source: RecordSource, text: str, line: int, moves: int) -> None:
        self.size += len(text) + 1
        self.moves += moves
        if self.error is None:
            try:
                source.require_decoded(text, line)
                if self.size > MAX_CHARACTERS or self.moves > MAX_NODES:
                    raise too_long(self.line)
                self.lines.append((line, text))
            except RecordError as error:
                self.error, self.lines = error, []


class GameBuilder(ABC):
    """Builds one record. A subclass reads the lines, and calls these methods."""

    endings: ClassVar[Endings]

    def __init__(self, starts: StartReader) -> None:
        self.starts = starts
        self.line = 0
        self.tags: dict[str, str] = {}
        self.notes: list[RecordError] = []
        self.first_comment: list[str] = []
        self.comments: dict[Node, list[str]] = {}
        self.record: Record | None = None
        self.path: list[Node] = []  # from the root to the latest move of this line of play
        self.is_main_line = True
        self.has_ended = False
        self.foul: RecordError | None = None  # an illegal move that the next line may explain
        self.is_out_of_turn = False  # whether that is what made it illegal

    @abstractmethod
    def read_lines(self, game: GameLines) -> None: ...

    @abstractmethod
    def diagram(self) -> Diagram:
        """The start position that the lines so far give. Raises RecordError."""

    def build(self, game: GameLines) -> Record:
        try:
            self.read_lines(game)
            self.require_no_foul()
            record = self.started()
        except RecordError as error:
            error.line = error.line or self.line
            raise
        self.comments[record.root] = self.first_comment + self.comments.get(record.root, [])
        set_comments(self.comments)
        record.tags, record.notes, record.line = self.tags, game.notes + self.notes, game.line
        return record

    def each_line(self, game: GameLines) -> Iterator[str]:
        for line, text in game.lines:
            self.line = line
            yield text

    def started(self) -> Record:
        if self.record is None:
            self.record = Record(self.starts.of(self.diagram()))
            self.path = [self.record.root]
        return self.record

    @property
    def node(self) -> Node:
        self.started()
        return self.path[-1]

    def note(self, cause: str) -> None:
        if len(self.notes) < MAX_NOTES:
            self.notes.append(RecordError(cause, line=self.line))

    def ignore(self, text: str) -> None:
        ignore(self.notes, text, self.line)

    def tag(self, name: str, value: str) -> None:
        if self.tags.get(name, value) != value:
            self.ignore(f"{name} {self.tags[name]}")
        self.tags[name] = value

    def comment(self, text: str) -> None:
        (self.comments.setdefault(self.node, []) if self.record else self.first_comment).append(
            text
        )

    def last_target(self, text: str) -> Square:
        node = self.node
        if not node.move or node.move.target is None:
            cause = "it goes to the square of the move before, but there is none"
            raise RecordError(cause, move=quote(text)[1:-1])
        return square_of(node.position.variant, node.move.target)

    def branch(self, path: list[Node]) -> None:
        """Begin a variation after the last of these nodes."""
        self.require_no_foul()
        last, self.path = path[-1], list(path)
        if last.move and not last.children:
            # Playing on instead of resigning must not make the real game longer.
            self.path[-1] = path[-2].add(last.move)
        self.is_main_line = self.has_ended = False

    def play(self, move: WrittenMove, text: str, mover: int | None = None) -> None:
        """`mover` is 0 or 1, if the file says whose move it is."""
        self.require_no_foul()
        if self.has_ended:
            raise RecordError("the game has already ended", move=quote(text)[1:-1])
        position = self.node.position
        self.is_out_of_turn = mover not in (None, position.variant.sides.index(position.turn))
        try:
            if self.is_out_of_turn:
                raise IllegalMove(text, f"it is {position.turn}'s turn")
            self.path.append(move.play(self.node))
        except IllegalMove as error:
            self.foul = RecordError(error.reason, line=self.line, move=quote(text)[1:-1])

    def require_no_foul(self) -> None:
        if self.foul:
            raise self.foul

    def time(self, seconds: float) -> None:
        """The time that the latest move took, or the time until the game ended."""
        if seconds or not (self.has_ended or self.foul):
            key = ENDING_SECONDS if self.has_ended or self.foul else USED
            self.node.properties[key] = [number_text(seconds)]

    def end(self, word: str) -> None:
        node = self.node
        outcome = outcome_for(word, self.endings, node.position)
        if self.foul and outcome and outcome.reason == FOUL:
            # An illegal move loses a game of shogi, so a true record can end with one.
            self.comment(f"Illegal move: {self.foul.move}")
            self.foul.reason += "; the game was lost by this move, which is kept as a comment"
            self.notes.append(self.foul)
            self.foul = None
            turn = node.position.turn
            winner = turn if self.is_out_of_turn else node.position.variant.opponent(turn)
            outcome = Outcome(winner, FOUL)
        self.require_no_foul()
        if self.is_main_line and outcome:
            self.set_outcome(outcome)
        else:
            node.properties[ENDING] = [word]
        self.has_ended = True

    def set_outcome(self, outcome: Outcome) -> None:
        record = self.started()
        if record.outcome and record.outcome.winner != outcome.winner:
            self.note("this result differs from the one before it; the later one is used")
        record.outcome = outcome


def read_games(
    source: RecordSource, games: Iterator[GameLines], builder: Callable[[StartReader], GameBuilder]
) -> Iterator[Record | RecordError]:
    starts = StartReader(source)
    for game in games:
        try:
            yield game.error or builder(starts).build(game)
        except RecordError as error:
            yield error
