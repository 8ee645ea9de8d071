"""Sorted values as bars, and the axes that scores are drawn on."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import ceil, gcd
from typing import NamedTuple

from pycore.figures.axis import Axis, percent_of, round_axis
from pycore.stats.estimate import Estimate

MOST_BARS = 80
WIDEST_BAR = 2.5
FINEST_STEP = 10**-6


class Bar(NamedTuple):
    """In percent of the plot."""

    centre: float
    width: float
    cases: int

    def box(self, tallest: float) -> tuple[float, float, float]:
        """Its left, top and height. The lowest bar can still be seen."""
        height = max(1.5, percent_of(self.cases, tallest))
        return round(self.centre - self.width / 2, 2), round(100 - height, 1), height


def histogram(ordered: Sequence[float], axis: Axis, spacing: float) -> list[Bar]:
    """Values that lie `spacing` apart share the bars evenly, so the bars show no false comb."""
    span = axis.high - axis.low
    step = spacing * max(1, ceil(span / MOST_BARS / spacing - 1e-9))
    origin = ordered[0] - spacing / 2
    width = round(min(WIDEST_BAR, 85 * step / span), 2) if ordered[0] < ordered[-1] else WIDEST_BAR
    bars, first = [], 0
    while first < len(ordered):
        end = origin + step * ((ordered[first] - origin) // step + 1)
        beyond = max(first + 1, bisect_left(ordered, end))
        alike = ordered[first] == ordered[beyond - 1]
        centre = ordered[first] if alike else min(axis.high, max(axis.low, end - step / 2))
        bars.append(Bar(axis.at(centre), width, beyond - first))
        first = beyond
    return bars


@lru_cache(maxsize=1)
def score_spacing(scores: tuple[float, ...]) -> float:
    """The step of the grid that every score lies on. Any step suits scores that are all alike."""
    steps = gcd(*(round((score - scores[0]) / FINEST_STEP) for score in scores))
    return max(1, steps) * FINEST_STEP


def score_axis(low: float, high: float) -> Axis:
    return round_axis(low, high, most_steps=5)


def zoomed_axis(whole: Axis, estimate: Estimate, ordered: Sequence[float]) -> Axis:
    """The scale's own axis, unless the intervals would be specks on it."""
    if estimate.interval is None or estimate.point is None:
        return whole
    reach = max(1.6 * estimate.interval.width, 10 * FINEST_STEP)
    if estimate.interval.width == 0 or 2 * reach > (whole.high - whole.low) / 3:
        return whole
    low, high = min(ordered[0], estimate.point - reach), max(ordered[-1], estimate.point + reach)
    return round_axis(max(whole.low, low), min(whole.high, high), most_steps=4)
