"""The commands in which a program chooses the moves."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import variantry
from variantry import Analysis, Position, VariantryError

from .arguments import (
    AsJson,
    FenText,
    Level,
    Moves,
    NotationName,
    Plugins,
    Seed,
    Settings,
    VariantName,
    chosen_position,
    chosen_variant,
)

commands = typer.Typer()
Seconds = Annotated[float | None, typer.Option(help="The time for a move.")]
Nodes = Annotated[int | None, typer.Option(help="The positions to look at for a move.")]


@commands.command()
def analyse(
    variant: VariantName,
    moves: Moves = None,
    fen: FenText = None,
    settings: Settings = None,
    player: Annotated[str | None, typer.Option(help="By default the best that fits.")] = None,
    seconds: Seconds = None,
    nodes: Nodes = None,
    depth: Annotated[int | None, typer.Option(help="The moves to look ahead.")] = None,
    seed: Seed = None,
    notation: NotationName = None,
    as_json: AsJson = False,
    plugins: Plugins = None,
) -> None:
    """Give the best move, a score and the line, and say who computed them."""
    from variantry_plugins import bots

    position = chosen_position(chosen_variant(variant, settings), fen, seed, moves)
    found = bots.analyse(
        position, player=player, seconds=seconds, nodes=nodes, depth=depth, seed=seed
    )
    line, after = [], position
    for move in found.line:
        line.append(after.write(move, notation))
        after = after.after(move)
    players = bots.players_for(position.variant)
    reasons = [] if player or sum(r is None for r in players.values()) > 1 else [*players.values()]
    if as_json:
        data: dict[str, Any] = vars(found) | {"line": line, "move": str(found.line[0])}
        print(json.dumps(data | {"turn": position.turn, "players": players}, indent=2))
        return
    print(f"Best move: {line[0]}\nScore: {_score(position, found)}\nLine: {' '.join(line)}")
    print(f"By: {found.by}" + (f", to depth {found.depth}" if found.depth else ""))
    for reason in filter(None, reasons):
        print(f"  {reason}")


def _score(position: Position, found: Analysis) -> str:
    if found.ends_in is not None:
        winner = position.turn if found.ends_in > 0 else position.variant.opponent(position.turn)
        return f"{winner} wins in {abs(found.ends_in)}"
    if found.score is None:
        return "none given"
    if found.unit == "chance":
        return f"{position.turn} won {found.score:.0%} of random games from there"
    return f"{found.score:+.2f} {found.unit} for {position.turn}"


@commands.command()
def playtest(
    variant: VariantName,
    settings: Settings = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to play.")] = 100,
    seconds: Seconds = None,
    nodes: Nodes = None,
    level: Level = 5,
    longest: Annotated[int, typer.Option(min=1, help="Cut a game off at this many moves.")] = 500,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    as_json: AsJson = False,
    html: Annotated[Path | None, typer.Option(help="Write a page with charts here.")] = None,
    save: Annotated[Path | None, typer.Option(help="Write the games here.")] = None,
    plugins: Plugins = None,
) -> None:
    """Play many bot games, and report whether the variant works."""
    from rich.console import Console
    from rich.progress import track

    from .playtest import charts, report, trials

    for path in filter(None, (html, save)):
        if not path.parent.is_dir():
            raise VariantryError(f"{path}: there is no such folder")
    chosen = chosen_variant(variant, settings)
    effort = variantry.Effort(
        seconds=seconds, nodes=nodes or (None if seconds else 600), level=level
    )
    playing = trials.play_many(chosen, range(seed, seed + games), effort, longest)
    quiet = not sys.stderr.isatty()
    played = list(
        track(
            playing, "Playing", games, console=Console(stderr=True), transient=True, disable=quiet
        )
    )
    findings = report.findings(chosen, played, effort)
    print(json.dumps(findings, indent=2) if as_json else report.as_text(findings))
    if html:
        html.write_text(charts.page(findings), "utf-8")
    if save:
        variantry.write(save, (trial.record(chosen) for trial in played))
