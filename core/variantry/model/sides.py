"""The sides of a variant: their order, and the way that each faces."""

from dataclasses import dataclass

from ..errors import UnknownName, unknown


@dataclass(frozen=True)
class Sides:
    names: tuple[str, ...]

    def number(self, side: str) -> int:
        """The side's place in the order of play, from 0. Raises UnknownName."""
        if side not in self.names:
            raise UnknownName(unknown("side", side, self.names))
        return self.names.index(side)

    def opponent(self, side: str) -> str:
        return self.names[(self.number(side) + 1) % len(self.names)]

    def forward(self, side: str | None) -> int:
        return 1 if side in (None, self.names[0]) else -1
