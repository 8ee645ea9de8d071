"""Counted rates as bars under a figure. They have no interval: each is of the dots in view."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pycore.figures.axis import WHOLE_RANGE, Axis
from pycore.stats.denominators import Counts
from pycore.stats.estimate import Estimate
from pycore.stats.matrix import ConfusionMatrix

RateName = Literal["primary", "conditional", "coverage", "balanced", "recall", "precision", "f1"]
Cases = Counts | ConfusionMatrix
OF_COUNTS: dict[str, tuple[str, Callable[[Counts], Estimate]]] = {
    "primary": ("Primary accuracy", Counts.primary_accuracy),
    "conditional": ("Conditional accuracy", Counts.conditional_accuracy),
    "coverage": ("Coverage", Counts.coverage),
}
# But for the first, these are of the first class.
OF_MATRIX: dict[str, tuple[str, Callable[[ConfusionMatrix], Estimate]]] = {
    "balanced": ("Balanced accuracy", ConfusionMatrix.balanced_accuracy),
    "recall": ("Recall", lambda matrix: matrix.recall(0)),
    "precision": ("Precision", lambda matrix: matrix.precision(0)),
    "f1": ("F1", lambda matrix: matrix.f1(0)),
}


class Gauge(NamedTuple):
    key: str
    name: str
    # None while it is held back.
    rate: Estimate | None
    before: Estimate | None
    guess: float | None = None
    axis: Axis = WHOLE_RANGE
    # A rate to reach, marked on its bar.
    target: float | None = None


def gauges(
    names: Sequence[RateName],
    cases: Cases,
    before: Cases | None,
    unnamed: str,
    guess: float | None,
    hidden: bool,
) -> list[Gauge]:
    """The guess is at the last, which can be hidden, or go by other words until it is taught."""
    rows = [
        Gauge(key, *_measured(key, cases), _measured(key, before)[1] if before else None)
        for key in names
    ]
    if rows:
        last = rows[-1]
        rows[-1] = Gauge(
            last.key, unnamed or last.name, None if hidden else last.rate, last.before, guess
        )
    return rows


def _measured(key: str, cases: Cases) -> tuple[str, Estimate]:
    if isinstance(cases, ConfusionMatrix) and key in OF_MATRIX:
        return OF_MATRIX[key][0], OF_MATRIX[key][1](cases)
    name, measure = OF_COUNTS[key]
    return name, measure(cases if isinstance(cases, Counts) else cases.counts)
