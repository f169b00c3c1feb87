"""Moves and attacks where the table of moves alone cannot tell.

That is so with more than two sides, and with rules that alter a side's moves or say what check is.
Other games never come here. A `view` is a `View`, which this package cannot name.
"""

from collections.abc import Callable
from typing import Any, Final, final

from ..model.move import Move
from ..model.piece import Piece
from ..model.sides import Sides
from .attacks import Attacks
from .move_table import PieceLists
from .per_thread import THREAD
from .piece_moves import PieceMoves, moves_of

Hooks = list[Callable[..., Any]]


@final
class GeneralAttacks:
    """`attack_hooks` are those `alter_moves` hooks that attacks must follow."""

    def __init__(
        self,
        sides: Sides,
        pieces: list[Piece | None],
        attacks: list[Attacks],
        attack_hooks: Hooks,
        check_hooks: Hooks,
    ) -> None:
        self.names: Final = list(sides.names)
        self.is_many: Final = len(sides.names) > 2
        self.attacks: Final = attacks
        self.attack_hooks: Final = attack_hooks
        self.check_hooks: Final = check_hooks
        self.owners: Final = [sides.number(p.side) if p and p.side else -1 for p in pieces]
        self.enemies: Final = [list(map(sides.number, sides.enemies(s))) for s in sides.names]

    def own_pieces(self, view: Any, side: int) -> list[PieceMoves]:
        lists: PieceLists = view._piece_lists()
        if not self.is_many:
            return lists.second if side else lists.first
        return [piece for piece in lists.first if self.owners[piece.code] == side]

    def _active_enemies(self, view: Any, side: int) -> list[int]:
        out = view.out
        return (
            [n for n in self.enemies[side] if self.names[n] not in out]
            if out
            else self.enemies[side]
        )

    def _lists(self, view: Any, side: int) -> PieceLists:
        """With many sides, lists that have this side's pieces first and its enemies' second."""
        lists: PieceLists = view._piece_lists()
        if not self.is_many:
            return lists
        enemies = self._active_enemies(view, side)
        second = [piece for piece in lists.first if self.owners[piece.code] in enemies]
        return PieceLists(lists.placement, self.own_pieces(view, side), second)

    def altered(self, view: Any, side: int, moves: list[Move], hooks: Hooks) -> list[Move]:
        """While a hook runs, no other is asked, so two rules cannot ask each other without end."""
        if not hooks or THREAD.is_altering:
            return moves
        THREAD.is_altering = True
        try:
            for alter in hooks:
                answer = alter(view, self.names[side], moves)
                moves = moves if answer is None else answer
        finally:
            THREAD.is_altering = False
        return moves

    def moves(self, view: Any, side: int) -> list[Move]:
        moves = moves_of(self.own_pieces(view, side), view._piece_lists().codes)
        return self.altered(view, side, moves, self.attack_hooks)

    def attackers(self, view: Any, side: int, cell: int) -> list[int]:
        attacks = self.attacks[side]
        if not self.attack_hooks or THREAD.is_altering:
            return attacks.attackers(self._lists(view, side), cell)
        found: list[int] = []
        for enemy in self._active_enemies(view, side):
            for move in self.moves(view, enemy):
                takes_it = move.captures and (move._to == cell or cell in move.victims)
                if takes_it and move._from >= 0 and move._from not in found:
                    found.append(move._from)
        if attacks.cancel_hooks:
            found = [at for at in found if not attacks.is_cancelled(view.placement, at, cell)]
        return sorted(found)

    def in_check(self, view: Any, side: int) -> bool:
        for own in self.own_pieces(view, side) if self.attacks[side].has_royals else []:
            if own.is_royal and self.attackers(view, side, own.cell):
                return True
        if not self.check_hooks or THREAD.is_judging_check:
            return False
        THREAD.is_judging_check = True
        try:
            return any(is_in_check(view, self.names[side]) for is_in_check in self.check_hooks)
        finally:
            THREAD.is_judging_check = False

    def unchecked(self, view: Any, side: int, moves: list[Move]) -> list[Move]:
        attacks = self.attacks[side]
        if not (attacks.has_royals or self.check_hooks):
            return moves
        if not (self.attack_hooks or self.check_hooks or attacks.cancel_hooks):
            return attacks.unchecked(self._lists(view, side), moves)
        kept: list[Move] = []
        for move in moves:
            after = view.edit()
            if move._from >= 0:
                after.put(move._from, None)
            if move._to >= 0:
                after.put(move._to, move.becomes or move.piece)
            if not self.in_check(after, side):
                kept.append(move)
        return kept
