"""The moves that a side may try when it knows only its own pieces."""

from functools import cache

from variantry import Move, Piece, Position, Setup, Variant


class Tries:
    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self._ways = cache(self._find_ways)

    def of(self, alone: Position) -> list[Move]:
        """`alone` has only the pieces of the side to move, so nothing hidden can show in these."""
        own = set(alone.find(self.variant.pieces(side=alone.turn)))
        found = {move: move for move in alone.permitted_moves()}
        for cell in own:
            for move, blockers in self._ways(alone.at(cell), cell):
                if blockers.isdisjoint(own):
                    found.setdefault(move, move)
        return sorted(found, key=str)

    def _find_ways(self, piece: Piece, cell: int) -> list[tuple[Move, frozenset[int]]]:
        """Each move that it has on some board, with the cells on which a friend rules it out."""
        variant, board, ways = self.variant, self.variant.board, []
        for move in sorted(variant.reach(piece, cell), key=lambda move: move.captures):
            if move.target is None or move.target == cell:
                continue
            bare, blockers = variant.blank(), {move.target}
            bare.put(cell, piece)
            enemies = variant.pieces(side=variant.opponent(str(piece.side)))
            victims = (enemy for enemy in enemies if variant.can_capture(piece, enemy))
            bare.put(move.target, next(victims, None) if move.captures else None)
            near = {*board.between(cell, move.target), *board.neighbours(cell, diagonal=True)}
            if move in bare.moves_from(cell):  # or else it needs a screen, which may be anywhere
                blockers |= {at for at in near if _is_blocked(bare, move, at)}
            ways.append((move, frozenset(blockers)))
        return ways


def _is_blocked(bare: Setup, move: Move, cell: int) -> bool:
    setup = bare.edit()
    setup.put(cell, move.piece)
    return move not in setup.moves_from(move.origin or 0)
