"""The result of a game of three or more sides, as tags."""

import re
from collections.abc import Mapping

from variantry import Outcome, Variant

MANY_RESULTS = re.compile(r"(?=.*1)(?:[01]|1/2)(?:-(?:[01]|1/2)){2,7}")  # 0-0-0 is a castling
_POINTS = re.compile(r"(.*?) ?: ?([0-9]{1,9})(?: - |$)")
_SCORE = re.compile(r"-?[0-9]{1,12}(?:\.[0-9]{1,9})?")


def number_text(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def place_tags(outcome: Outcome, variant: Variant) -> dict[str, str]:
    """`Places` and `Scores`. Each has one number for each side, in the order of play."""
    tags = {}
    if len(variant.teams) > 2 and outcome.ranking:
        places = {side: n for n, group in enumerate(outcome.ranking, 1) for side in group}
        last = len(outcome.ranking) + 1
        tags["Places"] = " ".join(str(places.get(side, last)) for side in variant.sides)
    if scores := outcome.scores:
        tags["Scores"] = " ".join(number_text(scores.get(side, 0)) for side in variant.sides)
    return tags


def ranking_in(tags: Mapping[str, str], variant: Variant) -> tuple[tuple[str, ...], ...]:
    places = _by_side(tags.get("Places", ""), variant) or {}
    return tuple(
        tuple(side for side in places if places[side] == place)
        for place in sorted(set(places.values()))
    )


def scores_in(tags: Mapping[str, str], variant: Variant) -> dict[str, float] | None:
    return _by_side(tags.get("Scores", ""), variant)


def _by_side(text: str, variant: Variant) -> dict[str, float] | None:
    words = text.split()
    if len(words) != len(variant.sides) or not all(map(_SCORE.fullmatch, words)):
        return None
    return dict(zip(variant.sides, map(float, words), strict=True))


def points_in(tags: Mapping[str, str], variant: Variant) -> dict[str, float] | None:
    """The scores in a `Result` as chess.com writes it: "Ann: 3 - Bob: 27 - Cy: 25 - Di: 21"."""
    pairs = _POINTS.findall(tags.get("Result", "").strip()[:400])
    if len(pairs) != len(variant.sides):
        return None
    points, players = dict(pairs), _players(tags, variant)
    if len(points) == len(pairs) and points.keys() == set(players):  # they may be in any order
        pairs = [(name, points[name]) for name in players]
    return {side: int(pair[1]) for side, pair in zip(variant.sides, pairs, strict=True)}


def points_text(scores: Mapping[str, float], tags: Mapping[str, str], variant: Variant) -> str:
    players = _players(tags, variant)
    if len(set(players)) < len(players) or not all(
        re.fullmatch(r"[\w-]{1,50}", p) for p in players
    ):
        players = [side.capitalize() for side in variant.sides]
    points = (number_text(scores[side]) for side in variant.sides)
    return " - ".join(f"{name}: {number}" for name, number in zip(players, points, strict=True))


def _players(tags: Mapping[str, str], variant: Variant) -> list[str]:
    return [tags.get(side.capitalize(), "") for side in variant.sides]
