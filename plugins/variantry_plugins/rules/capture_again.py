"""Going on with a piece that has captured."""

from pydantic import Field

from variantry import (
    Draft,
    Move,
    Options,
    Position,
    Rule,
    Setup,
    TurnPart,
    View,
    hookimpl,
    say,
)

from .. import roles
from ..support.phrases import sentences


class CaptureAgainOptions(Options):
    optional: bool = Field(
        True, description="If true, the player may end the turn instead, with the move `stop`."
    )
    straight_on: bool = Field(
        True, description="If false, two captures in a row may not go in the same direction."
    )
    returns: bool = Field(
        True, description="If false, the piece may not land where it has been in this turn."
    )


class CaptureAgain(Rule[CaptureAgainOptions], roles.AddsParts):
    """Lets a piece that has captured go on capturing in the same turn, as in Fanorona.

    Each capture is a move of its own, and any way of capturing counts. During such a turn, the FEN
    has a field with the cells that the piece has stood on, such as `chain=e2,e3`.
    """

    name = "capture_again"
    max_sides = 8
    any_board = True
    by_side = ("side",)
    once = True
    # A second capture could take a royal piece.
    # In a fog, a turn that goes on would show that a hidden move has captured.
    conflicts = (roles.Royalty, roles.HidesCells)

    @hookimpl
    def prepare(self) -> None:
        self.chain: TurnPart[tuple[int, ...]] = TurnPart(
            (),
            moves=self._captures,
            words=say("capture again from {}"),
            optional=self.options.optional,
        )

    def _may_follow(self, path: tuple[int, ...], move: Move) -> bool:
        if move.origin != path[-1] or not move.captures or move.target is None:
            return False
        if not self.options.returns and move.target in path[:-1]:
            return False
        return self.options.straight_on or path[-1] not in self.variant.board.between(
            path[-2], move.target
        )

    def _following(self, view: View, side: str, path: tuple[int, ...]) -> list[Move]:
        piece = view.at(path[-1])
        moves = view.moves_from(path[-1]) if piece and piece.side == side and path[1:] else ()
        return [move for move in moves if self._may_follow(path, move)]

    def _captures(self, view: View) -> list[Move]:
        return self._following(view, view.turn, self.chain.get(view))

    @hookimpl
    def on_turn(self, draft: Draft) -> None:
        move = draft.move
        if move.captures and move.origin is not None and move.target is not None:
            longer = (*(self.chain.get(draft.before) or (move.origin,)), move.target)
            if self._following(draft, draft.mover, longer):
                self.chain.set(draft, longer)

    @hookimpl
    def repair(self, setup: Setup) -> None:
        if self.chain.get(setup) and not self._captures(setup):
            self.chain.set(setup, ())

    @hookimpl
    def reject(self, position: Position) -> str | None:
        is_stuck = self.chain.get(position) and not self._captures(position)
        return "no piece can capture again after the cells in chain" if is_stuck else None

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        may = say(
            "After a capture, you may go on with the same piece for as long as it can capture "
            "again."
        )
        must = say(
            "After a capture, you must go on with the same piece for as long as it can capture "
            "again."
        )
        return sentences(
            may if self.options.optional else must,
            not self.options.straight_on and say("It must change its direction each time."),
            not self.options.returns
            and say("It may not land where it has already stood in this turn."),
        )
