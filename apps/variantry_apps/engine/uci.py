"""The Universal Chess Interface (UCI)."""

import math
from time import perf_counter, sleep
from typing import ClassVar

import variantry
from variantry import Analysis, Effort, Position, Variant, VariantryError, quote
from variantry_plugins.bots.engine_games import CHESS, FAIRY_GAMES

from .session import NAME, VERSION, Session, Words, ignore, number, on_one_line
from .spelling import Spelling, usual_name
from .thinking import Clock, best_turn, hundredths, in_time, warm_up

_NUMBERS = (
    *("wtime", "btime", "winc", "binc", "movestogo", "byoyomi"),
    *("movetime", "depth", "nodes", "mate"),
)
_FLAGS = ("infinite", "ponder", "searchmoves")
_MOST_LINES = 500


class Uci(Session):
    title = "UCI"
    colours: ClassVar[str] = "wb"  # of the first and the second side
    no_move: ClassVar[str] = "(none)"

    def __init__(self, variant: Variant, level: int, seed: int | None, seconds: float) -> None:
        super().__init__(variant, level, seed, seconds)
        self.spelling, self.lines = Spelling(variant), 1
        self.name = usual_name(variant, FAIRY_GAMES) or variant.name
        self.start = variant.start(seed or 0)
        if usual_name(variant, CHESS):  # in Chess960 too, `startpos` is the usual start
            self.start = variant.position(variantry.load("chess").start().fen())
        self.position: Position | None = self.start
        self._told: tuple[Words, Position] = (["startpos", "moves"], self.start)
        self._is_pondering, self._began = False, 0.0
        word = self.title.lower()
        self.commands = {
            word: self.introduce,
            "isready": lambda _: self.send("readyok"),
            "setoption": self.set_option,
            "position": self.set_position,
            "go": self.go,
            "ponderhit": self.ponder_hit,
            **dict.fromkeys((f"{word}newgame", "stop", "debug", "register", "gameover"), ignore),
        }
        warm_up(self.start)

    def words(self, line: str) -> Words:
        """Unknown words before a command are skipped, as the protocol asks."""
        words = line.split()
        known = (at for at, word in enumerate(words) if word in self.commands or word == "quit")
        return words[next(known, 0) :]

    def refuse(self, words: Words, reason: str) -> None:
        self.send(f"info string error in {quote(words[0])}: {reason}")

    def introduce(self, words: Words) -> None:
        self.send(
            f"id name {NAME} {VERSION}",
            f"id author the authors of {NAME}",
            f"option name MultiPV type spin default 1 min 1 max {_MOST_LINES}",
            f"option name Level type spin default {self.level} min 1 max 5",
            *self.own_options(),
            f"{self.title.lower()}ok",
        )

    def own_options(self) -> list[str]:
        return [
            f"option name UCI_Variant type combo default {self.name} var {self.name}",
            *["option name UCI_Chess960 type check default false"] * bool(self.spelling.castling),
        ]

    def set_option(self, words: Words) -> None:
        name, _, value = " ".join(words[1:]).partition(" value ")
        match name.lower():
            case "multipv":
                self.lines = int(min(_MOST_LINES, number([value], least=1)))
            case "level":
                self.level = int(min(5, number([value], least=1)))
            case "uci_chess960":
                self.spelling.king_takes_rook = value.lower() == "true"
            case "uci_variant" if value.lower() != self.name.lower():
                raise VariantryError(f"this engine was started to play {self.name}")
            case "uci_variant" | "usi_hash" | "usi_ponder":  # a GUI sends these unasked
                pass
            case _:
                raise VariantryError(f"no option {quote(name)}")

    def set_position(self, words: Words) -> None:
        """After a mistake there is no position, so that it never answers for an older one."""
        self.position, words = None, words + ["moves"] * ("moves" not in words)
        told, position = self._told
        if words[: len(told)] != told:  # or else the game has only gone on
            told = words[: words.index("moves") + 1]
            if told[0] in ("fen", "sfen"):
                position = self.variant.position(" ".join(told[1:-1]))
            elif told == ["startpos", "moves"]:
                position = self.start
            else:
                raise VariantryError("expected startpos or a position, and then moves")
        for turn in words[len(told) :]:
            position = self.spelling.after(position, turn)
        self.position, self._told = position, (words, position)

    def ponder_hit(self, words: Words) -> None:
        if self._is_pondering:
            self._is_pondering, self._began = False, perf_counter()

    def go(self, words: Words) -> None:
        """Whatever goes wrong, the GUI gets its `bestmove`."""
        best, self._began = self.no_move, perf_counter()
        try:
            best = self.best_move(self.current(), words)
        except VariantryError as error:
            self.refuse(["go"], on_one_line(error))
        self.send(f"bestmove {best}")

    def current(self) -> Position:
        if self.position is None:
            raise VariantryError("the last position was refused, so there is none")
        return self.position

    def is_told_to_stop(self, is_endless: bool = False) -> bool:
        stops = ("stop", "quit", "gameover", *("go", "position") * is_endless)
        return bool(self.interruption(("isready", "ponderhit"), stops.__contains__))

    def best_move(self, position: Position, words: Words) -> str:
        limits = {word: number(words, at + 1) for at, word in enumerate(words) if word in _NUMBERS}
        effort, is_infinite = self._effort(position, limits), "infinite" in words
        is_pondering = self._is_pondering = "ponder" in words
        seconds = math.inf if is_infinite else effort.seconds or math.inf
        if is_infinite or is_pondering:  # the time does not run yet
            effort = Effort(
                nodes=effort.nodes, depth=effort.depth, level=self.level, seed=self.seed
            )

        def must_stop() -> bool:
            is_told = self.is_told_to_stop(is_infinite or self._is_pondering)
            return is_told or (not self._is_pondering and perf_counter() > self._began + seconds)

        texts = words[words.index("searchmoves") :] if "searchmoves" in words else []
        among = list(dict.fromkeys(filter(None, (self.spelling.read(position, x) for x in texts))))
        if texts and not among:
            raise VariantryError("searchmoves names no legal move")
        if not position.legal_moves() and (outcome := position.outcome()):
            is_lost = outcome.winners and position.turn not in outcome.winners
            score = "mate 0" if is_lost else "mate 1" if outcome.winners else "cp 0"
            self.send(f"info depth 0 score {score}")
        turn = best_turn(position, effort, must_stop, self._show, self.lines, among)
        while (is_infinite or self._is_pondering) and not must_stop():  # it may not answer yet
            sleep(0.005)
        return "".join(self.spelling.write_turns(position, turn)) or self.no_move

    def _effort(self, position: Position, limits: dict[str, float]) -> Effort:
        own, times = self.colours[self.variant.sides.index(position.turn)], []
        if f"{own}time" in limits or "byoyomi" in limits:
            left, gain, overtime = (
                limits.get(word, 0) / 1000 for word in (f"{own}time", f"{own}inc", "byoyomi")
            )
            moves = max(0, limits.get("movestogo", 0))
            times.append(Clock(left, max(0, gain), moves, max(0, overtime)).allowance())
        if "movetime" in limits:
            times.append(in_time(limits["movetime"] / 1000))
        if "mate" in limits:
            limits = {"depth": 2 * limits["mate"] - 1} | limits
        nodes, depth = (max(1, int(limits[x])) if x in limits else None for x in ("nodes", "depth"))
        seconds = min(times, default=None if nodes or depth else self.seconds)
        return Effort(seconds=seconds, nodes=nodes, depth=depth, level=self.level, seed=self.seed)

    def _show(self, found: list[Analysis]) -> None:
        time = round(1000 * (perf_counter() - self._began))
        for index, each in enumerate(found, 1):
            score = f"mate {self.distance(each.ends_in)}" if each.ends_in else None
            line = " ".join(self.spelling.write_turns(self.current(), each.line))
            self.send(
                f"info depth {each.depth or 1} multipv {index} "
                f"score {score or f'cp {hundredths(each)}'} "
                f"nodes {each.nodes or 0} time {time} pv {line}"
            )

    def distance(self, turns: int) -> int:
        return turns
