"""A test in which some cases have leaked into the system's training."""

from fractions import Fraction
from typing import NamedTuple

from pycore.stats.estimate import Estimate
from pycore.stats.formatting import round_half_up
from pycore.stats.sampling import capture_rate
from pycore.stats.wilson import estimate_rate, wilson


class TypicalTest(NamedTuple):
    score: Estimate
    capture_rate: float
    holds: bool


def inflated_rate(truth: Fraction, leaked: Fraction) -> Fraction:
    """A leaked case is always answered correctly; any other, at the true rate."""
    return leaked + (1 - leaked) * truth


def typical_test(n: int, truth: Fraction, leaked: Fraction) -> TypicalTest:
    inflated = inflated_rate(truth, leaked)
    k = round_half_up(inflated.numerator * n, inflated.denominator)
    chance = capture_rate(n, float(inflated), float(truth))
    return TypicalTest(estimate_rate(k, n), chance, float(truth) in wilson(k, n))
