"""One dot a case, an outline round the denominator, and the rates that they give."""

from typing import Literal, NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.board import KINDS, Board, Dot, Grid, board, grid_for, shuffled
from pycore.figures.dots import cases_per_dot, dot_counts
from pycore.scenes.figures.gauges import Gauge, RateName, gauges
from pycore.scenes.figures.setting import Setting
from pycore.stats.denominators import Counts

PICTURE = Grid(12, 1.2)
KINDS_INSIDE = {"": 3, "assigned": 3, "valid": 2, "correct": 1}


class Show(NamedTuple):
    counts: Counts
    # What the outline goes round. The rest fades.
    over: Literal["", "assigned", "valid", "correct"] = ""
    # In no order and with no numbers, as a picture.
    mixed: bool = False
    rates: tuple[RateName, ...] = ()
    unnamed: str = ""
    hidden: bool = False
    guess: float | None = None


class View(NamedTuple):
    counts: Counts
    over: str
    mixed: bool
    board: Board
    outline: str
    per_dot: int
    gauges: list[Gauge]
    provenance: Provenance | None


def view(show: Show, setting: Setting) -> View:
    counts, per_dot = show.counts, cases_per_dot(show.counts.assigned)
    groups = dict(zip(KINDS, (counts.correct, counts.wrong, counts.invalid), strict=True))
    sizes, inside = dot_counts([*groups.values()], per_dot), KINDS_INSIDE[show.over]
    styles = [
        kind + " outside" * (index >= inside)
        for index, (kind, size) in enumerate(zip(groups, sizes, strict=True))
        for _ in range(size)
    ]
    grid, order = PICTURE if show.mixed else grid_for(len(styles)), range(len(styles))
    places = map(grid.place, shuffled(order) if show.mixed else order)
    dots = (Dot(style, *place) for style, place in zip(styles, places, strict=True))
    return View(
        counts,
        show.over,
        show.mixed,
        board(dots, grid.size, grid.height),
        grid.outline(sum(sizes[:inside])) if show.over else "",
        per_dot,
        gauges(show.rates, counts, None, show.unnamed, show.guess, show.hidden),
        None if show.mixed else setting.lesson.provenance_of(counts),
    )
