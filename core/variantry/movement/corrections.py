"""What rules change about the table's moves, on one board: gates, and `alter_moves`.

A `view` is a `View`, which this package cannot name.
"""

from collections.abc import Callable
from typing import Any, Final, final

from ..model.move import Move
from .move_table import MoveTable
from .per_thread import THREAD

Hooks = list[Callable[..., Any]]


@final
class Corrections:
    def __init__(self, move_table: MoveTable, alter_hooks: Hooks, gate_hooks: Hooks) -> None:
        self.move_table: Final = move_table
        self.alter_hooks: Final = alter_hooks
        self.gate_hooks: Final = gate_hooks
        self.has_hooks: Final = bool(alter_hooks or gate_hooks)

    def are_needed(self) -> bool:
        return self.has_hooks or self.move_table.has_gates

    def applied(self, view: Any, side: str, moves: list[Move]) -> list[Move]:
        """While one rule is being asked, no other is, so two cannot ask each other without end."""
        if THREAD.is_altering:
            return list(dict.fromkeys([move for move in moves if move.gate is None]))
        THREAD.is_altering = True
        try:
            answers: dict[object, bool] = {}
            moves = self._open(view, moves, answers)
            for alter in self.alter_hooks:
                answer = alter(view, side, moves)
                moves = moves if answer is None else answer
            return self._open(view, moves, answers) if self.alter_hooks else moves
        finally:
            THREAD.is_altering = False

    def _open(self, view: Any, moves: list[Move], answers: dict[object, bool]) -> list[Move]:
        """If two have the same coordinates, one without a gate of its own is the one that stays."""
        if not (self.gate_hooks or self.move_table.has_gates):
            return moves
        kept = moves
        may_repeat = False
        index = -1
        for move in moves:
            index += 1
            if move._open_for is self:
                continue
            if self._is_open(view, move, answers):
                may_repeat = may_repeat or move.gate is not None
            else:
                kept = moves.copy() if kept is moves else kept
                kept.pop(index)
                index -= 1
        if not may_repeat:
            return kept
        found: dict[str, Move] = {}
        for move in kept:
            if move.gate is None or move._text not in found:
                found[move._text] = move
        return list(found.values())

    def _is_open(self, view: Any, move: Move, answers: dict[object, bool]) -> bool:
        for gate in self._gates(move):
            answer = answers.get(gate)
            if answer is None:
                answer = answers[gate] = bool(gate(view))
            if not answer:
                return False
        return True

    def any_open(self, captures: list[Move], position: Any, move: Move) -> bool:
        """Whether one of these captures is open after the move."""
        for capture in captures:
            if capture._open_for is self or not self._gates(capture):
                return True
        if THREAD.is_altering:
            return any(capture.gate is None for capture in captures)
        after = position.trial(move)
        THREAD.is_altering = True
        try:
            for capture in captures:
                if all(gate(after) for gate in self._gates(capture)):
                    return True
            return False
        finally:
            THREAD.is_altering = False

    def _gates(self, move: Move) -> Hooks:
        known: _Gates | None = move._gates
        if known is None or known.owner is not self:  # variants may share a Move
            gates = [move.gate, *[hook(move) for hook in self.gate_hooks]]
            known = move._gates = _Gates(self, [gate for gate in gates if gate is not None])
            move._open_for = None if known.gates else self
        return known.gates


@final
class _Gates:
    __slots__ = ("gates", "owner")

    def __init__(self, owner: Corrections, gates: Hooks) -> None:
        self.owner: Final = owner
        self.gates: Final = gates
