"""For bots: a guess at the pieces that a side cannot see, from what it has seen."""

import math
from collections.abc import Sequence
from itertools import pairwise
from random import Random

from variantry import Piece, Seen, Setup, Variant


def guess_the_unseen(setup: Setup, history: Sequence[Seen], random: Random) -> None:
    """Put each piece where it was last seen, or somewhere in the fog if it has left that cell."""
    variant, now = setup.variant, history[-1]
    remembered, lost_track = _follow(variant, history)
    for name, piece in remembered.items():
        if name in now.unknown:
            setup.put(name, piece)
    unknown = variant.board.read(now.unknown)
    for piece in lost_track:
        free = [cell for cell in sorted(unknown) if not setup.at(cell)]
        likely = [cell for cell in free if variant.reach(piece, cell)] or free
        if likely:
            setup.put(random.choice(likely), piece)
    # The enemy has made moves that were not seen, so let it make some now.
    for _ in range(min(now.number - 1, 6)):
        for enemy in variant.enemies(now.turn):
            moves = [
                (move.origin, move.target)
                for move in setup.moves_of(enemy)
                if {move.origin, move.target} <= unknown and not (move.captures or move.becomes)
            ]
            if moves:
                origin, target = random.choice(moves)
                setup.put(target or 0, setup.at(origin or 0))
                setup.put(origin or 0, None)


def _follow(variant: Variant, history: Sequence[Seen]) -> tuple[dict[str, Piece], list[Piece]]:
    """The other sides' pieces by the cell where each was last known, and those with no such
    cell.
    """
    names, side = variant.board.names, history[-1].side
    own = (side, *variant.allies(side)) if side else ()
    others = [piece for piece in variant.pieces() if piece.side not in own]
    known = {names[cell]: piece for piece in others for cell in variant.initial([piece])}
    lost_track: list[Piece] = []
    for before, seen in pairwise([None, *history]):
        assert seen is not None
        move = seen.last_move
        if before and move and move.captures and move.target is not None:
            for cell in (move.target, *move.victims):
                known.pop(names[cell], None)
        shown = {name: piece for name, piece in seen.pieces().items() if piece.side not in own}
        for name in [name for name in known if name not in seen.unknown]:
            if known[name] != shown.get(name):
                lost_track.append(known.pop(name))
        for name, piece in shown.items():
            if name not in known:
                hidden = [
                    at for at, other in known.items() if other == piece and at in seen.unknown
                ]
                if piece in lost_track:
                    lost_track.remove(piece)
                elif hidden:
                    del known[min(hidden, key=lambda at: _distance(variant, at, name))]
                known[name] = piece
    return known, lost_track


def _distance(variant: Variant, one: str, other: str) -> float:
    board = variant.board
    return math.dist(*(board.centre(board.cell(name) or 0) for name in (one, other)))
