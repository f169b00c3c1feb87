"""The heads of animals, by their glyphs. Each goes on a disc in a box of 100 by 100."""

from .elements import stroke

_INK = "#14110f"


def _patch(data: str, fill: str) -> str:
    return f'<path d="{data}" fill="{fill}" stroke="{_INK}" stroke-width="2"/>'


_TIGER = (
    _patch("M25 42C13 26 28 14 40 27zM75 42C87 26 72 14 60 27z", "#f28118")
    + _patch(
        "M50 22C70 22 81 38 82 55C80 72 64 83 50 83C36 83 20 72 18 55C19 38 30 22 50 22z", "#f28118"
    )
    + _patch("M50 57C62 55 68 66 63 73C59 81 41 81 37 73C32 66 38 55 50 57z", "#fdfbf5")
    + _patch("M44 58h12l-6 7z", _INK)
    + stroke("M50 24v15M41 29h18M43 36h14M20 50l9 3M21 61l9-1M80 50l-9 3M79 61l-9-1", _INK, 3)
    + stroke("M50 65v4l-6 4M50 69l6 4", _INK, 2)
    + stroke("M36 46l4 2M64 46l-4 2", _INK, 6)
)
_GOAT = (
    _patch(
        "M40 35C39 24 33 19 24 22C31 10 47 15 48 33zM60 35C61 24 67 19 76 22C69 10 53 15 52 33z",
        "#6d4226",
    )
    + _patch(
        "M37 38C28 35 19 40 14 48C23 52 32 50 38 46zM63 38C72 35 81 40 86 48C77 52 68 50 62 46z",
        "#c9b08c",
    )
    + _patch("M43 74L50 91L57 74z", "#6d4226")
    + _patch(
        "M50 30C61 30 66 37 65 47C64 58 60 64 59 71C57 80 43 80 41 71"
        "C40 64 36 58 35 47C34 37 39 30 50 30z",
        "#e3d2b4",
    )
    + stroke("M46 67l4 3l4-3M50 70v4", _INK, 2)
    + stroke("M42 48h1M58 48h-1", _INK, 5)
)

ANIMALS = {"🐅": _TIGER, "🐯": _TIGER, "🐐": _GOAT}
