"""The bootstrap of a mean: resamples, the percentile bounds, and the BCa interval."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from math import floor, fsum, sqrt
from random import Random
from statistics import NormalDist

from pycore.stats.diagnostics import ONE_SIDED_RESAMPLES
from pycore.stats.estimate import Bounds, Estimate, Interval, Method
from pycore.stats.scores import AGGREGATIONS, estimate_mean, score_point
from pycore.stats.wilson import LEVEL, Z

REFERENCE = "Efron 1987, JASA 82(397), 171-185"
SEED = 0
RESAMPLES = 2000
NORMAL = NormalDist()


def endless_resamples(scores: Sequence[float], seed: int) -> Iterator[list[float]]:
    """Each resample picks as many scores as there are, putting each one back."""
    # Only random() is promised to give the same sequence in every Python.
    uniform, size = Random(seed).random, float(len(scores))
    while True:
        yield [scores[floor(uniform() * size)] for _ in scores]


def resampled(scores: Sequence[float], seed: int, aggregation: str = "mean") -> Iterator[float]:
    return map(AGGREGATIONS[aggregation], endless_resamples(scores, seed))


def percentile_bounds(ordered: Sequence[float], z0: float = 0, acceleration: float = 0) -> Bounds:
    """Cut the sorted means at two places. With no correction, this is the percentile interval."""

    def bound(z: float) -> float:
        share = NORMAL.cdf(z0 + (z0 + z) / (1 - acceleration * (z0 + z)))
        return ordered[min(len(ordered) - 1, floor(share * len(ordered)))]

    return Bounds(bound(-Z), bound(Z))


def share_below(ordered: Sequence[float], point: float, size_of_scores: float) -> float:
    """Ties count half, so that flipping the scale only flips the interval."""
    slack = size_of_scores * 1e-14  # 0.1 + 0.2 ties with 0.3, whatever floating point says.
    below, not_above = bisect_left(ordered, point - slack), bisect_right(ordered, point + slack)
    return (below + not_above) / (2 * len(ordered))


def jackknife_acceleration(scores: Sequence[float], point: float) -> float:
    """How lopsided the scores are. For a mean, leaving each one out reduces to this."""
    gaps = [score - point for score in scores]
    squares = fsum(gap * gap for gap in gaps)
    scale = 6 * squares * sqrt(squares)
    return fsum(gap * gap * gap for gap in gaps) / scale if scale else 0.0


def estimate_bca(scores: Sequence[float], means: Iterable[float], seed: int) -> Estimate:
    """The mean with its bias-corrected and accelerated interval (Efron 1987).

    `means` are those of the resamples that this seed gave.
    """
    ordered, point = sorted(means), score_point(scores)
    if not ordered:
        raise ValueError("the bootstrap needs at least one resample")
    least, most = min(scores), max(scores)
    parameters = {"z": Z, "seed": seed, "resamples": len(ordered)}
    share = share_below(ordered, point, max(-least, most))
    if one_sided := share in (0, 1):
        bounds = Bounds(ordered[0], ordered[-1])
    else:
        z0, acceleration = NORMAL.inv_cdf(share), jackknife_acceleration(scores, point)
        parameters |= {"z0": z0, "acceleration": acceleration}
        bounds = percentile_bounds(ordered, z0, acceleration)
    lower, upper = (float(min(most, max(least, bound))) for bound in bounds)
    interval = Interval(Method.BOOTSTRAP_BCA, LEVEL, lower, upper)
    notes = (ONE_SIDED_RESAMPLES,) if one_sided else ()
    return estimate_mean(scores, interval, parameters, REFERENCE, notes)
