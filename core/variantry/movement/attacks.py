"""Attacks and checks, read from the graph of steps."""

from collections.abc import Callable
from typing import Any, Final, final

from ..model.move import Move
from ..model.placement import table, with_piece
from .move_table import Armies, Graph
from .piece_moves import CAPTURE, Line, Reach

ROYAL: Final = 1
HOSTILE: Final = 2


@final
class Attacks:
    """The attacks on one side. `roles` says by code what a piece is to it: ROYAL, HOSTILE or 0."""

    def __init__(
        self, graph: Graph, side: int, roles: bytes, cancellers: list[Callable[..., Any]]
    ) -> None:
        self.graph: Final = graph
        self.is_first: Final = side == 0
        self.roles: Final = table(roles)
        self.has_royals: Final = ROYAL in roles
        self.cancellers: Final = cancellers
        self.nowhere: Final = table(bytes(graph.size + 1))  # with a spare byte for the cell -1
        self.everywhere: Final = table(b"\1" * (graph.size + 1))

    def attackers(self, armies: Armies, target: int) -> list[int]:
        """The cells from which a hostile piece could capture the one on `target`."""
        placement = armies.placement
        found: list[int] = []
        for foe in armies.second if self.is_first else armies.first:
            if (
                foe.hits[target] != 0
                and foe.strikes(placement, target, placement[target], -1, -1, 0)
                and not any(cancel(placement, foe.cell, target) for cancel in self.cancellers)
            ):
                found.append(foe.cell)
        return found

    def in_check(self, armies: Armies) -> bool:
        for own in armies.first if self.is_first else armies.second:
            if own.is_royal and self.attackers(armies, own.cell):
                return True
        return False

    def unchecked(self, armies: Armies, moves: list[Move]) -> list[Move]:
        """The moves that leave the side out of check, if each does no more than move its piece."""
        placement, roles = armies.codes, self.roles
        army = armies.first if self.is_first else armies.second
        foes = armies.second if self.is_first else armies.first
        dangers: list[Line] = []  # to a royal piece, and open or such that a move may open them
        watched = self.nowhere  # the cells from which even a common piece's move needs testing
        for own in army:
            if not own.is_royal:
                continue
            cell = own.cell
            for foe in foes:
                if not foe.hits[cell]:
                    continue
                for line in foe.lines(cell):
                    if not line.takes[placement[cell]] & CAPTURE:
                        continue
                    blockers = 0
                    for other in line.between:
                        if placement[other]:
                            blockers += 1
                    if blockers < 2:  # no one move can clear two
                        is_sole_pin = blockers == 1 and not dangers
                        watched = line.is_between if is_sole_pin else self.everywhere
                        dangers.append(line)

        kept = moves
        index = -1
        for move in moves:
            index += 1
            if not (roles[move._code] or watched[move._from]):
                continue
            origin = move._from
            target = move._to
            code = move._code
            exposed = False
            if target >= 0 and roles[code] == ROYAL:
                for foe in foes:
                    if (
                        foe.hits[target]
                        and foe.cell != origin
                        and foe.cell != target
                        and foe.strikes(placement, target, code, origin, target, code)
                    ):
                        exposed = True
                        break
            elif target >= 0 and roles[code] == HOSTILE:
                exposed = self._turns_on(army, placement, move)
            if dangers and not exposed:
                for line in dangers:
                    exposed = exposed or line.survives(placement, origin, target, code)
            if exposed and (not self.cancellers or self._checked_after(armies, move)):
                if kept is moves:
                    kept = moves.copy()
                kept.pop(index)
                index -= 1
        return kept

    def _turns_on(self, army: list[Reach], placement: bytes, move: Move) -> bool:
        """Whether the moved piece, which arrives as an enemy's, attacks a royal piece."""
        origin, target, code = move._from, move._to, move._code
        reach = self.graph.reach(code, target)
        for own in army:
            if (
                own.is_royal
                and own.cell != origin
                and reach.hits[own.cell] != 0
                and reach.strikes(placement, own.cell, placement[own.cell], origin, target, code)
            ):
                return True
        return False

    def _checked_after(self, armies: Armies, move: Move) -> bool:
        placement = with_piece(armies.placement, move._from, move._to, move._code)
        changed = [cell for cell in (move._from, move._to) if cell >= 0]
        return self.in_check(self.graph.regroup(armies, placement, changed))
