"""Giving check is forbidden."""

from variantry import Draft, Move, Options, Position, Rule, hookimpl


class NoChecks(Rule[Options]):
    """Forbids every move that gives check, as in Racing Kings."""

    name = "no_checks"
    requires = ("check",)
    before = ("check",)  # where two royal pieces would touch, this is the reason to give

    @hookimpl
    def forbid(self, draft: Draft) -> str | None:
        enemy = self.variant.opponent(draft.mover)
        if not draft.in_check(enemy):
            return None
        return f"that would put {enemy} in check, and in this game you may not give check"

    @hookimpl
    def sift(self, position: Position, moves: list[Move]) -> list[Move]:
        return position.unchecked(moves, self.variant.opponent(position.turn))

    @hookimpl
    def reject(self, position: Position) -> str | None:
        return (
            f"{position.turn} is in check, but giving check is not allowed"
            if position.in_check()
            else None
        )

    @hookimpl
    def describe(self) -> str:
        return "You may not make a move that gives check."
