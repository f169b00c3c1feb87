"""The JSON data for the workshop's page."""

import re
from dataclasses import replace
from itertools import islice, takewhile
from pathlib import Path

import variantry
from variantry import Match, Node, Position, Problem, Record, Refused, Seen, Variant, VariantryError
from variantry_plugins.diagrams import svg
from variantry_plugins.diagrams.parts import board_and_piece_images
from variantry_plugins.views import move_view, position_view, variant_view
from variantry_plugins.views.moves import played_move_view
from variantry_plugins.views.positions import count_view

from ..matches.replay import Replayed
from ..matches.secrecy import Viewer
from ..settings import MAX_REFEREE_MOVES
from ..workers.jobs import Data, variant_for

MAX_GAMES = 200  # the page lists at most this many games of a record file
_SAVED_MATCH = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"\w+"\s*:')  # a PGN may begin with { too


def gallery() -> list[Data]:
    cards = []
    for name in variantry.names():
        card: Data = {"name": name, "title": name, "description": "", "picture": None}
        try:
            variant = variantry.load(name)
            card |= {"title": variant.title, "description": variant.description}
            card["disabled"] = variant.disabled
            card["picture"] = None if variant.disabled else svg(variant.start(0))
        except VariantryError as error:
            card["disabled"] = str(error)
        cards.append(card)
    return sorted(cards, key=lambda card: (bool(card["disabled"]), card["title"].casefold()))


def source(name: str) -> str:
    for plugin in variantry.plugins():
        if name in plugin.variants:
            return _text(plugin.variants[name])
    raise Refused("no_such_variant", f"no variant {variantry.quote(name)}")


def preview(rules: Data) -> Data:
    variant = variant_for(rules)
    return _game_data(variant, None if variant.disabled else variant.start(rules["seed"]))


def opening(replayed: Replayed, viewer: Viewer) -> Data:
    """The game data for the start of a match, after any first roll."""
    first, *later = replayed.match.position.history()
    rolled = takewhile(lambda each: each.last_move and each.last_move.tag == "chance", later)
    return _game_data(first.variant, _as_seen([first, *rolled][-1], viewer.of(replayed.match)))


def choices(replayed: Replayed, viewer: Viewer, moves: list[str]) -> list[Data]:
    """What each of several moves would do."""
    position = _as_seen(replayed.match.position, viewer.of(replayed.match))
    return [move_view(position, move) for move in moves]


def group(replayed: Replayed, viewer: Viewer, cell: str) -> list[str]:
    """The cells that are marked dead along with this one."""
    if replayed.match.dead is None or not viewer.of(replayed.match).sees_all:
        raise Refused("not_counting", "play has not stopped for a count")
    return list(count_view(replayed.match.position, [cell])["dead"])


def _as_seen(position: Position, viewer: Viewer) -> Position | Seen:
    return position if viewer.sees_all else position.seen_by(viewer.seat)


def problems(text: str) -> list[Data]:
    return _problem_views(variantry.check(text=text), "<text>")


def followed(path: Path) -> Data:
    """The file's text, its problems, and a `definition` that needs no other file."""
    found: Data = {"name": path.name, "text": "", "definition": None}
    found["problems"] = _problem_views(variantry.check(path), str(path))
    try:
        found["text"] = _text(path)
        found["definition"] = variantry.load(path).toml()
    except (OSError, VariantryError):
        pass  # the problems say why
    return found


def record(content: bytes, index: int) -> Data:
    """One game of a file, and the titles of all of them. A bad game's title is its error."""
    games: list[Record | VariantryError] = []
    if _SAVED_MATCH.match(content):
        games.append(Match.load(content).record())
    else:
        for game in islice(variantry.reads(content, on_error=games.append), MAX_GAMES):
            games.append(game)
    if index >= len(games):
        raise Refused(
            "bad_record",
            "the file does not have that many games" if games else "the file has no games",
        )
    chosen, titles = games[index], list(map(_title, games))
    if not isinstance(chosen, Record):
        return {"games": titles, "gameData": None}
    nodes = chosen.main_line
    if len(nodes) > MAX_REFEREE_MOVES:
        raise Refused("too_large", f"the page shows at most {MAX_REFEREE_MOVES:,} moves")
    positions = list(map(_node_view, [None, *nodes], nodes))
    game_data = _game_data(chosen.variant, None) | {"positions": positions}
    return {"games": titles, "gameData": game_data, "tags": dict(chosen.tags)}


def _game_data(variant: Variant, start: Position | Seen | None) -> Data:
    """All that the page needs to show a game. See `GameData` in static/types.d.ts."""
    return {
        "variant": variant_view(variant),
        "images": board_and_piece_images(variant),
        "definition": variant.toml(),
        "positions": [position_view(start)] if start else [],
    }


def _node_view(parent: Node | None, node: Node) -> Data:
    view: Data = position_view(node.position) | {"legal_moves": [], "targets": {}, "outcome": None}
    view["move_details"] = {}
    view["comment"] = node.comment
    if parent and node.move:
        names, move = node.position.variant.board.names, node.move
        ends = [None if cell is None else names[cell] for cell in (move.origin, move.target)]
        last_move: Data = {"move": str(move), "notations": {}, "from": ends[0], "to": ends[1]}
        if node.position.previous is not None:  # no notation can write a null or an illegal move
            last_move = played_move_view(node.position.previous, node.position)
        view["last_move"] = {"side": node.side} | last_move
    return view


def _title(game: Record | VariantryError) -> str:
    if not isinstance(game, Record):
        return str(game)
    names = filter(None, (game.tags.get(side.capitalize()) for side in game.variant.sides))
    return " – ".join(names) or game.variant.title


def _problem_views(found: list[Problem], label: str) -> list[Data]:
    """Problems as the editor shows them. A problem in a parent has no line in this file."""
    views = []
    for problem in found:
        own = problem.file == label
        text = str(replace(problem, file="", line=None) if own else problem)
        views.append(
            {"line": problem.line if own else None, "text": text, "warning": problem.warning}
        )
    return views


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace")
