"""One test's dots, in one block or split into groups, over their overall rate."""

from math import ceil
from typing import NamedTuple

from pycore.content.lesson import Provenance, Rate
from pycore.figures.board import WIDTH, Board, Dot, board, grid_for, in_box
from pycore.figures.dots import cases_per_dot, dot_counts
from pycore.scenes.figures.gauges import Gauge, gauges
from pycore.scenes.figures.setting import Setting
from pycore.stats.denominators import Counts
from pycore.stats.estimate import Estimate
from pycore.stats.wilson import estimate_rate

# The room above each group for its name, in the board's units.
CAPTION = 2.2


class Show(NamedTuple):
    groups: dict[str, Rate]
    split: bool = True
    # An earlier overall score.
    before: Rate | None = None


class Group(NamedTuple):
    name: str
    score: Estimate
    # Where its dots start, in percent of the height.
    top: float


class View(NamedTuple):
    groups: list[Group]
    board: Board
    per_dot: int
    gauges: list[Gauge]
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    rates = [*show.groups.values()]
    correct, total = map(sum, zip(*rates, strict=True))
    per_dot = cases_per_dot(total)
    sizes = dot_counts([each.k for each in rates] + [n - k for k, n in rates], per_dot)
    by_group = list(zip(sizes[: len(rates)], sizes[len(rates) :], strict=True))
    tops, height = [], 0.0
    for size in map(sum, by_group):
        tops.append(height + CAPTION)
        height = tops[-1] + ceil(size / WIDTH)
    grid, dots = grid_for(sum(sizes)), list[Dot]()
    for style in ("correct", "wrong"):
        for (right, wrong), top in zip(by_group, tops, strict=True):
            for index in range(right) if style == "correct" else range(right, right + wrong):
                place = in_box(index, 1, 0, top, WIDTH) if show.split else grid.place(len(dots))
                dots.append(Dot(style, *place))
    groups = [
        Group(name, estimate_rate(*rate), round(100 * top / height, 2))
        for (name, rate), top in zip(show.groups.items(), tops, strict=True)
    ]
    before = show.before and Counts(*show.before, show.before.n)
    return View(
        groups if show.split else [],
        board(dots, 1, height) if show.split else board(dots, grid.size, grid.height),
        per_dot,
        gauges(["primary"], Counts(correct, total, total), before, "Overall", None, False),
    )
