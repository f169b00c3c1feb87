"""The playtest report as one HTML page, which needs no script and no other file."""

import math
from collections import Counter
from collections.abc import Sequence
from html import escape

from variantry import say
from variantry_plugins.support.phrases import name_words, noted

from ..support.language import spoken
from .comparison import headings, verdict
from .report import Findings, heading, range_text, summary

_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem }
table { width: 100%; border-collapse: collapse }
th { width: 10rem; text-align: left; font-weight: normal }
td:last-child { width: 11rem; padding-left: .6rem; font-variant-numeric: tabular-nums }
pre { white-space: pre-wrap; overflow-wrap: anywhere; font-size: .8rem }
svg { display: block; width: 100%; height: 1.2rem }
rect { fill: #4f8fc0 } line { stroke: currentColor; stroke-width: 2 }
"""


def _html(text: str) -> str:
    return escape(spoken(text))


def _row(label: str, share: float, text: str, interval: list[float] | None = None) -> str:
    bar = f'<rect width="{share:.1%}" height="100%" rx="3"/>'
    if interval:
        bar += f'<line x1="{interval[0]:.1%}" x2="{interval[1]:.1%}" y1="50%" y2="50%"/>'
    cells = f'<td><svg aria-hidden="true">{bar}</svg></td><td>{_html(text)}</td>'
    return f"<tr><th>{_html(label)}</th>{cells}</tr>"


def _chart(title: str, counts: Sequence[tuple[str, float]]) -> str:
    most = max([1, *(n for _, n in counts)])
    return _table(title, [_row(label, n / most, f"{n:,}") for label, n in counts])


def _table(title: str, rows: list[str]) -> str:
    return f"<h2>{_html(title)}</h2><table>{''.join(rows)}</table>" if rows else ""


def _sections(found: Findings) -> list[str]:
    results = [
        _row(
            r["text"], r["share"], noted(str(r["games"]), range_text(r["interval"])), r["interval"]
        )
        for r in found["results"].values()
    ]
    step = 10 * math.ceil((max(found["lengths"]) + 1) / 120)
    bins = Counter(length // step for length in found["lengths"])
    lengths = [
        (say("{first} to {last}", first=n * step, last=n * step + step - 1), bins[n])
        for n in range(max(bins) + 1)
    ]
    endings = [(found["ending_texts"][reason], n) for reason, n in found["endings"].items()]
    moves, values = (
        [(name_words(name), n) for name, n in found[key].items()]
        for key in ("moves_by_piece", "piece_values")
    )
    return [
        _list(summary(found)),
        _table(say("Results, with 95% confidence intervals"), results),
        _chart(say("Game length in plies"), lengths),
        _chart(say("How the games ended"), endings),
        _chart(say("Moves made by each kind of piece"), moves),
        _chart(say("What each kind of piece is worth"), values),
    ]


def _list(lines: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{_html(line)}</li>' for line in lines)}</ul>"


def page(found: Findings, language: str = "en", definition: str = "") -> str:
    """`found` is the report on one variant, or a comparison. The command speaks the `language`.

    With its `definition`, a report cannot be taken for one about later rules of the same title.
    """
    if "reports" in found:
        title, body = _html(say("A comparison")), [_list(verdict(found))]
        for report, name in zip(found["reports"], headings(found), strict=True):
            body += [f"<h1>{_html(heading(report | {'title': name}))}</h1>", *_sections(report)]
    else:
        title, body = _html(heading(found)), _sections(found)
    if definition:
        body += [f"<h2>{_html(say('The rules that were tested'))}</h2>"]
        body += [f"<pre>{escape(definition)}</pre>"]
    return "\n".join(
        [
            f'<!doctype html><html lang="{escape(language)}"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>",
            *body,
            "</html>\n",
        ]
    )
