"""The exact capture rate of a formula at every true rate, jumps included."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from pycore.stats.sampling import Formula, binomial_chances

SMOOTH_POINTS = 20


class CurvePoint(NamedTuple):
    """The capture rate just below a true rate, and just above it."""

    truth: float
    before: float
    after: float


class CaptureCurve:
    """Both formulas treat k and n - k alike, so true rates up to one half are enough."""

    def __init__(self, n: int, formula: Formula) -> None:
        intervals = [formula(k, n) for k in range(n + 1)]
        self.n = n
        self.lowers = [max(0.0, interval.lower) for interval in intervals]
        self.uppers = [min(1.0, interval.upper) for interval in intervals]
        # The curve jumps wherever some count's interval begins or ends, and is smooth between.
        jumps = {bound for bound in self.lowers + self.uppers if bound < 0.5}
        steps = {step / (2 * SMOOTH_POINTS) for step in range(SMOOTH_POINTS + 1)}
        # It bends most where a test expects only a few successes.
        steps |= {min(0.5, step / (5 * n)) for step in range(SMOOTH_POINTS)}
        self.truths = sorted(jumps | steps)

    def __iter__(self) -> Iterator[CurvePoint]:
        for truth in self.truths:
            counts, chances = binomial_chances(self.n, truth)
            before, after = (
                _total(chances, counts, side(self.uppers, truth), side(self.lowers, truth))
                for side in (bisect_left, bisect_right)
            )
            yield CurvePoint(truth, before if truth else after, after)


def _total(chances: Sequence[float], counts: range, first: int, beyond: int) -> float:
    return fsum(chances[max(0, first - counts.start) : max(0, beyond - counts.start)])
