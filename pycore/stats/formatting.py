"""Rates as text: rounded as a student would round, and never into a falsehood."""

from fractions import Fraction
from typing import NamedTuple

from pycore.stats.estimate import Estimate
from pycore.stats.wilson import estimate_rate

MAX_DECIMALS = 15


class RateText(NamedTuple):
    """Percentages without their sign, all to the same number of decimals."""

    point: str
    lower: str
    upper: str
    decimals: int


def round_half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def fixed(value: Fraction | float, decimals: int, scale: int = 1) -> str:
    """A value of at least 0, times scale, rounded half up from its exact fraction."""
    numerator, denominator = value.as_integer_ratio()
    units = round_half_up(numerator * scale * 10**decimals, denominator)
    whole, part = divmod(units, 10**decimals)
    return f"{whole}.{part:0{decimals}}" if decimals else str(whole)


def honest_percents(values: list[Fraction | float], decimals: int) -> tuple[list[str], int]:
    """Add decimals until only 0 reads as 0, only 1 as 100, and unlike end values differ."""
    while True:
        texts = [fixed(value, decimals, 100) for value in values]
        false_extreme = any(
            float(text) in (0, 100) and value not in (0, 1)
            for value, text in zip(values, texts, strict=True)
        )
        false_certainty = texts[0] == texts[-1] and values[0] != values[-1]
        if decimals >= MAX_DECIMALS or not (false_extreme or false_certainty):
            return texts, decimals
        decimals += 1


def rate_text(estimate: Estimate, decimals: int) -> RateText | None:
    """The digits of an estimate, or None where it is undefined."""
    if estimate.point is None:
        return None
    if estimate.interval is None:
        raise ValueError("a rate is never shown without its interval")
    if estimate.k is not None and estimate.k / estimate.n == estimate.point:
        point = Fraction(int(estimate.k), int(estimate.n))
    else:
        # A tie such as 0.0145 is only a tie in its decimal form.
        point = Fraction(str(estimate.point))
    (lower, middle, upper), decimals = honest_percents(
        [estimate.interval.lower, point, estimate.interval.upper], decimals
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
