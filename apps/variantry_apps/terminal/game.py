"""A game in the terminal. A `Match` is the referee; this reads commands and prints the board."""

import sys
import textwrap
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from variantry import Match, VariantryError

from .output import legal_texts, outcome_text, print_error, show_board, status

_HELP = "Type a move, or one of these words: moves, undo, fen, claim, resign, help, quit."
_COUNT_HELP = (
    "Type a point to mark its group as dead, or as alive again. Or type accept, resume or quit."
)


class Bot(NamedTuple):
    side: str
    level: int
    seconds: float
    seed: int | None


class TerminalGame:
    def __init__(self, match: Match, notation: str | None, bot: Bot | None) -> None:
        self.match = match
        self.notation = notation
        self.bot = bot
        # People at one keyboard need no offers, so `undo` simply goes back to a copy.
        self.undo_points: list[Match] = []

    def run(self) -> None:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives the prompt line editing)
        print(f"{self.match.variant.title}. {_HELP}")
        try:
            self._continue()
            while (text := input(self._prompt()).strip()).lower() not in ("quit", "exit"):
                self._obey(text)
        except (EOFError, KeyboardInterrupt):
            print()
        played = zip(self.match.position.history(), self.match.moves, strict=False)
        if moves := [position.write(move, self.notation) for position, move in played]:
            print("Moves:", " ".join(moves))

    @property
    def _is_counting(self) -> bool:
        return self.match.dead is not None and self.match.outcome is None

    @property
    def _can_claim_a_win(self) -> bool:
        position = self.match.position
        return any(claim.winner == position.turn for claim in position.claims())

    def _prompt(self) -> str:
        if self._is_counting:
            return "dead stones> "
        return "undo or quit> " if self.match.outcome else f"{self.match.position.turn}> "

    def _continue(self) -> None:
        """Let the bot have its turn, and show the board."""
        match, bot = self.match, self.bot
        while bot and match.position.turn == bot.side and not (match.outcome or self._is_counting):
            from variantry_plugins.bots import choose

            if self._can_claim_a_win:
                match.claim_win(bot.side)
                break
            move = choose(match.position, level=bot.level, seconds=bot.seconds, seed=bot.seed)
            print(f"{bot.side.capitalize()} plays {match.position.write(move, self.notation)}.")
            match.move(bot.side, move)
        print()
        show_board(match.position, match.dead or ())
        if self._is_counting:
            print("Proposed:", outcome_text(match.position.settle(match.dead or ())))
            print(_COUNT_HELP)
        else:
            print(outcome_text(match.outcome) if match.outcome else status(match.position))

    def _obey(self, text: str) -> None:
        position, word = self.match.position, text.lower()
        if word in ("help", "?"):
            print(_COUNT_HELP if self._is_counting else _HELP)
        elif word == "moves":
            moves = " ".join(legal_texts(position, self.notation))
            print(textwrap.fill(moves, break_on_hyphens=False))
        elif word == "fen":
            print(position.fen())
        elif word == "undo":
            self._undo()
        elif word and self.match.outcome:
            print_error("the game is over; type undo or quit")
        elif word:
            self._act(text)

    def _act(self, text: str) -> None:
        match, before = self.match, copy(self.match)
        try:
            if self._is_counting:
                self._count(text)
            elif text.lower() == "resign":
                match.resign(match.position.turn)
            elif text.lower() == "claim":
                (match.claim_win if self._can_claim_a_win else match.claim_draw)(
                    match.position.turn
                )
            else:
                match.move(match.position.turn, text)
        except VariantryError as error:
            print_error(error)
            return
        if match.ply > before.ply or match.outcome:
            self.undo_points.append(before)
        if match.outcome and match.ply == before.ply:
            print(outcome_text(match.outcome))
        else:
            self._continue()

    def _count(self, text: str) -> None:
        match, dead = self.match, set(self.match.dead or ())
        if text.lower() == "accept":
            for seat in match.variant.sides:
                match.accept_count(seat, dead)
        elif text.lower() == "resume":
            match.resume(max(match.variant.sides, key=match.resumes_left.__getitem__))
        else:
            groups = match.position.settle(text.replace(",", " ").split()).details.get("dead", ())
            match.mark_dead(match.position.turn, dead.symmetric_difference(groups))

    def _undo(self) -> None:
        if not self.undo_points:
            print_error("there is no move to undo")
            return
        self.match = self.undo_points.pop()
        self._continue()
