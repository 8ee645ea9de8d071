"""Rates as text: rounded as a student would round, and never into a falsehood."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10
from typing import NamedTuple

from pycore.stats.estimate import METHODS_FOR_SCORES, Estimate, Interval, exact_point, is_same
from pycore.stats.wilson import estimate_rate

MAX_DECIMALS = 15


class RateText(NamedTuple):
    """Numbers without a percent sign, all to the same number of decimals."""

    point: str
    lower: str
    upper: str
    decimals: int


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def round_half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def fixed(value: Fraction | float, decimals: int, scale: int = 1) -> str:
    """A value times scale, with its size rounded half up from its exact fraction."""
    numerator, denominator = value.as_integer_ratio()
    units = round_half_up(abs(numerator) * scale * 10**decimals, denominator)
    whole, part = divmod(units, 10**decimals)
    sign = "-" if numerator < 0 and units else ""
    return f"{sign}{whole}.{part:0{decimals}}" if decimals else f"{sign}{whole}"


def honest_digits(
    values: Sequence[Fraction | float],
    decimals: int,
    marks: Sequence[Fraction | float],
    scale: int = 1,
) -> tuple[list[str], int]:
    """Add decimals until nothing but a mark reads as that mark, and unlike end values differ."""
    while True:
        texts = [fixed(value, decimals, scale) for value in values]
        marked = [(mark, fixed(mark, decimals, scale)) for mark in marks]
        false_mark = any(
            text == mark_text and not is_same(value, mark)
            for mark, mark_text in marked
            for value, text in zip(values, texts, strict=True)
        )
        false_certainty = texts[0] == texts[-1] and values[0] != values[-1]
        if decimals >= MAX_DECIMALS or not (false_mark or false_certainty):
            return texts, decimals
        decimals += 1


def honest_percents(
    values: Sequence[Fraction | float], decimals: int, marks: Sequence[Fraction | float] = ()
) -> tuple[list[str], int]:
    """Only 0 reads as 0, and only 1 as 100."""
    return honest_digits(values, decimals, (0, 1, *marks), scale=100)


def rate_text(
    estimate: Estimate, decimals: int, marks: Sequence[Fraction | float] = ()
) -> RateText | None:
    """The digits of an estimate, or None where it is undefined."""
    if estimate.point is None:
        return None
    if estimate.interval is None:
        raise ValueError("a rate is never shown without its interval")
    if estimate.interval.method in METHODS_FOR_SCORES:
        raise ValueError("a mean score is no rate, so it has no percentage")
    (lower, middle, upper), decimals = honest_percents(
        [estimate.interval.lower, exact_point(estimate), estimate.interval.upper], decimals, marks
    )
    return RateText(middle, lower, upper, decimals)


def score_decimals(point: float, interval: Interval | None) -> int:
    """Two, or enough to show the interval's width."""
    size = (interval and interval.width) or abs(point) or 1
    return min(MAX_DECIMALS, max(2, 2 - floor(log10(size))))


def score_text(estimate: Estimate) -> RateText | None:
    """The digits of a mean score, or None where it has no interval."""
    if estimate.point is None or estimate.interval is None:
        return None
    decimals = score_decimals(estimate.point, estimate.interval)
    (lower, middle, upper), decimals = honest_digits(
        [estimate.interval.lower, exact_point(estimate), estimate.interval.upper], decimals, ()
    )
    return RateText(middle, lower, upper, decimals)


def format_rate(k: int | Estimate, n: int | None = None, *, decimals: int = 1) -> str:
    """`42.9% (95% CI 32.8-53.5%, n=84)`, from counts or an Estimate but never a bare float."""
    if isinstance(k, Estimate) and n is None:
        estimate = k
    elif not isinstance(k, Estimate) and n is not None:
        estimate = estimate_rate(k, n)
    else:
        raise TypeError("format_rate takes two counts, k and n, or one Estimate")
    text = rate_text(estimate, decimals)
    if text is None or estimate.interval is None:
        return f"undefined (n={estimate.n})"
    level = f"{100 * estimate.interval.level:g}"
    return f"{text.point}% ({level}% CI {text.lower}-{text.upper}%, n={estimate.n})"
