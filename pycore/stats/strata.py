"""One metric split into cells that add up to the whole, and the worst of those cells."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import NormalDist
from typing import NamedTuple

from pycore.stats.diagnostics import never_measured, worst_of
from pycore.stats.estimate import Estimate, Interval, Method
from pycore.stats.wilson import LEVEL, Z, wilson_bounds

UNSET = "(unset)"
LEAST_ROWS = 30
Labels = Mapping[str, str | None]


class Rollup(NamedTuple):
    overall: Estimate
    cells: list[Estimate]


def rollup[Result](
    results: Iterable[tuple[Labels, Result]],
    keys: Sequence[str],
    estimate: Callable[[list[Result]], Estimate],
    unmeasured: Iterable[tuple[Labels, int]] = (),
) -> Rollup:
    """Estimate the whole, and each group in the order of its first result.

    A result that lacks a key goes to (unset). Rows that were never measured
    are in no denominator, but each estimate says how many it left out.
    """

    def cell_of(labels: Labels) -> tuple[str, ...]:
        return tuple(labels.get(key) or UNSET for key in keys)

    def noting(found: Estimate, left_out: int, stratum: dict[str, str]) -> Estimate:
        if not left_out:
            return replace(found, stratum=stratum)
        parameters = {**found.parameters, "never_measured": left_out}
        notes = (*found.diagnostics, never_measured(left_out))
        return replace(found, stratum=stratum, parameters=parameters, diagnostics=notes)

    whole: list[Result] = []
    groups: defaultdict[tuple[str, ...], list[Result]] = defaultdict(list)
    for labels, result in results:
        whole.append(result)
        groups[cell_of(labels)].append(result)
    left_out: Counter[tuple[str, ...]] = Counter()
    for labels, rows in unmeasured:
        left_out[cell_of(labels)] += rows
    cells = [
        noting(estimate(groups[cell]), left_out[cell], dict(zip(keys, cell, strict=True)))
        for cell in dict.fromkeys([*groups, *left_out])
    ]
    return Rollup(noting(estimate(whole), left_out.total(), {}), cells)


def bonferroni_z(cells: int) -> float:
    """Share the 5% of misses among the groups, so that all hold together 95% of the time."""
    return Z if cells == 1 else NormalDist().inv_cdf(1 - (1 - LEVEL) / (2 * cells))


def worst_stratum(cells: Iterable[Estimate]) -> Estimate | None:
    """The lowest rate among groups of at least 30 rows, with its interval widened for the pick."""
    large = [cell for cell in cells if cell.n >= LEAST_ROWS]
    if len({(cell.metric, cell.model, cell.pack_id) for cell in large}) > 1:
        raise ValueError("cells of different metrics, models or packs cannot be compared")
    if not large:
        return None
    # Of equal rates, the least certain.
    worst = min(large, key=lambda cell: (cell.point, cell.n_effective, *cell.stratum.values()))
    return widened(worst, len(large))


def is_truly_low(worst: Estimate, cells: Iterable[Estimate]) -> bool:
    """False where it was picked from no higher large cell, while a small one is lower."""
    others = [(cell.point - (worst.point or 0), cell.n) for cell in cells if cell.point is not None]
    return any(gap > 0 and n >= LEAST_ROWS for gap, n in others) or min(others)[0] >= 0


def widened(lowest: Estimate, cells: int) -> Estimate:
    """A rate that was picked as the lowest of so many groups, with Bonferroni's interval."""
    method = lowest.interval.method if lowest.interval else None
    if lowest.point is None or method not in (Method.WILSON, Method.WILSON_CLUSTERED):
        raise ValueError("only rates have a worst stratum")
    z = bonferroni_z(cells)
    return replace(
        lowest,
        interval=Interval(method, LEVEL, *wilson_bounds(lowest.point, lowest.n_effective, z)),
        parameters={**lowest.parameters, "z": z, "cells": cells},
        diagnostics=lowest.diagnostics + ((worst_of(cells),) if cells > 1 else ()),
    )
