"""One piece, drawn in a box of 100 by 100."""

import math

from variantry import Piece, Variant

from .. import roles
from ..support.other_rules import first
from .animals import ANIMALS
from .chess_figures import FIGURES, SHIELD
from .colours import BLACK, BY_NAME, LINE, NEUTRAL, OUT, WHITE, ink_on, side_colours
from .elements import circle, label, placed, polygon, stroke
from .layout import Layout, offset

_IVORY, _EDGE = "#f6e7c1", "#14110f"
_DARK_INKS = {"red": "#b71c1c", "blue": "#14499c", "green": "#1b6b35"}
_MEN, _CROWNED, _STONES, _ARROW = "⛀⛂", "⛁⛃", "●○", "➶"


def draw_piece(layout: Layout, piece: Piece, is_out: bool = False) -> str:
    """The drawing follows the piece's glyph. A piece of a side that `is_out` is grey."""
    variant = layout.variant
    glyph = variant.glyphs(piece).get(variant.display.glyphs or "")
    fill = OUT if is_out else side_colours(variant).get(piece.side or "", NEUTRAL)
    text, hiding = glyph or piece.letter, first(variant, roles.FaceDown)
    if hiding and hiding.face_down_piece == piece.name:
        return _face_down(fill)
    if text == "*":
        return _wall(layout)
    if variant.display.wedges and piece.side is not None:
        return _wedge(text, piece, variant.facing(piece.side) - layout.angle, variant, fill)
    if text in FIGURES:
        return _figure(FIGURES[text], fill)
    if text in ANIMALS:
        return _disc(45, fill, _EDGE, 2) + ANIMALS[text]
    if text in (*_MEN, *_CROWNED):
        return _man(fill, is_crowned=text in _CROWNED)
    if text in (*_STONES,) or (glyph is None and piece.side and _has_one_kind(variant)):
        return _stone(fill)
    if text == _ARROW:
        return _arrow()
    if glyph is None and piece.side and _has_figures(variant):
        return _made_up_figure(variant, piece, fill)
    if variant.display.style == "lines" and (ink := _ink_on_ivory(variant, piece, fill)):
        return (
            _disc(45, _IVORY, LINE, 2.5) + _disc(38, "none", ink, 2) + label(text, 50, 50, 52, ink)
        )
    ink = ink_on(fill)
    return _disc(39, fill, _EDGE, 3) + _disc(33, "none", ink, 1.5) + label(text, 50, 50, 42, ink)


def _has_one_kind(variant: Variant) -> bool:
    return sum(not kind.neutral for kind in variant.kinds.values()) == 1


def _has_figures(variant: Variant) -> bool:
    language = variant.display.glyphs or ""
    return any(variant.glyphs(p).get(language) in FIGURES for p in variant.pieces() if p.side)


def _ink_on_ivory(variant: Variant, piece: Piece, fill: str) -> str | None:
    """Xiangqi's discs are all ivory, which is possible if every side has a dark colour."""
    inks = _DARK_INKS | {"black": BLACK}
    if piece.side is None or not all(side.lower() in inks for side in variant.sides):
        return None
    return OUT if fill == OUT else inks[piece.side.lower()]


def _disc(radius: int, fill: str, edge: str, width: float) -> str:
    return circle(50, 50, radius, fill, f'stroke="{edge}" stroke-width="{width}"')


def _shapes(shapes: list[str], fill: str) -> str:
    paths = "".join(f'<path d="{shape}"/>' for shape in shapes)
    return (
        f'<g fill="{"#38322e" if fill == BLACK else fill}" stroke="{_EDGE}" stroke-width="3" '
        f'stroke-linejoin="round">{paths}</g>'
    )


def _figure(figure: tuple[list[str], str], fill: str) -> str:
    return _shapes(figure[0], fill) + stroke(figure[1], ink_on(fill), 2.5)


def _made_up_figure(variant: Variant, piece: Piece, fill: str) -> str:
    """A piece that moves like one or two chess pieces shows them. Any other shows its letter."""
    parts = [_figure(FIGURES[glyph], fill) for glyph in _moves_like(variant, piece)]
    if len(parts) == 2:
        return placed(parts[0], 66, 48, 0.88) + placed(parts[1], 39, 58, 0.84)
    if len(parts) == 1:
        badge = circle(78, 74, 17, WHITE, f'stroke="{_EDGE}" stroke-width="2.5"')
        return parts[0] + badge + label(piece.letter, 78, 74, 25, BLACK)
    return _figure(SHIELD, fill) + label(piece.letter, 50, 38, 36, ink_on(fill))


