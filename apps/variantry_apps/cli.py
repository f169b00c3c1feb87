"""The `variantry` command."""

import io
import json
import sys
import textwrap
from importlib.metadata import version
from typing import Annotated

import typer

import variantry

from . import analysing, authoring, importing, records, serving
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
from .table import Bot, Table
from .terminal import complain, legal_texts, show_board, status

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def root(
    context: typer.Context,
    show_version: Annotated[
        bool, typer.Option("--version", help="Say which build this is.")
    ] = False,
    plugins: Plugins = None,
) -> None:
    """Play and inspect board-game variants."""
    if show_version:
        build = "compiled with mypyc" if variantry.COMPILED else "plain Python"
        print(f"variantry {version('variantry')} ({build})")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


@app.command("list")
def list_variants(plugins: Plugins = None) -> None:
    """List the installed variants."""
    width = max(map(len, variantry.names()), default=0)
    for name in variantry.names():
        try:
            variant = variantry.load(name)
            about = f"{variant.title}. {variant.description}"
            if variant.disabled:
                about = f"{variant.title}. Disabled: {variant.disabled}"
        except variantry.VariantryError as error:
            about = f"Cannot be loaded: {str(error).splitlines()[0]}"
        print(f"{name:{width}}  {about}".rstrip())


@app.command()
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


@app.command()
def play(
    variant: VariantName,
    fen: FenText = None,
    settings: Settings = None,
    seed: Seed = None,
    notation: NotationName = None,
    bot: Annotated[bool, typer.Option("--bot", help="Play against the bot.")] = False,
    side: Annotated[str | None, typer.Option(help="Yours; by default the one to move.")] = None,
    level: Level = 3,
    seconds: Annotated[float, typer.Option(min=0.001, help="The bot's time for a move.")] = 1,
    plugins: Plugins = None,
) -> None:
    """Play a game at this terminal, between two people or against the bot."""
    position = chosen_position(chosen_variant(variant, settings), fen, seed, None)
    legal_texts(position, notation)  # an unknown notation is refused before the game begins
    sides = {name.lower(): name for name in position.variant.sides}
    if side is not None and side.lower() not in sides:
        raise variantry.VariantryError(f"the sides are {' and '.join(sides.values())}")
    other = position.variant.opponent(sides[(side or position.turn).lower()])
    Table(position, notation, Bot(other, level, seconds, seed) if bot or side else None).run()


@app.command()
def perft(
    variant: VariantName,
    depth: Annotated[int, typer.Argument(help="The number of moves in each line.")],
    fen: FenText = None,
    settings: Settings = None,
    seed: Seed = None,
    divide: Annotated[bool, typer.Option("--divide", help="Also count by first move.")] = False,
    plugins: Plugins = None,
) -> None:
    """Count the lines of play of a given length."""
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


app.add_typer(analysing.commands)
app.add_typer(records.commands)
app.add_typer(authoring.commands)
app.add_typer(importing.commands)
app.add_typer(serving.commands)


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(app(standalone_mode=False))
    except variantry.VariantryError as error:
        for line in str(error).splitlines():
            complain(line)
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else error)
        sys.exit(1)
    except typer.Abort:
        sys.exit(130)
    except typer.TyperException as error:
        complain(f"{error.format_message().rstrip('.')}. See variantry --help.")
        sys.exit(2)
