"""The difference between two systems on the same items: the first minus the second."""

from collections.abc import Sequence
from enum import StrEnum
from math import erfc, isclose, sqrt
from typing import NamedTuple

from pycore.stats.estimate import Interval, Method, require_counts
from pycore.stats.student_t import estimate_student_t, two_sided_p
from pycore.stats.wilson import LEVEL, Z

# With fewer, not even all in one system's favour is rare enough for an exact test.
FEW_DIFFERING = 6


class Lead(StrEnum):
    """What a difference shows. That there is none is not among them: no interval can show it."""

    UNMEASURED = "unmeasured"
    UNSETTLED = "unsettled"
    THIN = "thin"
    CLEAR = "clear"


class Difference(NamedTuple):
    n: int
    # The items that only one of them gets right. None where an item's score can lie between.
    only_first: int | None
    only_second: int | None
    point: float
    # None where the items show no spread to size it by.
    interval: Interval | None
    p_value: float | None
    # The items on which they are not alike.
    differing: int


class Pairs(NamedTuple):
    """Cases, by which of two systems gets them right."""

    both: int
    only_first: int
    only_second: int
    neither: int

    @property
    def n(self) -> int:
        return sum(self)

    @property
    def first(self) -> int:
        return self.both + self.only_first

    @property
    def second(self) -> int:
        return self.both + self.only_second

    def difference(self) -> Difference:
        return rate_difference(self.only_first, self.only_second, self.n)


def shared_mistakes(first: int, second: int, n: int) -> range:
    """How many cases two systems with these scores can both get wrong."""
    return range(max(0, n - first - second), n - max(first, second) + 1)


def pairs_of(first: int, second: int, n: int, neither: int) -> Pairs:
    return Pairs(first + second + neither - n, n - second - neither, n - first - neither, neither)


def lead_of(found: Difference) -> Lead:
    if found.interval is None:
        return Lead.UNMEASURED
    if 0 in found.interval:
        return Lead.UNSETTLED
    return Lead.THIN if found.differing < FEW_DIFFERING else Lead.CLEAR


def rate_difference(only_first: int, only_second: int, n: int) -> Difference:
    """Tango's score interval (1998, Statistics in Medicine 17(8), 891-908), and McNemar's test."""
    require_counts(only_first + only_second, n)
    lower, upper = -_upper(only_second, only_first, n), _upper(only_first, only_second, n)
    gap, differing = only_first - only_second, only_first + only_second
    p_value = erfc(abs(gap) / sqrt(2 * differing)) if differing else 1.0
    interval = Interval(Method.TANGO, LEVEL, lower, upper)
    return Difference(n, only_first, only_second, gap / n, interval, p_value, differing)


def _upper(first: int, second: int, n: int) -> float:
    """The largest difference that the score test does not reject, from each one's lone wins."""
    inside, outside = (first - second) / n, 1.0
    for _ in range(60):
        gap = (inside + outside) / 2
        # The likeliest share of second-only items, given the gap, is the root of a quadratic.
        slope = (2 * n - first + second) * gap - first - second
        share = (sqrt(max(0, slope * slope + 8 * n * second * gap * (1 - gap))) - slope) / (4 * n)
        is_inside = (first - second - n * gap) ** 2 <= Z * Z * n * (2 * share + gap * (1 - gap))
        inside, outside = (gap, outside) if is_inside else (inside, gap)
    return inside


def mean_difference(gaps: Sequence[float], widest: float) -> Difference:
    """Student's t on each item's difference, none of which can pass `widest` either way."""
    found = estimate_student_t(gaps, -widest, widest)
    point, differing = found.point or 0.0, sum(map(bool, gaps))
    # In floating point, 0.3 - 0.2 is not quite 0.8 - 0.7.
    is_constant = isclose(min(gaps), max(gaps), rel_tol=1e-7)
    if is_constant or not (error := found.parameters["standard_error"]):
        return Difference(len(gaps), None, None, point, None, None, differing)
    p_value = two_sided_p(point / error, len(gaps) - 1)
    return Difference(len(gaps), None, None, point, found.interval, p_value, differing)
