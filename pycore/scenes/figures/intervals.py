"""A few scores with their confidence intervals, one above another on one axis."""

from typing import Any, Literal, NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.axis import Axis
from pycore.scenes.figures.guesses import Ends, guessed_range
from pycore.scenes.figures.setting import Setting
from pycore.stats.estimate import Bounds, Estimate
from pycore.stats.wilson import estimate_rate, wilson

ROOMY = 3


class Show(NamedTuple):
    # Each has k and n, and perhaps a true rate of its own.
    scores: tuple[Any, ...]
    axis: Axis
    names: tuple[str, ...] = ()
    # What stands beside each.
    reading: Literal["", "ends", "margin"] = "ends"
    # The last one's interval is held back.
    hidden: bool = False
    guess: Ends = (None, None)
    truth: float | None = None
    own_truths: bool = False
    # Lanes to keep room for.
    lanes: int = 0


class Lane(NamedTuple):
    name: str
    score: Estimate
    is_hidden: bool
    truth: float | None
    misses: bool


class View(NamedTuple):
    show: Show
    lanes: list[Lane]
    margins: list[float]
    spare: int
    # For many lanes, the letters of room that their names need beside them.
    gutter: int
    guess: Bounds | None
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    lanes = []
    for index, each in enumerate(show.scores):
        score, truth = estimate_rate(each.k, each.n), each.truth if show.own_truths else show.truth
        name = show.names[index] if show.names else f"{each.k:,} of {each.n:,}"
        misses = truth is not None and not (score.interval and truth in score.interval)
        is_hidden = show.hidden and index == len(show.scores) - 1
        lanes.append(Lane(name, score, is_hidden, truth, misses))
    count = max(show.lanes, len(lanes))
    guess = guessed_range(show.guess)
    gutter = max(map(len, show.names or [lane.name for lane in lanes])) if count > ROOMY else 0
    margins = [wilson(each.k, each.n).width / 2 for each in show.scores]
    return View(show, lanes, margins, count - len(lanes), gutter, guess)
