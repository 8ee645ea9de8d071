"""Scores on a rubric as stacks of dots, with a resample of them, or the means of many."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from math import ceil
from typing import NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.axis import Axis
from pycore.figures.board import WIDTH, Board, Dot, board
from pycore.figures.score_pile import score_pile, thinned
from pycore.scenes.figures.setting import Setting
from pycore.stats.bootstrap import SEED, endless_resamples, estimate_bca, resampled
from pycore.stats.estimate import Interval
from pycore.stats.scores import mean

MARKS = range(1, 6)
AXIS = Axis(MARKS[0] - 0.5, MARKS[-1] + 0.5, len(MARKS))
# In the board's units. More scores than fit at this size get smaller dots.
STACK_WIDTH, STACK_HEIGHT, PILE_HEIGHT = 4.0, 5.0, 6.0
# So few are drawn one by one.
FEW = 10


class Show(NamedTuple):
    scores: tuple[int, ...]
    # With none, not even the room for them is kept.
    resamples: int | None = None
    # BCa's interval.
    bar: bool = False
    # Other scores, whose interval is drawn in outline, to compare.
    earlier: tuple[int, ...] = ()


class View(NamedTuple):
    show: Show
    tally: dict[int, int]
    mean: float
    stacks: Board
    # The latest resample and its mean, while there are few.
    resample: Board | None
    resample_mean: float | None
    pile: Board | None
    interval: Interval | None
    earlier: Interval | None
    axis: Axis = AXIS
    marks: range = MARKS
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    scores, count, n = tuple(show.scores), show.resamples, len(show.scores)
    if not (scores and set(scores) <= {*MARKS}):
        raise ValueError("give scores from 1 to 5")
    is_few = count is not None and count <= FEW
    means = _means(scores, count or 0)
    latest = list(islice(endless_resamples(scores, SEED), count))[-1] if is_few and count else []
    shown, _ = thinned(means)
    totals = [round(each * n) for each in shown]
    pile = score_pile(totals, n, AXIS, PILE_HEIGHT / (1 + is_few), lambda _: "landed")
    return View(
        show,
        dict(sorted(Counter(scores).items())),
        mean(scores),
        _stacks(scores, n),
        _stacks(latest, n) if is_few else None,
        mean(latest) if latest else None,
        None if count is None else pile,
        _interval(scores, count) if show.bar and count else None,
        _interval(tuple(show.earlier), count) if show.earlier and count else None,
    )


def _interval(scores: tuple[int, ...], count: int) -> Interval | None:
    return estimate_bca(scores, _means(scores, count), SEED).interval


@lru_cache(maxsize=4)
def _means(scores: tuple[int, ...], count: int) -> list[float]:
    return list(islice(resampled(scores, SEED), count))


def _stacks(scores: Sequence[float], most: int) -> Board:
    across = 4
    while ceil(most / across) * STACK_WIDTH / across > STACK_HEIGHT:
        across += 1
    size, dots = STACK_WIDTH / across, []
    for mark, count in sorted(Counter(scores).items()):
        for index in range(count):
            row, column = divmod(index, across)
            in_row = min(across, count - row * across)
            x = WIDTH * AXIS.at(mark) / 100 + (column - in_row / 2) * size
            dots.append(Dot("rating", x, STACK_HEIGHT - (row + 1) * size))
    return board(dots, size, STACK_HEIGHT)
