"""A game at one terminal."""

import sys
import textwrap
from contextlib import suppress
from typing import NamedTuple

from variantry import IllegalMove, Outcome, Position, VariantryError

from .output import complain, legal_texts, show_board, status, verdict

_HELP = "Type a move, or: moves, undo, fen, resign, help, quit."

_COUNTING_HELP = "Type points to mark or unmark their groups as dead, or: accept, resume, quit."


class Bot(NamedTuple):
    side: str
    level: int
    seconds: float
    seed: int | None


class Table:
    def __init__(self, position: Position, notation: str | None, bot: Bot | None) -> None:
        self.bot = bot
        self.position = position
        self.notation = notation
        self.record: list[str] = []
        self.agreed: Outcome | None = None  # a resignation, or an accepted count
        self.dead: set[str] | None = None  # the marks, while the players count

    def run(self) -> None:
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives the prompt line editing)
        print(f"{self.position.variant.title}. {_HELP}")
        try:
            self._answer()
            while (text := self._ask()).lower() not in ("quit", "exit"):
                self._obey(text)
        except (EOFError, KeyboardInterrupt):
            print()
        if self.record:
            print("Moves:", " ".join(self.record))

    def _is_bots_turn(self) -> bool:
        return self.bot is not None and self.position.turn == self.bot.side

    def _answer(self) -> None:
        """Let the bot have its turn, and show the board."""
        while self.bot and self._is_bots_turn() and not self._is_over():
            from variantry_plugins.bots import choose

            side, level, seconds, seed = self.bot
            move = choose(self.position, level=level, seconds=seconds, seed=seed)
            self.record.append(self.position.write(move, self.notation))
            self.position = self.position.after(move)
            print(f"{side.capitalize()} plays {self.record[-1]}.")
        self._show()

    def _is_over(self) -> bool:
        return bool(self.agreed or self.position.outcome())

    def _is_counting(self) -> bool:
        return self.dead is not None and self.agreed is None

    def _ask(self) -> str:
        if self._is_counting():
            return input("dead stones> ").strip()
        return input("undo or quit> " if self._is_over() else f"{self.position.turn}> ").strip()

    def _show(self) -> None:
        print()
        outcome = self.position.outcome()
        if outcome and outcome.provisional and self.dead is None:
            self.dead = self.position.estimate_dead()
        show_board(self.position, self.dead or ())
        if self._is_counting():
            print("Proposed:", verdict(self.position.settle(self.dead or ())))
            print(_COUNTING_HELP)
        else:
            print(verdict(self.agreed) if self.agreed else status(self.position))

    def _obey(self, text: str) -> None:
        position = self.position
        match text.lower():
            case "":
                pass
            case "help" | "?":
                print(_COUNTING_HELP if self._is_counting() else _HELP)
            case "moves":
                print(
                    textwrap.fill(
                        " ".join(legal_texts(position, self.notation)), break_on_hyphens=False
                    )
                )
            case "fen":
                print(position.fen())
            case "undo":
                self._undo()
            case _ if self._is_counting():
                self._count(text)
            case _ if self._is_over():
                complain("the game is over; type undo or quit")
            case "resign":
                self.agreed = Outcome(position.variant.opponent(position.turn), "resignation")
                print(verdict(self.agreed))
            case _:
                self._play(text)

    def _undo(self) -> None:
        if self.agreed:
            self.agreed = None
        elif self.position.previous is not None:
            self._take_back()
            while self._is_bots_turn() and self.position.previous is not None:
                self._take_back()
        else:
            complain("there is no move to undo")
            return
        self._answer()

    def _take_back(self) -> None:
        assert self.position.previous is not None
        self.position, self.dead = self.position.previous, None
        self.record.pop()

    def _count(self, text: str) -> None:
        dead = self.dead or set()
        if text.lower() == "accept":
            self.agreed = self.position.settle(dead)
            print(verdict(self.agreed))
            return
        if text.lower() == "resume":
            self.position, self.dead = self.position.resume(), None
        else:
            try:
                groups = self.position.settle(text.replace(",", " ").split()).details.get(
                    "dead", ()
                )
            except VariantryError as error:
                complain(error)
                return
            self.dead = dead.symmetric_difference(groups)
        self._answer()

    def _play(self, text: str) -> None:
        try:
            move = self.position.move(text)
        except IllegalMove as error:
            complain(error)
            return
        self.record.append(self.position.write(move, self.notation))
        self.position = self.position.after(move)
        self._answer()
