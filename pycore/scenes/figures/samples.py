"""Many samples from one true rate, each with its interval. Some of them miss."""

from functools import partial
from itertools import groupby
from typing import NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.axis import Axis, percent_of
from pycore.scenes.figures.setting import Setting
from pycore.stats.estimate import Interval
from pycore.stats.sampling import draw_samples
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


class Bar(NamedTuple):
    k: int
    interval: Interval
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
    drawn, formula = (
        draw_samples(n, rate, show.draws, show.seed),
        partial(wilson, level=show.level / 100),
    )
    runs = (
        [(k, len([*same])) for k, same in groupby(sorted(drawn))]
        if is_sorted
        else [(k, 1) for k in drawn]
    )
    bars, above, missed, each = [], 0, 0, 100 / max(LINES, len(drawn))
    for k, count in runs:
        interval = formula(k, n)
        point = percent_of(k / n - interval.lower, interval.width)
        top, height = round(above * each, 2), round(count * each, 2)
        bars.append(Bar(k, interval, rate not in interval, point, top, height))
        above, missed = above + count, missed + count * bars[-1].misses
    return View(show, bars, is_sorted, missed, formula(round(n * rate), n).width)
