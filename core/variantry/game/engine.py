"""Listing and playing moves, by calling a variant's bound hooks in their phases."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from ..dispatch.plans import Plan
from ..errors import UnknownName, unknown
from ..model.move import Move, Piece
from ..movement.attacks import Attacks
from ..movement.move_table import Graph
from ..movement.piece_moves import Reach, moves_of
from .position import Position
from .view import Draft, Setup, State

if TYPE_CHECKING:
    from mypy_extensions import i64  # compiles to a machine word

    from .variant import Variant


@final
class Engine:
    def __init__(
        self,
        variant: Variant,
        pieces: list[Piece | None],
        graph: Graph,
        attacks: list[Attacks],
        states: list[State[Any]],
    ) -> None:
        self.variant: Final = variant
        self.sides: Final[list[str]] = list(variant.sides)
        self.pieces: Final = pieces
        self.graph: Final = graph
        self.attacks: Final = attacks
        self.states: Final = states
        self.counted: Final = [state._slot for state in states if state._counted]
        self.untidy: Final = [state for state in states if state._tidy is not None]
        self.hooks: Final = variant._hooks
        self.expanders: Final = self.hooks.calls("expand_move")
        self.adders: Final = self.hooks.sleepers("add_moves", tuple(self.hooks.rules))
        self.mobile: Final = bool(self.hooks.calls("add_rays")) or any(
            way.legs for kind in variant.kinds.values() for way in kind.moves
        )
        self.sifters: Final = self.hooks.calls("sift")
        self.narrowers: Final = self.hooks.calls("narrow")
        self.stoppers: Final = self.hooks.calls("stop")
        self.judges: Final = self.hooks.calls("judge")
        self.evaluators: Final = self.hooks.calls("evaluate")
        self.shortlisters: Final = self.hooks.calls("shortlist")

    def number(self, side: str) -> int:
        if side not in self.sides:
            raise UnknownName(unknown("side", side, self.sides))
        return self.sides.index(side)

    def blank(self, placement: bytes, side: int) -> Setup:
        return Setup(self, placement, side, [state._initial for state in self.states], None)

    def expand(self, move: Move) -> tuple[Move, ...]:
        moves = [move]
        for expander in self.expanders:
            expanded: list[Move] = []
            for each in moves:
                replacements = expander(each)
                expanded.extend([each] if replacements is None else replacements)
            moves = expanded
        return tuple(moves)

    def plan(self, move: Move) -> Plan:
        plan = move._plan
        # A rule may share one Move among variants.
        if plan is None or plan.engine is not self:
            plan = move._plan = self.hooks.plan(self, move)
        return plan

    def candidates(self, position: Position) -> list[Move]:
        """What the pieces and the rules offer, before any rule objects, and with no shortcut."""
        moves: list[Move] = []
        if self.mobile:  # or every later position would keep up armies that nothing reads
            armies = position._mustered()
            moves = moves_of(armies.second if position._side else armies.first, armies.codes)
        for added in self.hooks.collect("add_moves", position):
            moves.extend(added)
        return moves

    def permitted(self, position: Position) -> tuple[Move, ...]:
        try:
            moves: list[Move] = []
            unseen = 0  # the first move that shortcuts may not be able to judge
            if self.mobile:
                armies = position._armies or position._mustered()
                army = armies.second if position._side else armies.first
                moves = moves_of(army, armies.codes)
                unseen = len(moves)
                for reach in army:
                    if not reach.simple and (reach.simple is False or not self._is_simple(reach)):
                        unseen = 0
            for add in self.adders:
                if add.slot < 0 or position._state[add.slot] is not add.initial:
                    added = add.call(position)
                    if added:
                        moves.extend(added)
            tried = self._try_out(position, moves, unseen) if unseen < len(moves) else None
            for sift in self.sifters:
                moves = sift(position, moves)
            if tried:
                moves = moves + tried
            for narrow in self.narrowers:
                moves = narrow(position, moves)
            return tuple(moves)
        except Exception as error:
            self.hooks.blame(error, position)
            raise

    def _is_simple(self, reach: Reach) -> bool:
        moves = [move for ray in reach.rays for node in ray for move in node.quiet + node.capture]
        simple = reach.simple = all(self.plan(move).shortcut for move in moves)
        return simple

    def _try_out(self, position: Position, moves: list[Move], start: int) -> list[Move]:
        """From `start` on, take out the moves that no shortcut may judge. Return the legal ones."""
        legal: list[Move] = []
        doubtful: list[int] = []
        index: i64 = start
        for move in moves[start:] if start else moves:
            if move._simple_for is not self:
                if self.plan(move).shortcut:
                    move._simple_for = self
                else:
                    doubtful.append(index)
            index += 1
        for count, place in enumerate(doubtful):
            move = moves.pop(place - count)
            if self.objection(position, move) is None:
                legal.append(move)
        return legal

    def goes_on(self, position: Position) -> bool:
        """Whether there are moves and no rule has an ending, as is nearly always so."""
        if not position.legal_moves():
            return False
        try:
            for judge in self.judges:
                if judge(position, []) is not None:
                    return False
        except Exception as error:
            self.hooks.blame(error, position)
            raise
        return True

    def is_stopped(self, position: Position) -> bool:
        try:
            for stop in self.stoppers:
                if stop(position) is not None:
                    return True
        except Exception as error:
            self.hooks.blame(error, position)
            raise
        return False

    def trial(self, position: Position, move: Move, plan: Plan) -> Draft:
        draft = Draft(position, move)
        for mover in plan.movers:
            if mover(draft):
                break
        else:
            draft._move_piece()
        for edit in plan.editors:
            edit(draft)
        draft._sealed = True
        draft._side = (position._side + 1) % len(self.sides)
        for record in plan.recorders:
            if record.slot < 0 or draft._state[record.slot] is not record.initial:
                record.call(draft)
        return draft

    def objection(self, position: Position, move: Move) -> str | None:
        plan = self.plan(move)
        try:
            draft = self.trial(position, move, plan)
            for forbid in plan.forbidders:
                reason = forbid(draft)
                if reason:
                    if any(excuse(draft) for excuse in plan.excusers):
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
                older._legal = older._permitted = older._armies = None
            return self.freeze(draft, number, position, move)
        except Exception as error:
            self.hooks.blame(error, position)
            raise

    def freeze(
        self, setup: Setup, number: int, previous: Position | None, move: Move | None
    ) -> Position:
        """Freeze a draft, and let rules drop state that makes no difference in it."""
        armies = None if setup._armies is None else setup._mustered()
        position = Position(
            self, setup._placement, setup._side, setup._state, armies, number, previous, move
        )
        for state in self.untidy:
            tidy = state._tidy
            if tidy is not None and position._state[state._slot] is not state._initial:
                position._state[state._slot] = tidy(position)
        return position
