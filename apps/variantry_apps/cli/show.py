"""`variantry show`: one position."""

import json
import textwrap
from typing import Annotated

import typer

from ..terminal.output import legal_texts, show_board, status
from .arguments import (
    AsJson,
    FenText,
    Moves,
    NotationName,
    Plugins,
    Seed,
    Settings,
    VariantName,
    chosen_position,
    chosen_variant,
)


def show(
    variant: VariantName,
    moves: Moves = None,
    fen: FenText = None,
    settings: Settings = None,
    seed: Seed = None,
    notation: NotationName = None,
    as_json: AsJson = False,
    as_svg: Annotated[bool, typer.Option("--svg", help="Print an SVG picture.")] = False,
    flip: Annotated[bool, typer.Option("--flip", help="In the picture, turn the board.")] = False,
    plugins: Plugins = None,
) -> None:
    """Show a position: its board, FEN, legal moves and outcome."""
    position = chosen_position(chosen_variant(variant, settings), fen, seed, moves)
    if as_svg:
        from variantry_plugins.diagrams import svg

        print(svg(position, flip=flip).encode("ascii", "xmlcharrefreplace").decode(), end="")
        return
    if as_json:
        from variantry_plugins.views import position_view

        print(json.dumps({"variant": position.variant.name} | position_view(position), indent=2))
        return
    legal = legal_texts(position, notation)
    show_board(position)
    print(status(position))
    print("FEN:", position.fen())
    listing = f"Legal moves ({len(legal)}): {' '.join(legal)}"
    print(textwrap.fill(listing, 80, subsequent_indent="  ", break_on_hyphens=False))
