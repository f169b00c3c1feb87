"""Listing and playing moves, by calling a variant's hooks in their phases."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from ..dispatch.plan import Plan
from ..dispatch.planner import Planner
from ..model.move import Move
from ..movement.attacks import Attacks
from ..movement.move_table import MoveTable
from ..movement.per_thread import THREAD
from ..movement.piece_moves import PieceMoves, moves_of
from .position import Position
from .view import Draft, Setup, State

if TYPE_CHECKING:
    from mypy_extensions import i64  # compiles to a machine word

    from .parts import VariantParts

MAX_OPEN_LISTINGS: Final = 32
MAX_LISTINGS: Final = 20_000


@final
class Engine:
    """It keeps its own copy of what every move needs, since compiled code reads that faster."""

    def __init__(
        self,
        parts: VariantParts,
        planner: Planner,
        move_table: MoveTable,
        attacks: list[Attacks],
        states: list[State[Any]],
    ) -> None:
        self.parts: Final = parts
        self.planner: Final = planner
        self.move_table: Final = move_table
        self.attacks: Final = attacks  # on each side
        self.states: Final = states
        self.variant: Final = parts.variant
        self.hooks: Final = parts.hooks
        self.sides: Final[list[str]] = list(parts.variant.sides)
        self.pieces: Final = parts.pieces.by_code
        self.pieces_move: Final = parts.compiler.pieces_move
        self.counted_slots: Final = [state._slot for state in states if state._counted]
        self.states_to_tidy: Final = [state for state in states if state._tidy is not None]
        self.add_moves_hooks: Final = planner.guarded_hooks("add_moves", planner.guards)
        self.sift_hooks: Final = self.hooks.calls("sift")
        self.narrow_hooks: Final = self.hooks.calls("narrow")
        self.stop_hooks: Final = self.hooks.calls("stop")
        self.judge_hooks: Final = self.hooks.calls("judge")
        self.evaluate_hooks: Final = self.hooks.calls("evaluate")
        self.shortlist_hooks: Final = self.hooks.calls("shortlist")

    def number(self, side: str) -> int:
        if side in self.sides:
            return self.sides.index(side)
        return self.parts.definition.sides.number(side)  # which raises

    def cell(self, cell: int | str) -> int:
        """A cell's number, from its number or its name."""
        return cell if isinstance(cell, int) else min(self.variant.board.read([cell]))

    def new_setup(self, placement: bytes, side: int) -> Setup:
        return Setup(self, placement, side, [state._initial for state in self.states], None)

    def plan(self, move: Move) -> Plan:
        plan: Plan | None = move._plan
        # A rule may share one Move among variants.
        if plan is None or plan.planner is not self.planner:
            plan = move._plan = self.planner.plan(move)
        return plan

    def candidates(self, position: Position) -> list[Move]:
        """The moves that the pieces and the rules offer, before any rule objects."""
        try:
            return self._gather(position)[0]
        except Exception as error:
            self.hooks.blame(error, position)
            raise

    def permitted(self, position: Position) -> tuple[Move, ...]:
        """The candidates that no rule forbids or narrows away."""
        if position._previous is not None:
            return self._permitted(position)
        # It may be a draft that a rule has frozen, while another list of moves is being made.
        THREAD.listings_made = THREAD.listings_made + 1 if THREAD.listings_open else 0
        if THREAD.listings_open > MAX_OPEN_LISTINGS or THREAD.listings_made > MAX_LISTINGS:
            raise RecursionError("the rules ask for the moves after a move again and again")
        THREAD.listings_open += 1
        try:
            return self._permitted(position)
        finally:
            THREAD.listings_open -= 1

    def _permitted(self, position: Position) -> tuple[Move, ...]:
        try:
            moves, known = self._gather(position)
            played = self._play_in_full(position, moves, known) if known < len(moves) else None
            for sift in self.sift_hooks:
                moves = sift(position, moves)
            if played:
                moves = moves + played
            for narrow in self.narrow_hooks:
                moves = narrow(position, moves)
            return tuple(moves)
        except Exception as error:
            self.hooks.blame(error, position)
            raise

    def _gather(self, position: Position) -> tuple[list[Move], int]:
        """The candidates, and how many of them at the front are known to have a shortcut."""
        moves: list[Move] = []
        known = 0
        if self.pieces_move:  # or every later position would update lists that nothing reads
            lists = position._lists or position._piece_lists()
            pieces = lists.second if position._side else lists.first
            moves = moves_of(pieces, lists.codes)
            known = len(moves)
            for piece in pieces:
                if not piece.shortcut and (
                    piece.shortcut is False or not self._has_shortcut(piece)
                ):
                    known = 0
        for add in self.add_moves_hooks:
            if add.slot < 0 or position._state[add.slot] is not add.initial:
                added = add.call(position)
                if added:
                    moves.extend(added)
        return moves, known

    def _has_shortcut(self, piece: PieceMoves) -> bool:
        shortcut = piece.shortcut = all(self.plan(move).shortcut for move in piece.all_moves())
        return shortcut

    def _play_in_full(self, position: Position, moves: list[Move], start: int) -> list[Move]:
        """From `start` on, take out the moves that have no shortcut. Return the legal ones."""
        legal: list[Move] = []
        to_play: list[int] = []
        index: i64 = start
        for move in moves[start:] if start else moves:
            if move._shortcut_for is not self:
                if self.plan(move).shortcut:
                    move._shortcut_for = self
                else:
                    to_play.append(index)
            index += 1
        for count, place in enumerate(to_play):
            move = moves.pop(place - count)
            if self.objection(position, move) is None:
                legal.append(move)
        return legal

    def goes_on(self, position: Position) -> bool:
        """Whether there are moves and no rule has an ending, as is nearly always so."""
        if not position.legal_moves():
            return False
        try:
            for judge in self.judge_hooks:
                if judge(position, []) is not None:
                    return False
        except Exception as error:
            self.hooks.blame(error, position)
            raise
        return True

    def is_stopped(self, position: Position) -> bool:
        try:
            for stop in self.stop_hooks:
                if stop(position) is not None:
                    return True
        except Exception as error:
            self.hooks.blame(error, position)
            raise
        return False

    def trial(self, position: Position, move: Move, plan: Plan) -> Draft:
        """Run the six phases of a move."""
        draft = Draft(position, move)
        for on_move in plan.on_move:
            if on_move(draft):
                break
        else:
            draft._move_piece()
        for edit in plan.edits:
            edit(draft)
        draft._board_is_final = True
        draft._side = (position._side + 1) % len(self.sides)
        for update in plan.updates:
            if update.slot < 0 or draft._state[update.slot] is not update.initial:
                update.call(draft)
        return draft

    def objection(self, position: Position, move: Move) -> str | None:
        """The reason why a candidate is illegal, found by playing it in full."""
        plan = self.plan(move)
        try:
            draft = self.trial(position, move, plan)
            for forbid in plan.forbid:
                reason = forbid(draft)
                if reason:
                    if any(excuse(draft) for excuse in plan.excuse):
                        return None
                    return reason if isinstance(reason, str) else "a rule forbids it"
        except Exception as error:
            self.hooks.blame(error, position)
            raise
        return None

    def play(self, position: Position, move: Move) -> Position:
        """The position after one of `position`'s legal moves."""
        try:
            draft = self.trial(position, move, self.plan(move))
            number = position._number
            if draft._side == 0 and position._side != 0:
                number += 1
            # The parent keeps its list, since callers often try each of its moves in turn.
            older = position._previous
            if older is not None:
                older._legal = older._permitted = older._lists = None
            return self.freeze(draft, number, position, move)
        except Exception as error:
            self.hooks.blame(error, position)
            raise

    def freeze(
        self, setup: Setup, number: int, previous: Position | None, move: Move | None
    ) -> Position:
        """Make a position of a draft, and let rules drop state that makes no difference in it."""
        lists = None if setup._lists is None else setup._piece_lists()
        position = Position(
            self, setup._placement, setup._side, setup._state, lists, number, previous, move
        )
        for state in self.states_to_tidy:
            tidy = state._tidy
            if tidy is not None and position._state[state._slot] is not state._initial:
                position._state[state._slot] = tidy(position)
        return position
