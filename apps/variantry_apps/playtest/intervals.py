"""How sure a playtest's figures are."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, pvariance

_Z = NormalDist().inv_cdf(0.975)


def interval(count: float, games: int) -> list[float]:
    """The 95% confidence interval (Wilson's) for the share `count / games`."""
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return [round(max(0.0, centre - spread), 4), round(min(1.0, centre + spread), 4)]


def mean_and_variance(points: Sequence[float]) -> tuple[float, float]:
    """The mean, and the variance of that mean. A win and a loss are added, as Agresti and Caffo
    advise, so that a few equal results do not look like a certainty.
    """
    padded = [*points, 0.0, 1.0]
    return fmean(padded), pvariance(padded) / len(padded)


def around(middle: float, variance: float) -> list[float]:
    """The 95% confidence interval of a figure with that variance."""
    return [round(middle + sign * _Z * math.sqrt(variance), 4) for sign in (-1, 1)]
