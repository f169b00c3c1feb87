"""Which moves a side has in a race, and how many of its dice it can play."""

from typing import Final, final


@final
class Race:
    """One side's track as numbers: `own` has its pieces on each place, and `is_open` says where it
    may land. The first place is the start, and the last is the goal.

    A piece enters the goal only when all are on `home` or further. `room` is the most pieces on a
    place. `overshoots` is "never", "always" or "last" for only the piece that is furthest behind.
    """

    def __init__(
        self,
        own: list[int],
        is_open: list[bool],
        home: int,
        room: int,
        enters_first: bool,
        enters_on: list[int],
        overshoots: str,
    ) -> None:
        self.own: Final = own
        self.is_open: Final = is_open
        self.home: Final = home
        self.room: Final = room
        self.enters_first: Final = enters_first
        self.enters_on: Final = enters_on
        self.overshoots: Final = overshoots

    def steps(self, die: int) -> list[tuple[int, int]]:
        """The places from which and to which a piece may go."""
        own, goal = self.own, len(self.own) - 1
        starts = [at for at in range(goal) if own[at] != 0]
        found: list[tuple[int, int]] = []
        for start in [0] if self.enters_first and own[0] != 0 else starts:
            end = start + die
            if start == 0 and self.enters_on:
                if die not in self.enters_on:
                    continue
                end = 1
            if end < goal:
                if die > 0 and self.is_open[end] and own[end] < self.room:
                    found.append((start, end))
            elif starts[0] >= self.home and (
                end == goal
                or self.overshoots == "always"
                or (self.overshoots == "last" and start == starts[0])
            ):
                found.append((start, goal))
        return found

    def playable(self, dice: tuple[int, ...]) -> int:
        """The most of these that can be played in a row."""
        most = 0
        for die in dict.fromkeys(dice):
            for start, end in self.steps(die):
                most = max(most, 1 + self.playable_after(start, end, without(dice, die)))
                if most == len(dice):
                    return most
        return most

    def playable_after(self, start: int, end: int, dice: tuple[int, ...]) -> int:
        self.own[start] -= 1
        self.own[end] += 1
        most = self.playable(dice)
        self.own[start] += 1
        self.own[end] -= 1
        return most


def without(dice: tuple[int, ...], die: int) -> tuple[int, ...]:
    at = dice.index(die)
    return dice[:at] + dice[at + 1 :]
