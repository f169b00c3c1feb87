"""GNU Go as a player, through the Go Text Protocol (GTP)."""

import re
from typing import Any

from variantry import (
    Analysis,
    Effort,
    IllegalMove,
    Player,
    Position,
    Rule,
    Variant,
    VariantryError,
    quote,
)

from ..stones.grid import Grid
from .engine_process import UNTIMED_SECONDS, EngineProcess, find_program
from .rule_comparison import beyond_every_engine

_GO_RULES = {"placing", "surround", "prisoners", "ko", "passing", "counting"}
_COLUMNS = "ABCDEFGHJKLMNOPQRST"
_EXTRA_SECONDS = 60  # GNU Go cannot be given a time limit, so allow this much extra


class GnuGo(Player):
    name = "gnugo"

    def why_not(self, variant: Variant) -> str | None:
        if reason := beyond_every_engine(variant, self.name):
            return reason
        board, tables = variant.board, variant.definition().get("rules", {})
        if differing := (tables.keys() - {"handicap"}) ^ _GO_RULES:
            if tables.keys() >= {"placing", "surround"}:
                return f"gnugo plays Go, but this variant differs in the rule {min(differing)}"
            return "gnugo does not play any game like this variant"
        moves = any(way.legs for kind in variant.kinds.values() for way in kind.moves)
        renamed = any("use" in table for table in tables.values())
        usual_passes = tables["passing"] in ({}, {"stop_after": 2})
        if len(variant.kinds) > 1 or moves or renamed or not usual_passes:
            return "gnugo plays Go, but this variant differs in its stones or its passes"
        if any(len(rule.sides) < 2 or _differs_by_side(rule) for rule in variant.rules):
            return "gnugo plays Go, but in this variant the sides have different rules"
        if not board.is_rectangle or board.files != board.ranks or board.files > len(_COLUMNS):
            return "gnugo plays only on square boards of up to 19 lines"
        return None if find_program(self.name) else "gnugo is not installed"

    def analyse(self, position: Position, effort: Effort) -> Analysis:
        variant, board = position.variant, position.variant.board
        colours = dict(zip(variant.sides, ("black", "white"), strict=True))
        names: dict[int | None, str] = {None: "pass"}
        names |= {
            cell: f"{_COLUMNS[board.file(cell)]}{board.rank(cell) + 1}" for cell in board.cells
        }
        first, *later = position.history()
        stones = [(piece.side or "", cell) for cell in board.cells if (piece := first.at(cell))]
        plays = [(p.previous.turn, p.last_move.target) for p in later if p.previous and p.last_move]
        flags, komi = _flags_and_komi(first, effort)
        if ko := first.info()["ko"]:  # GTP cannot state a ko, so play the capture that made it
            point, taker = min(board.read([ko])), variant.opponent(first.turn)
            stones.remove(last := (taker, _stone_that_took(first, point)))
            stones += [(first.turn, point), last]
        with EngineProcess(self.name, "--mode", "gtp", "--never-resign", *flags) as engine:
            engine_name = f"{_ask(engine, 'name')} {_ask(engine, 'version')}"
            _ask(engine, f"boardsize {board.files}")
            _ask(engine, f"komi {komi}")
            for side, cell in (*stones, *plays):
                _ask(engine, f"play {colours[side]} {names[cell]}")
            seconds = UNTIMED_SECONDS if effort.seconds is None else effort.seconds + _EXTRA_SECONDS
            best = _ask(engine, f"reg_genmove {colours[position.turn]}", seconds)
            lead = re.match(r"([BW])\+([0-9]+\.?[0-9]*)", _ask(engine, "estimate_score", seconds))
        cells = {name.lower(): cell for cell, name in names.items()}
        cell = cells.get(best.lower())
        try:
            move = position.move(best if cell is None else board.names[cell])
        except IllegalMove as error:
            raise VariantryError(f"{engine_name} answered with an illegal move: {error}") from None
        score = None
        if lead:
            score = float(lead[2]) * (1 if lead[1].lower() == colours[position.turn][0] else -1)
        return Analysis(line=(move,), by=engine_name, score=score, unit="points")


def _differs_by_side(rule: Rule[Any]) -> bool:
    return bool(rule.options_of(rule.sides[0]) != rule.options_of(rule.sides[1]))


def _stone_that_took(position: Position, ko: int) -> int:
    grid, placement = Grid(position.variant), position.placement
    for cell in grid.neighbours[ko]:
        others = [placement[other] for other in grid.neighbours[cell] if other != ko]
        if 0 not in others and placement[cell] not in others:
            return cell
    raise VariantryError("gnugo cannot be told of this ko")


def _flags_and_komi(first: Position, effort: Effort) -> tuple[list[str], float]:
    """GNU Go's flags, and a komi that includes handicap compensation and earlier prisoners."""
    rules = [first.variant.rule(name) for name in ("counting", "ko", "surround")]
    counting, ko, surround = (rule.options for rule in rules if rule is not None)
    by_area = counting.method == "area"
    flags = ["--chinese-rules" if by_area else "--japanese-rules", "--level", str(2 * effort.level)]
    flags += ["--seed", str((effort.seed or 0) % 10**9 + 1)]
    flags += [f"--{ko.superko}-superko"] * (ko.superko != "none") + [
        "--allow-suicide"
    ] * surround.suicide
    flags += ["--capture-all-dead"] * (not counting.agree_on_dead)
    black, white = first.info()["prisoners"].values()
    if first.info()["ko"]:  # GNU Go counts that prisoner by itself
        black, white = (
            (black, white - 1) if first.turn == first.variant.sides[0] else (black - 1, white)
        )
    return flags, counting.komi + counting.compensation + (0 if by_area else white - black)


def _ask(engine: EngineProcess, command: str, seconds: float = 0) -> str:
    engine.send(command)
    *_, answer = engine.read_until("=", "?", seconds=seconds)
    if answer[0] == "?":
        raise VariantryError(f"gnugo refused {quote(command)}: {quote(answer[1:].strip())}")
    return quote(answer[1:].strip())[1:-1]
