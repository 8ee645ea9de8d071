"""A few scores with their confidence intervals, one above another on one axis."""

from fractions import Fraction
from typing import Any, Literal, NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.axis import Axis
from pycore.scenes.figures.guesses import Ends, guessed_range
from pycore.scenes.figures.setting import Setting
from pycore.stats.estimate import Bounds, Estimate
from pycore.stats.threshold import Verdict, verdict
from pycore.stats.wald import wald
from pycore.stats.wilson import estimate_rate
from pycore.text.wording import ends, percent_span

ROOMY = 3


class Show(NamedTuple):
    # Each has k and n, and perhaps a true rate or an interval of its own.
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
    # The lane that is coloured as a shortcut, counting from 1, and whether it is Wald's interval.
    shortcut: int = 0
    is_wald: bool = False
    # A rate to reach, and whether each lane says if it does.
    required: float | None = None
    line: str = "must reach"
    verdicts: bool = False


class Lane(NamedTuple):
    name: str
    score: Estimate
    bounds: Bounds
    ends: str
    is_hidden: bool
    truth: float | None
    misses: bool
    verdict: Verdict | None

    @property
    def margin(self) -> float:
        return (self.bounds.upper - self.bounds.lower) / 2


class View(NamedTuple):
    show: Show
    lanes: list[Lane]
    spare: int
    # For many lanes, the letters of room that their names need beside them.
    gutter: int
    guess: Bounds | None
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    lanes = [_lane(show, index) for index in range(len(show.scores))]
    count = max(show.lanes, len(lanes))
    gutter = max(map(len, show.names or [lane.name for lane in lanes])) if count > ROOMY else 0
    return View(show, lanes, count - len(lanes), gutter, guessed_range(show.guess))


def _lane(show: Show, index: int) -> Lane:
    each, required = show.scores[index], show.required
    score = each if isinstance(each, Estimate) else estimate_rate(each.k, each.n)
    if score.interval is None:
        raise ValueError("a score needs at least one case")
    bounds = Bounds(score.interval.lower, score.interval.upper)
    words: str = ends(score, *([] if required is None else [Fraction(str(required))]))
    if show.is_wald:
        bounds = wald(each.k, each.n) if index + 1 == show.shortcut else bounds
        words = percent_span(bounds)
    truth = each.truth if show.own_truths else show.truth
    return Lane(
        show.names[index] if show.names else f"{each.k:,} of {each.n:,}",
        score,
        bounds,
        words,
        is_hidden=show.hidden and index == len(show.scores) - 1,
        truth=truth,
        misses=truth is not None and not bounds.lower <= truth <= bounds.upper,
        verdict=None if required is None else verdict(score, required),
    )
