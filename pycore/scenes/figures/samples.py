"""Many samples from one true rate, each with its interval. Some of them miss."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import Literal, NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.axis import Axis, percent_of
from pycore.scenes.figures.setting import Setting
from pycore.stats.estimate import Bounds
from pycore.stats.replicate_sampling import Population, endless_totals
from pycore.stats.sampling import endless_lowest, endless_samples
from pycore.stats.wald import wald
from pycore.stats.wilson import wilson

# Up to this many each have a line. More are put in order of score, where equal ones join.
LINES = 15


class Show(NamedTuple):
    n: int
    rate: float
    axis: Axis
    draws: int
    seed: int = 0
    level: int = 95
    formula: Literal["wilson", "wald"] = "wilson"
    # In place of a formula, the interval for each count from 0 to n.
    intervals: Sequence[Bounds] = ()
    # Whose the intervals are.
    name: str = ""
    # The n results are so many replicates of each case, which agree by so many percent.
    replicates: int = 1
    agreement: int = 0
    # Each is the lowest of so many samples.
    lowest_of: int = 1


class Bar(NamedTuple):
    k: int
    interval: Bounds
    misses: bool
    # The score's place along the bar, in percent.
    point: float
    # In percent of the figure's height.
    top: float
    height: float


class View(NamedTuple):
    show: Show
    bars: list[Bar]
    is_sorted: bool
    missed: int
    typical_width: float
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    n, rate, is_sorted = show.n, show.rate, show.draws > LINES
    drawn = _drawn(n, rate, show.draws, show.seed, show.replicates, show.agreement, show.lowest_of)
    runs = (
        [(k, len([*same])) for k, same in groupby(sorted(drawn))]
        if is_sorted
        else [(k, 1) for k in drawn]
    )
    bars, above, missed, each = [], 0, 0, 100 / max(LINES, len(drawn))
    for k, count in runs:
        lower, upper = interval = _interval(show, k)
        point = percent_of(k / n - lower, upper - lower)
        top, height = round(above * each, 2), round(count * each, 2)
        bars.append(Bar(k, interval, not lower <= rate <= upper, point, top, height))
        above, missed = above + count, missed + count * bars[-1].misses
    lower, upper = _interval(show, round(n * rate))
    return View(show, bars, is_sorted, missed, upper - lower)


@lru_cache(maxsize=2)
def _drawn(
    n: int, rate: float, draws: int, seed: int, replicates: int, agreement: int, lowest_of: int
) -> list[int]:
    counts = endless_samples(n, rate, seed)
    if replicates > 1:
        population = Population(rate, agreement / 100)
        counts = endless_totals(population, n // replicates, replicates, seed)
    return list(islice(endless_lowest(counts, lowest_of) if lowest_of > 1 else counts, draws))


def _interval(show: Show, k: int) -> Bounds:
    if show.intervals:
        return show.intervals[k]
    if show.formula == "wald":
        return wald(k, show.n)
    interval = wilson(k, show.n, show.level / 100)
    return Bounds(interval.lower, interval.upper)
