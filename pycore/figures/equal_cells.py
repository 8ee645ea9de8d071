"""The lowest of several cells that share one true rate, with a plain and a widened interval."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import sqrt
from typing import NamedTuple

from pycore.figures.axis import Axis, axis_around
from pycore.figures.interval_pile import Pile, interval_pile
from pycore.stats.estimate import Estimate
from pycore.stats.sampling import endless_lowest, endless_samples
from pycore.stats.strata import widened
from pycore.stats.wilson import estimate_rate

TESTS_SHOWN = 25
LEAST_SLOTS = 10


class EqualCells(NamedTuple):
    cells: int
    size: int
    rate: float
    seed: int


class Panel(NamedTuple):
    piles: dict[str, Pile]
    slots: int


class LowestCapture(NamedTuple):
    """One way to put an interval on the lowest cell, and how often it held the truth."""

    z: float
    panel: Panel
    tally: Estimate


class EqualCellsFigure(NamedTuple):
    truth: float
    axis: Axis
    first_test: Panel
    # Where its lowest cell starts, and the width of a cell, in percent.
    lowest_slot: tuple[float, float]
    plain: LowestCapture
    wide: LowestCapture


def lowest_counts(setting: EqualCells) -> Iterator[int]:
    return endless_lowest(endless_samples(setting.size, setting.rate, setting.seed), setting.cells)


@lru_cache(maxsize=1)
def equal_cells_figure(outcomes: tuple[int, ...], setting: EqualCells) -> EqualCellsFigure:
    cells, size, truth, seed = setting
    first_counts = list(islice(endless_samples(size, truth, seed), cells))
    lowest, shown = Counter(outcomes), outcomes[:TESTS_SHOWN]
    plain = {k: estimate_rate(k, size) for k in {*lowest, *first_counts}}
    wide = {k: widened(plain[k], cells) for k in lowest}
    reach = 6.5 * sqrt(truth * (1 - truth) / size) + 2 / size
    drawn = [*(plain[k] for k in first_counts), *(wide[k] for k in shown)]
    axis = axis_around(truth - reach, truth + reach / 1.5, drawn)

    def holds(estimate: Estimate) -> bool:
        return estimate.interval is not None and truth in estimate.interval

    def panel(estimates: list[Estimate], slots: int) -> Panel:
        return Panel(interval_pile([(each, holds(each)) for each in estimates], slots, axis), slots)

    def reading(by_count: dict[int, Estimate]) -> LowestCapture:
        held = sum(times for k, times in lowest.items() if holds(by_count[k]))
        return LowestCapture(
            by_count[shown[0]].parameters["z"],
            panel([by_count[k] for k in shown], TESTS_SHOWN),
            estimate_rate(held, lowest.total()),
        )

    first_test = panel([plain[k] for k in first_counts], max(cells, LEAST_SLOTS))
    width = 100 / first_test.slots
    lowest_slot = round(width * first_counts.index(shown[0]), 2), round(width, 2)
    return EqualCellsFigure(truth, axis, first_test, lowest_slot, reading(plain), reading(wide))
