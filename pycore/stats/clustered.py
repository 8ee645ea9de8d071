"""Rates from items that were each asked several times. The unit is the item, not the row."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from pycore.stats import wilson
from pycore.stats.diagnostics import UNEQUAL_REPLICATES, rule_of_three
from pycore.stats.estimate import Estimate, Interval, Method, require_counts
from pycore.stats.wilson import LEVEL, Z, estimate_rate, wilson_bounds

REFERENCE = f"{wilson.REFERENCE}, on the effective size of Kish 1965, Survey Sampling"
# An item's successes, and its number of replicates.
Item = tuple[int, int]


class VarianceParts(NamedTuple):
    """Why item scores differ: luck between replicates, and real differences between items."""

    completion: float
    item: float


class ItemScores(NamedTuple):
    items: int
    successes: int
    rows: int
    mean: float
    variance: float
    # The squared deviations of rows from their own item's score.
    within: float


def summarise(items: Iterable[Item]) -> ItemScores:
    """In exact fractions, so that the order of the items changes nothing."""
    count = successes = rows = 0
    sums: Counter[int] = Counter()
    squares: Counter[int] = Counter()
    for (k, replicates), alike in Counter(items).items():
        require_counts(k, replicates)
        if replicates == 0:
            raise ValueError("an item needs at least one replicate")
        count, successes, rows = count + alike, successes + alike * k, rows + alike * replicates
        sums[replicates] += alike * k
        squares[replicates] += alike * k * k
    mean = sum(Fraction(total, size) for size, total in sums.items()) / Fraction(count or 1)
    spread = sum(Fraction(total, size**2) for size, total in squares.items()) - count * mean**2
    within = successes - sum(Fraction(total, size) for size, total in squares.items())
    variance = spread / (count - 1) if count > 1 else 0
    return ItemScores(count, successes, rows, float(mean), float(variance), float(within))


def effective_size(p: float, variance: float, items: int, rows: int) -> float:
    """How many independent cases would pin the rate down as well as these items do.

    `variance` is that of the item scores. The answer is held between its
    floor, the number of items, and its ceiling, the number of rows.
    """
    if p in (0, 1) or items == 1:
        return items
    if variance == 0:
        return rows
    return min(rows, max(items, p * (1 - p) * items / variance))


def estimate_clustered(items: Iterable[Item], metric: str = "rate") -> Estimate:
    """The mean item score, with Wilson's interval on the effective size."""
    scores = summarise(items)
    if scores.rows == scores.items:
        return estimate_rate(scores.successes, scores.rows, metric)
    size = effective_size(scores.mean, scores.variance, scores.items, scores.rows)
    notes = [rule_of_three(scores.items, "item")] if scores.mean in (0, 1) else []
    if scores.mean != scores.successes / scores.rows:
        notes.append(UNEQUAL_REPLICATES)
    return Estimate(
        metric=metric,
        k=scores.successes,
        n=scores.rows,
        n_effective=size,
        point=scores.mean,
        interval=Interval(Method.WILSON_CLUSTERED, LEVEL, *wilson_bounds(scores.mean, size)),
        parameters={
            "z": Z,
            "items": scores.items,
            "observations": scores.rows,
            "design_effect": scores.rows / size,
        },
        reference=REFERENCE,
        diagnostics=tuple(notes),
    )


def variance_parts(items: Iterable[Item]) -> VarianceParts | None:
    """The two parts of an item score's variance (NIST AI 800-3, A.3).

    Telling them apart takes two items, and an item that was asked twice.
    """
    scores = summarise(items)
    if scores.rows == scores.items or scores.items < 2:
        return None
    completion = scores.within / (scores.rows - scores.items) / (scores.rows / scores.items)
    return VarianceParts(completion, max(0.0, scores.variance - completion))


def estimate_fixed_list(reported: Estimate, parts: VarianceParts) -> Estimate | None:
    """The rate on these very items, whose variance is completion / items.

    If no two replicates disagreed, the data cannot size that variance.
    """
    if parts.completion == 0 or reported.point is None:
        return None
    p = reported.point
    # By luck, the part can come out larger than the whole that it is part of.
    size = max(reported.n_effective, p * (1 - p) * reported.parameters["items"] / parts.completion)
    return replace(
        reported,
        metric=f"{reported.metric}:fixed_list",
        n_effective=size,
        interval=Interval(Method.WILSON_CLUSTERED, LEVEL, *wilson_bounds(p, size)),
        parameters={**reported.parameters, "design_effect": reported.n / size},
    )


def projected_size(
    scores: ItemScores, parts: VarianceParts, more_items: int, more_replicates: int
) -> float:
    """The effective size to expect with so many times the items, and the replicates."""
    # More replicates shrink only what is not the item part.
    variance = parts.item + (scores.variance - parts.item) / more_replicates
    rows = scores.rows * more_items * more_replicates
    return effective_size(scores.mean, variance, scores.items * more_items, rows)
