"""`variantry playtest`: bot games, and a report on them."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

import variantry
from variantry import VariantryError

from .arguments import (
    AsJson,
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
    settings: Settings = None,
    games: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many games to play.")] = 100,
    seconds: Seconds = None,
    nodes: Nodes = None,
    level: Level = 5,
    longest: Annotated[int, typer.Option(min=1, help="Stop a game after this many moves.")] = 500,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    as_json: AsJson = False,
    html: Annotated[
        Path | None, typer.Option(help="Write a web page with charts to this file.")
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Write the games to this file.")] = None,
    plugins: Plugins = None,
) -> None:
    """Play many bot games, and report whether the variant works."""
    from rich.console import Console
    from rich.progress import track

    from ..playtest import charts, report
    from ..playtest.games import play_many

    for path in filter(None, (html, save)):
        if not path.parent.is_dir():
            raise VariantryError(f"{path}: there is no such folder")
    chosen = chosen_variant(variant, settings)
    effort = variantry.Effort(
        seconds=seconds, nodes=nodes or (None if seconds else 600), level=level
    )
    playing = play_many(chosen, range(seed, seed + games), effort, longest)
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
        variantry.write(save, (game.record(chosen) for game in played))
