"""Pairs of matches that differ only in what one seat cannot see."""

from collections.abc import Iterator
from copy import copy
from random import Random
from typing import NamedTuple

from ..game.position import Position
from ..game.variant import Variant
from ..matches.chance import repeating
from ..matches.match import Match
from ..model.move import Move

_OTHER_MOVES_TRIED = 4
_PLIES_FOLLOWED = 4


class _Game(NamedTuple):
    """A match cannot stop before a move by chance, so `match` may be some `pending` moves behind.
    It is None until the moves by chance at the start have been made.
    """

    position: Position
    match: Match | None = None
    pending: tuple[str, ...] = ()

    @property
    def goes_on(self) -> bool:
        return not (self.position.outcome() or self.position.claims())

    def after(self, move: Move) -> "_Game":
        return _Game(self.position.after(move), self.match, (*self.pending, str(move))).settled()

    def settled(self) -> "_Game":
        if self.position.chances() or not self.goes_on:
            return self
        if self.match is None:
            match = Match(start := self.position.history()[0])
            match._begin([start], None, repeating(self.pending))
        else:
            match, (move, *drawn) = copy(self.match), self.pending
            action = {"type": "move", "seat": match.position.turn, "move": move, "time": 0}
            match.replay(action | ({"by_chance": drawn} if drawn else {}))
        return _Game(match.position, match)


def secret_pairs(
    variant: Variant, *, seed: int = 0, plies: int = 60, fen: str | None = None
) -> Iterator[tuple[str | None, Match, Match]]:
    """Play a random game, and yield a seat with two live matches that it must not be able to tell
    apart. The seat is None for somebody who only watches. Use this to test a server of your own.

    The two have one different move. Either it changes only cells that the seat cannot see, or the
    rules say that the seat does not see the move. After it they have a few moves in common.
    """
    random, viewers = Random(seed), (*variant.sides, None)
    game = _Game(variant.start(seed) if fen is None else variant.position(fen)).settled()
    for _ in range(plies):
        if not game.goes_on:
            return
        legal, is_chance = game.position.legal_moves(), bool(game.position.chances())
        move, *others = random.sample(legal, min(len(legal), 1 + _OTHER_MOVES_TRIED))
        if (captures := [each for each in legal if each.captures]) and random.random() < 0.5:
            move = random.choice(captures)  # random play has few, and they often make a secret
            others = [other for other in others if other != move]
        ends = move.origin, move.target
        others += [m for m in legal if m != move and move.piece and (m.origin, m.target) == ends][
            :1
        ]
        played, twins = game.after(move), [game.after(other) for other in others]
        for seat in viewers:
            if (seat == game.position.turn and not is_chance) or not _is_hidden(game, played, seat):
                continue
            fitting = (t for t in twins if _is_hidden(game, t, seat) and _alike(played, t, seat))
            if twin := next(fitting, None):
                yield from _followed(played, twin, seat, random)
        game = played


def _followed(
    one: _Game, other: _Game, seat: str | None, random: Random
) -> Iterator[tuple[str | None, Match, Match]]:
    for _ in range(_PLIES_FOLLOWED):
        if one.match and other.match and not (one.pending or other.pending):
            yield seat, copy(one.match), copy(other.match)
        allowed = set(other.position.legal_moves())
        if not (shared := [move for move in one.position.legal_moves() if move in allowed]):
            return
        move = random.choice(shared)
        one, other = one.after(move), other.after(move)
        if not _alike(one, other, seat):
            return


def _is_hidden(before: _Game, after: _Game, seat: str | None) -> bool:
    old, new = before.position, after.position
    seen, pieces = new.seen_by(seat), (old.pieces(), new.pieces())
    changed = {cell for cell, _ in pieces[0].items() ^ pieces[1].items()}
    if changed:
        masked = {cell for cell, piece in seen.pieces().items() if piece != pieces[1][cell]}
        return changed - masked <= seen.unknown & old.seen_by(seat).unknown
    return seen.last_move is None


def _alike(one: _Game, other: _Game, seat: str | None) -> bool:
    return (
        one.goes_on and other.goes_on and _sight(one.position, seat) == _sight(other.position, seat)
    )


def _sight(position: Position, seat: str | None) -> object:
    """What a seat is meant to know. It can tell if its way to a cell that it sees is blocked."""
    seen, names = position.seen_by(seat), position.variant.board.names
    moves = position.moves_of(seat) if seat else ()
    ways = {move for move in moves if move.aim is not None and names[move.aim] not in seen.unknown}
    return seen.unknown, seen.pieces(), ways, position.out, seen.info().get("announced")
