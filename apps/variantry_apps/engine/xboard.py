"""The protocol of XBoard and WinBoard, which is also called CECP."""

import re
from collections.abc import Callable
from functools import partial
from time import perf_counter

from variantry import Analysis, Effort, IllegalMove, Move, Position, Variant, VariantryError, quote
from variantry_plugins import bots
from variantry_plugins.support import dialect

from .session import NAME, VERSION, Session, Words, ignore, number, on_one_line
from .spelling import Spelling
from .thinking import Clock, best_turn, hundredths, in_time, warm_up
from .xboard_setup import description, name_of, why_not_shown

_FEATURES = "ping setboard usermove playother analyze highlight nps"
_IGNORED = (
    *("xboard", "accepted", "rejected", "random", "hard", "easy", "computer", "name", "rating"),
    *("ics", "otim", "?", ".", "put", "hover", "hint", "bk"),
)
# These end the bot's thinking without a move.
_ABORTS = ("force", "new", "result", "quit", "setboard", "undo", "remove", "variant", "analyze")
_MATE = 100_000


class _XBoardSpelling(Spelling):
    """On a board of ten ranks, the first has the number 0."""

    def write(self, position: Position, move: Move) -> str:
        if move.tag == "pass":
            return "@@@@"
        if self.is_castling(move) and self.castling and self.castling.is_shuffled:
            return "O-O" if move.tag == "castle_short" else "O-O-O"
        return self.renumbered(super().write(position, move))

    def renumbered(self, text: str) -> str:
        if self.variant.board.ranks != 10:
            return text
        return re.sub("[0-9]+", lambda rank: str(int(rank[0]) - 1), text)

    def square(self, cell: int) -> str:
        return self.renumbered(dialect.square(self.variant.board, cell))


