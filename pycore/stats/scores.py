"""What every estimate from continuous scores shares. Each score is one item's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import fsum, isfinite
from statistics import median

from pycore.stats.diagnostics import SINGLE_ITEM, few_items, no_interval, no_spread
from pycore.stats.estimate import Diagnostic, Estimate, Interval

Aggregation = Callable[[Sequence[float]], float]


def mean(scores: Sequence[float]) -> float:
    """The sum is exact, so neither the order nor the Python version changes a bit."""
    return fsum(scores) / len(scores)


AGGREGATIONS: Mapping[str, Aggregation] = {"mean": mean, "median": median, "min": min, "max": max}


def score_point(scores: Sequence[float], aggregation: str = "mean") -> float:
    if not all(map(isfinite, scores)):
        raise ValueError("every score must be a finite number")
    # Division can carry the mean of equal scores just past them.
    return float(min(max(scores), max(min(scores), AGGREGATIONS[aggregation](scores))))


def item_score(replicates: Sequence[float]) -> float:
    return score_point(replicates) if len(replicates) > 1 else replicates[0]


def estimate_without_interval(scores: Sequence[float], aggregation: str) -> Estimate:
    """A minimum, a maximum or a median, with the reason that it has no interval."""
    point = score_point(scores, aggregation) if scores else None
    return score_estimate(len(scores), point, None, {}, "", (no_interval(aggregation),))


def estimate_mean(
    scores: Sequence[float],
    interval: Interval | None,
    parameters: Mapping[str, float],
    reference: str,
    notes: tuple[Diagnostic, ...] = (),
) -> Estimate:
    """The mean with an interval for it, and the notes that hold for any method."""
    if len(scores) == 1:
        notes += (SINGLE_ITEM,)
    elif scores and min(scores) == max(scores):
        notes += no_spread(len(scores))
    point = score_point(scores) if scores else None
    notes += few_items(len(scores))
    return score_estimate(len(scores), point, interval, parameters, reference, notes)


def of_metric(found: Estimate, metric: str, rows: int) -> Estimate:
    """An estimate from items' scores, under its metric's name and counting their rows."""
    parameters = {**found.parameters, "observations": rows}
    return replace(found, metric=metric, n=rows, parameters=parameters)


def score_estimate(
    items: int,
    point: float | None,
    interval: Interval | None,
    parameters: Mapping[str, float],
    reference: str,
    notes: tuple[Diagnostic, ...],
) -> Estimate:
    return Estimate(
        metric="score",
        k=None,
        n=items,
        n_effective=items,
        point=point,
        interval=interval,
        parameters={"items": items, **parameters},
        reference=reference,
        diagnostics=notes,
    )
