"""The few SVG elements from which the pictures are made."""

from collections.abc import Iterable
from html import escape

from .layout import Point

FONT = "font-family=\"'Noto Sans','DejaVu Sans','Noto Sans CJK TC',sans-serif\""


def rect(x: float, y: float, width: float, height: float, fill: str, more: str = "") -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{fill}" {more}/>'


def circle(x: float, y: float, radius: float, fill: str, more: str = "") -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}" {more}/>'


def through(points: Iterable[Point]) -> str:
    """The data of a path that goes through these points."""
    return "M" + "L".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in points)


def polygon(corners: Iterable[Point], fill: str, more: str = "") -> str:
    return f'<path d="{through(corners)}z" fill="{fill}" {more}/>'


def stroke(data: str, colour: str, width: float, more: str = "") -> str:
    return (
        f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width:g}" '
        f'stroke-linecap="round" stroke-linejoin="round" {more}/>'
    )


def label(text: str, x: float, y: float, size: float, colour: str, weight: int = 700) -> str:
    """Text centred on a point. Long text shrinks to fit."""
    size /= max(1, 0.62 * len(text))
    return (
        f'<text x="{x:g}" y="{y + 0.36 * size:.1f}" font-size="{size:.1f}" fill="{colour}" '
        f'font-weight="{weight}" text-anchor="middle">{escape(text)}</text>'
    )


def fitted(text: str, x: float, y: float, size: float, colour: str, room: float = 2.4) -> str:
    """The text has its full `size` if it has at most `room` letters."""
    width = max(1, 0.62 * len(text))  # by which `label` divides
    return label(text, x, y, size * width * min(1, room / max(1, len(text))), colour)


def badge(text: str, x: float, y: float, radius: float, fill: str, ink: str) -> str:
    return circle(x, y, radius, fill) + fitted(text, x, y, radius * 1.35, ink, 2)


def titled(body: str, title: str, kind: str) -> str:
    return f'<g class="{kind}"><title>{escape(title)}</title>{body}</g>'


def placed(body: str, x: float, y: float, scale: float = 1, title: str = "", more: str = "") -> str:
    """A drawing that was made for a box of 100 by 100, with its centre on a point."""
    size = f" scale({scale:.3g})" if scale != 1 else ""
    return (
        f'<g transform="translate({x - 50 * scale:g} {y - 50 * scale:g}){size}" {more}>'
        f"{f'<title>{escape(title)}</title>' if title else ''}{body}</g>"
    )
