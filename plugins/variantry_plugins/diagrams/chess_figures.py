"""The drawings of the chess pieces and the duck, as SVG paths in a box of 100 by 100.

Each figure is a pair: a list of filled shapes, and one path for the lines drawn on top of them.
"""

_BASE = "M23 89h54v-5q0-7-8-9H31q-8 2-8 9z"


def _circle_path(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0"
    return f"M{x - radius} {y}{half} {2 * radius} 0{half} {-2 * radius} 0z"


_KING = (
    [
        "M46.5 7h7v7h7v7h-7v17h-7V21h-7v-7h7z",
        "M50 38C43 26 20 26 19 42C19 53 29 58 33 67h34C71 58 81 53 81 42C80 26 57 26 50 38z",
        "M33 67h34l2 8H31z",
        _BASE,
    ],
    "M50 42v20M36 67h28M34 75h32",
)
_QUEEN = (
    [
        "M32 67L17 31L34 49L32 22L45 46L50 17L55 46L68 22L66 49L83 31L68 67z",
        *(_circle_path(x, y, 4.5) for x, y in ((16, 28), (32, 19), (50, 14), (68, 19), (84, 28))),
        "M32 67h36l1 8H31z",
        _BASE,
    ],
    "M35 67h30M34 75h32",
)
_ROOK = (
    ["M27 16h11v9h6v-9h12v9h6v-9h11v18l-8 7H35l-8-7z", "M35 41h30l3 34H32z", _BASE],
    "M38 41h24M35 75h30",
)
_BISHOP = (
    [
        _circle_path(50, 13, 5),
        "M41 62h18q2 8 8 13H33q6-5 8-13z",
        "M50 18C37 28 30 38 32 47q2 7 8 10h20q6-3 8-10C70 38 63 28 50 18z",
        "M37 57h26a3.5 3.5 0 0 1 0 7H37a3.5 3.5 0 0 1 0-7z",
        _BASE,
    ],
    "M58 33l-9 13M41 57h18M36 75h28",
)
_KNIGHT = (
    [
        "M32 75C32 62 46 57 49 45C44 49 39 49 35 53C32 58 27 60 22 56C17 53 16 49 19 44L33 26"
        "L34 13L44 21L49 11L54 21C74 25 79 50 72 75z",
        _BASE,
    ],
    "M38 33l-2 3M24 48l-1 1.5M57 29C68 36 69 52 66 67M35 75h31",
)
_PAWN = (
    [
        "M43 52h14q0 15 11 23H32q11-8 11-23z",
        _circle_path(50, 33, 12.5),
        "M38 45h24a3.5 3.5 0 0 1 0 7H38a3.5 3.5 0 0 1 0-7z",
        "M27 89h46v-5q0-7-7-9H34q-7 2-7 9z",
    ],
    "M37 75h26",
)

FIGURES = dict(
    zip("♔♕♖♗♘♙♚♛♜♝♞♟", [_KING, _QUEEN, _ROOK, _BISHOP, _KNIGHT, _PAWN] * 2, strict=True)
)
FIGURES["🦆"] = (
    [
        "M62 30l24 4q-6 9-22 9z",
        "M12 50q14 8 27 4C30 44 33 20 52 20C70 20 72 42 62 51"
        "C84 55 84 86 56 86H40C20 86 11 68 12 50z",
    ],
    "M30 64q10 14 28 3M56 32v2",
)
FIGURES["🦄"] = (["M27 34L9 9L36 23z", *_KNIGHT[0]], _KNIGHT[1] + "M20 24l4-5")

# For a piece without a glyph. Its letter is written on the shield.
SHIELD = (
    ["M42 60h16q1 10 10 15H32q9-5 10-15z", "M50 10L76 18V40Q76 60 50 69Q24 60 24 40V18z", _BASE],
    "M35 75h30",
)
