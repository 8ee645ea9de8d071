"""The Wilson score interval, and the estimate of a rate that carries it."""

from math import sqrt

from pycore.stats.diagnostics import rule_of_three
from pycore.stats.estimate import Bounds, Estimate, Interval, Method, require_counts

LEVEL = 0.95
Z = 1.96
REFERENCE = "Wilson 1927, JASA 22(158), 209-212"


def z_for(level: float) -> float:
    """The two-sided normal quantile; at 95%, the 1.96 that a student would use by hand."""
    if level == LEVEL:
        return Z
    if not 0 < level < 1:
        raise ValueError(f"level must lie strictly between 0 and 1, not {level}")
    from statistics import NormalDist  # Slow to import, and the first steps do without it.

    return NormalDist().inv_cdf((1 + level) / 2)


def usual_scores(rate: float, n: int) -> Bounds:
    """Where about 95% of scores on n cases land at this true rate.

    Wilson's interval is every rate whose usual scores include the one that was seen.
    """
    reach = Z * sqrt(rate * (1 - rate) / n)
    return Bounds(rate - reach, rate + reach)


def centre_and_half_width(p: float, n: float, z: float = Z) -> tuple[float, float]:
    """The middle of the Wilson interval, and its reach to either side."""
    shrink = 1 + z * z / n
    centre = (p + z * z / (2 * n)) / shrink
    half_width = z * sqrt(p * (1 - p) / n + z * z / (4 * n * n)) / shrink
    return centre, half_width


def wilson_bounds(p: float, n: float, z: float = Z) -> tuple[float, float]:
    """The two ends at a rate of p. The size n need not be whole."""
    centre, half_width = centre_and_half_width(p, n, z)
    # Floating point narrowly misses the exact end points.
    lower = 0.0 if p == 0 else max(0.0, centre - half_width)
    upper = 1.0 if p == 1 else min(1.0, centre + half_width)
    return lower, upper


def wilson(k: int, n: int, level: float = LEVEL) -> Interval:
    """The interval for k successes in n independent cases (Wilson 1927).

    It measures sampling error alone, and needs at least one case.
    """
    require_counts(k, n)
    if n == 0:
        raise ValueError("an interval needs at least one case")
    return Interval(Method.WILSON, level, *wilson_bounds(k / n, n, z_for(level)))


def estimate_rate(k: int, n: int, metric: str = "rate", level: float = LEVEL) -> Estimate:
    """k out of n with its interval. Out of no cases the rate is undefined, not zero."""
    return Estimate(
        metric=metric,
        k=k,
        n=n,
        n_effective=n,
        point=k / n if n else None,
        interval=wilson(k, n, level) if n else None,
        parameters={"z": z_for(level)},
        reference=REFERENCE,
        diagnostics=(rule_of_three(n),) if n and k in (0, n) else (),
    )
