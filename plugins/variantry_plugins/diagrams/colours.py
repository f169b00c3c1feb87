"""The colours of the sides and of the cells."""

from variantry import Variant

WOOD, LINE = "#e6bf7c", "#5c4321"
LIGHT_CELL, DARK_CELL = "#efdcb7", "#b58a5e"
_MIDDLE_CELL = "#d3b388"
NEUTRAL, OUT = "#f2c230", "#a3a09b"

# Sides that are not named after a colour get the free ones in this order.
BY_NAME = {
    "red": "#d32f2f",
    "blue": "#2563c9",
    "yellow": "#f7cf23",
    "green": "#2a9447",
    "white": "#fdfbf5",
    "black": "#26221f",
    "orange": "#f28118",
    "purple": "#8e44ad",
    "pink": "#f48fb1",
    "brown": "#6d4226",
    "cyan": "#35c4d6",
    "gold": "#c79a12",
    "silver": "#cfd6dd",
    "grey": "#687078",
    "gray": "#687078",
}
WHITE, BLACK = BY_NAME["white"], BY_NAME["black"]


def side_colours(variant: Variant) -> dict[str, str]:
    """A different colour for each side, like "#d32f2f"."""
    found: dict[str, str] = {}
    for side in variant.sides:
        if (colour := BY_NAME.get(side.lower())) and colour not in found.values():
            found[side] = colour
    for index, side in enumerate(variant.sides):
        pair = [WHITE, BLACK][:: -1 if index else 1] if len(variant.sides) == 2 else []
        free = (colour for colour in (*pair, *BY_NAME.values()) if colour not in found.values())
        found.setdefault(side, next(free))
    return {side: found[side] for side in variant.sides}


def ink_on(colour: str) -> str:
    """Black or white, whichever is easier to read on the colour."""
    red, green, blue = bytes.fromhex(colour[1:])
    return BLACK if 0.3 * red + 0.59 * green + 0.11 * blue > 135 else WHITE


def cell_colour(variant: Variant, cell: int) -> str:
    if variant.display.style != "squares":
        return WOOD
    colour, last = variant.board.colour(cell), variant.board.lattice.colours - 1
    return LIGHT_CELL if colour >= last else _MIDDLE_CELL if colour else DARK_CELL
