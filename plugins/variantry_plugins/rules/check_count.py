"""Winning by giving check a number of times."""

from pydantic import Field

from variantry import (
    Draft,
    Fen,
    InvalidPosition,
    Options,
    Outcome,
    Position,
    Rule,
    Setup,
    State,
    hookimpl,
)

from ..support.phrases import amount


class CheckCountOptions(Options):
    checks: int = Field(3, ge=1, le=99, description="How many checks a side must give to win.")


class CheckCount(Rule[CheckCountOptions]):
    """A side wins when it has given check a certain number of times.

    A double check counts once. The FEN shows how many checks each side still needs, as in `3+3`.
    """

    name = "check_count"
    requires = ("check",)
    conflicts = ("check_count", "no_checks")

    @hookimpl
    def prepare(self) -> None:
        self.given: State[tuple[int, ...]] = self.state((0, 0))

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        if draft.in_check(self.variant.opponent(draft.mover)):
            counts = zip(self.variant.sides, self.given.get(draft), strict=True)
            self.given.set(draft, tuple(count + (side == draft.mover) for side, count in counts))

    @hookimpl
    def stop(self, position: Position) -> Outcome | None:
        given = self.given.get(position)
        if self.options.checks in given:
            return Outcome(self.variant.sides[given.index(self.options.checks)], self.name)
        return None

    @hookimpl
    def rule_out(self, position: Position, side: str) -> tuple[str, ...] | None:
        if self.stop(position) or len(position.find(self.variant.pieces(side=side))) > 1:
            return None
        # A lone king cannot give check: the enemy king would attack it in return.
        kinds = {piece.name for each in self.variant.sides for piece in self.variant.royals(each)}
        return (self.name,) if len(kinds) == 1 and self.variant.royals(side) else None

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        checks = self.options.checks
        if field := fen.take(r"([0-9]{1,2})\+([0-9]{1,2})"):
            given = tuple(checks - int(left) for left in field.groups())
        elif field := fen.take(r"\+([0-9]{1,2})\+([0-9]{1,2})"):
            given = tuple(map(int, field.groups()))
        else:
            return
        if not 0 <= min(given) < checks or max(given) > checks:
            raise InvalidPosition(f"the counters {field[0]} do not fit a game to {checks} checks")
        self.given.set(setup, given)

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        fen.extras.append("+".join(str(self.options.checks - n) for n in self.given.get(position)))

    @hookimpl
    def info(self, position: Position) -> dict[str, dict[str, int]]:
        return {"checks": dict(zip(self.variant.sides, self.given.get(position), strict=True))}

    @hookimpl
    def evaluate(self, position: Position, score: float) -> float:
        first, second = (12 / max(1, self.options.checks - n) for n in self.given.get(position))
        return score + (first - second) * self.variant.forward(position.turn)

    @hookimpl
    def describe(self) -> str:
        return f"You win when you have given check {amount(self.options.checks, 'time')}."
