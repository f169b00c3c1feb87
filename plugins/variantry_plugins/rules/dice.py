"""A die that says which piece must move."""

import re
from collections import Counter
from collections.abc import Sequence

from pydantic import Field

from variantry import (
    Draft,
    InvalidPosition,
    Move,
    Options,
    PieceNames,
    Position,
    Rule,
    Setup,
    TurnPart,
    hookimpl,
    quote,
    say,
)

from .. import roles
from ..support.other_rules import first, has_check
from ..support.phrases import sentences, series

_PASS = Move("pass", tag="pass")


class DiceOptions(Options):
    faces: list[PieceNames] = Field(
        [],
        max_length=60,
        description=(
            "The faces of the die. Each is a piece, or a list of pieces to choose from. A face "
            "may be repeated. By default each kind of piece has one face."
        ),
    )
    roll_again: bool = Field(
        True,
        description=(
            "If true, a face with no move is rolled again. If false, the side must pass, and it "
            "is checkmated if it is then in check. A side with no move at all rolls and passes "
            "too, unless no side has a move, or `stalemate` makes it win or lose."
        ),
    )
    rook_castles: bool = Field(
        False, description="If true, castling counts as a move of the rook as well as of the king."
    )


class Dice(Rule[DiceOptions], roles.PieceDie):
    """Rolls a die before each move. The side must move a piece of the kind that it shows.

    A roll is a move by chance, written as in `roll:knight`. After it, the FEN has a field such as
    `roll=knight`. Dropping a piece counts as moving it. In a game with secrets, only the side that
    rolls sees the die.
    """

    name = "dice"
    max_sides = 8
    any_board = True
    by_side = ("side",)
    once = True
    before = (roles.Passing,)
    after = (roles.Compulsion,)

    @hookimpl
    def prepare(self) -> None:
        kinds = [name for name, kind in self.variant.kinds.items() if not kind.neutral]
        faces = self.options.faces or [[name] for name in kinds]
        if missing := [name for name in kinds if not any(name in face for face in faces)]:
            raise self.problem(
                "faces", f"no face shows the {series(missing)}, so it could never move"
            )
        words = [re.sub(r"\W", "_", "_or_".join(face)) for face in faces]
        self.faces = dict(zip(words, faces, strict=True))
        self.weights = Counter(words)
        self.rolls = {word: Move(f"roll:{word}", tag="chance") for word in words}
        self.roll = TurnPart("")
        self.own_kinds = {p.code: {p.name} if p.side else set() for p in self.variant.pieces()}
        self.castling = first(self.variant, roles.Castling)
        self.adds_pass = not self.options.roll_again and not self.variant.having(roles.Passing)

    def _kinds(self, position: Position, move: Move) -> set[str]:
        """The kinds of piece as whose move this counts. A pass has none, like a neutral piece's
        move.
        """
        pieces = [move.piece]
        if self.castling and self.options.rook_castles and move.tag.startswith("castle"):
            pieces.append(position.at(self.castling.rook_move(position, move)[0]))
        return {piece.name for piece in pieces if piece and piece.side}

    def _kinds_of(self, position: Position, moves: Sequence[Move]) -> list[set[str]]:
        own = self.own_kinds
        return [
            self._kinds(position, m) if m.tag or not m.piece else own[m.piece.code] for m in moves
        ]

    @hookimpl
    def chances(self, position: Position) -> dict[Move, int] | None:
        if self.roll.get(position) or position.due or position.turn not in self.sides:
            return None
        kinds = set[str]().union(*self._kinds_of(position, position.permitted_moves()))
        may_miss = not self.options.roll_again and (kinds or self._must_pass(position))
        return {
            self.rolls[word]: self.weights[word]
            for word, face in self.faces.items()
            if may_miss or kinds.intersection(face)
        }

    def _must_pass(self, position: Position) -> bool:
        """Whether the side has no move but a pass, whatever it rolls."""
        if moves := position.permitted_moves():
            return all(move.tag == "pass" for move in moves)
        if not self.adds_pass or self._is_decided_by_stalemate(position.turn):
            return False
        rolled = position.edit()
        self.roll.set(rolled, next(iter(self.faces)))
        if not rolled.freeze(position.number).permitted_moves():  # as when it is in check
            return False
        passed = position.trial(_PASS)
        for side in set(self.variant.sides).difference(position.out, [position.turn]):
            passed.give_turn(side)
            if passed.freeze(position.number).permitted_moves():
                return True
        return False  # or the sides would pass for ever

    def _is_decided_by_stalemate(self, side: str) -> bool:
        rules = (rule for rule in self.variant.rules if isinstance(rule, roles.NoMove))
        return any(side in rule.sides and rule.decisive for rule in rules)

    @hookimpl
    def on_chance(self, draft: Draft) -> None:
        for word, roll in self.rolls.items():
            if roll == draft.move:
                self.roll.set(draft, word)

    @hookimpl
    def add_moves(self, position: Position) -> list[Move] | None:
        return [_PASS] if self.adds_pass and self.roll.get(position) else None

    @hookimpl
    def narrow(self, position: Position, moves: list[Move]) -> list[Move]:
        if not (word := self.roll.get(position)):
            return moves
        face = self.faces[word]
        pairs = list(zip(moves, self._kinds_of(position, moves), strict=True))
        fits = [move for move, kinds in pairs if not kinds.isdisjoint(face)]
        free = [move for move, kinds in pairs if not kinds]
        return fits if fits and self.adds_pass else fits + free

    @hookimpl
    def why_narrowed(self, position: Position) -> str:
        piece = series(self.faces[self.roll.get(position)])
        return say("the die says that you must move a {piece}", piece=piece)

    @hookimpl
    def read_fen(self, setup: Setup) -> None:
        word = self.roll.get(setup)
        if word and (word not in self.faces or setup.turn not in self.sides):
            raise InvalidPosition(f"{setup.turn} cannot have rolled {quote(word)}")

    @hookimpl
    def info(self, position: Position) -> dict[str, list[str] | None]:
        word = self.roll.get(position)
        return {"roll": list(self.faces[word]) if word else None}

    @hookimpl
    def seen_info(self, position: Position, side: str | None) -> dict[str, list[str] | None] | None:
        return self.info(position) if side == position.turn else None

    @hookimpl
    def sees_move(self, position: Position, side: str | None) -> bool:
        """A roll shows which kinds can move, and that may be a secret."""
        is_secret = self.variant.has_secrets and position.last_move in self.rolls.values()
        return side == position.turn or not is_secret

    @hookimpl
    def creates(self) -> bool:
        return False

    @hookimpl
    def describe(self) -> str:
        options = self.options
        faces = series((series(self.faces[word]) for word in self.weights.elements()), "and")
        always_rolls = self.adds_pass and not any(map(self._is_decided_by_stalemate, self.sides))
        castling = say("Castling is a move of the king.")
        if options.rook_castles:
            castling = say("Castling is a move of the king or the rook.")
        return sentences(
            say(
                "Before each move a die is rolled. Its faces are {faces}, each equally likely. You "
                "must move a piece of the kind that it shows.",
                faces=faces,
            ),
            say("If no such piece can move, the die is rolled again.")
            if options.roll_again
            else say("If no such piece can move, you pass."),
            always_rolls
            and say(
                "You also roll and pass if you have no move at all, while another side has one."
            ),
            not options.roll_again
            and has_check(self.variant)
            and say("You cannot pass in check, so you are then checkmated."),
            self.castling and castling,
            self.variant.has_secrets and say("Only you see your roll."),
        )
