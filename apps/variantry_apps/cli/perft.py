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
    turns: Annotated[
        bool,
        typer.Option("--turns", help="Count all the moves that a side makes in a row as one."),
    ] = False,
    plugins: Plugins = None,
) -> None:
    """Count the sequences of legal moves of a given length."""
    position = chosen_position(chosen_variant(variant, settings), fen, seed, None)
    if not (divide and depth > 0):
        print(position.perft(depth, whole_turns=turns))
        return
    total = 0
    for move in position.legal_moves():
        after = position.after(move)
        goes_on = turns and after.turn == position.turn and bool(after.legal_moves())
        count = after.perft(depth if goes_on else depth - 1, whole_turns=turns)
        total += count
        print(move, count)
    print(total)
