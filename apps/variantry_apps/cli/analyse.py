"""`variantry analyse`: the best move in a position."""

import json
from typing import Annotated

import typer

from variantry import Analysis, Position

from .arguments import (
    AsJson,
    FenText,
    Moves,
    Nodes,
    NotationName,
    Plugins,
    Seconds,
    Seed,
    Settings,
    VariantName,
    chosen_position,
    chosen_variant,
)


def analyse(
    variant: VariantName,
    moves: Moves = None,
    fen: FenText = None,
    settings: Settings = None,
    player: Annotated[
        str | None,
        typer.Option(help="Who analyses. By default it is the best one for the variant."),
    ] = None,
    seconds: Seconds = None,
    nodes: Nodes = None,
    depth: Annotated[int | None, typer.Option(help="How many moves to look ahead.")] = None,
    seed: Seed = None,
    notation: NotationName = None,
    as_json: AsJson = False,
    plugins: Plugins = None,
) -> None:
    """Find the best move, with a score and the moves that are expected to follow."""
    from variantry_plugins import bots
    from variantry_plugins.views.positions import analysis_view

    position = chosen_position(chosen_variant(variant, settings), fen, seed, moves)
    found = bots.analyse(
        position, player=player, seconds=seconds, nodes=nodes, depth=depth, seed=seed
    )
    view = analysis_view(position, found, notation)
    line = view["line"]
    players = bots.players_for(position.variant)
    reasons = [] if player or sum(r is None for r in players.values()) > 1 else [*players.values()]
    if as_json:
        print(json.dumps(view | {"players": players}, indent=2))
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
