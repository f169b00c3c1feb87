"""What the page draws, worked out in worker processes."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

import variantry
from variantry import Node, Position, Problem, Record, Refused, Variant, VariantryError
from variantry_plugins.diagrams import svg
from variantry_plugins.diagrams.parts import artwork
from variantry_plugins.views import move_view, position_view, variant_view

from ..settings import MAX_REFEREE_MOVES
from ..workers.jobs import Data, variant_for

MAX_GAMES = 200  # listed from one file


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
    return _scene(variant, None if variant.disabled else variant.start(rules["seed"]))


def opening(position: Position) -> Data:
    """The scene in which the game of this position began."""
    position = position.history()[0]
    return _scene(position.variant, position)


def problems(text: str) -> list[Data]:
    return _marked(variantry.check(text=text), "<text>")


def followed(path: Path) -> Data:
    """The file's text, its problems, and a `definition` that needs no other file."""
    found: Data = {"name": path.name, "text": "", "definition": None}
    found["problems"] = _marked(variantry.check(path), str(path))
    try:
        found["text"] = _text(path)
        found["definition"] = variantry.load(path).toml()
    except (OSError, VariantryError):
        pass  # the problems say why
    return found


def record(content: bytes, index: int) -> Data:
    """One game of a file, and the titles of the others. A faulty game is listed with its fault."""
    games: list[Record | VariantryError] = []
    for game in islice(variantry.reads(content, on_error=games.append), MAX_GAMES):
        games.append(game)
    if index >= len(games):
        raise Refused(
            "bad_record", "the file holds no such game" if games else "the file holds no game"
        )
    chosen, titles = games[index], list(map(_title, games))
    if not isinstance(chosen, Record):
        return {"games": titles, "scene": None}
    nodes = chosen.main_line
    if len(nodes) > MAX_REFEREE_MOVES:
        raise Refused("too_large", f"the page shows at most {MAX_REFEREE_MOVES:,} moves")
    frames = list(map(_frame, [None, *nodes], nodes))
    scene = _scene(chosen.variant, None) | {"frames": frames}
    return {"games": titles, "scene": scene, "tags": dict(chosen.tags)}


def _scene(variant: Variant, start: Position | None) -> Data:
    return {
        "variant": variant_view(variant),
        "art": artwork(variant),
        "source": variant.toml(),
        "frames": [position_view(start)] if start else [],
    }


def _frame(parent: Node | None, node: Node) -> Data:
    frame: Data = position_view(node.position) | {"legal_moves": [], "targets": {}, "outcome": None}
    frame["comment"] = node.comment
    if parent and node.move:
        names, move = node.position.variant.board.names, node.move
        ends = [None if cell is None else names[cell] for cell in (move.origin, move.target)]
        seen: Data = {"move": str(move), "notations": {}, "from": ends[0], "to": ends[1]}
        if node.position.previous is not None:  # a forced move has no spelling in a notation
            seen = move_view(node.position.previous, move)
        frame["last_move"] = seen | {"side": node.side}
    return frame


def _title(game: Record | VariantryError) -> str:
    if not isinstance(game, Record):
        return str(game)
    names = filter(None, (game.tags.get(side.capitalize()) for side in game.variant.sides))
    return " – ".join(names) or game.variant.title


def _marked(found: list[Problem], label: str) -> list[Data]:
    """A problem in a parent is on none of this file's lines."""
    marks = []
    for problem in found:
        own = problem.file == label
        text = str(replace(problem, file="", line=None) if own else problem)
        marks.append(
            {"line": problem.line if own else None, "text": text, "warning": problem.warning}
        )
    return marks


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace")
