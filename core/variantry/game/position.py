"""The position: a read-only value that knows its history."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Final, final

from ..errors import IllegalMove, VariantryError
from ..model.fen import Fen
from ..model.hash_trie import EMPTY, digest_of, newest_entry, with_entry
from ..model.key_filter import NO_KEYS, add_key, key_of_board, may_hold
from ..model.move import NULL_MOVE, OUT_MOVE, Move
from ..model.outcome import Outcome
from ..movement.move_table import PieceLists
from .seen import Seen, seen_by
from .variant import restore_position
from .view import Draft, View

if TYPE_CHECKING:
    from mypy_extensions import i64  # compiles to a machine word

    from .engine import Engine

MAX_PERFT_DEPTH: Final = 64
MAX_MOVES_IN_A_TURN: Final = 100
RECENT: Final = 16
LONGEST_WALK: Final = (
    1024  # in a longer game the filter is too full to help, and an index is quicker
)


@final
class Position(View):
    """One moment of a game. You get one from `Variant.start`, `Variant.position` or `after`.

    A position never changes, so threads can share it. Two positions are equal if everything but
    their history is.
    """

    __slots__ = (
        *("_depth", "_filter", "_index", "_key", "_known", "_last_move", "_legal", "_number"),
        *("_permitted", "_previous"),
    )

    def __init__(
        self,
        engine: Engine,
        placement: bytes,
        side: int,
        state: list[Any],
        lists: PieceLists | None,
        number: int,
        previous: Position | None,
        last_move: Move | None,
    ) -> None:
        self._engine = engine
        self._placement = placement
        self._side = side
        self._state = state
        self._lists = lists
        self._number = number
        self._previous = previous
        self._last_move = last_move
        self._permitted: tuple[Move, ...] | None = None
        self._legal: tuple[Move, ...] | None = None
        self._index: _Index | None = None
        # For finding repetitions. The filter has the keys of all but the most recent positions.
        self._depth: i64 = -1  # how many positions came before, once this one has its key
        self._key: i64 = 0
        self._filter = NO_KEYS
        self._known = 0  # what the engine has found out about the end of the game

    @property
    def previous(self) -> Position | None:
        """The position before `last_move`. It is None in the first position."""
        return self._previous

    @property
    def last_move(self) -> Move | None:
        """The move that led to this position. It is None in the first position."""
        return self._last_move

    @property
    def number(self) -> int:
        """The move number, as in a FEN. It goes up each time that the first side gets the turn
        back.
        """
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
        """The moves that can be played, always in the same order. There are none once play cannot
        go on.
        """
        legal = self._legal
        if legal is None:
            engine = self._engine
            if engine.can_stop and engine.is_stopped(self):
                legal = ()
            elif engine.chance_hooks:
                legal = tuple(engine.chances(self)) or self.permitted_moves()
            else:
                legal = self.permitted_moves()
            self._legal = legal
        return legal

    def chances(self) -> dict[Move, Fraction]:
        """If the next move is made by chance, as when a die is rolled, each possible one with its
        probability. They are then the legal moves. It is empty when a player is to decide.
        """
        engine = self._engine
        return engine.chances(self) if engine.chance_hooks and self.legal_moves() else {}

    def seen_by(self, side: str | None) -> Seen:
        """What `side` can see. With None, it is what anybody may see without helping a side."""
        if side is not None:
            self._engine.number(side)
        letters = self._engine.parts.definition.sides.letters
        return seen_by(self, side, self._engine.hooks, letters[self._side])

    def put_out(self, side: str, reason: str = "resignation") -> Position:
        """In a game of more than two sides, the position after `side` has left it. The history
        shows that as a move with the tag "out".
        """
        engine = self._engine
        text = f"out:{engine.parts.definition.sides.letters[engine.number(side)]}:{reason}"
        if not engine.is_many or side in self.out or not OUT_MOVE.fullmatch(text):
            raise IllegalMove(
                text, "only a side that is still in a game of three or more can leave it"
            )
        return engine.without_losers(
            engine.put_out(self, (side,), reason, self, Move(text, tag="out"))
        )

    def after(self, *moves: Move | str) -> Position:
        """The new position after these moves, as in `after("e4", "e5")`. Raises IllegalMove, which
        gives the reason.
        """
        position = self
        for move in moves:
            position = position._engine.play(position, position._legal_move(move))
        return position

    def null_move(self) -> Position:
        """The position if the side to move could let its turn go, which shows what the next side
        threatens. It has no history. Raises IllegalMove if the side is in check.
        """
        if self.in_check():
            raise IllegalMove("--", f"{self.turn} is in check")
        draft = self.trial(NULL_MOVE)
        for _ in range(MAX_MOVES_IN_A_TURN):
            if draft.turn != self.turn:
                break
            draft = draft.freeze().trial(NULL_MOVE)
        return draft.freeze(self._number + (draft._side <= self._side))

    def move(self, text: str, notation: str | None = None) -> Move:
        """The legal move that `text` means. The text is read as coordinates first, and then in the
        variant's notations. To allow only one notation, name it. Raises IllegalMove.
        """
        if notation is None and isinstance(text, str):
            for move in self.legal_moves():
                if move._text == text:
                    return move
        return self._engine.parts.notations.read(self, text, notation)

    def write(self, move: Move | str, notation: str | None = None) -> str:
        """A legal move as text. By default it is written in the variant's first notation."""
        return self._engine.parts.notations.write(self, self._legal_move(move), notation)

    def fen(self) -> str:
        """The position as a FEN. That includes the state of the rules, but not the history."""
        fields = Fen()
        self._engine.hooks.collect("write_fen", self, fields)
        if self.out:
            fields.extras.append(
                self._engine.parts.fen_format.write_out(self._engine.out.get(self))
            )
        return self._engine.parts.fen_format.write(
            self._placement, self._side, fields, self._number
        )

    def info(self) -> dict[str, Any]:
        """Plain data from the rules, such as the pieces in each side's hand."""
        facts: dict[str, Any] = {"out": list(self.out)} if self._engine.is_many else {}
        for part in self._engine.hooks.collect("info", self):
            facts.update(part)
        return facts

    def outcome(self) -> Outcome | None:
        """How the game has ended, or None if it has not."""
        return None if self._engine.goes_on(self) else self._engine.parts.judge.outcome(self)

    def estimate_dead(self, seed: int = 0) -> set[str]:
        """After a provisional outcome, a guess at the dead pieces, as the names of their cells."""
        return self._engine.parts.judge.estimate_dead(self, seed)

    def settle(self, dead: Iterable[str] = ()) -> Outcome:
        """After a provisional outcome, the final outcome if the pieces on the cells named in `dead`
        are dead.
        """
        return self._engine.parts.judge.settle(self, dead)

    def resume(self) -> Position:
        """After a provisional outcome, the same position with the same history, in which play goes
        on.
        """
        self._engine.parts.judge.require_provisional(self)
        setup = self.edit()
        self._engine.hooks.collect("resume", setup)
        return self._engine.freeze(setup, self._number, self._previous, self._last_move)

    def claims(self) -> list[Outcome]:
        """The outcomes that a player could claim now. They apply only if somebody claims them."""
        return [] if self._engine.goes_on(self) else self._engine.parts.judge.claims(self)

    def can_win(self, side: str) -> bool:
        """Whether `side` might still win. It is False only if the rules are sure that it cannot."""
        engine = self._engine
        engine.number(side)
        return engine.has_every_way_to_win(self, side) or engine.parts.judge.can_win(self, side)

    def perft(self, depth: int, *, whole_turns: bool = False) -> int:
        """The number of different sequences of `depth` legal moves from here. With `whole_turns`,
        all the moves that one side makes in a row count as one.
        """
        if not 0 <= depth <= MAX_PERFT_DEPTH:
            raise VariantryError(f"the depth must be from 0 to {MAX_PERFT_DEPTH}, not {depth}")
        if depth == 0 or (depth == 1 and not whole_turns):
            return len(self.legal_moves()) if depth else 1
        count = 0
        for move in self.legal_moves():
            after = self._engine.play(self, move)
            goes_on = whole_turns and after._side == self._side and bool(after.legal_moves())
            count += after.perft(depth if goes_on else depth - 1, whole_turns=whole_turns)
        return count

    def evaluate(self, score: float, values: Mapping[str, float]) -> float:
        """For bots. This corrects a bot's own `score` for the side to move by the rules' `evaluate`
        hooks. `values` are the bot's piece values.
        """
        try:
            for evaluate in self._engine.evaluate_hooks:
                better = evaluate(self, score, values)
                score = score if better is None else float(better)
        except Exception as error:
            self._engine.hooks.blame(error, self)
            raise
        return score

    def shortlist(self) -> list[Move]:
        """For bots. The legal moves that the rules' `shortlist` hooks find worth trying. If there
        is a legal move, it is never empty.
        """
        moves = list(self.legal_moves())
        try:
            for shortlist in self._engine.shortlist_hooks if moves else ():
                moves = shortlist(self, moves) or moves
        except Exception as error:
            self._engine.hooks.blame(error, self)
            raise
        return moves

    def permitted_moves(self) -> tuple[Move, ...]:
        """For rules. The moves that would be legal if no `stop` hook had ended play, and if no move
        by chance were due.
        """
        permitted = self._permitted
        if permitted is None:
            permitted = self._permitted = self._engine.permitted(self)
        return permitted

    def trial(self, move: Move) -> Draft:
        """For rules. The draft after a move is played in full, whether it is legal or not."""
        return self._engine.trial(self, move, self._engine.plan(move))

    def unchecked(self, moves: list[Move], side: str | None = None) -> list[Move]:
        """For `sift` hooks. Those of `moves` after which `side` is not in check, assuming that each
        only moves its piece. By default, `side` is the side to move.
        """
        engine = self._engine
        number = self._side if side is None else engine.number(side)
        if engine.is_general:
            return engine.general.unchecked(self, number, moves)
        attacks = engine.attacks[number]
        return attacks.unchecked(self._piece_lists(), moves) if attacks.has_royals else moves

    def repetition_key(self) -> Hashable:
        """A value that is equal for two positions if they count as a repetition."""
        return (
            self._placement,
            self._side,
            tuple([self._state[i] for i in self._engine.counted_slots]),
        )

    def recall(self, key_of: Callable[[Position], Hashable], key: Hashable) -> Iterator[Position]:
        """Find the positions of this game for which the function `key_of` returns `key`. They come
        newest first, and this position counts too.

        For example, `recall(Position.repetition_key, position.repetition_key())` finds each time
        that this position has occurred. If you always pass the same function, the search does not
        get slower as the game gets longer.
        """
        if key_of(self) == key:
            yield self
            if key_of is Position.repetition_key and 0 <= self._depth <= LONGEST_WALK:
                earlier = self.history()[-2::-1]
                yield from [
                    each for each in earlier if each._key == self._key and key_of(each) == key
                ]
                return
        digest = digest_of(key)
        entry = newest_entry(self._earlier_positions(key_of), digest)
        while entry is not None:
            if entry.digest == digest and key_of(entry.value) == key:
                yield entry.value
            entry = entry.older

    def _may_have_occurred(self, times: i64) -> bool:
        """False is sure. This position counts as one of the times."""
        if self._depth < 0:
            self._add_keys()
        key, steps = self._key, self._depth % RECENT
        if may_hold(self._filter, key):
            if self._depth > LONGEST_WALK:
                return True
            steps = self._depth
        position = self._previous
        while steps > 0 and position is not None:
            if position._key == key:
                times -= 1
            position, steps = position._previous, steps - 1
        return times <= 1

    def _add_keys(self) -> None:
        """Give this position its key, and before it any earlier one that has none."""
        older = self._previous
        if older is not None and older._depth < 0:
            waiting: list[Position] = []
            while older is not None and older._depth < 0:
                waiting.append(older)
                older = older._previous
            for each in reversed(waiting):
                each._add_keys()
        older = self._previous
        depth: i64 = 0 if older is None else older._depth + 1
        self._key = key_of_board(self._placement, self._side)
        if older is not None:
            self._filter = older._filter if depth % RECENT != 0 else older._filter_with_recent()
        self._depth = depth  # last, since another thread may be looking

    def _filter_with_recent(self) -> bytes:
        bits = bytearray(self._filter)
        position: Position | None = self
        for _ in range(RECENT):
            if position is not None:
                add_key(bits, position._key)
                position = position._previous
        return bytes(bits)

    def _earlier_positions(self, key_of: Callable[[Position], Hashable]) -> list[Any]:
        """A hash trie of them by `key_of`. It extends the latest one that an ancestor has."""
        unindexed: list[Position] = []
        position, trie = self, EMPTY
        while position._previous is not None:
            index = position._index
            while index is not None and index.key_of != key_of:
                index = index.other
            if index is not None:
                trie = index.trie
                break
            unindexed.append(position)
            position = position._previous
        while unindexed:
            trie = with_entry(trie, digest_of(key_of(position)), position)
            position = unindexed.pop()
            position._index = _Index(key_of, trie, position._index)
        return trie

    def _legal_move(self, move: Move | str) -> Move:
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
        return self._engine.parts.render_svg(self)

    def __reduce__(self) -> tuple[Any, ...]:
        first, *later = self.history()
        moves = [str(position._last_move) for position in later]
        return restore_position, (self.variant, first.fen(), moves, bool(self.legal_moves()))


@final
class _Index:
    """A position's trie of earlier positions for one key function. `other` is for another one."""

    __slots__ = ("key_of", "other", "trie")

    def __init__(
        self, key_of: Callable[[Position], Hashable], trie: list[Any], other: _Index | None
    ) -> None:
        self.key_of: Final = key_of
        self.trie: Final = trie
        self.other: Final = other
