"""One piece, drawn in a box of 100 by 100."""

from html import escape

from variantry import Piece, Variant

from .chess_figures import FIGURES

FONT = "font-family=\"'Noto Sans','DejaVu Sans','Noto Sans CJK TC',sans-serif\""
_DARK, _LIGHT, _IVORY = "#26221f", "#fdfbf5", "#f6e7c1"
_NEUTRAL = "#f2c230"
_SIDE_COLOURS = {"red": "#b71c1c", "blue": "#14499c", "green": "#1b6b35"}


def draw_piece(variant: Variant, piece: Piece, flip: bool) -> str:
    """Draws a hole, a shogi wedge, a figure, a Go stone, or else a disc with the piece's glyph."""
    glyph = variant.glyphs(piece).get(variant.display.glyphs or "", piece.letter)
    light = _is_light(variant, piece)
    fill, colour = (_LIGHT, _DARK) if light else (_DARK, _LIGHT)
    if piece.side is None:
        fill, colour, light = _NEUTRAL, _DARK, True
    if glyph == "*":
        return f'<rect width="100" height="100" fill="{_DARK}"/>'
    if variant.display.wedges and piece.side is not None:
        rotation = (
            "" if (variant.forward(piece.side) > 0) != flip else ' transform="rotate(180 50 50)"'
        )
        colour = _SIDE_COLOURS["red"] if piece.letter[0] == "+" else _DARK
        return (
            f'<g{rotation}><path d="M50 7L78 19L87 92H13L22 19z" fill="{_IVORY}" stroke="#5c4321" '
            f'stroke-width="2.5" stroke-linejoin="round"/>{label(glyph, 50, 56, 52, colour)}</g>'
        )
    if glyph in FIGURES:
        shapes, lines = FIGURES[glyph]
        paths = "".join(f'<path d="{shape}"/>' for shape in shapes)
        return (
            f'<g fill="{fill if light else "#38322e"}" stroke="#14110f" stroke-width="3" '
            f'stroke-linejoin="round" stroke-linecap="round">{paths}'
            f'<path d="{lines}" fill="none" stroke="{colour}" stroke-width="2.5"/></g>'
        )
    if glyph in ("●", "○"):
        return _disc(47, fill, "#14110f", 2) + (
            '<path d="M22 40a30 30 0 0 1 18-18" fill="none" stroke-linecap="round" '
            f'stroke-width="5" stroke="{"#fff" if light else "#5a544f"}"/>'
        )
    if variant.display.style == "lines":
        colour = _SIDE_COLOURS.get(piece.side or "", _DARK)
        if "white" not in variant.sides and (
            colour != _DARK or set(variant.sides) & set(_SIDE_COLOURS)
        ):
            ring = _disc(38, "none", colour, 2)
            return _disc(45, _IVORY, "#5c4321", 2.5) + ring + label(glyph, 50, 50, 52, colour)
        colour = _DARK if light else _LIGHT
    return (
        _disc(39, fill, "#14110f", 3)
        + _disc(33, "none", colour, 1.5)
        + label(glyph, 50, 50, 42, colour)
    )


def label(text: str, x: float, y: float, size: float, colour: str, weight: int = 700) -> str:
    """Text centred on a point. Long text shrinks to fit."""
    size /= max(1, 0.62 * len(text))
    return (
        f'<text x="{x:g}" y="{y + 0.36 * size:.1f}" font-size="{size:.1f}" fill="{colour}" '
        f'font-weight="{weight}" text-anchor="middle">{escape(text)}</text>'
    )


def _disc(radius: int, fill: str, stroke: str, width: float) -> str:
    return (
        f'<circle cx="50" cy="50" r="{radius}" fill="{fill}" stroke="{stroke}" '
        f'stroke-width="{width}"/>'
    )


def _is_light(variant: Variant, piece: Piece) -> bool:
    first, second = variant.sides
    return (piece.side == first) != (first == "black" or second == "white")
