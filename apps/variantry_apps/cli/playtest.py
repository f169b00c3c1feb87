"""`variantry playtest`: bot games, and a report on them."""

import json
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

import variantry
from variantry import VariantryError, say

from ..support.language import speak, spoken
from .arguments import (
    AsJson,
    Language,
    Level,
    Nodes,
    Plugins,
    Seconds,
    Settings,
    VariantName,
    chosen_variant,
)


def playtest(
    variant: VariantName,
    other: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="With --swap, a variant to compare.")
    ] = None,
    settings: Settings = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games to play.")] = 100,
    seconds: Seconds = None,
    nodes: Nodes = None,
    level: Level = 5,
    player: Annotated[
        str,
        typer.Option(
            help="Who plays the games, such as fairy-stockfish. By default the bot does.",
            show_default=False,
        ),
    ] = "builtin",
    longest: Annotated[
        int,
        typer.Option(
            min=1, help="Stop a game after this many plies. A ply is one move by one side."
        ),
    ] = 500,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    as_json: AsJson = False,
    html: Annotated[
        Path | None, typer.Option(help="Write a web page with charts to this file.")
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Write the games to this file.")] = None,
    swap: Annotated[
        bool,
        typer.Option(
            "--swap", help="Compare with OTHER, or else with the same game with colours exchanged."
        ),
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play the games on this Dask cluster.")
    ] = None,
    language: Language = None,
    plugins: Plugins = None,
) -> None:
    """Play many bot games, and report whether the variant works."""
    from rich.console import Console
    from rich.progress import Progress

    from ..playtest import charts, cluster, comparison, report, running

    speak(language)
    for path in filter(None, (html, save)):
        if not path.parent.is_dir():
            raise VariantryError(f"{path}: there is no such folder")
    if other is not None and not swap:
        raise VariantryError("to compare two variants, add --swap")
    chosen = chosen_variant(variant, settings)
    second = None if other is None else chosen_variant(other, settings)
    plan = running.Plan(games, seconds, nodes, level, longest, seed, player)
    stopped = None
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with cluster.dask_executor(scheduler) if scheduler else nullcontext() as executor, bar:
        task = bar.add_task(spoken(say("Learning the pieces' values")), total=None)

        def show(done: int, total: int) -> None:
            bar.update(task, description=spoken(say("Playing")), completed=done, total=total)

        try:
            if swap:
                played, found = running.played_and_compared(chosen, second, plan, executor, show)
            else:
                played, found = running.played_and_found(chosen, plan, executor, show)
        except running.Stopped as error:
            if error.report is None:
                raise
            played, found, stopped = list(error.played), error.report, error
    as_text = comparison.comparison_text if swap and not stopped else report.as_text
    print(json.dumps(spoken(found), indent=2) if as_json else as_text(found))
    if html:
        html.write_text(charts.page(found, language or "en"), "utf-8")
    if save:
        variantry.write(save, (game.record(chosen) for game in played))
    if stopped:
        raise stopped
