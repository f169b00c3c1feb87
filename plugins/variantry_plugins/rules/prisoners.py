"""Counting the pieces that each side has taken."""

from variantry import Draft, Fen, Options, Position, Rule, Setup, State, hookimpl


class Prisoners(Rule[Options]):
    """Counts the pieces that leave the board. Each is a prisoner of its owner's opponent.

    The counts are in `info()["prisoners"]`, and in the FEN as in `prisoners=2,0`.
    """

    name = "prisoners"
    conflicts = ("prisoners",)

    @hookimpl
    def prepare(self) -> None:
        self.taken: State[tuple[int, ...]] = self.state((0, 0), counted=False)

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        if draft.removed:
            losers = [removal.piece.side for removal in draft.removed]
            first, second = self.variant.sides
            by_first, by_second = self.taken.get(draft)
            self.taken.set(
                draft, (by_first + losers.count(second), by_second + losers.count(first))
            )

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        if field := fen.take("prisoners=([0-9]{1,9}),([0-9]{1,9})"):
            self.taken.set(setup, tuple(map(int, field.groups())))

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        fen.extras.append("prisoners=" + ",".join(map(str, self.taken.get(position))))

    @hookimpl
    def info(self, position: Position) -> dict[str, dict[str, int]]:
        return {"prisoners": dict(zip(self.variant.sides, self.taken.get(position), strict=True))}

    @hookimpl
    def describe(self) -> str:
        return "Stones that are taken off the board become the opponent's prisoners."
