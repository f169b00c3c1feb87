"""Time controls. Times are seconds outside, and whole milliseconds inside."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from ..errors import Refused, quote

MAX_SECONDS = 10**8


class Reserve(NamedTuple):
    """What one side has left as its turn begins."""

    main: int
    periods: int


@dataclass(frozen=True, kw_only=True)
class Clock:
    """`per_move` alone; or `main` time, with a Fischer `increment` or byo-yomi's `periods`.

    Each of those is `period` long. With `wait` the clocks start after the first turn. While dead
    pieces are agreed on, each change of the marks leaves `counting` seconds to answer.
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
            raise Refused("bad_clock", "byo-yomi has both periods and period, and no increment")
        if self._allowance(self._full()) <= 0 or self.counting < 0.001:
            raise Refused("bad_clock", "a clock needs some time: per_move, main or periods")

    def _full(self) -> Reserve:
        return Reserve(milliseconds(self.main), 1 if self.per_move else self.periods)

    def _allowance(self, reserve: Reserve) -> int:
        return reserve.main + reserve.periods * milliseconds(self.per_move or self.period)

    def _during(self, reserve: Reserve, spent: int) -> tuple[Reserve, int]:
        """The reserve that far into a turn, and what the clock's face shows."""
        period = milliseconds(self.per_move or self.period)
        if spent < reserve.main or not period:
            main = max(0, reserve.main - spent)
            return Reserve(main, reserve.periods), main
        used, into = divmod(spent - reserve.main, period)
        periods = max(0, reserve.periods - used)
        return Reserve(0, periods), period - into if periods else 0

    def _after(self, reserve: Reserve, spent: int) -> Reserve:
        main, periods = self._during(reserve, spent)[0]
        return Reserve(main + milliseconds(self.increment), periods)


def milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
