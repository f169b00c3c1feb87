"""Stockfish and Fairy-Stockfish as players, through the Universal Chess Interface (UCI)."""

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
from .engine_process import UNTIMED_SECONDS, EngineProcess, find_program
from .rule_comparison import differences


class _Uci(Player):
    # The bundled variants that the engine is known to play, each with the engine's name for it.
    games: ClassVar[Mapping[str, str]]

    def _closest_game(self, variant: Variant) -> tuple[str, list[str]]:
        return min(
            ((n, differences(variant, n)) for n in self.games), key=lambda pair: len(pair[1])
        )

    def why_not(self, variant: Variant) -> str | None:
        name, differing = self._closest_game(variant)
        if len(differing) > 4:
            return f"{self.name} does not play any game like this variant"
        if differing:
            return (
                f"{self.name} plays {name}, but this variant differs in {series(differing, 'and')}"
            )
        if (path := find_program(self.name)) is None:
            return f"{self.name} is not installed"
        try:
            engine_name, offered = _identity(self.name, path)
        except VariantryError as error:
            return str(error)
        # If asked for a variant that it lacks, the engine silently plays another one.
        game = self.games[name]
        return None if game in offered else f"{engine_name} does not support {game}"

    def analyse(self, position: Position, effort: Effort) -> Analysis:
        variant = position.variant
        game, castling = self.games[self._closest_game(variant)[0]], variant.rule("castling")
        settings = {"UCI_Variant": game} if game != "chess" else {}
        settings |= {"UCI_Chess960": "true"} if castling and castling.options.shuffled else {}
        settings |= {"Skill Level": str(5 * effort.level - 5)}
        milliseconds = effort.seconds and max(1, round(1000 * effort.seconds))
        limits = {"movetime": milliseconds, "nodes": effort.nodes, "depth": effort.depth}
        with EngineProcess(self.name) as engine:
            engine.send("uci")
            engine_name, _ = _read_identity(engine)
            engine.send(*(f"setoption name {key} value {value}" for key, value in settings.items()))
            engine.send(_position_command(position), "go perft 1")
            _require_same_moves(engine, position)
            engine.send(
                "go " + " ".join(f"{key} {value}" for key, value in limits.items() if value)
            )
            *output, last = engine.read_until("bestmove", seconds=effort.seconds or UNTIMED_SECONDS)
        return _analysis(position, engine_name, output, [*last.split(), ""][1])


class Stockfish(_Uci):
    name = "stockfish"
    games: ClassVar[Mapping[str, str]] = {"chess": "chess", "chess960": "chess"}

    def why_not_here(self, position: Position) -> str | None:
        first = position.history()[0]
        for side in position.variant.sides:  # Stockfish crashes on impossible chess positions
            pieces_of_side = {
                cell: piece for cell, piece in first.pieces().items() if piece.side == side
            }
            pawns = [cell for cell, piece in pieces_of_side.items() if piece.name == "pawn"]
            if (
                len(pieces_of_side) > 16
                or len(pawns) > 8
                or any(cell[-1] in "18" for cell in pawns)
            ):
                return (
                    f"stockfish cannot play this position: {side} has more than 16 pieces, "
                    "more than 8 pawns, or a pawn on rank 1 or 8"
                )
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
def _identity(program: str, path: str) -> tuple[str, set[str]]:
    with EngineProcess(program) as engine:
        engine.send("uci")
        return _read_identity(engine)


def _read_identity(engine: EngineProcess) -> tuple[str, set[str]]:
    """The engine's name and version, and the variants that it offers."""
    text = "\n".join(engine.read_until("uciok"))
    engine_name, variants = (
        re.search("id name (.*)", text),
        re.search("name UCI_Variant (.*)", text),
    )
    offered = {"chess", *re.findall(r"var (\S+)", variants[1] if variants else "")}
    return quote(engine_name[1])[1:-1] if engine_name else engine.program, offered


def _position_command(position: Position) -> str:
    first, *later = position.history()
    fen = " ".join(field for field in first.fen().split() if "=" not in field)
    moves = [p.previous.write(p.last_move, "uci") for p in later if p.previous and p.last_move]
    return f"position fen {fen} moves {' '.join(moves)}"


def _require_same_moves(engine: EngineProcess, position: Position) -> None:
    lines = engine.read_until("Nodes searched")
    theirs = {line.partition(":")[0] for line in lines if re.fullmatch(r"\S+: 1", line)}
    ours = {position.write(move, "uci") for move in position.legal_moves()}
    # In shogi the engine lists checkmate by a pawn drop as a move, and scores it as a loss.
    if differing := {move for move in ours ^ theirs if move in ours or not move.startswith("P@")}:
        raise VariantryError(
            f"{engine.program} misreads this position: "
            f"it disagrees with variantry on whether {min(differing)} is legal"
        )


def _analysis(position: Position, engine_name: str, output: list[str], best: str) -> Analysis:
    try:
        first = position.move(best, "uci")
    except IllegalMove as error:
        raise VariantryError(f"{engine_name} answered with an illegal move: {error}") from None
    report = next(
        (line for line in reversed(output) if re.search(rf" pv {re.escape(best)}( |$)", line)), ""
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
        by=engine_name,
        score=numbers["cp"] / 100 if "cp" in numbers else None,
        ends_in=numbers.get("mate"),
        depth=numbers.get("depth"),
        nodes=numbers.get("nodes"),
    )
