"""The interval around one rate as cases are added, closing past a required rate."""

from math import ceil, log10
from typing import NamedTuple

from pycore.figures.axis import Axis, Label, axis_around
from pycore.stats.wilson import estimate_rate, wilson_bounds

OUTLINE_POINTS = 40
LEAST_GAP = 0.005


class FunnelChart(NamedTuple):
    """Places are in percent of the plot, measured from its top left."""

    # Each with its number of cases.
    ticks: list[tuple[float, float]]
    rates: Axis
    outline: str
    now: Label
    now_bottom: float
    needed: Label


def funnel_chart(k: int, n: int, required: float, needed: int) -> FunnelChart:
    p = k / n
    decades = max(2, ceil(log10(2 * max(n, needed))))
    powers = Axis(0, decades, decades)
    gap = max(LEAST_GAP, abs(p - required))
    rates = axis_around(min(p, required) - gap, max(p, required) + gap, [estimate_rate(k, n)])

    def heights(cases: float) -> list[float]:
        return [rates.down(bound) for bound in wilson_bounds(p, cases)]

    steps = range(OUTLINE_POINTS + 1)
    edges = [
        (100 * step / OUTLINE_POINTS, heights(10 ** (decades * step / OUTLINE_POINTS)))
        for step in steps
    ]
    outline = [f"{x},{lower}" for x, (lower, _) in edges]
    outline += [f"{x},{upper}" for x, (_, upper) in reversed(edges)]
    ticks = [(x, 10**power) for x, power in powers.ticks][:: 1 if decades < 7 else 2]
    (bottom, top), x, y = heights(n), powers.at(log10(needed)), rates.down(required)
    now = Label(powers.at(log10(n)), top, 0, -0.6, "middle")
    ring = Label(x, y, 7, 1.4 if p >= required and y < 90 else -0.7, "end" * (x > 80))
    return FunnelChart(ticks, rates, " ".join(outline), now, bottom, ring)
