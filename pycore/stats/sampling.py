"""Repeated samples from a known rate: seeded draws, and the exact capture rate."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, islice
from math import fsum, nextafter
from random import Random

from pycore.stats.estimate import Bounds, Interval
from pycore.stats.wilson import wilson

NEGLIGIBLE = 1e-17
# An interval for k out of n.
Formula = Callable[[int, int], Interval | Bounds]


@lru_cache(maxsize=8)
def binomial_chances(n: int, p: float) -> tuple[range, tuple[float, ...]]:
    """The counts that n cases at rate p can plausibly give, and the chance of each.

    It works outwards from the likeliest count by arithmetic alone, so nothing
    overflows and every platform gets the same bits.
    """
    if n < 1 or not 0 <= p <= 1:
        raise ValueError("n must be at least 1, and p must lie in [0, 1]")
    mode = min(n, int((n + 1) * p))
    above, below = [1.0], [1.0]
    for k in range(mode, n):
        above.append(above[-1] * (n - k) / (k + 1) * p / (1 - p))
        if above[-1] < NEGLIGIBLE:
            break
    for k in range(mode, 0, -1):
        below.append(below[-1] * k / (n - k + 1) * (1 - p) / p)
        if below[-1] < NEGLIGIBLE:
            break
    weights = below[:0:-1] + above
    total = fsum(weights)
    return range(mode - len(below) + 1, mode + len(above)), tuple(w / total for w in weights)


def endless_samples(n: int, p: float, seed: int) -> Iterator[int]:
    """The number correct in one test after another, each of n cases at a true rate of p."""
    counts, chances = binomial_chances(n, p)
    thresholds = list(accumulate(chances[:-1]))
    # Only random() is promised to give the same sequence in every Python.
    uniform = Random(seed).random
    while True:
        yield counts[bisect_right(thresholds, uniform())]


def endless_lowest(samples: Iterator[int], groups: int) -> Iterator[int]:
    """For one test after another, the lowest count among groups that share one true rate."""
    while True:
        yield min(islice(samples, groups))


def draw_samples(n: int, p: float, samples: int, seed: int) -> list[int]:
    return list(islice(endless_samples(n, p, seed), samples))


def capturing_counts(n: int, truth: float, formula: Formula = wilson) -> range:
    """The counts out of n whose interval holds the truth. Both bounds rise with k."""
    counts = range(n + 1)
    first = bisect_left(counts, truth, key=lambda k: formula(k, n).upper)
    beyond = bisect_right(counts, truth, key=lambda k: formula(k, n).lower)
    return range(first, beyond)


def capture_rate(n: int, p: float, truth: float, formula: Formula = wilson) -> float:
    """The exact chance that a test scoring at rate p gives an interval holding the truth.

    In a fair test p is the truth. In a biased one they differ.
    """
    capturing = capturing_counts(n, truth, formula)
    if len(capturing) == n + 1 or (p in (0, 1) and round(p * n) in capturing):
        return 1.0  # No possible count misses.
    counts, chances = binomial_chances(n, p)
    held = (chance for k, chance in zip(counts, chances, strict=True) if k in capturing)
    return min(fsum(held), nextafter(1, 0))
