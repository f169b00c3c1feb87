"""Version 2 of the Go Text Protocol (GTP), for games in which stones are placed."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from time import perf_counter

from variantry import Effort, Move, Position, Variant, VariantryError
from variantry_plugins import go, roles
from variantry_plugins.bots.builtin import Builtin, moves_pieces
from variantry_plugins.bots.rule_comparison import beyond_every_engine
from variantry_plugins.support.other_rules import first, has, moves_twice
from variantry_plugins.support.star_points import star_points

from .session import NAME, VERSION, Session, Words, number, on_one_line
from .thinking import Clock, in_time, warm_up

Options = Mapping[str, float]
_COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


class Gtp(Session):
    """`load` gives the variant with other values for its options, such as its size."""

    title = "GTP"

    def __init__(
        self, load: Callable[[Options], Variant], level: int, seed: int | None, seconds: float
    ) -> None:
        super().__init__(load({}), level, seed, seconds)
        self.load, self.options = load, dict[str, float]()
        self.handicap: list[int] = []
        self.plays: list[tuple[str, Move]] = []
        self.position = self.variant.start(seed)
        self.settings: tuple[float, ...] | None = None  # main time, overtime, and its stones
        self.clocks: dict[str, tuple[float, float]] = {}  # the seconds, and the stones or 0
        self.commands: dict[str, Callable[[Words], object]] = {
            "protocol_version": lambda _: 2,
            "name": lambda _: NAME,
            "version": lambda _: VERSION,
            "known_command": lambda words: str("".join(words) in self.commands).lower(),
            "list_commands": lambda _: "\n".join(self.commands),
            "quit": lambda _: None,
            "boardsize": self.set_size,
            "clear_board": lambda _: self._clear(self.options),
            "komi": self.set_komi,
            "play": self.play,
            "genmove": partial(self.generate, True),
            "reg_genmove": partial(self.generate, False),
            "undo": self.undo,
            "time_settings": self.set_clocks,
            "time_left": self.set_time_left,
            "final_score": self.final_score,
        }
        if has(self.variant, roles.StoneCount):
            self.commands |= {
                "fixed_handicap": self.fixed_handicap,
                "place_free_handicap": self.fixed_handicap,
                "set_free_handicap": self.free_handicap,
                "final_status_list": self.status_list,
            }
        warm_up(self.position)

    def why_not(self) -> str | None:
        variant = self.variant
        reasons = {
            "a move must be one stone that is placed": moves_pieces(variant)
            or not has(variant, roles.Placing),
            "a turn must be one move": moves_twice(variant),
            "a board has at most 25 columns": variant.board.files > len(_COLUMNS),
        }
        return super().why_not() or next((why for why, found in reasons.items() if found), None)

    def words(self, line: str) -> Words:
        return re.sub(r"[\x00-\x08\x0a-\x1f\x7f]", "", line).partition("#")[0].split()

    def obey(self, words: Words) -> str:
        label = words.pop(0) if words[0].isdecimal() else ""
        name, *arguments = words or [""]
        try:
            if name not in self.commands:
                raise VariantryError("unknown command")
            answer = self.commands[name](arguments)
            self.send(f"={label} {'' if answer is None else answer}", "")
        except VariantryError as error:
            self.send(f"?{label} {on_one_line(error)}", "")
        return name

    def _vertex(self, cell: int) -> str:
        """Programs for other boards, such as that of Hex, use the game's own names."""
        board = self.variant.board
        if beyond_every_engine(self.variant, ""):
            return board.names[cell]
        return f"{_COLUMNS[board.file(cell)]}{board.rank(cell) + 1}"

    def _text(self, move: Move) -> str:
        is_a_stone = move.target is not None and move.tag != "swap"
        return self._vertex(move.target or 0) if is_a_stone else str(move)

    def _side(self, words: Words) -> str:
        sides, colour = self.variant.sides, "".join(words[:1]).lower()
        if colour not in ("b", "black", "w", "white"):
            raise VariantryError("syntax error: expected a colour")
        black = "black" if "black" in sides else sides[0]
        return black if colour[0] == "b" else self.variant.opponent(black)

    def _rebuild(self, options: Options, stones: list[int], plays: list[tuple[str, Move]]) -> None:
        """Changes nothing if it fails."""
        variant = self.load(options)
        if stones:
            with suppress(VariantryError):  # by some rules, White gets points for the handicap
                variant = self.load({**options, "handicap": len(stones), **self._komi(variant)})
        position = variant.start(self.seed)
        if stones:
            setup, black = variant.blank(), variant.sides[0]
            for cell in stones:
                setup.put(cell, variant.piece(variant.having(roles.Placing)[0].placed_piece, black))
            setup.give_turn(variant.opponent(black))
            position = setup.position()
        for side, move in plays:
            position = _played(position, side, move)
        self.variant, self.options, self.position = variant, dict(options), position
        self.handicap, self.plays = stones, plays

    def _komi(self, variant: Variant) -> Options:
        """A handicap must not change it, since only the controller does that."""
        return {"komi": variant.options["komi"]} if "komi" in variant.options else {}

    def _clear(self, options: Options) -> None:
        self._rebuild(options, [], [])
        self.clocks = {}

    def set_size(self, words: Words) -> None:
        size, board = number(words), self.variant.board
        try:
            is_same = board.files == board.ranks == size
            options = self.options if is_same else {**self.options, "size": int(size)}
            board = self.load(options).board
        except VariantryError:
            raise VariantryError("unacceptable size") from None
        if not board.files == board.ranks == size:
            raise VariantryError("unacceptable size")
        self._clear(options)

    def set_komi(self, words: Words) -> None:
        komi, counting = number(words), first(self.variant, roles.StoneCount)
        if "komi" in self.variant.options:
            self._rebuild({**self.options, "komi": komi}, self.handicap, self.plays)
        elif counting and counting.bonus != komi:
            raise VariantryError(f"the komi of {self.variant.name} is always {counting.bonus}")

    def play(self, words: Words) -> None:
        side, text = self._side(words), "".join(words[1:2]).lower()
        if not text:
            raise VariantryError("syntax error: expected a vertex")
        legal = _turn_of(self.position, side).legal_moves()
        move = next((move for move in legal if self._text(move).lower() == text), None)
        if move is None and (legal or text != "pass"):
            raise VariantryError("illegal move")
        self._make(side, move or Move("pass", tag="pass"))

    def _make(self, side: str, move: Move) -> None:
        self.position = _played(self.position, side, move)
        self.plays.append((side, move))

    def generate(self, is_played: bool, words: Words) -> str:
        side, began = self._side(words), perf_counter()
        position, move = _turn_of(self.position, side), Move("pass", tag="pass")
        if position.legal_moves():
            effort = Effort(seconds=self._allowance(side), level=self.level, seed=self.seed)
            move = Builtin().analyse(position, effort).line[0]
        elif not has(self.variant, roles.Passing):
            raise VariantryError("the game is over")
        if is_played:
            self._make(side, move)
            self._spend(side, perf_counter() - began)
        return self._text(move)

    def undo(self, words: Words) -> None:
        if not self.plays:
            raise VariantryError("cannot undo")
        self._rebuild(self.options, self.handicap, self.plays[:-1])

    def set_clocks(self, words: Words) -> None:
        main, overtime, stones = (number(words, at, least=0) for at in range(3))
        has_no_limit = overtime and not stones
        self.settings, self.clocks = None if has_no_limit else (main, overtime, stones), {}

    def set_time_left(self, words: Words) -> None:
        self.clocks[self._side(words)] = number(words, 1), number(words, 2, least=0)

    def _allowance(self, side: str) -> float:
        if self.settings is None and side not in self.clocks:
            return self.seconds
        main, overtime, per = self.settings or (0, 0, 0)
        left, stones = self.clocks.get(side, (main, 0))
        if stones:
            return in_time(0.9 * left / stones)
        to_go = max(10, self.position.placement.count(0) / 2)
        clock = Clock(left, moves=to_go)
        return replace(clock, overtime=overtime / per if per else 0).allowance()

    def _spend(self, side: str, seconds: float) -> None:
        """For a controller that does not say how much time is left."""
        if self.settings is None:
            return
        main, overtime, per = self.settings
        left, stones = self.clocks.get(side, (main, 0))
        left -= seconds
        if per and not stones and left <= 0:
            left, stones = left + overtime, per
        self.clocks[side] = (overtime, per) if stones == 1 else (left, max(0, stones - 1))

    def fixed_handicap(self, words: Words) -> str:
        count, stars = number(words), star_points(self.variant.board)
        points = stars["corners"] + stars["sides"]
        if count not in range(2, len(points + stars["centre"]) + 1):
            raise VariantryError("invalid number of stones")
        cells = (stars["centre"] * (count in (5, 7, 9)) + points)[: int(count)]
        self._set_handicap(cells)
        return " ".join(map(self._vertex, cells))

    def free_handicap(self, words: Words) -> None:
        cells = {self._vertex(cell).lower(): cell for cell in self.variant.board.cells}
        chosen = {cells[word.lower()] for word in words if word.lower() in cells}
        if not 2 <= len(chosen) == len(words) < len(cells):
            raise VariantryError("bad vertex list")
        self._set_handicap(sorted(chosen))

    def _set_handicap(self, cells: list[int]) -> None:
        if any(self.position.placement):
            raise VariantryError("board not empty")
        self._rebuild(self.options, cells, [])

    def _dead(self) -> set[str]:
        agrees = self.variant.having(roles.StoneCount)[0].agrees_on_dead
        return go.dead_stones(self.position) if agrees else set()

    def final_score(self, words: Words) -> str:
        black, outcome = self._side(["b"]), self.position.outcome()
        if has(self.variant, roles.StoneCount):
            scores: Mapping[str, float] | None = go.score(self.position, self._dead())
        elif outcome:
            scores = outcome.scores
        else:
            raise VariantryError("cannot score")
        if scores and (lead := scores[black] - scores[self.variant.opponent(black)]):
            return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}"
        winner = None if scores or not outcome else outcome.winner
        return "0" if winner is None else "B+" if winner == black else "W+"

    def status_list(self, words: Words) -> str:
        """Stones in a seki are listed as alive."""
        if words not in (["alive"], ["dead"], ["seki"]):
            raise VariantryError("syntax error: expected alive, dead or seki")
        dead, read = self._dead(), self.variant.board.read
        return "\n".join(
            " ".join(map(self._vertex, sorted(read(group.stones))))
            for group in go.groups(self.position)
            if words == ["dead" if group.stones & dead else "alive"]
        )


def _turn_of(position: Position, side: str) -> Position:
    """GTP lets any side move at any time, even after both have passed."""
    if (outcome := position.outcome()) and outcome.provisional:
        position = position.resume()
    if position.turn == side or not position.legal_moves():
        return position
    setup = position.edit()
    setup.give_turn(side)
    return setup.freeze(position.number)


def _played(position: Position, side: str, move: Move) -> Position:
    """Once the game is over, a pass changes nothing."""
    position = _turn_of(position, side)
    return position.after(move) if position.legal_moves() else position
