"""Stockfish and Fairy-Stockfish."""

import re
from collections.abc import Mapping
from functools import cache
from typing import ClassVar

from variantry import (
    Analysis,
    Effort,
    IllegalMove,
    Move,
    Player,
    Position,
    Variant,
    VariantryError,
    quote,
)

from ..support.phrases import series
from .engine_process import UNTIMED, Process, find
from .rule_comparison import differences


class _Uci(Player):
    # Our bundled variants that it is known to play, with its own names for them.
    games: ClassVar[Mapping[str, str]]

    def _nearest(self, variant: Variant) -> tuple[str, list[str]]:
        return min(
            ((n, differences(variant, n)) for n in self.games), key=lambda pair: len(pair[1])
        )

    def why_not(self, variant: Variant) -> str | None:
        name, unlike = self._nearest(variant)
        if len(unlike) > 4:
            return f"{self.name} plays no game like this"
        if unlike:
            return f"{self.name} plays {name}, and this differs in {series(unlike, 'and')}"
        if (path := find(self.name)) is None:
            return f"{self.name} is not installed"
        try:
            author, offered = _greeting(self.name, path)
        except VariantryError as error:
            return str(error)
        # Given a variant that it lacks, it says nothing and plays another.
        return None if self.games[name] in offered else f"{author} has no {self.games[name]}"

    def analyse(self, position: Position, effort: Effort) -> Analysis:
        variant = position.variant
        game, castling = self.games[self._nearest(variant)[0]], variant.rule("castling")
        settings = {"UCI_Variant": game} if game != "chess" else {}
        settings |= {"UCI_Chess960": "true"} if castling and castling.options.shuffled else {}
        settings |= {"Skill Level": str(5 * effort.level - 5)}
        milliseconds = effort.seconds and max(1, round(1000 * effort.seconds))
        limits = {"movetime": milliseconds, "nodes": effort.nodes, "depth": effort.depth}
        with Process(self.name) as engine:
            engine.send("uci")
            author, _ = _read_greeting(engine)
            engine.send(*(f"setoption name {key} value {value}" for key, value in settings.items()))
            engine.send(_position_command(position), "go perft 1")
            _require_same_moves(engine, position)
            engine.send(
                "go " + " ".join(f"{key} {value}" for key, value in limits.items() if value)
            )
            *said, last = engine.until("bestmove", seconds=effort.seconds or UNTIMED)
        return _analysis(position, author, said, [*last.split(), ""][1])


class Stockfish(_Uci):
    name = "stockfish"
    games: ClassVar[Mapping[str, str]] = {"chess": "chess", "chess960": "chess"}

    def why_not_here(self, position: Position) -> str | None:
        first = position.history()[0]
        for side in position.variant.sides:  # it crashes on what no game of chess can reach
            army = {cell: piece for cell, piece in first.pieces().items() if piece.side == side}
            pawns = [cell for cell, piece in army.items() if piece.name == "pawn"]
            if len(army) > 16 or len(pawns) > 8 or any(cell[-1] in "18" for cell in pawns):
                return f"stockfish cannot take {side}'s army, which chess never has"
        return None


class FairyStockfish(_Uci):
    name = "fairy-stockfish"
    games: ClassVar[Mapping[str, str]] = {
        "chess": "chess",
        "chess960": "chess",
        "threecheck": "3check",
        **{
            name: name for name in ("kingofthehill", "crazyhouse", "atomic", "horde", "racingkings")
        },
        **{name: name for name in ("antichess", "capablanca", "makruk", "xiangqi", "janggi")},
        **{name: name for name in ("shogi", "minishogi")},
    }


@cache
def _greeting(program: str, path: str) -> tuple[str, set[str]]:
    with Process(program) as engine:
        engine.send("uci")
        return _read_greeting(engine)


def _read_greeting(engine: Process) -> tuple[str, set[str]]:
    """Its name and version, and the variants that it offers."""
    text = "\n".join(engine.until("uciok"))
    author, variants = re.search("id name (.*)", text), re.search("name UCI_Variant (.*)", text)
    offered = {"chess", *re.findall(r"var (\S+)", variants[1] if variants else "")}
    return quote(author[1])[1:-1] if author else engine.program, offered


def _position_command(position: Position) -> str:
    first, *later = position.history()
    fen = " ".join(field for field in first.fen().split() if "=" not in field)
    moves = [p.previous.write(p.last_move, "uci") for p in later if p.previous and p.last_move]
    return f"position fen {fen} moves {' '.join(moves)}"


def _require_same_moves(engine: Process, position: Position) -> None:
    lines = engine.until("Nodes searched")
    theirs = {line.partition(":")[0] for line in lines if re.fullmatch(r"\S+: 1", line)}
    ours = {position.write(move, "uci") for move in position.legal_moves()}
    # In shogi it lists a mate by a dropped pawn, and knows that it loses.
    if unlike := {move for move in ours ^ theirs if move in ours or not move.startswith("P@")}:
        raise VariantryError(f"{engine.program} misreads this position: we differ on {min(unlike)}")


def _analysis(position: Position, author: str, said: list[str], best: str) -> Analysis:
    try:
        first = position.move(best, "uci")
    except IllegalMove as error:
        raise VariantryError(f"{author} answered with a move that we refuse: {error}") from None
    report = next(
        (line for line in reversed(said) if re.search(rf" pv {re.escape(best)}( |$)", line)), ""
    )
    numbers = {
        key: int(n) for key, n in re.findall(r"\b(cp|mate|depth|nodes) (-?[0-9]{1,18})", report)
    }
    line: list[Move] = [first]
    position = position.after(first)
    for text in report.partition(" pv ")[2].split()[1:]:
        try:
            line.append(position.move(text, "uci"))
        except IllegalMove:
            break
        position = position.after(line[-1])
    return Analysis(
        line=tuple(line),
        by=author,
        score=numbers["cp"] / 100 if "cp" in numbers else None,
        ends_in=numbers.get("mate"),
        depth=numbers.get("depth"),
        nodes=numbers.get("nodes"),
    )
