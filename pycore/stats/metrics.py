"""A metric declares its kind, and the method follows from that, never from the data."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import Literal

from pycore.stats.bootstrap import RESAMPLES, SEED, estimate_bca, resampled
from pycore.stats.clustered import estimate_clustered
from pycore.stats.estimate import Estimate
from pycore.stats.scores import (
    AGGREGATIONS,
    estimate_mean,
    estimate_without_interval,
    item_score,
    of_metric,
)
from pycore.stats.student_t import estimate_student_t

# An item's id, and one outcome or score of it. Rows that share an id are replicates.
Observation = tuple[str, float]


@dataclass(frozen=True)
class Metric:
    name: str
    kind: Literal["binary", "continuous"]
    aggregation: str = "mean"
    low: float = -inf
    high: float = inf
    student_t: bool = False

    def __post_init__(self) -> None:
        if self.kind not in ("binary", "continuous"):
            raise ValueError(f"kind must be binary or continuous, not {self.kind!r}")
        if self.aggregation not in AGGREGATIONS:
            raise ValueError(f"aggregation must be one of {', '.join(AGGREGATIONS)}")
        if not self.low < self.high:
            raise ValueError("low must be less than high")
        if self.student_t and (self.kind, self.aggregation) != ("continuous", "mean"):
            raise ValueError("Student's t is only for the mean of a continuous score")


def estimate_metric(
    metric: Metric,
    observations: Iterable[Observation],
    *,
    seed: int = SEED,
    resamples: int = RESAMPLES,
) -> Estimate:
    """Wilson for a binary rate; BCa, or t when asked for, for a mean; otherwise no interval."""
    items = _by_item(metric, observations)
    if (metric.kind, metric.aggregation) == ("binary", "mean"):
        return estimate_clustered(((item.count(1), len(item)) for item in items), metric.name)
    scores = list(map(item_score, items))
    if metric.aggregation != "mean":
        found = estimate_without_interval(scores, metric.aggregation)
    elif not scores:
        found = estimate_mean(scores, None, {}, "")
    elif metric.student_t:
        found = estimate_student_t(scores, metric.low, metric.high)
    else:
        found = estimate_bca(scores, islice(resampled(scores, seed), resamples), seed)
    return of_metric(found, metric.name, sum(map(len, items)))


def _by_item(metric: Metric, observations: Iterable[Observation]) -> list[list[float]]:
    """Ordered by id, so that the order of the rows changes nothing."""
    items = defaultdict(list)
    for item, value in observations:
        if metric.kind == "binary" and value not in (0, 1):
            raise ValueError(f"{metric.name} is binary, but item {item} has {value!r}")
        if not metric.low <= value <= metric.high:
            raise ValueError(f"{metric.name} of item {item} is {value!r}, outside its range")
        items[item].append(value)
    return [items[item] for item in sorted(items)]
