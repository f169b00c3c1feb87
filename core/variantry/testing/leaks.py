"""Whether a seat can tell two matches apart that differ only in what is hidden from it."""

import os
from copy import copy

from ..errors import Refused
from ..game.variant import Variant
from ..loading.sources import load
from ..matches.match import Match
from ..model.move import Move
from .pairs import secret_pairs


def check_secrets(
    variant: Variant | str | os.PathLike[str],
    *,
    games: int = 2,
    plies: int = 60,
    seed: int = 0,
    fen: str | None = None,
) -> None:
    """Raise AssertionError if a rule gives away what it hides, or if nothing is ever hidden. It
    compares all that a match tells a seat in each of the `secret_pairs`.

    If your rule tells a side something about hidden pieces on purpose, such as that it is in check,
    put that under the key "announced" in `seen_info`.
    """
    __tracebackhide__ = True
    variant = variant if isinstance(variant, Variant) else load(variant)
    counts = [compare_pairs(variant, game, plies, fen) for game in range(seed, seed + games)]
    if not any(counts):
        raise AssertionError(f"{variant.name}: no move of these games was hidden from anybody")


def compare_pairs(variant: Variant, seed: int, plies: int, fen: str | None) -> int:
    """How many pairs there were."""
    __tracebackhide__ = True
    count = 0
    for seat, one, other in secret_pairs(variant, seed=seed, plies=plies, fen=fen):
        count += 1
        theirs = _told(other, seat)
        for what, told in _told(one, seat).items():
            if told != theirs[what]:
                raise AssertionError(
                    f"{variant.name}, seed {seed}: {seat or 'a watcher'} can tell "
                    f"{one.position.fen()} from {other.position.fen()} by {what}: "
                    f"{_difference(told, theirs[what])}"
                )
    return count


def _difference(one: object, other: object) -> str:
    if isinstance(one, set) and isinstance(other, set):
        return f"{sorted(one - other)[:3]} or {sorted(other - one)[:3]}"
    return f"{one!r} or {other!r}"


def _told(match: Match, seat: str | None) -> dict[str, object]:
    seen = match.seen_by(seat)
    return {
        "the turn": (seen.turn, seen.number, match.ply, match.version),
        "the answer of `seen_info`": seen.info(),
        "the moves that `sees_move` shows": list(map(_in_full, match.moves_seen_by(seat))),
        "its legal moves": set(map(_in_full, seen.legal_moves())),
        "the order of its legal moves": seen.legal_moves(),
        "the last action": match.actions_seen_by(seat, match.version - 1),
        "the reason for a refusal": _refusal(match, seat) if seen.legal_moves() else None,
    }


def _in_full(move: Move | None) -> str | None:
    """Moves are equal if their coordinates are, but a seat can also read what they capture."""
    if move is None:
        return None
    facts = (f"{name}={value}" for name, value in move._attributes().items() if value)
    return f"{move} ({', '.join(facts)})"


def _refusal(match: Match, seat: str | None) -> str | None:
    """It tries a move that one of the seat's pieces could make on some other board."""
    seen, variant = match.seen_by(seat), match.variant
    cells = ((variant.board.cell(name), piece) for name, piece in seen.pieces().items())
    moves = (m for at, piece in cells if piece.side == seat for m in variant.reach(piece, at or 0))
    illegal = sorted(map(str, set(moves).difference(seen.legal_moves())))
    try:
        copy(match).move(seat or "", illegal[match.ply * 7 % len(illegal)] if illegal else "?")
    except Refused as error:
        return f"{error.code}: {error}"
    return None
