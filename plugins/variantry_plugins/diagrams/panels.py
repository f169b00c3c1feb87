"""The strips beside the board, with the hands, the points and the roll of a die."""

from typing import NamedTuple

from .colours import DARK_CELL, WHITE, ink_on, side_colours
from .elements import circle, label, placed, rect
from .layout import CELL, Layout
from .pieces import draw_piece
from .scene import Scene

_COUNT = "#e02b20"


class Strip(NamedTuple):
    """Each of the `items` is a title, and a drawing in a box of 100 by 100."""

    is_below: bool
    items: list[tuple[str, str]]


def strips(layout: Layout, scene: Scene) -> list[Strip]:
    """The hand of the side at the bottom is below the board, and the other hands are above it."""
    hands = scene.info.get("hands", {}).items()
    found = [Strip(side == layout.bottom, _hand(layout, side, hand)) for side, hand in hands]
    if "points" in scene.info or "roll" in scene.info:
        found.append(Strip(True, _points(scene) + _roll(layout, scene)))
    return found


def draw_strip(strip: Strip, y: float, width: float) -> list[str]:
    scale = min(0.9, width / CELL / max(1, len(strip.items)))
    return [rect(0, y, width, CELL - 6, DARK_CELL, 'rx="10"')] + [
        placed(body, round((index + 0.5) * CELL * scale), y + CELL / 2 - 3, scale, title)
        for index, (title, body) in enumerate(strip.items)
    ]


def _hand(layout: Layout, side: str, hand: dict[str, int]) -> list[tuple[str, str]]:
    items = []
    for name, count in hand.items():
        piece = layout.variant.piece(name, side)
        badge = circle(84, 80, 19, _COUNT) + label(str(count), 84, 80, 27, "#fff")
        items.append((f"{piece} in hand: {count}", draw_piece(layout, piece) + badge * (count > 1)))
    return items


def _points(scene: Scene) -> list[tuple[str, str]]:
    points, items = scene.info.get("points"), []
    for side, colour in side_colours(scene.variant).items() if isinstance(points, dict) else ():
        text = str(scene.info["points"].get(side, 0))
        body = rect(6, 8, 88, 84, colour, 'rx="16"') + label(text, 50, 50, 58, ink_on(colour))
        items.append((f"{side} has {text} points", body))
    return items


def _roll(layout: Layout, scene: Scene) -> list[tuple[str, str]]:
    roll, die = scene.info.get("roll"), rect(4, 4, 92, 92, WHITE, 'rx="18" stroke="#14110f"')
    items = []
    for name in roll if isinstance(roll, list) else [] if roll is None else [roll]:
        face = label(str(name), 50, 50, 60, "#14110f")  # a plugin's die may show a number
        if str(name) in scene.variant.kinds:
            face = placed(draw_piece(layout, scene.variant.piece(name, scene.turn)), 50, 50, 0.85)
        items.append((f"{scene.turn} has rolled: {name}", die + face))
    return items
