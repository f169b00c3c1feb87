"""A draw after too many moves without progress."""

from collections import Counter
from typing import Literal

from pydantic import Field

from variantry import (
    Draft,
    Ending,
    Fen,
    Move,
    Options,
    Outcome,
    Piece,
    PieceNames,
    Position,
    Rank,
    Rule,
    Setup,
    State,
    hookimpl,
)

from ..support.armies import present
from ..support.other_rules import rule_named
from ..support.phrases import series
from ..support.results import ADJUDICATION_PRIORITY


class MoveLimitOptions(Options):
    moves: int = Field(
        50,
        ge=0,
        description=(
            "The game is drawn after this many moves by each side. With 0 the moves are counted, "
            "but there is no automatic draw."
        ),
    )
    claim: int = Field(
        0,
        ge=0,
        description=(
            "A player may claim a draw after this many moves by each side. With 0 nobody may."
        ),
    )
    resets: PieceNames = Field(
        [], description="The pieces whose moves reset the count, as a capture does."
    )
    progress: list[Literal["drop", "promotion"]] = Field(
        [],
        description=(
            'Other moves that reset the count. The list may hold `"drop"` and `"promotion"`.'
        ),
    )
    one_way: bool = Field(
        False,
        description=(
            "If true, a move by a piece in `resets` does not reset the count if the piece could "
            "move straight back."
        ),
    )
    passes: bool = Field(
        False,
        description=(
            "If true, a pass counts as a move of the piece that `passing.by_piece` names. So it "
            "resets the count if that piece is in `resets`."
        ),
    )
    most_checks: int | None = Field(
        None,
        ge=0,
        description=(
            "If a side gives more checks than this during the count, each further one delays the "
            "draw by a move. By default checks make no difference."
        ),
    )
    priority: int = Field(1, description=ADJUDICATION_PRIORITY)


class MoveLimit(Rule[MoveLimitOptions]):
    """Draws the game after a number of moves without a capture, like chess's 50-move rule.

    The FEN's counter shows the plies since the count was last reset.
    """

    name = "move_limit"
    max_sides = 8
    any_board = True
    by_side = ("resets",)
    conflicts = ("move_limit",)
    decisive = False

    @hookimpl
    def prepare(self) -> None:
        self.plies = self.state(0, counted=False)
        options, pieces = self.options, self.variant.pieces()
        self.resets = {p.code for p in pieces if p.name in self.options_of(p.side).resets}
        first = min(filter(None, (options.moves, options.claim)), default=0)
        self.ends_only(count=(self.plies, 2 * first) if first else None)

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        is_reset = draft.removed or self._pass_resets(draft)
        change = 0 if is_reset else self._change(draft.move)
        if change is not None:
            self.plies.set(draft, change and self.plies.get(draft) + 1)

    @hookimpl
    def quiet_record(self, move: Move) -> dict[State[int], int] | None:
        if self.options.passes and move.tag == "pass":
            return None
        change = 0 if move.captures else self._change(move)
        return {} if change is None else {self.plies: change}

    def _change(self, move: Move) -> int | None:
        """0 if the move resets the count, 1 if it counts, and None if it only ends a turn."""
        if move.piece is not None and move.piece.side is None:
            return None
        return 0 if move.piece and self._is_progress(move.piece, move) else 1

    def _pass_resets(self, draft: Draft) -> bool:
        if not self.options.passes or draft.move.tag != "pass":
            return False
        side = draft.mover
        cells = draft.find(self.variant.royals(side) or self.variant.pieces(side=side))
        return bool(cells) and draft.placement[min(cells)] in self.resets

    def _delay(self, position: Position, plies: int) -> int:
        """The moves by which the checks of the last `plies` put off the draw."""
        if self.options.most_checks is None:
            return 0
        checks = Counter(p.turn for p in position.history()[-plies:] if p.in_check())
        return max(0, max(checks.values(), default=0) - self.options.most_checks)

    def _is_progress(self, piece: Piece, move: Move) -> bool:
        options = self.options
        if options.progress and piece.side is not None:
            kind = "drop" if move.origin is None else "promotion" if move.becomes else None
            if kind in options.progress:
                return True
        if piece.code not in self.resets:
            return False
        if not options.one_way or move.target is None:
            return True
        back = self.variant.reach(piece, move.target)
        return not any(m.target == move.origin and not m.captures for m in back)

    @hookimpl
    def judge(self, position: Position) -> Ending | None:
        plies = self.plies.get(position)
        moves = plies // max(1, len(self.variant.sides) - len(position.out))
        moves -= self._delay(position, plies)
        for limit, claimable in ((self.options.moves, False), (self.options.claim, True)):
            if 0 < limit <= moves:
                draw = Outcome(None, "move_limit")
                return Ending(
                    draw, Rank.ADJUDICATION, priority=self.options.priority, claimable=claimable
                )
        return None

    @hookimpl
    def read_fen(self, setup: Setup, fen: Fen) -> None:
        self.plies.set(setup, fen.counter)

    @hookimpl
    def write_fen(self, position: Position, fen: Fen) -> None:
        fen.counter = self.plies.get(position)

    @hookimpl
    def describe(self) -> str | None:
        options = self.options
        names = dict.fromkeys(name for side in self.sides for name in self.options_of(side).resets)
        moved = (f"{name} move" for name in present(self.variant, names))
        without = f"moves by each side without a {series(['capture', *options.progress, *moved])}"
        if rule_named(self.variant, "extra_moves"):  # the sides need not make equally many
            without = without.replace("by each side", "per side on average")
        if options.most_checks is not None:
            without += f", not counting a side's checks after its first {options.most_checks}"
        if options.passes and names:
            without += " (a pass counts as a move of your first piece on the board)"
        if not options.moves:
            return (
                f"After {options.claim} {without}, a draw can be claimed."
                if options.claim
                else None
            )
        text = f"After {options.moves} {without}, the game is drawn."
        return text + (f" A draw can be claimed after {options.claim}." if options.claim else "")
