"""The statistics of a playtest, as data and as text."""

import math
import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Any

from variantry import Effort, Variant

from .games import PlayedGame

Findings = dict[str, Any]
_Z = statistics.NormalDist().inv_cdf(0.975)


def interval(count: int, games: int) -> list[float]:
    """The 95% confidence interval (Wilson's) for the share `count / games`."""
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return [round(max(0.0, centre - spread), 4), round(min(1.0, centre + spread), 4)]


def findings(variant: Variant, played: Sequence[PlayedGame], effort: Effort) -> Findings:
    games, lengths = len(played), [len(game.moves) for game in played]
    ended = [game.outcome for game in played if game.outcome]
    counts = {f"{side} wins": sum(o.winner == side for o in ended) for side in variant.sides}
    counts |= {"draws": sum(o.winner is None for o in ended), "cut off": games - len(ended)}
    moved = sum((game.movers for game in played), Counter[str]())
    movers = [name for name, kind in variant.kinds.items() if not kind.neutral or name in moved]
    return {
        "variant": variant.name,
        "title": variant.title,
        "games": games,
        "effort": {"seconds": effort.seconds, "nodes": effort.nodes, "level": effort.level},
        "results": {
            label: {"games": count, "share": count / games, "interval": interval(count, games)}
            for label, count in counts.items()
        },
        "lengths": lengths,
        "branching": round(sum(game.choices for game in played) / max(1, sum(lengths)), 1),
        "endings": dict(Counter(outcome.reason for outcome in ended).most_common()),
        "moves_by_piece": {name: moved[name] for name in movers},
        "never_moved": [name for name in movers if not moved[name]],
    }


def summary(found: Findings) -> list[str]:
    lengths, results = found["lengths"], list(found["results"].items())
    endings = (f"{reason.replace('_', ' ')} ({n})" for reason, n in found["endings"].items())
    lines = [
        f"Game length: median {statistics.median(lengths):g} moves, "
        f"from {min(lengths)} to {max(lengths)}",
        f"Legal moves in a position: {found['branching']:g} on average",
        f"How the games ended: {', '.join(endings) or 'no game reached its end'}",
        f"Pieces that never moved: {', '.join(found['never_moved']) or 'none'}",
    ]
    decided = sum(result["games"] for _, result in results[:2])
    for label, result in results[:2]:
        if decided and interval(result["games"], decided)[0] > 0.5:
            lines.append(f"{label.capitalize()} more often than chance would explain.")
    return lines


def heading(found: Findings) -> str:
    return f"{found['title']}: {found['games']} game{'s' * (found['games'] != 1)}"


def as_text(found: Findings) -> str:
    width = max(map(len, found["results"]))
    rows = [
        f"{label:{width}}  {r['games']:5}  {r['share']:5.0%}  "
        f"{r['interval'][0]:.0%} to {r['interval'][1]:.0%}"
        for label, r in found["results"].items()
    ]
    head = f"{'':{width}}  games  share  95% confidence interval"
    return "\n".join([heading(found), "", head, *rows, "", *summary(found)])