class XBoard(Session):
    title = "XBoard"

    def __init__(self, variant: Variant, level: int, seed: int | None, seconds: float) -> None:
        super().__init__(variant, level, seed, seconds)
        self.spelling, self.start = _XBoardSpelling(variant), variant.start(seed or 0)
        self.name, self.is_described = name_of(variant)
        self.position: Position | None = self.start
        self.side: str | None = variant.sides[1]  # the one that the bot plays
        self.posts = self.is_analysing = self._has_analysed = False
        self.lines, self.depth, self.nodes_a_second = 1, 0, 0.0
        self.fixed = self.increment = 0.0  # the seconds for each move, or those that it gains
        self.base: float | None = None  # the seconds on the clock at the start, if there is one
        self.clock: float | None = None  # and those that the bot has left
        self.period = 0  # the moves after which it gets more
        self.commands: dict[str, Callable[[Words], object]] = {
            **dict.fromkeys(_IGNORED, ignore),
            "protover": self.introduce,
            "ping": lambda words: self.send(" ".join(["pong", *words])),
            "new": self.new,
            "variant": self.set_variant,
            "setboard": self.set_board,
            "usermove": self.user_move,
            "go": partial(self.take_side, True),
            "playother": partial(self.take_side, False),
            **dict.fromkeys(("force", "result"), self.stop_playing),
            "undo": partial(self.take_back, 1),
            "remove": partial(self.take_back, 2),
            **{x: partial(self.set_limit, x) for x in ("level", "st", "sd", "time", "nps")},
            **{x: partial(self.switch, x) for x in ("post", "nopost", "analyze", "exit")},
            "option": self.set_option,
            "draw": self.offer_draw,
            "lift": self.lift,
        }
        warm_up(self.start)

    def why_not(self) -> str | None:
        return super().why_not() or why_not_shown(self.variant)

    def words(self, line: str) -> Words:
        """A GUI of the protocol's first version sends a move by itself."""
        is_a_move = re.fullmatch(r"\s*([a-z][0-9]+[a-z][0-9]+\S*|\S?@\S+|O-O(-O)?)\s*", line)
        return ["usermove"] * bool(is_a_move) + line.split()

    def refuse(self, words: Words, reason: str) -> None:
        self.send(f"Error ({reason}): {quote(' '.join(words))[1:-1]}")

    def current(self) -> Position:
        if self.position is None:
            raise VariantryError("the last position was refused, so there is none")
        return self.position

    def introduce(self, words: Words) -> None:
        self.send(
            f'feature myname="{NAME} {VERSION}" variants="{self.name}" colors=0 sigint=0 sigterm=0',
            "feature " + " ".join(f"{name}=1" for name in _FEATURES.split()),
            f'feature option="Level -spin {self.level} 1 5"',
            'feature option="MultiPV -spin 1 1 500"',
            "feature done=1",
        )

    def new(self, words: Words) -> None:
        self.position, self.side, self._has_analysed = self.start, self.variant.sides[1], False
        self.depth, self.nodes_a_second, self.clock = 0, 0, self.base

    def set_variant(self, words: Words) -> None:
        if words != [self.name]:
            self.position = None
            raise VariantryError(f"this engine was started to play {self.name}")
        if self.is_described:
            self.send(*description(self.start))

    def set_board(self, words: Words) -> None:
        self.position, self._has_analysed = None, False
        board, turn, *rest = [*words, "", ""][: max(2, len(words))]
        if turn in ("w", "b"):  # the variant may have other letters for its sides
            blank = self.variant.blank()
            blank.give_turn(self.variant.sides[turn == "b"])
            turn = blank.freeze().fen().split()[1]
        if all(map(str.isdigit, rest)):  # in some games it leaves out castling and en passant
            rest = ["-", "-", *rest]
        names = self.variant.board.names
        cells = {self.spelling.square(cell): name for cell, name in enumerate(names)}
        fen = " ".join([board, turn, *(cells.get(word, word) for word in rest)])
        try:
            self.position = self.variant.position(fen)
        except VariantryError as error:
            self.send(f"tellusererror Illegal position: {on_one_line(error)}")

    def user_move(self, words: Words) -> None:
        text = "".join(words[:1])
        try:
            position = self.current()
            # "=" says that a piece does not promote.
            self.position = self.spelling.after(position, text.removesuffix("="))
        except VariantryError as error:
            reason = error.reason if isinstance(error, IllegalMove) else error
            self.send(f"Illegal move ({reason}): {quote(text)[1:-1]}")
            return
        self._has_analysed = False
        if self.side and not self.is_analysing:
            self.play()

    def take_side(self, is_to_move: bool, words: Words) -> None:
        turn = self.current().turn
        self.side, self.is_analysing = turn if is_to_move else self.variant.opponent(turn), False
        self.play()

    def stop_playing(self, words: Words) -> None:
        self.side = None

    def take_back(self, plies: int, words: Words) -> None:
        history = self.current().history()
        if len(history) <= plies:
            raise VariantryError("command not legal now")
        self.position, self._has_analysed = history[-1 - plies], False

    def set_limit(self, name: str, words: Words) -> None:
        if name == "level":
            minutes, *seconds = "".join(words[1:2]).split(":")
            base = 60 * number([minutes], least=0) + number([*seconds, "0"], least=0)
            self.period, self.increment = int(number(words, 0, 0)), number(words, 2, 0)
            self.fixed, self.base, self.clock = 0, base, base
        elif name == "st":
            self.fixed = max(0.001, number(words, least=0))
        elif name == "sd":
            self.depth = int(number(words, least=0))
        elif name == "nps":
            self.nodes_a_second = number(words, least=0)
        else:
            self.clock = number(words) / 100

    def switch(self, name: str, words: Words) -> None:
        if name in ("post", "nopost"):
            self.posts = name == "post"
        else:
            self.is_analysing, self._has_analysed, self.side = name == "analyze", False, None

    def set_option(self, words: Words) -> None:
        name, _, value = " ".join(words).partition("=")
        if name == "Level":
            self.level = int(min(5, number([value], least=1)))
        elif name == "MultiPV":
            self.lines, self._has_analysed = int(number([value], least=1)), False
        else:
            raise VariantryError("unknown option")

    def offer_draw(self, words: Words) -> None:
        if self.side and bots.accepts_draw(self.current(), self.side):
            self.send("offer draw")

    def lift(self, words: Words) -> None:
        """Marks where the piece may go: yellow for a move, red for a capture, and magenta for a
        promotion. So a player sees the rules that XBoard does not know.
        """
        position, board = self.current(), self.variant.board
        origin = next((cell for cell in board.cells if [self.spelling.square(cell)] == words), None)
        if origin is None:  # it is in a hand
            return
        marks: dict[int | None, str] = {}
        for move in (move for move in position.legal_moves() if move.origin == origin):
            if move.becomes or move.target not in marks:
                marks[move.target] = "M" if move.becomes else "R" if move.captures else "Y"
            if self.spelling.is_castling(move) and (castling := self.spelling.castling):
                marks |= (
                    {castling.rook_move(position, move)[0]: "Y"} if castling.is_shuffled else {}
                )
        rows = (
            "".join(marks.get(board.at(file, rank), "1") for file in range(board.files))
            for rank in reversed(range(board.ranks))
        )
        self.send("highlight " + re.sub("1+", lambda run: str(len(run[0])), "/".join(rows)))

    def play(self) -> None:
        position, began = self.current(), perf_counter()
        if self._announce(position) or position.turn != self.side:
            return

        def interruption() -> str | None:
            return self.interruption(("lift", "post", "nopost"), ("?", *_ABORTS).__contains__)

        show = partial(self._show, position, began)
        turn = best_turn(position, self._effort(position), lambda: bool(interruption()), show)
        if interruption() not in _ABORTS:
            self.position = position.after(*turn)
            if self.clock is not None:
                self.clock += self.increment - (perf_counter() - began)
            self.send(f"move {''.join(self.spelling.write_turns(position, turn))}")
            self._announce(self.position)

    def _effort(self, position: Position) -> Effort:
        seconds = 0 if self.depth else self.seconds
        if self.fixed:
            seconds = in_time(self.fixed)
        elif self.clock is not None:
            made = (len(position.history()) - 1) // 2
            to_go = self.period and self.period - made % self.period
            seconds = Clock(self.clock, self.increment, to_go).allowance()
        # With `nps`, the clock is only a way to count nodes.
        nodes = int(self.nodes_a_second * (self.fixed or seconds))
        return Effort(
            seconds=None if nodes else seconds or None,
            nodes=nodes or None,
            depth=self.depth or None,
            level=self.level,
            seed=self.seed,
        )

    def _announce(self, position: Position) -> bool:
        """Gives the result, if the game is over or the bot can claim a win."""
        wins = (each for each in position.claims() if self.side in each.winners)
        if outcome := position.outcome() or next(wins, None):
            results = dict(zip((*self.variant.sides, None), ("1-0", "0-1", "1/2-1/2"), strict=True))
            self.send(f"{results[outcome.winner]} {{{outcome.reason.replace('_', ' ')}}}")
        return bool(outcome)

    def idle(self) -> None:
        if not self.is_analysing or self._has_analysed or self.position is None:
            return

        def must_stop() -> bool:
            harmless = (".", "ping", "lift", "put", "hover", "time", "otim")
            is_stopped = bool(self.interruption(harmless, bool))
            self._has_analysed = not is_stopped
            return is_stopped

        self._has_analysed, effort = True, Effort(level=self.level, seed=self.seed)
        show = partial(self._show, self.position, perf_counter())
        best_turn(self.position, effort, must_stop, show, self.lines)

    def _show(self, position: Position, began: float, found: list[Analysis]) -> None:
        time = round(100 * (perf_counter() - began))
        for each in reversed(found) if self.posts or self.is_analysing else ():
            ends_in = each.ends_in or 0
            score = ends_in + _MATE * ((ends_in > 0) - (ends_in < 0)) or hundredths(each)
            line = " ".join(self.spelling.write_turns(position, each.line))
            self.send(f"{each.depth or 1} {score} {time} {each.nodes or 0} {line}")
