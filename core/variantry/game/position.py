"""The position: a read-only value that knows its history."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from hashlib import sha256
from random import Random
from typing import TYPE_CHECKING, Any, Final, final

from ..errors import IllegalMove, VariantryError
from ..model.fen import Fen
from ..model.history_index import Entry
from ..model.move import ARRIVAL, NULL_MOVE, OUT_MOVE, Move
from ..model.outcome import Outcome
from ..movement.move_table import PieceLists
from .seen import Seen, seen_by
from .view import Draft, Setup, View

if TYPE_CHECKING:
    from .engine import Engine

MAX_PERFT_DEPTH: Final = 64
MAX_MOVES_IN_A_TURN: Final = 100
_DIGEST: Final = 0x3FFFFFFF  # the part of a hash that Python keeps in one word


@final
class Position(View):
    """One moment of a game. You get one from `Variant.start`, `Variant.position` or `after`.

    A position never changes, so threads can share it. Two positions are equal if everything but
    their history is.
    """

    __slots__ = (
        *("_entry", "_known", "_last_move", "_legal", "_number", "_permitted", "_previous"),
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
        self._entry: Entry | None = None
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
            elif engine.has_chance:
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
        return engine.chances(self) if engine.has_chance and self.legal_moves() else {}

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
        if not engine.has_many_sides or side in self.out or not OUT_MOVE.fullmatch(text):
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

    def played_out(self, random: Random, plies: int = 1000) -> Position:
        """The position after random legal moves, when the game has ended or `plies` have been made.
        A move by chance comes with its own probability. Its history holds the game.
        """
        position, engine, draw = self, self._engine, random.random
        for _ in range(plies):
            if not engine.goes_on(position) and position.outcome() is not None:
                break
            moves = position.legal_moves()
            chances = engine.chances(position) if engine.has_chance else None
            if chances:
                move = random.choices(moves, [float(chances[each]) for each in moves])[0]
            else:
                move = moves[int(draw() * len(moves))]
            position = engine.play(position, move)
        return position

    def sent(self) -> list[str]:
        """In a game on two boards, what the last move sends to the other one, such as `["p"]`."""
        answers = self._engine.hooks.collect("sends", self) if self._previous else []
        return [word for words in answers for word in words]

    def receive(self, *words: str) -> Position:
        """The position after what the other board has `sent`. The history shows each arrival as a
        move such as `gets:p`. Nobody on this board chose it, so it has the tag "chance".
        """
        position, engine = self, self._engine
        for word in words:
            setup, move = position.edit(), Move(ARRIVAL + word, tag="chance")
            if not any(engine.hooks.collect("on_arrival", setup, word)):
                raise IllegalMove(str(move), "no such thing can come from another board")
            position = engine.freeze(setup, position._number, position, move)
        return position

    def after_event(self, text: str) -> Position | None:
        """The position after a text that `put_out` or `receive` leaves in the history, such as
        "out:b:resignation" or "gets:p". It is None for any other text. Raises IllegalMove.
        """
        if text.startswith(ARRIVAL):
            return self.receive(text.removeprefix(ARRIVAL))
        out, letters = OUT_MOVE.fullmatch(text), self._engine.parts.definition.sides.letters
        if out is None or out[1] not in letters:
            return None
        return self.put_out(self.variant.sides[letters.index(out[1])], out[2])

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
        return self._engine.parts.fen_format.write(
            self._placement, self._side, fields, self._number
        )

    def info(self) -> dict[str, Any]:
        """Plain data from the rules, such as the pieces in each side's hand."""
        facts: dict[str, Any] = {}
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

    def _after(self, move: Move) -> Setup:
        return self.trial(move)

    def repetition_key(self) -> Hashable:
        """A value that is equal for two positions if they count as a repetition."""
        return (
            self._placement,
            self._side,
            tuple([self._state[i] for i in self._engine.counted_slots]),
        )

    def key(self) -> int:
        """A signed 64-bit number that is equal for two positions if they count as a repetition. It
        is the same in every process and release, so you can [store it](databases.md#keys).
        """
        engine = self._engine
        state = engine.first_values.copy()
        for slot in engine.counted_slots:
            state[slot] = self._state[slot]
        bare = Position(engine, self._placement, self._side, state, self._lists, 1, None, None)
        return int.from_bytes(sha256(bare.fen().encode()).digest()[:8], "big", signed=True)

    def recall(self, key_of: Callable[[Position], Hashable], key: Hashable) -> Iterator[Position]:
        """Find the positions of this game for which the function `key_of` returns `key`. They come
        newest first, and this position counts too.

        For example, `recall(Position.repetition_key, position.repetition_key())` finds each time
        that this position has occurred. Always pass the same function, since the game keeps an
        index for each one.
        """
        if key_of(self) == key:
            yield self
            if key_of is Position.repetition_key:
                entry = self._entry_for(None)
                yield from [each for each in entry.earlier(entry.digest) if key_of(each) == key]
                return
        for earlier in self._entry_for(key_of).earlier(hash(key) & _DIGEST):
            if key_of(earlier) == key:
                yield earlier

    def _entry_for(self, key_of: Any) -> Entry:
        """With None, the key is the board and the turn. Earlier positions get theirs first."""
        entry = self._found_entry(key_of)
        if entry is not None:
            return entry
        before = self._previous
        older = None if before is None else before._found_entry(key_of)
        if before is not None and older is None:
            waiting = [before]
            while before._previous is not None and before._found_entry(key_of) is None:
                before = before._previous
                waiting.append(before)
            for each in reversed(waiting):
                older = each._entry_for(key_of)
        digest = (
            hash(self._placement) & _DIGEST ^ self._side
            if key_of is None
            else hash(key_of(self)) & _DIGEST
        )
        entry = self._entry = Entry(key_of, digest, self._previous, older, self._entry)
        return entry

    def _found_entry(self, key_of: object) -> Entry | None:
        entry = self._entry
        while entry is not None and entry.key_of is not key_of and entry.key_of != key_of:
            entry = entry.other
        return entry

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
        return self.variant.replay, (first.fen(), moves, bool(self.legal_moves()))
