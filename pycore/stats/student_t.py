"""Student's t interval for a mean, and the quantile that the standard library lacks."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan, cos, fsum, inf, pi, sin, sqrt, tan
from statistics import NormalDist

from pycore.stats.estimate import Estimate, Interval, Method
from pycore.stats.scores import estimate_mean, score_point
from pycore.stats.wilson import LEVEL

REFERENCE = "Student 1908, Biometrika 6(1), 1-25"
# From here on, the expansion in 1/df is good to ten digits.
LARGE_DF = 100


def estimate_student_t(scores: Sequence[float], low: float = -inf, high: float = inf) -> Estimate:
    """The mean, plus or minus t standard errors, clamped to the declared range."""
    size = len(scores)
    if size < 2:
        return estimate_mean(scores, None, {}, REFERENCE)
    point = score_point(scores)
    if min(scores) < low or max(scores) > high:
        raise ValueError(f"a score lies outside the declared range, {low:g} to {high:g}")
    variance = fsum((score - point) * (score - point) for score in scores) / (size - 1)
    t, error = t_quantile(size - 1), sqrt(variance / size)
    lower, upper = float(max(low, point - t * error)), float(min(high, point + t * error))
    parameters = {"t": t, "degrees_of_freedom": size - 1, "standard_error": error}
    interval = Interval(Method.STUDENT_T, LEVEL, lower, upper)
    return estimate_mean(scores, interval, parameters, REFERENCE)


@lru_cache(maxsize=LARGE_DF)
def t_quantile(df: int) -> float:
    """The t that leaves 2.5% in each tail, to ten decimals, on which every platform agrees."""
    if df >= LARGE_DF:
        return round(_expansion(df), 10)
    low, high = 0.0, pi / 2
    for _ in range(55):
        angle = (low + high) / 2
        low, high = (angle, high) if _central_chance(angle, df) < LEVEL else (low, angle)
    return round(sqrt(df) * tan(angle), 10)


def two_sided_p(t: float, df: int) -> float:
    """The chance of a statistic at least this far from 0, to about ten decimals."""
    return max(0.0, 1 - _central_chance(atan(abs(t) / sqrt(df)), df))


def _central_chance(angle: float, df: int) -> float:
    """P(|T| < sqrt(df) tan(angle)), which for whole df is a finite sum."""
    odd, cosine = df % 2, cos(angle)
    term, total = cosine if odd else 1.0, 0.0
    for power in range(odd, df - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total


def _expansion(df: int) -> float:
    """Fisher's expansion of the quantile around the normal one."""
    z = NormalDist().inv_cdf((1 + LEVEL) / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return fsum(term / df**power for power, term in enumerate(terms))
