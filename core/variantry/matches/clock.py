"""Time controls. Times are seconds outside, and whole milliseconds inside."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from ..errors import Refused, quote

MAX_SECONDS = 10**8


class TimeLeft(NamedTuple):
    """What one side has left as its turn begins."""

    main: int
    periods: int


@dataclass(frozen=True, kw_only=True)
class Clock:
    """A time control. All times are in seconds.

    Give either `per_move`, which is the time for each turn, or `main`, which is the time for the
    whole game. With `main` you may add an `increment` that is gained after each turn. Or you may
    add byo-yomi: when the main time is used up, a seat has a number of `periods`, each `period`
    seconds long, and loses one each time that a turn takes all of it.

    With `wait`, the clocks start only after the first turn. During a count, the seats have
    `counting` seconds to answer each change to the dead pieces.
    """

    per_move: float = 0
    main: float = 0
    increment: float = 0
    periods: int = 0
    period: float = 0
    wait: bool = False
    counting: float = 300

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            kinds = {"wait": (bool,), "periods": (int,)}.get(field.name, (int, float))
            if type(value) not in kinds or not 0 <= value <= MAX_SECONDS:
                raise Refused("bad_clock", f"the clock's {field.name} cannot be {quote(value)}")
        if self.per_move and (self.main or self.increment or self.periods or self.period):
            raise Refused("bad_clock", "per_move cannot be combined with other times")
        if bool(self.periods) != bool(self.period) or (self.periods and self.increment):
            raise Refused(
                "bad_clock", "byo-yomi needs both periods and period, and cannot have an increment"
            )
        if self._total(self._full()) <= 0 or self.counting < 0.001:
            raise Refused("bad_clock", "a clock needs some time: per_move, main or periods")

    def _full(self) -> TimeLeft:
        return TimeLeft(milliseconds(self.main), 1 if self.per_move else self.periods)

    def _total(self, left: TimeLeft) -> int:
        return left.main + left.periods * milliseconds(self.per_move or self.period)

    def _during(self, left: TimeLeft, spent: int) -> tuple[TimeLeft, int]:
        """The time left that far into a turn, and the time that the clock shows."""
        period = milliseconds(self.per_move or self.period)
        if spent < left.main or not period:
            main = max(0, left.main - spent)
            return TimeLeft(main, left.periods), main
        used, into = divmod(spent - left.main, period)
        periods = max(0, left.periods - used)
        return TimeLeft(0, periods), period - into if periods else 0

    def _after(self, left: TimeLeft, spent: int) -> TimeLeft:
        main, periods = self._during(left, spent)[0]
        return TimeLeft(main + milliseconds(self.increment), periods)


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
