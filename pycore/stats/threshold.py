"""A decision against a required rate, read from the bounds and not from the point."""

from enum import StrEnum
from fractions import Fraction
from math import ceil, floor, fsum

from pycore.stats.estimate import Estimate, is_same
from pycore.stats.sampling import binomial_chances
from pycore.stats.wilson import Z, estimate_rate


class Verdict(StrEnum):
    CLEARS = "clears"
    FAILS = "fails"
    NOT_ENOUGH_EVIDENCE = "not_enough_evidence"


def verdict(estimate: Estimate, required: float) -> Verdict:
    """Is the true rate at least the required one? Only the whole interval can say."""
    interval = estimate.interval
    if interval is None or interval.width == 0:  # No width means no measure of uncertainty.
        return Verdict.NOT_ENOUGH_EVIDENCE
    if interval.lower >= required or is_same(interval.lower, required):
        return Verdict.CLEARS
    if interval.upper < required and not is_same(interval.upper, required):
        return Verdict.FAILS
    return Verdict.NOT_ENOUGH_EVIDENCE


def counts_to_decide(rate: Fraction, required: Fraction) -> tuple[int, int] | None:
    """The fewest cases at which this rate gives a verdict, as (correct, cases).

    It solves Wilson's score inequality for n, and rounds the correct cases away
    from the requirement. A rate that equals the requirement never gives one.
    """
    if rate == required:
        return (0, 1) if required == 0 else None
    exact = Fraction(str(Z)) ** 2 * required * (1 - required) / (rate - required) ** 2
    if rate > required:
        cases = max(1, ceil(exact))
        return ceil(rate * cases), cases
    cases = floor(exact) + 1
    return floor(rate * cases), cases


def chance_by_luck(found: Verdict, n: int, required: float) -> float:
    """How often a system exactly at the required rate would get this verdict on n cases."""
    counts, chances = binomial_chances(n, required)
    verdicts = (verdict(estimate_rate(k, n), required) for k in counts)
    return fsum(chance for each, chance in zip(verdicts, chances, strict=True) if each == found)
