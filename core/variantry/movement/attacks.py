"""Attacks and checks, read from the same steps as the moves."""

from collections.abc import Callable
from typing import Any, Final, final

from ..model.compiled import lookup_table
from ..model.move import Move
from ..model.placement import with_piece
from .move_table import MoveTable, PieceLists
from .per_thread import THREAD
from .piece_moves import CAPTURE, AttackPath, PieceMoves

ROYAL: Final = 1
ENEMY: Final = 2


@final
class Attacks:
    """The attacks on one side. `roles` says by code what a piece is to it: ROYAL, ENEMY or 0."""

    def __init__(
        self,
        move_table: MoveTable,
        is_first: bool,
        roles: bytes,
        cancel_hooks: list[Callable[..., Any]],
    ) -> None:
        self.move_table: Final = move_table
        self.is_first: Final = is_first  # whether the side's pieces are in `PieceLists.first`
        self.roles: Final = lookup_table(roles)
        self.has_royals: Final = ROYAL in roles
        self.cancel_hooks: Final = cancel_hooks
        self.nowhere: Final = lookup_table(
            bytes(move_table.size + 1)
        )  # with a spare byte for the cell -1
        self.everywhere: Final = lookup_table(b"\1" * (move_table.size + 1))

    def attackers(self, lists: PieceLists, target: int) -> list[int]:
        """The cells from which an enemy piece could capture the one on `target`."""
        placement = lists.placement
        found: list[int] = []
        for enemy in lists.second if self.is_first else lists.first:
            if (
                enemy.targets[target] != 0
                and enemy.attacks(placement, target, placement[target], -1, -1, 0)
                and not (self.cancel_hooks and self.is_cancelled(placement, enemy.cell, target))
            ):
                found.append(enemy.cell)
        return found

    def is_cancelled(self, placement: bytes, source: int, target: int) -> bool:
        if THREAD.is_cancelling:
            return False
        THREAD.is_cancelling = True
        try:
            return any(cancel(placement, source, target) for cancel in self.cancel_hooks)
        finally:
            THREAD.is_cancelling = False

    def in_check(self, lists: PieceLists) -> bool:
        for own in lists.first if self.is_first else lists.second:
            if own.is_royal and self.attackers(lists, own.cell):
                return True
        return False

    def unchecked(self, lists: PieceLists, moves: list[Move]) -> list[Move]:
        """The moves that leave the side out of check, if each does no more than move its piece."""
        placement, roles = lists.codes, self.roles
        friends = lists.first if self.is_first else lists.second
        enemies = lists.second if self.is_first else lists.first
        # The paths to a royal piece that are open, or that one move may open.
        threats: list[AttackPath] = []
        needs_test = self.nowhere  # the cells from which any piece's move needs a test
        for own in friends:
            if not own.is_royal:
                continue
            cell = own.cell
            for enemy in enemies:
                if not enemy.targets[cell] or enemy.is_blocked_twice(placement, cell):
                    continue
                for path in enemy.paths(cell):
                    if not path.meets[placement[cell]] & CAPTURE:
                        continue
                    blockers = 0
                    for other in path.between:
                        if placement[other]:
                            blockers += 1
                    if blockers < 2:  # no one move can clear two
                        is_sole_pin = blockers == 1 and not threats
                        needs_test = path.is_between if is_sole_pin else self.everywhere
                        threats.append(path)

        kept = moves
        index = -1
        for move in moves:
            index += 1
            if not (roles[move._code] or needs_test[move._from]):
                continue
            origin = move._from
            target = move._to
            code = move._code
            exposed = False
            if target >= 0 and roles[code] == ROYAL:
                for enemy in enemies:
                    if (
                        enemy.targets[target]
                        and enemy.cell != origin
                        and enemy.cell != target
                        and enemy.attacks(placement, target, code, origin, target, code)
                    ):
                        exposed = True
                        break
            elif target >= 0 and roles[code] == ENEMY:
                exposed = self._attacks_own_royal(friends, placement, move)
            if threats and not exposed:
                for path in threats:
                    exposed = exposed or path.is_open_after(placement, origin, target, code)
            if exposed and (not self.cancel_hooks or self._checked_after(lists, move)):
                if kept is moves:
                    kept = moves.copy()
                kept.pop(index)
                index -= 1
        return kept

    def _attacks_own_royal(self, friends: list[PieceMoves], placement: bytes, move: Move) -> bool:
        """Whether the moved piece, which arrives as an enemy's, attacks a royal piece."""
        origin, target, code = move._from, move._to, move._code
        arrived = self.move_table.moves(code, target)
        for own in friends:
            if (
                own.is_royal
                and own.cell != origin
                and arrived.targets[own.cell] != 0
                and arrived.attacks(placement, own.cell, placement[own.cell], origin, target, code)
            ):
                return True
        return False

    def _checked_after(self, lists: PieceLists, move: Move) -> bool:
        placement = with_piece(lists.placement, move._from, move._to, move._code)
        changed = [cell for cell in (move._from, move._to) if cell >= 0]
        return self.in_check(self.move_table.update_lists(lists, placement, changed))
