"""`variantry solve`: proving a forced win, or solving a problem or a small game."""

import json
from typing import Annotated, Any

import typer

from variantry import Position
from variantry_plugins import solver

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

_CLAIMS = {
    "win": "{side} forces a win",
    "helpmate": "{side} can help to be mated",
    "selfmate": "{side} forces its own mate",
    "tsume": "{side} mates by checks",
}
_UNKNOWN = 3  # the exit status, since 1 and 2 are for errors


def solve(
    variant: VariantName,
    played: Moves = None,
    fen: FenText = None,
    most: Annotated[
        int | None,
        typer.Option(
            "--moves", min=1, metavar="N", help="The most turns that it may take, as in mate in N."
        ),
    ] = None,
    aim: Annotated[str, typer.Option(help=f"One of {', '.join(_CLAIMS)}.")] = "win",
    seconds: Annotated[
        float | None, typer.Option(help="Give up after this time. By default it is a minute.")
    ] = None,
    nodes: Annotated[int | None, typer.Option(help="Give up after this many positions.")] = None,
    settings: Settings = None,
    seed: Seed = None,
    notation: NotationName = None,
    as_json: AsJson = False,
    plugins: Plugins = None,
) -> None:
    """Prove or refute a forced win, and list every key move. Without --moves, solve the game."""
    position = chosen_position(chosen_variant(variant, settings), fen, seed, played)
    for move in position.legal_moves()[:1]:  # so that a wrong notation does not waste the search
        position.write(move, notation)
    found = solver.solve(position, most, aim=aim, seconds=seconds, nodes=nodes)
    keys = [_key_view(position, key, notation) for key in found.keys]
    if as_json:
        print(json.dumps(vars(found) | {"keys": keys, "aim": aim, "turn": position.turn}, indent=2))
    else:
        print(_headline(position, found, aim, most))
        _print_keys(found, keys, aim)
    if not found.complete:
        raise typer.Exit(_UNKNOWN)


def _key_view(position: Position, key: solver.Key, notation: str | None) -> dict[str, Any]:
    from variantry_plugins.views.positions import written_line

    line = written_line(position, key.line, notation)
    return {"turn": list(map(str, key.turn)), "moves": key.moves, "line": line}


def _headline(position: Position, found: solver.Solution, aim: str, most: int | None) -> str:
    side = position.turn
    claim, limit = _CLAIMS[aim].format(side=side), f" in {most} or fewer" if most else ""
    return {
        "proved": f"Proved: {claim} in {found.moves}.",
        "refuted": f"Refuted: it is not true that {claim}{limit}.",
        "win": f"Solved: {side} wins in {found.moves}.",
        "loss": f"Solved: {side} loses " + (f"in {found.moves}." if found.moves else "at once."),
        "draw": "Solved: a draw, since no side can force a win.",
        "unknown": "Unknown: the search did not finish. Give it more --seconds or --nodes.",
    }[found.result]


def _print_keys(found: solver.Solution, keys: list[dict[str, Any]], aim: str) -> None:
    if found.result in ("refuted", "unknown"):
        return
    noun = "solution" if aim == "helpmate" else "key" if found.result == "proved" else "best move"
    print(f"{len(keys)} {noun}{'s' * (len(keys) != 1)}:")
    for key in keys:
        size, length = len(key["turn"]), f" (in {key['moves']})" if key["moves"] else ""
        turn, rest = " ".join(key["line"][:size]), " ".join(key["line"][size:])
        print(f"  {turn}{length}" + (f", then {rest}" if rest else ""))
    if not found.complete:
        print("There may be more: the search did not finish. Give it more --seconds or --nodes.")
