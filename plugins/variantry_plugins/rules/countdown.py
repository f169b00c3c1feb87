"""Makruk's counting: an endgame must be won within a number of moves."""

from pydantic import Field

from variantry import (
    Draft,
    Ending,
    Fen,
    InvalidPosition,
    Options,
    Outcome,
    PieceName,
    Position,
    Rank,
    Rule,
    Setup,
    State,
    View,
    hookimpl,
)


class Limit(Options):
    piece: PieceName
    count: int = Field(1, ge=1)
    moves: int = Field(ge=1)


class CountdownOptions(Options):
    after: PieceName = Field("pawn", description="Counting begins when none of these is left.")
    moves: int = Field(64, ge=1, description="The moves allowed.")
    against_bare: list[Limit] = Field(
        [],
        description="Tables of `piece`, `count` and `moves`. The first that the hunter fits holds.",
    )


class Countdown(Rule[CountdownOptions]):
    """Draws an endgame that goes on too long. Against a bare king the pieces left count as moves.

    As in Fairy-Stockfish, the count starts by itself, and the FEN then has the limit in plies.
    """

    name = "countdown"
    conflicts = ("countdown", "move_limit", "en_passant")
    decisive = False

    @hookimpl
    def prepare(self) -> None:
        # The limit, or 0 before the count begins; and the plies counted, or those without progress.
        self.count: State[tuple[int, int]] = self.state((0, 0), counted=False)
        self.blockers = self.variant.pieces([self.options.after])
        self.armies = {side: self.variant.pieces(side=side) for side in self.variant.sides}

    def _begin(self, view: View, side: str) -> tuple[int, int] | None:
        """The count that `side` could begin."""
        hunter = self.variant.opponent(side)
        own, enemy = (len(view.find(self.armies[each])) for each in (side, hunter))
        if enemy == 1:
            return None
        if own > 1:
            return 2 * self.options.moves, 0
        fits = (
            limit.moves
            for limit in self.options.against_bare
            if len(view.find(self.variant.pieces([limit.piece], hunter))) >= limit.count
        )
        return 2 * next(fits, self.options.moves), 2 * (own + enemy)

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        move = draft.move
        limit, plies = self.count.get(draft)
        changed = bool(draft.removed or move.becomes)
        progress = changed or move.piece in self.blockers or move.tag == "drop"
        count = limit, 0 if progress and not limit else plies + 1
        if (changed or not limit) and not draft.find(self.blockers):
            enemy = self.variant.opponent(draft.mover)
            bare = {side for side, army in self.armies.items() if len(draft.find(army)) == 1}
            took_last = any(removal.piece in self.blockers for removal in draft.removed)
            if took_last and draft.mover in bare and (own := self._begin(draft, draft.mover)):
                count = own[0], own[1] - 1
            elif not limit or enemy in bare:
                count = self._begin(draft, enemy) or count
        self.count.set(draft, count)

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        limit, plies = self.count.get(position)
        return Ending(Outcome(None, self.name), Rank.ADJUDICATION) if 0 < limit < plies else None

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        field = fen.take("[0-9]{1,9}")
        if field and int(field[0]) % 2:
            raise InvalidPosition(f"the limit is twice a number of moves, not {field[0]}")
        self.count.set(setup, (int(field[0]) if field else 0, fen.counter))

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        limit, fen.counter = self.count.get(position)
        fen.square = str(limit or "-")

    @hookimpl
    def info(self, position: Position) -> dict[str, dict[str, int] | None]:
        limit, plies = self.count.get(position)
        return {"countdown": {"limit": limit // 2, "count": plies // 2} if limit else None}

    @hookimpl
    def describe(self) -> str:
        options = self.options
        table = ", ".join(
            f"{x.moves} with {x.count} of the {x.piece}" for x in options.against_bare
        )
        return (
            f"Once no {options.after} is left, the game is drawn after {options.moves} moves. "
            "Against a bare king the count begins again, from the number of pieces on the board"
        ) + (f", and runs to {table}." if table else ".")