def _moves_like(variant: Variant, piece: Piece) -> list[str]:
    """The glyphs of the chess pieces whose moves add up to exactly this piece's moves."""
    board, ways = variant.board, variant.kinds[piece.name].moves
    legs = [leg for way in ways for leg in way.legs]
    if any(way.origins or way.targets for way in ways) or not all(
        leg.moves and leg.captures and not (leg.modifiers or leg.then or leg.initial)
        for leg in legs
    ):
        return []
    left, found = {((*leg.leap, 0)[:3], leg.limit) for leg in legs}, []
    straight, diagonal = ({(*x, 0)[:3] for x in leaps} for leaps in (board.edges, board.corners))
    is_hexagonal = board.lattice.colours == 3
    knight = {
        leap
        for leap, _ in left
        if round(math.hypot(*board.lattice.vector(leap[:2]), leap[2]) ** 2) == 5 + 2 * is_hexagonal
    }
    for glyph, leaps, limit in (
        ("♕", straight | diagonal, 0),
        ("♖", straight, 0),
        ("♗", diagonal, 0),
        ("♔", straight | diagonal, 1),
        ("♘", knight if len(knight) >= 8 else {()}, 1),
    ):
        if (own := {(leap, limit) for leap in leaps}) <= left:
            found.append(glyph)
            left -= own
    return [] if left else found


def _wedge(text: str, piece: Piece, degrees: int, variant: Variant, fill: str) -> str:
    ink = _DARK_INKS["red"] if piece.letter[0] == "+" else BLACK
    if len(variant.sides) == 2:
        fill = _IVORY
    elif fill != BY_NAME["yellow"]:
        ink = ink_on(fill)
    return (
        f'<g transform="rotate({degrees % 360} 50 50)"><path d="M50 7L78 19L87 92H13L22 19z" '
        f'fill="{fill}" stroke="{LINE}" stroke-width="2.5" stroke-linejoin="round"/>'
        f"{label(text, 50, 56, 52, ink)}</g>"
    )


def _stone(fill: str) -> str:
    shine = stroke(
        "M24 41a28 28 0 0 1 17-17", "#fff", 5, f'opacity="{0.25 + 0.3 * (fill != BLACK)}"'
    )
    return _disc(45, fill, _EDGE, 2) + shine


def _man(fill: str, is_crowned: bool) -> str:
    """A draughts man is a thick disc. A king is two of them, with a crown on top."""

    def disc(y: int) -> list[str]:
        return [f"M11 {y}v11a39 27 0 0 0 78 0v-11z", f"M11 {y}a39 27 0 1 0 78 0a39 27 0 1 0-78 0z"]

    top, ink = 38 if is_crowned else 44, ink_on(fill)
    body = _shapes(disc(52) * is_crowned + disc(top), fill)
    rims = "".join(f"M14 {y + 9}a39 27 0 0 0 72 0" for y in {top, top + 14 * is_crowned})
    body += stroke(rims, ink, 1.5, 'opacity=".5"')
    if is_crowned:
        crown = [(33, 50), (28, 27), (41, 37), (50, 21), (59, 37), (72, 27), (67, 50)]
        return body + polygon(crown, NEUTRAL, f'stroke="{_EDGE}" stroke-width="2"')
    rings = "M23 44a27 18 0 1 0 54 0a27 18 0 1 0-54 0M36 44a14 9 0 1 0 28 0a14 9 0 1 0-28 0"
    return body + stroke(rings, ink, 2, 'opacity=".7"')


def _arrow() -> str:
    shaft = stroke("M27 73L67 33M24 64l10 2l2 10M32 56l10 2l2 10", _IVORY, 5)
    return _disc(42, "#8a3b1c", _EDGE, 2) + shaft + polygon([(77, 23), (71, 45), (55, 29)], _IVORY)


def _face_down(fill: str) -> str:
    ink = ink_on(fill)
    pattern = stroke("M50 27L73 50L50 73L27 50zM50 40L60 50L50 60L40 50z", ink, 2.5, 'opacity=".6"')
    return _disc(45, fill, _EDGE, 2.5) + _disc(37, "none", ink, 2) + pattern


def _wall(layout: Layout) -> str:
    corners = [offset(layout.centres[0], corner) for corner in layout.outlines[0]]
    size = 50 / max(abs(part) for corner in corners for part in corner)
    block = polygon([(50 + size * x, 50 + size * y) for x, y in corners], "#3d3733")
    return block + stroke("M18 38H82M18 62H82M50 18V38M34 38V62M66 38V62M50 62V82", "#7d746c", 3)
