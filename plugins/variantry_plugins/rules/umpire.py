"""Playing blind with an umpire, as in Kriegspiel."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from pydantic import Field

from variantry import (
    Draft,
    InvalidPosition,
    Move,
    Options,
    PieceNames,
    Position,
    Rule,
    Seen,
    Setup,
    Value,
    View,
    hookimpl,
    quote,
    say,
    say_many,
)

from .. import roles
from ..support.guessing import guess_the_unseen
from ..support.other_rules import with_hooks
from ..support.phrases import capital, sentences, series
from ..support.tries import Tries

_CHECKS = {
    "rank": say("Check on the rank."),
    "file": say("Check on the file."),
    "long diagonal": say("Check on the long diagonal."),
    "short diagonal": say("Check on the short diagonal."),
    "leap": say("Check by a leap."),
}


class UmpireOptions(Options):
    named: PieceNames = Field(
        [],
        description="The kinds that the umpire names when one is captured. It also says how many "
        "captures the side to move has with them.",
    )


class Umpire(Rule[UmpireOptions], roles.HidesCells):
    """Shows a side only its own pieces, and lets it try moves until one is legal, as in Kriegspiel.

    Every try that its own pieces allow is among the legal moves. One that fails has the tag
    "refused". It changes nothing, and the side goes on. All are told of it, of the cell of each
    capture, and of the direction of each check. `info()` has that as data, and in words under
    `announced`.
    """

    name = "umpire"
    once = True
    by_side = False
    # With these, a side has moves that its own pieces do not explain.
    conflicts = (
        *(roles.HidesCells, roles.Placing, roles.Liberties, roles.Transfer, roles.AddsParts),
        *(roles.PieceDie, roles.AddsVictims, roles.Shooting, roles.Carries, roles.Stacks),
    )

    @hookimpl
    def prepare(self) -> None:
        for rule in with_hooks(self.variant, "gate", "alter_moves"):
            raise self.problem(None, f"with rules.{rule.key}, a side's tries would show a secret")
        if any(kind.neutral for kind in self.variant.kinds.values()):
            raise self.problem(None, "nobody would know where a neutral piece is")
        self.tried = Value("", seen_by="owner", drawn=False)
        self.captured: Value[Any] = Value("", per="cell", seen_by="all", drawn=False, counted=False)
        self.is_a_guess = self.state(False)  # on such a board, no try needs to be refused
        self.tries = Tries(self.variant)
        self._tries_on = lru_cache(64)(self.tries.of)

    def _refused(self, view: View) -> list[str]:
        return self.tried.get(view).replace(",", " ").split()

    def _open_tries(self, position: Position) -> list[Move]:
        alone, refused = position.edit(), self._refused(position)
        for cell in position.find(self.variant.pieces(side=self.variant.opponent(position.turn))):
            alone.put(cell, None)
        self.is_a_guess.set(alone, True)
        self.tried.set(alone, "")
        return [move for move in self._tries_on(alone.freeze()) if str(move) not in refused]

    @hookimpl(trylast=True)
    def narrow(self, position: Position, moves: list[Move]) -> list[Move] | None:
        if not moves or self.is_a_guess.get(position):
            return None
        failing = set(self._open_tries(position)).difference(moves)
        return sorted([*moves, *(Move(str(move), tag="refused") for move in failing)], key=str)

    @hookimpl
    def seen_moves(self, position: Position) -> list[Move]:
        tries = {move: move for move in self._open_tries(position)}
        for move in tries:  # so that Qxd5 is read, after a capture on d5
            if move.origin is not None and self.captured.get(position)[move.aim or 0]:
                tries[move] = move.changed(captures=True)
        return [tries.get(move, move) for move in position.legal_moves()]

    @hookimpl
    def on_refused(self, draft: Draft) -> None:
        self.tried.set(draft, ",".join(sorted([*self._refused(draft), str(draft.move)])))

    @hookimpl
    def on_record(self, draft: Draft) -> None:
        self.tried.set(draft, "")
        self.captured.set(draft, ("",) * len(self.variant.board.cells))
        for gone in draft.removed:
            name = gone.piece.name if gone.piece.name in self.options.named else "piece"
            self.captured.set(draft, name.replace(" ", "_"), gone.cell)

    @hookimpl
    def read_fen(self, setup: Setup) -> None:
        texts = set(self._refused(setup))
        self.is_a_guess.set(guess := setup.edit(), True)
        for move in guess.freeze().permitted_moves() if texts else ():
            if str(move) in texts:
                raise InvalidPosition(f"{quote(str(move))} is legal, so it cannot have been tried")

    def _direction(self, position: Position, source: int, royal: int) -> str:
        board = self.variant.board
        x, y = board.file(source) - board.file(royal), board.rank(source) - board.rank(royal)
        if not (x and y):
            return "rank" if x else "file"
        if abs(x) != abs(y):
            return "leap"
        own, other = (
            len(board.line(royal, 1, up) + board.line(royal, -1, -up))
            for up in ((1, -1) if x == y else (-1, 1))
        )
        return "long diagonal" if own >= other else "short diagonal"

    @hookimpl
    def info(self, position: Position) -> dict[str, Any]:
        names, royals = self.variant.board.names, position.find(self.variant.royals(position.turn))
        checks = sorted(
            self._direction(position, a, r) for r in royals for a in position.attackers(r)
        )
        takers = {(m.origin, m.target): m.piece for m in position.legal_moves() if m.captures}
        captures = Counter(p.name for p in takers.values() if p and p.name in self.options.named)
        refusals = len(self._refused(position))
        taken = zip(names, self.captured.get(position), strict=True)
        side = capital(position.turn)
        announced = sentences(
            *(
                say("A {piece} is captured on {cell}.", piece=kind.replace("_", " "), cell=at)
                for at, kind in taken
                if kind
            ),
            *(_CHECKS[way] for way in checks),
            *(
                say_many(
                    "{side} has {count} {piece} capture.",
                    "{side} has {count} {piece} captures.",
                    n,
                    side=side,
                    piece=kind,
                )
                for kind, n in captures.items()
            ),
            refusals
            and say_many(
                "The umpire has refused {count} move.",
                "The umpire has refused {count} moves.",
                refusals,
            ),
        )
        facts = {"checks_by": checks, "captures_by": dict(captures), "refusals": refusals}
        return facts | {"announced": announced}

    @hookimpl
    def seen_info(self, position: Position) -> dict[str, Any]:
        return self.info(position)

    @hookimpl
    def visible(self, position: Position, side: str | None) -> list[int]:
        return position.find(self.variant.pieces(side=side)) if side else []

    @hookimpl
    def sees_move(self, position: Position, side: str | None) -> bool:
        return position.previous is not None and position.previous.turn == side

    @hookimpl
    def imagine(self, setup: Setup, history: Sequence[Seen], random: Random) -> None:
        guess_the_unseen(setup, history, random)
        self.is_a_guess.set(setup, True)

    @hookimpl
    def describe(self) -> str:
        return sentences(
            say(
                "You see only your own pieces. You try a move, and if the umpire refuses it, you "
                "try another. The umpire tells both sides of each refusal, of the square of each "
                "capture, and whether a check is on a file, a rank, the long or the short "
                "diagonal, or by a leap."
            ),
            self.options.named
            and say(
                "It says if the captured piece is a {piece}, and how many captures the side to "
                "move has with a {piece}.",
                piece=series(self.options.named),
            ),
        )
