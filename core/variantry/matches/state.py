"""A match at one moment. Nothing here is ever changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..game.position import Position
from ..model.outcome import Outcome
from .clock import Clock, TimeLeft, milliseconds
from .policy import Policy

MAX_MOVES = 5_000
Action = dict[str, Any]


@dataclass(frozen=True)
class Count:
    """The stage in which the seats agree on the dead pieces."""

    dead: tuple[str, ...]  # the marks
    estimate: tuple[str, ...] | None  # the referee's own, if it has been worked out
    accepted: tuple[str, ...] = ()
    awaits_ruling: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class MatchState:
    position: Position
    clocks: Mapping[str, Clock]
    policy: Policy
    time: int  # of the latest action
    began: int  # when the turn or the count began, plus any time since then that is not charged
    clocks_started: bool
    time_left: Mapping[str, TimeLeft]
    version: int = 0
    ply: int = 0
    action: Action | None = None
    previous: "MatchState | None" = None  # before that action
    before_move: "MatchState | None" = None  # before the latest move that stands
    outcome: Outcome | None = None
    count: Count | None = None
    paused_at: int | None = None
    turns: Mapping[str, int] = field(default_factory=dict)  # that each seat has finished
    draw_offer: str | None = None
    takeback_offer: str | None = None
    resumed_in_format_1: bytes | None = None  # the board at that moment, until it changes
    # A takeback does not undo these two.
    time_added: Mapping[str, int] = field(default_factory=dict)
    tally: Mapping[tuple[str | None, str], int] = field(default_factory=dict)  # by seat and type

    @property
    def deadline(self) -> int | None:
        if not self.clocks or self.outcome or self.paused_at is not None:
            return None
        seat = self.position.turn
        clock, limits = self.clocks[seat], []
        if self.count:
            return None if self.count.awaits_ruling else self.began + milliseconds(clock.counting)
        if self.clocks_started and clock._times_turns:
            limits.append(clock._total(self.time_left[seat]))
        if self.may_abort:
            limits.append(milliseconds(clock.first_move) + self.time_added.get(seat, 0))
        return self.began + min(limits) if limits else None

    @property
    def may_abort(self) -> bool:
        """Whether running out of time now would abort the match."""
        seat = self.position.turn
        return bool(self.clocks[seat].first_move) and seat not in self.turns

    @property
    def is_at_move_limit(self) -> bool:
        """Moves that were taken back count too."""
        return sum(n for (_, kind), n in self.tally.items() if kind == "move") >= MAX_MOVES

    def ended(self, outcome: Outcome) -> "MatchState":
        return replace(self, outcome=outcome, draw_offer=None, takeback_offer=None)

    def with_time_added(self, seat: str, more: int) -> "MatchState":
        main, periods = self.time_left[seat]
        return replace(
            self,
            time_left={**self.time_left, seat: TimeLeft(main + more, periods)},
            time_added={**self.time_added, seat: self.time_added.get(seat, 0) + more},
        )
