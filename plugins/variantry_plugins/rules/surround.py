"""Capture by taking a group's last liberty."""

from pydantic import Field

from variantry import Draft, Move, Options, Position, Rule, hookimpl

from ..stones.grid import Grid


class SurroundOptions(Options):
    suicide: bool = Field(
        False, description="Whether a group of two or more may fill its last liberty."
    )


class Surround(Rule[SurroundOptions]):
    """A placed piece captures the enemy groups that it leaves without a liberty."""

    name = "surround"
    conflicts = ("surround",)

    @hookimpl
    def prepare(self) -> None:
        self.grid = Grid(self.variant)
        self.owners = {side: number for number, side in enumerate(self.variant.sides, 1)}

    @hookimpl
    def affects(self, move: Move) -> bool:
        return move.origin is None and move.target is not None

    @hookimpl
    def on_remove(self, draft: Draft) -> None:
        cell = draft.move.target
        if cell is None or draft.move.origin is not None or not draft.placement[cell]:
            return
        for stone in self.grid.smothered(draft.placement, cell):
            draft.remove(stone, "capture")
        if not self.grid.breathes(draft.placement, cell):
            for stone in self.grid.block(draft.placement, cell):
                draft.remove(stone, "suicide")

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        lost = sum(removal.cause == "suicide" for removal in draft.removed)
        if lost == 1 or (lost and not self.options.suicide):
            return (
                f"that is suicide: your {'stone' if lost == 1 else 'group'} would have no liberty"
            )
        return None

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move]:
        owner = self.owners[position.turn]
        return self.grid.without_suicides(position.placement, moves, owner, self.options.suicide)

    @hookimpl
    def reject(self, position: Position) -> str | None:
        placement = position.placement
        seen: set[int] = set()
        for cell in sorted(position.find(self.variant.pieces())):
            if cell not in seen:
                seen.update(self.grid.block(placement, cell))
                if not self.grid.breathes(placement, cell):
                    return f"the group on {self.variant.board.names[cell]} has no liberty"
        return None

    @hookimpl
    def shortlist(self, position: Position, moves: list[Move]) -> list[Move]:
        """Filling one's own eye only loses a group."""
        return self.grid.without_eye_fills(position.placement, moves, self.owners[position.turn])

    @hookimpl
    def describe(self) -> str:
        suicide = "a lone stone" if self.options.suicide else "your own group"
        return (
            "A group with no empty point beside it is captured. "
            f"You may not leave {suicide} so, once your captures are off the board."
        )
