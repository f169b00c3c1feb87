"""`variantry perft`: counting the lines of play."""

from typing import Annotated

import typer

from .arguments import (
    FenText,
    Plugins,
    Seed,
    Settings,
    VariantName,
    chosen_position,
    chosen_variant,
)


def perft(
    variant: VariantName,
    depth: Annotated[int, typer.Argument(help="The number of moves in each sequence.")],
    fen: FenText = None,
    settings: Settings = None,
    seed: Seed = None,
    divide: Annotated[
        bool, typer.Option("--divide", help="Also give the count for each first move.")
    ] = False,
    plugins: Plugins = None,
) -> None:
    """Count the sequences of legal moves of a given length."""
    position = chosen_position(chosen_variant(variant, settings), fen, seed, None)
    if not (divide and depth > 0):
        print(position.perft(depth))
        return
    total = 0
    for move in position.legal_moves():
        count = position.after(move).perft(depth - 1)
        total += count
        print(move, count)
    print(total)
