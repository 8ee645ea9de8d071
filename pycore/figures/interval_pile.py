"""Many intervals side by side, as a few SVG paths."""

from typing import NamedTuple

from pycore.figures.axis import Axis
from pycore.stats.estimate import Estimate


class Pile(NamedTuple):
    """Paths in a 100 by 100 box, and the horizontal place of each interval."""

    bars: str
    points: str
    places: list[float]


def interval_pile(samples: list[tuple[Estimate, bool]], slots: int, axis: Axis) -> dict[str, Pile]:
    """The intervals that hold the truth, and those that miss it."""
    heights: dict[int | None, list[str]] = {}
    marks: dict[bool, list[tuple[float, list[str]]]] = {True: [], False: []}
    for slot, (estimate, holds) in enumerate(samples):
        if estimate.k not in heights and estimate.interval and estimate.point is not None:
            rates = (estimate.interval.lower, estimate.interval.upper, estimate.point)
            heights[estimate.k] = [f"{axis.down(rate):.1f}" for rate in rates]
        marks[holds].append((100 * (slot + 0.5) / slots, heights[estimate.k]))
    return {
        kind: Pile(
            "".join(f"M{x} {lower}V{upper}" for x, (lower, upper, _) in marks[holds]),
            "".join(f"M{x} {point}h.01" for x, (_, _, point) in marks[holds]),
            [x for x, _ in marks[holds]],
        )
        for kind, holds in (("holds", True), ("misses", False))
    }
