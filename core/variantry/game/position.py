"""The position: a read-only value that knows its history."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Final, final

from ..errors import VariantryError
from ..model import fen as fen_text
from ..model.move import Move
from ..movement.move_table import Armies
from . import judging
from . import move_text as reading
from .history import Index, digest_of, latest
from .view import Draft, View

if TYPE_CHECKING:
    from .engine import Engine
    from .variant import Variant

MAX_PERFT_DEPTH: Final = 64


@final
class Position(View):
    """Get one from `Variant.start` or `Variant.position`. Equality covers all but the history."""

    __slots__ = ("_index", "_last_move", "_legal", "_number", "_permitted", "_previous")

    def __init__(
        self,
        engine: Engine,
        placement: bytes,
        side: int,
        state: list[Any],
        armies: Armies | None,
        number: int,
        previous: Position | None,
        last_move: Move | None,
    ) -> None:
        self._engine = engine
        self._placement = placement
        self._side = side
        self._state = state
        self._armies = armies
        self._number = number
        self._previous = previous
        self._last_move = last_move
        self._permitted: tuple[Move, ...] | None = None
        self._legal: tuple[Move, ...] | None = None
        self._index: Index | None = None

    @property
    def previous(self) -> Position | None:
        """The position before `last_move`; None for the first."""
        return self._previous

    @property
    def last_move(self) -> Move | None:
        """The move that made this position; None for the first."""
        return self._last_move

    @property
    def number(self) -> int:
        """The move number, which rises each time the first side gets the turn back."""
        return self._number

    def history(self, since: Position | None = None) -> list[Position]:
        """The positions of this game in order, from the first one, or from `since`, to this one."""
        positions = [self]
        position = self
        while position is not since and position._previous is not None:
            position = position._previous
            positions.append(position)
        positions.reverse()
        return positions

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that can be played, in a stable order. Empty once play cannot go on."""
        legal = self._legal
        if legal is None:
            engine = self._engine
            is_over = engine.is_stopped(self) if engine.stoppers else False
            legal = self._legal = () if is_over else self.permitted_moves()
        return legal

    def after(self, *moves: Move | str) -> Position:
        """The position after these moves. Raises IllegalMove, with the reason."""
        position = self
        for move in moves:
            position = position._engine.play(position, position._own(move))
        return position

    def move(self, text: str, notation: str | None = None) -> Move:
        """The legal move that `text` means: as coordinates, else in the variant's notations."""
        if notation is None and isinstance(text, str):
            for move in self.legal_moves():
                if move._text == text:
                    return move
        return reading.read_move(self, text, notation)

    def write(self, move: Move | str, notation: str | None = None) -> str:
        """A legal move as text, by default in the variant's usual notation."""
        return reading.write_move(self, self._own(move), notation)

    def fen(self) -> str:
        """The position as text, with the rules' state and without its history."""
        return fen_text.write_fen(self)

    def info(self) -> dict[str, Any]:
        """Plain data from the rules, such as what each side holds."""
        facts: dict[str, Any] = {}
        for part in self._engine.variant._hooks.collect("info", self):
            facts.update(part)
        return facts

    def outcome(self) -> judging.Outcome | None:
        """How the game has ended, or None if it has not."""
        return None if self._engine.goes_on(self) else judging.decide(self)

    def estimate_dead(self, seed: int = 0) -> set[str]:
        """For a provisional outcome: the rules' guess at the cells whose pieces are dead."""
        return judging.estimate_dead(self, seed)

    def settle(self, dead: Iterable[str] = ()) -> judging.Outcome:
        """For a provisional outcome: the final one, if the players agree on these dead pieces."""
        return judging.settle(self, dead)

    def resume(self) -> Position:
        """For a provisional outcome: this position, history and all, with play going on."""
        judging.require_provisional(self)
        setup = self.edit()
        self._engine.variant._hooks.collect("resume", setup)
        return self._engine.freeze(setup, self._number, self._previous, self._last_move)

    def claims(self) -> list[judging.Outcome]:
        """The endings that a player could claim now, and that do not apply by themselves."""
        return [] if self._engine.goes_on(self) else judging.claimable(self)

    def can_win(self, side: str) -> bool:
        """False only if the rules know that `side` can never win from here."""
        return judging.can_win(self, side)

    def perft(self, depth: int) -> int:
        """The number of lines of play that are `depth` moves long."""
        if not 0 <= depth <= MAX_PERFT_DEPTH:
            raise VariantryError(f"the depth must be from 0 to {MAX_PERFT_DEPTH}, not {depth}")
        if depth <= 1:
            return len(self.legal_moves()) if depth else 1
        count = 0
        for move in self.legal_moves():
            count += self._engine.play(self, move).perft(depth - 1)
        return count

    def evaluate(self, score: float, values: Mapping[str, float]) -> float:
        """For bots: their `score` for the side to move, with what the `evaluate` hooks know."""
        try:
            for evaluate in self._engine.evaluators:
                better = evaluate(self, score, values)
                score = score if better is None else float(better)
        except Exception as error:
            self._engine.hooks.blame(error, self)
            raise
        return score

    def shortlist(self) -> list[Move]:
        """For bots: the legal moves that the `shortlist` hooks leave, and never none of them."""
        moves = list(self.legal_moves())
        try:
            for shortlist in self._engine.shortlisters if moves else ():
                moves = shortlist(self, moves) or moves
        except Exception as error:
            self._engine.hooks.blame(error, self)
            raise
        return moves

    def permitted_moves(self) -> tuple[Move, ...]:
        """For rules: the moves that would be legal if no `stop` hook had ended play."""
        permitted = self._permitted
        if permitted is None:
            permitted = self._permitted = self._engine.permitted(self)
        return permitted

    def trial(self, move: Move) -> Draft:
        """For rules: a move of this position played out in full, whether it is legal or not."""
        return self._engine.trial(self, move, self._engine.plan(move))

    def unchecked(self, moves: list[Move], side: str | None = None) -> list[Move]:
        """For `sift` hooks: the moves after which `in_check(side)` is false, if no rule edits them.

        By default `side` is the one that makes them.
        """
        attacks = self._engine.attacks[self._side if side is None else self._engine.number(side)]
        return attacks.unchecked(self._mustered(), moves) if attacks.has_royals else moves

    def repetition_key(self) -> Hashable:
        """Equal for positions that count as the same when repetitions are counted."""
        return self._placement, self._side, tuple([self._state[i] for i in self._engine.counted])

    def recall(self, key_of: Callable[[Position], Hashable], key: Hashable) -> Iterator[Position]:
        """This game's positions, this one included and newest first, whose `key_of` is `key`.

        The cost does not grow with the game, provided that each call passes the same function.
        """
        if key_of(self) == key:
            yield self
        digest = digest_of(key)
        entry = latest(self, key_of, digest)
        while entry is not None:
            if entry.digest == digest and key_of(entry.position) == key:
                yield entry.position
            entry = entry.older

    def _own(self, move: Move | str) -> Move:
        """This position's own move for those coordinates, which may do something else here."""
        if isinstance(move, Move):
            for legal in self._legal or self.legal_moves():
                if legal is move:
                    return legal
            return self.move(move._text, "coordinates")
        return self.move(move)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Position)
            and self._placement == other._placement
            and self._side == other._side
            and self._number == other._number
            and self._state == other._state
            and self._engine.variant == other._engine.variant
        )

    def __hash__(self) -> int:
        return hash((self._placement, self._side, tuple(self._state)))

    def __repr__(self) -> str:
        return f"<Position {self._engine.variant.name} {self.fen()}>"

    def _repr_svg_(self) -> str | None:
        return self._engine.variant._draw(self)

    def __reduce__(self) -> tuple[Any, ...]:
        first = self
        moves: list[str] = []
        while first._previous is not None:
            moves.append(str(first._last_move))
            first = first._previous
        moves.reverse()
        return _replay, (self._engine.variant, first.fen(), moves, bool(self.legal_moves()))


def _replay(variant: Variant, fen: str, moves: list[str], goes_on: bool) -> Position:
    position = fen_text.read_unchecked(variant, fen)
    for move in moves:
        position = (position if position.legal_moves() else position.resume()).after(move)
    return position.resume() if goes_on and not position.legal_moves() else position
