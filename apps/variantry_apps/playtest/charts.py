"""The playtest report as one HTML page, which needs no script and no other file."""

import math
from collections import Counter
from collections.abc import Mapping
from html import escape

from .comparison import headings, verdict
from .report import Findings, heading, summary

_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem }
table { width: 100%; border-collapse: collapse }
th { width: 10rem; text-align: left; font-weight: normal }
td:last-child { width: 11rem; padding-left: .6rem; font-variant-numeric: tabular-nums }
svg { display: block; width: 100%; height: 1.2rem }
rect { fill: #4f8fc0 } line { stroke: currentColor; stroke-width: 2 }
"""


def _row(label: str, share: float, text: str, interval: list[float] | None = None) -> str:
    bar = f'<rect width="{share:.1%}" height="100%" rx="3"/>'
    if interval:
        bar += f'<line x1="{interval[0]:.1%}" x2="{interval[1]:.1%}" y1="50%" y2="50%"/>'
    cells = f'<td><svg aria-hidden="true">{bar}</svg></td><td>{text}</td>'
    return f"<tr><th>{escape(label)}</th>{cells}</tr>"


def _chart(title: str, counts: Mapping[str, float]) -> str:
    most = max([1, *counts.values()])
    rows = (_row(label.replace("_", " "), n / most, f"{n:,}") for label, n in counts.items())
    return f"<h2>{title}</h2><table>{''.join(rows)}</table>" if counts else ""


def _sections(found: Findings) -> list[str]:
    results = (
        _row(
            label,
            r["share"],
            "{} ({:.0%} to {:.0%})".format(r["games"], *r["interval"]),
            r["interval"],
        )
        for label, r in found["results"].items()
    )
    step = 10 * math.ceil((max(found["lengths"]) + 1) / 120)
    bins = Counter(length // step for length in found["lengths"])
    lengths = {f"{n * step} to {n * step + step - 1}": bins[n] for n in range(max(bins) + 1)}
    return [
        _list(summary(found)),
        f"<h2>Results, with 95% confidence intervals</h2><table>{''.join(results)}</table>",
        _chart("Game length in moves", lengths),
        _chart("How the games ended", found["endings"]),
        _chart("Moves made by each kind of piece", found["moves_by_piece"]),
        _chart("What each kind of piece is worth", found["piece_values"]),
    ]


def _list(lines: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>"


def page(found: Findings) -> str:
    """`found` is the report on one variant, or a comparison."""
    if "reports" in found:
        title, body = "A comparison", [_list(verdict(found))]
        for report, name in zip(found["reports"], headings(found), strict=True):
            body += [f"<h1>{escape(heading(report | {'title': name}))}</h1>", *_sections(report)]
    else:
        title, body = escape(heading(found)), _sections(found)
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>",
            *body,
            "</html>\n",
        ]
    )
