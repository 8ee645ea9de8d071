"""The difference between two systems on the same items: the first minus the second."""

from collections.abc import Sequence
from math import erfc, sqrt
from typing import NamedTuple

from pycore.stats.estimate import Interval, Method, require_counts
from pycore.stats.student_t import estimate_student_t, two_sided_p
from pycore.stats.wilson import LEVEL, Z


class Difference(NamedTuple):
    n: int
    # The items that only one of them gets right. None where an item's score can lie between.
    only_first: int | None
    only_second: int | None
    point: float
    # None where the items show no spread to size it by.
    interval: Interval | None
    p_value: float | None


def rate_difference(only_first: int, only_second: int, n: int) -> Difference:
    """Tango's score interval (1998, Statistics in Medicine 17(8), 891-908), and McNemar's test."""
    require_counts(only_first + only_second, n)
    lower, upper = -_upper(only_second, only_first, n), _upper(only_first, only_second, n)
    gap, differing = only_first - only_second, only_first + only_second
    p_value = erfc(abs(gap) / sqrt(2 * differing)) if differing else 1.0
    interval = Interval(Method.TANGO, LEVEL, lower, upper)
    return Difference(n, only_first, only_second, gap / n, interval, p_value)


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
    point = found.point or 0.0
    if min(gaps) == max(gaps) or not (error := found.parameters["standard_error"]):
        return Difference(len(gaps), None, None, point, None, None)
    p_value = two_sided_p(point / error, len(gaps) - 1)
    return Difference(len(gaps), None, None, point, found.interval, p_value)
