"""Ending the game when no cell is empty."""

from variantry import Ending, Options, Outcome, Position, Rank, Rule, hookimpl


class FullBoard(Rule[Options]):
    """The game ends in a draw when the board is full."""

    name = "full_board"
    max_sides = 8
    any_board = True
    decisive = False

    @hookimpl
    def prepare(self) -> None:
        self.ends_only(material=True)

    @hookimpl
    def stop(self, position: Position) -> Ending | None:
        return (
            None
            if 0 in position.placement
            else Ending(Outcome(None, self.name), Rank.NO_MOVE, priority=1)
        )
