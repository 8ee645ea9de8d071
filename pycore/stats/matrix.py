"""A confusion matrix with an Invalid column: its rows, its columns and balanced accuracy."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import hypot

from pycore.stats.denominators import Counts
from pycore.stats.diagnostics import class_left_out
from pycore.stats.estimate import Estimate, Interval, Method, exact_point, require_counts
from pycore.stats.precision import estimate_f1
from pycore.stats.wilson import LEVEL, Z, estimate_rate

REFERENCE = "Zou and Donner 2008 (MOVER), on per-class Wilson intervals"


@dataclass(frozen=True)
class ConfusionMatrix:
    """One row a reference class: a cell for each decision in class order, then Invalid."""

    classes: tuple[str, ...]
    rows: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        size = len(self.classes)
        if len(set(self.classes)) != size:
            raise ValueError("class names must differ")
        if len(self.rows) != size or any(len(row) != size + 1 for row in self.rows):
            raise ValueError(f"{size} classes need {size} rows of {size + 1} cells (last: Invalid)")
        for row in self.rows:
            if min(row) < 0:
                raise ValueError("a cell cannot be negative")
            require_counts(0, sum(row))

    @property
    def row_totals(self) -> tuple[int, ...]:
        return tuple(sum(row) for row in self.rows)

    @property
    def counts(self) -> Counts:
        assigned = sum(self.row_totals)
        correct = sum(row[index] for index, row in enumerate(self.rows))
        return Counts(correct, assigned - sum(row[-1] for row in self.rows), assigned)

    def recall(self, index: int) -> Estimate:
        """The diagonal cell over its row's total, Invalid included."""
        row = self.rows[index]
        return estimate_rate(row[index], sum(row), f"recall:{self.classes[index]}")

    def precision(self, index: int) -> Estimate:
        """The diagonal cell over its column's total. An invalid response is in no such column."""
        said = sum(row[index] for row in self.rows)
        return estimate_rate(self.rows[index][index], said, f"precision:{self.classes[index]}")

    def f1(self, index: int) -> Estimate:
        hits, said = self.rows[index][index], sum(row[index] for row in self.rows)
        misses = sum(self.rows[index]) - hits
        return estimate_f1(hits, said - hits, misses, f"f1:{self.classes[index]}")

    def mended(self, index: int, cases: int) -> ConfusionMatrix:
        """With up to so many of one row's misses made correct."""
        row = list(self.rows[index])
        for column in range(len(row)):
            moved = min(cases, row[column]) * (column != index)
            row[column], row[index], cases = row[column] - moved, row[index] + moved, cases - moved
        return ConfusionMatrix(
            self.classes, (*self.rows[:index], tuple(row), *self.rows[index + 1 :])
        )

    def balanced_accuracy(self) -> Estimate:
        """The mean recall of the classes that have cases."""
        return mean_recall({name: self.recall(i) for i, name in enumerate(self.classes)})


def mean_recall(recalls: Mapping[str, Estimate]) -> Estimate:
    """Balanced accuracy, from each class's recall."""
    measured = [recall for recall in recalls.values() if recall.n]
    point, interval = mean_of_rates(measured) if measured else (None, None)
    return Estimate(
        metric="balanced_accuracy",
        k=None,
        n=sum(recall.n for recall in measured),
        n_effective=sum(recall.n_effective for recall in measured),
        point=point,
        interval=interval,
        parameters={"z": Z, "classes": len(measured)},
        reference=REFERENCE,
        diagnostics=tuple(class_left_out(name) for name, each in recalls.items() if not each.n),
    )


def mean_of_rates(rates: list[Estimate]) -> tuple[float, Interval]:
    """The mean of independent rates, with its MOVER interval.

    A mean of rates is not itself k out of n, so Wilson cannot be applied
    to it. Each side combines the rates' own distances to their bounds.
    """
    parts = [(exact_point(rate), rate.interval) for rate in rates if rate.interval]
    mean = float(sum(p for p, _ in parts) / len(parts))
    below = hypot(*(p - part.lower for p, part in parts)) / len(parts)
    above = hypot(*(part.upper - p for p, part in parts)) / len(parts)
    lower, upper = max(0.0, mean - below), min(1.0, mean + above)
    return mean, Interval(Method.MOVER_WILSON, LEVEL, lower, upper)


def balanced_accuracy_range(
    class_sizes: tuple[int, ...], correct: int
) -> tuple[Fraction, Fraction]:
    """The least and the most that balanced accuracy can be when only totals are known."""
    require_counts(correct, sum(class_sizes))

    def filling_in_order(sizes: list[int]) -> Fraction:
        left, total = correct, Fraction()
        for size in sizes:
            taken = min(left, size)
            total += Fraction(taken, size)
            left -= taken
        return total / len(sizes)

    # A correct case is worth least in the largest class.
    ascending = sorted(size for size in class_sizes if size)
    return filling_in_order(ascending[::-1]), filling_in_order(ascending)
