"""Numbers as the lesson's sentences and figures show them."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import floor, log10

from markupsafe import Markup, escape

from pycore.stats.estimate import Bounds, Estimate, Interval, exact_point
from pycore.stats.formatting import (
    MAX_DECIMALS,
    RateText,
    counted,
    fixed,
    honest_digits,
    honest_percents,
    rate_text,
)

DECIMALS = 2
LEAST_CHANCE = 0.0001


def digits(estimate: Estimate, *marks: Fraction) -> RateText | None:
    """Nothing is rounded onto a mark, such as a required rate."""
    return rate_text(estimate, DECIMALS, marks)


def rough_digits(estimate: Estimate) -> RateText | None:
    """For a label on a crowded figure."""
    return rate_text(estimate, 1)


def rate(estimate: Estimate, *marks: Fraction) -> Markup:
    """A rate inside a sentence, with its denominator and its interval."""
    text = digits(estimate, *marks)
    if text is None or estimate.interval is None:
        return Markup("<b>undefined</b> <small>(out of no cases)</small>")
    k, n = estimate.k, estimate.n
    size = counted(n, "case") if k is None else f"{k:,} of {n:,}"
    return Markup(
        f"<b>{text.point}%</b> <small>({size}; {plain(100 * estimate.interval.level)}% interval "
        f'<span class="unbroken">{text.lower}–{text.upper}%</span>)</small>'
    )


def point(estimate: Estimate) -> str:
    """A counted rate, for words that give its counts beside it."""
    return exact_percent(Fraction(exact_point(estimate))).replace(".00%", "%")


def ends(estimate: Estimate, *marks: Fraction) -> Markup:
    text = digits(estimate, *marks)
    return Markup(f'<span class="unbroken">{text.lower}–{text.upper}%</span>' if text else "")


def percent_span(bounds: Bounds | Interval) -> str:
    """Two bounds that may be negative, so they are joined by a word and not a dash."""
    lower, upper = honest_percents([bounds.lower, bounds.upper], DECIMALS)[0]
    return minus(f"{lower} to {upper}%")


def score_digits(values: Sequence[float], scale: Sequence[float], width: float = 0) -> list[str]:
    """Enough decimals for the scale and for an interval's width, and none rounded onto an end."""
    decimals = max(DECIMALS, DECIMALS - floor(log10(scale[1] - scale[0]) - 0.1))
    decimals = max(decimals, min(MAX_DECIMALS, 1 - floor(log10(width or 1))))
    return [minus(text) for text in honest_digits(values, decimals, scale)[0]]


def listed(names: Iterable[str], joint: str = "and") -> str:
    *others, last = names
    return f"{', '.join(others)} {joint} {last}" if others else last


def minus(text: str) -> str:
    return text.replace("-", "−")


def number(count: int) -> str:
    return f"{count:,}"


def plain(value: Fraction | float) -> str:
    """A setting or a tick, with no trailing zeros."""
    return minus(f"{float(value):z,.6f}".rstrip("0").removesuffix("."))


def percent(share: Fraction | float) -> str:
    """A setting or a tick, without its percent sign."""
    return plain(100 * share)


def compact(count: float) -> str:
    """A large round number, short enough for a tick."""
    for size, suffix in ((10**9, "bn"), (10**6, "M"), (10**3, "k")):
        if count >= max(size, 2000):
            return plain(count / size) + suffix
    return plain(count)


def exact_percent(share: Fraction) -> str:
    """A share that is known exactly and is no estimate, such as a typed answer."""
    return honest_percents([share], DECIMALS)[0][0] + "%"


def chance(probability: float) -> str:
    """A computed probability. Its far tails are not worth their digits."""
    if probability < LEAST_CHANCE:
        return f"under {plain(100 * LEAST_CHANCE)}%"
    if 1 - LEAST_CHANCE < probability < 1:
        return f"over {plain(100 - 100 * LEAST_CHANCE)}%"
    return fixed(probability, DECIMALS, 100) + "%"


def points(width: float) -> str:
    """A width in percentage points, to at least two significant digits."""
    decimals = DECIMALS
    while 0 < 100 * width * 10**decimals < 10:
        decimals += 1
    return fixed(width, decimals, 100)


def bare(html: str) -> Markup:
    """Words with no tags, still escaped, so that they can stand in an attribute."""
    return Markup(" ".join(re.sub(r"<[^<>]*>", "", escape(html)).split()).replace('"', "&#34;"))


@cache
def tag(provenance: str) -> Markup:
    return Markup('<span class="tag {}">{}</span>').format(provenance, provenance.title())


FILTERS = (
    *(bare, chance, compact, digits, exact_percent, listed, minus, number, percent, percent_span),
    *(ends, plain, point, points, rate, rough_digits, score_digits),
)
