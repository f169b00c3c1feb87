"""Reading commands and answering them, also while the bot thinks."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from importlib.metadata import version
from queue import SimpleQueue
from threading import Thread
from typing import ClassVar

from variantry import Variant, VariantryError, quote

Words = list[str]
NAME, VERSION = "variantry", version("variantry")


class Session:
    """The base of the protocols. A thread reads the lines, and all else happens in the main one."""

    title: ClassVar[str]
    commands: Mapping[str, Callable[[Words], object]]

    def __init__(self, variant: Variant, level: int, seed: int | None, seconds: float) -> None:
        """`seconds` is the time for a move if the other program sets no limit."""
        self.variant, self.level, self.seed, self.seconds = variant, level, seed, seconds
        if reason := self.why_not():
            raise VariantryError(f"{variant.name} cannot be played by {self.title}: {reason}")
        self._lines: SimpleQueue[str] = SimpleQueue()
        self._waiting: deque[Words] = deque()

    def why_not(self) -> str | None:
        variant = self.variant
        kinds = {
            "secrets": variant.has_secrets,
            "chance": variant.has_chance,
            "more than two sides": len(variant.sides) > 2,
            "two boards": variant.is_linked,
        }
        return next((f"it is a game with {kind}" for kind, found in kinds.items() if found), None)

    def run(self, lines: Iterable[str]) -> None:
        Thread(target=self._read, args=(lines,), daemon=True).start()
        while True:
            words = self._waiting.popleft() if self._waiting else self.words(self._lines.get())
            if words and self.obey(words) == "quit":
                return
            if not self._waiting and self._lines.empty():
                self.idle()

    def _read(self, lines: Iterable[str]) -> None:
        try:
            for line in lines:
                self._lines.put(line)
        finally:  # the other program has gone
            self._lines.put("quit")

    def words(self, line: str) -> Words:
        return line.split()

    def obey(self, words: Words) -> str:
        """Returns the name of the command."""
        name, *arguments = words
        try:
            if name in self.commands:
                self.commands[name](arguments)
            elif name != "quit":
                raise VariantryError("unknown command")
        except VariantryError as error:
            self.refuse(words, on_one_line(error))
        return name

    def refuse(self, words: Words, reason: str) -> None:
        raise NotImplementedError

    def idle(self) -> None:
        """Called when no command is waiting."""

    def interruption(self, urgent: Iterable[str], stops: Callable[[str], bool]) -> str | None:
        """During a search. Obeys the `urgent` commands, and gives the first one that `stops` it.
        That and all others wait until the search is over.
        """
        while not self._lines.empty():
            self._waiting.extend(filter(None, [self.words(self._lines.get())]))
        for words in list(self._waiting):
            if words[0] in urgent:
                self._waiting.remove(words)
                self.obey(words)
            elif stops(words[0]):
                return words[0]
        return None

    def send(self, *lines: str) -> None:
        print(*lines, sep="\n", flush=True)


def number(words: Words, index: int = 0, least: float = -math.inf) -> float:
    """The number that a command has at that place."""
    text = "".join(words[index : index + 1])
    try:
        if least <= (value := float(text)) and abs(value) < 1e18:
            return value
    except ValueError:
        pass
    wanted = "a number" if least == -math.inf else f"a number of at least {least}"
    raise VariantryError(f"expected {wanted}, not {quote(text)}")


def ignore(words: Words) -> None:
    """For a command that needs no answer, and changes nothing for the bot."""


def on_one_line(error: Exception) -> str:
    """A second line would be read as another answer."""
    return " ".join(str(error).split())
