"""GNU Go."""

import re

from variantry import (
    Analysis,
    Effort,
    IllegalMove,
    Player,
    Position,
    Variant,
    VariantryError,
    quote,
)

from .engine_process import UNTIMED, Process, find

_RULES = {"placing", "surround", "prisoners", "ko", "passing", "counting"}
_COLUMNS = "ABCDEFGHJKLMNOPQRST"
_SLOWEST_MOVE = 60  # it cannot be told when to stop


class GnuGo(Player):
    name = "gnugo"

    def why_not(self, variant: Variant) -> str | None:
        board, tables = variant.board, variant.definition().get("rules", {})
        if unlike := (tables.keys() - {"handicap"}) ^ _RULES:
            is_go = tables.keys() >= {"placing", "surround"}
            differs = f"plays Go, and this differs in the rule {min(unlike)}"
            return f"gnugo {differs if is_go else 'plays no game like this'}"
        moves = any(way.legs for kind in variant.kinds.values() for way in kind.moves)
        renamed = any("use" in table for table in tables.values())
        usual_passes = tables["passing"] in ({}, {"stop_after": 2})
        if len(variant.kinds) > 1 or moves or renamed or not usual_passes:
            return "gnugo plays Go, and this differs in its stones or its passes"
        if board.files != board.ranks or board.files > len(_COLUMNS):
            return "gnugo plays on square boards of up to 19 lines"
        return None if find(self.name) else "gnugo is not installed"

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
        flags, komi = _terms(first, effort)
        with Process(self.name, "--mode", "gtp", "--never-resign", *flags) as engine:
            author = f"{_ask(engine, 'name')} {_ask(engine, 'version')}"
            _ask(engine, f"boardsize {board.files}")
            _ask(engine, f"komi {komi}")
            for side, cell in (*stones, *plays):
                _ask(engine, f"play {colours[side]} {names[cell]}")
            seconds = UNTIMED if effort.seconds is None else effort.seconds + _SLOWEST_MOVE
            best = _ask(engine, f"reg_genmove {colours[position.turn]}", seconds)
            lead = re.match(r"([BW])\+([0-9]+\.?[0-9]*)", _ask(engine, "estimate_score", seconds))
        cells = {name.lower(): cell for cell, name in names.items()}
        cell = cells.get(best.lower())
        try:
            move = position.move(best if cell is None else board.names[cell])
        except IllegalMove as error:
            raise VariantryError(f"{author} answered with a move that we refuse: {error}") from None
        score = None
        if lead:
            score = float(lead[2]) * (1 if lead[1].lower() == colours[position.turn][0] else -1)
        return Analysis(line=(move,), by=author, score=score, unit="points")


def _terms(first: Position, effort: Effort) -> tuple[list[str], float]:
    """Its flags, and a komi that takes in whatever else it is not told."""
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
    return flags, counting.komi + counting.compensation + (0 if by_area else white - black)


def _ask(engine: Process, command: str, seconds: float = 0) -> str:
    engine.send(command)
    *_, answer = engine.until("=", "?", seconds=seconds)
    if answer[0] == "?":
        raise VariantryError(f"gnugo refused {quote(command)}: {quote(answer[1:].strip())}")
    return quote(answer[1:].strip())[1:-1]
