"""Turning a move into text, and text into a legal move or the reason why it is none."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from ..errors import AmbiguousMove, IllegalMove, UnreadableMove, VariantryError
from ..messages import because, coded, say
from ..model.move import Move
from ..movement.explanations import MovementExplainer, no_such_move
from .notation import Notation

if TYPE_CHECKING:
    from .parts import VariantParts
    from .position import Position

MAX_LENGTH = 100


class Notations:
    """One variant's notations. `find` gives the installed class for a name such as "san"."""

    def __init__(self, parts: VariantParts, find: Callable[[str], type[Notation]]) -> None:
        self._parts = parts
        self._find = find
        self._listed = parts.variant.notations
        self._made: dict[str, Notation] = {}

    def get(self, name: str) -> Notation:
        """Raises VariantryError for one that is not installed or does not suit the variant."""
        if name not in self._made:
            family, _, dialect = name.partition(":")
            variant, notation = self._parts.variant, self._find(family)
            try:
                if dialect and not notation.has_dialects:
                    raise ValueError("it has no dialects, so leave out the colon and what follows")
                self._made[name] = notation(variant, dialect)
            except ValueError as error:
                raise VariantryError(f"{variant.name} cannot use {family}: {error}") from None
        return self._made[name]

    def write(self, position: Position, move: Move, notation: str | None) -> str:
        """A text that would also be read as another move gives way to the coordinates, so that a
        record never loses a move.
        """
        usual = self._listed[0] if self._listed else "coordinates"
        name, own = usual if notation is None else notation, str(move)
        writer = self.get(name)
        text = own if self._has_own_spelling(move) else writer.write(position, move)
        if text == own:
            return text
        legal = position.legal_moves()
        if (self._fitting(name, position, _clean(text), legal) or [move]) == [move]:
            return text
        others = self._fitting(name, position, own, legal)
        return own if not others or move in others else text

    def read(self, position: Position, text: str, notation: str | None) -> Move:
        if not isinstance(text, str):
            raise TypeError(f"a move is a Move or text, not {type(text).__name__}")
        if len(text) > MAX_LENGTH:
            reason = because(
                "too_long", "a move is at most {most} characters long", most=MAX_LENGTH
            )
            raise UnreadableMove(text, reason)
        legal = position.legal_moves()
        if notation is not None and text.isascii():  # the usual case in a file of games
            fits = self._fitting(notation, position, text.strip(), legal)
            if fits and len(fits) == 1:
                return fits[0]
        names = ("coordinates", *self._listed) if notation is None else (notation,)
        clean = _clean(text)
        found = self._readings(position, clean, names, legal)
        if found and len(found) == 1:
            return next(iter(found))
        for move in legal:
            if str(move) == clean and self.write(position, move, notation) == clean:
                return move
        raise self._refusal(position, text, clean, names, found)

    def _fitting(
        self, name: str, position: Position, text: str, moves: Sequence[Move]
    ) -> list[Move] | None:
        fits = self.get(name).read(position, text, moves)
        return fits and [
            move
            for move in fits
            if not self._has_own_spelling(move)
            or any(text.lower().startswith(own.lower()) for own in (str(move), *move.aliases))
        ]

    def _has_own_spelling(self, move: Move) -> bool:
        """Whether a rule has given a piece's move a text that does not begin with two cells, such
        as "b1~c3". A notation would take it for an ordinary move between those cells.
        """
        if not move.tag or move.origin is None or move.via or not (move.piece and move.piece.side):
            return False
        board = self._parts.variant.board
        names = [*board.split(str(move)), ""]
        return any(board.cell(name) is None for name in names[:2])

    def _refusal(
        self,
        position: Position,
        text: str,
        clean: str,
        names: Sequence[str],
        found: dict[Move, str] | None,
    ) -> IllegalMove:
        either = say("{first} or {second}").joining
        if found:
            texts = (
                say(
                    "{move} ({text} in {notation})",
                    move=str(move),
                    text=self.write(position, move, name),
                    notation=name,
                )
                for move, name in found.items()
            )
            error = AmbiguousMove(text, say("it could mean {moves}", moves=either(texts)))
            error.moves = tuple(map(str, found))
            return error
        if reason := self._why_illegal(position, clean, names):
            return IllegalMove(text, reason)
        if found is None:
            example = self.write(
                position, position.legal_moves()[0], None if names[1:] else names[0]
            )
            reason = say(
                "it is not a move in {notations}, such as {example}",
                notations=either(names),
                example=example,
            )
            return UnreadableMove(text, reason)
        return IllegalMove(text, no_such_move(position.turn))

    def _readings(
        self, position: Position, text: str, names: Sequence[str], moves: Sequence[Move]
    ) -> dict[Move, str] | None:
        """Each move that fits, with the notation that says so; None if none knows the form."""
        found: dict[Move, str] | None = None
        for name in names:
            fits = self._fitting(name, position, text, moves)
            if fits is not None:
                found = dict.fromkeys(fits, name) | (found or {})
                if fits and name == "coordinates":
                    break
        return found

    def _why_illegal(self, position: Position, text: str, names: Sequence[str]) -> str | None:
        legal = position.legal_moves()
        if not legal and (outcome := position.outcome()):
            english = f"the game is over ({outcome.reason.replace('_', ' ')})"
            return because("game_over", "the game is over").reading(english)
        movement = MovementExplainer(self._parts.compiler, position.placement, position.turn, legal)
        for refused in self._refused_moves(position, movement):
            if meant := self._readings(position, text, names, list(refused)):
                return refused[next(iter(meant))]
        reasons = (self.get(name).why_no_move(position, text) for name in names)
        return movement.why_no_such_move(text) or next(filter(None, reasons), None)

    def _refused_moves(
        self, position: Position, movement: MovementExplainer
    ) -> Iterator[dict[Move, str]]:
        """Moves that a player might mean, with the reason against each; the likeliest first."""
        engine, hooks = self._parts.engine, self._parts.hooks
        objections = {
            move: engine.objection(position, move) for move in engine.candidates(position)
        }
        yield {
            move: coded(reason, self._objector(position, move, reason))
            for move, reason in objections.items()
            if reason
        }
        moves = [move for move, reason in objections.items() if not reason]
        narrowed: dict[Move, str] = {}
        for rule, narrow in hooks.by_rule("narrow").items():
            if (kept := narrow(position, moves)) is None:
                continue
            why, still_legal = hooks.by_rule("why_narrowed").get(rule), set(kept)
            for move in (move for move in moves if move not in still_legal):
                usual = say('the rule "{rule}" calls for another move', rule=rule.name)
                narrowed[move] = coded((why and why(position, move)) or usual, rule.key)
            moves = kept
        yield narrowed
        for rule, withheld in hooks.answers("why_withheld", position).items():
            yield {move: coded(reason, rule.key) for move, reason in withheld}
        if due := position.due:
            must = because(
                "part_due",
                "you must now {part}, as in {example}",
                part=due._in_words(position),
                example=str(position.legal_moves()[0]),
            )
            yield dict.fromkeys(position.moves_of(position.turn), must)
        yield from movement.near_misses()

    def _objector(self, position: Position, move: Move, reason: str) -> str:
        answers = self._parts.hooks.answers("forbid", position.trial(move))
        return next((str(rule.key) for rule, own in answers.items() if own == reason), "forbidden")


def _clean(text: str) -> str:
    return unicodedata.normalize("NFKC", text).removeprefix("\ufeff").strip()
