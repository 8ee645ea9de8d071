"""One score, and the scores that a candidate for the true rate would usually give."""

from typing import NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.axis import Axis
from pycore.figures.board import Board
from pycore.figures.score_pile import score_pile, typical_counts
from pycore.scenes.figures.setting import Setting
from pycore.stats.estimate import Bounds, Estimate
from pycore.stats.wilson import estimate_rate, usual_scores, wilson
from pycore.text.wording import digits

HEIGHT = 11
# In percent of the axis, on a phone.
LETTER_WIDTH = 3


class Show(NamedTuple):
    k: int
    n: int
    rate: float
    axis: Axis
    # The lowest and highest rates tried. Those between them that fit are painted.
    tried: tuple[float, float] | None = None
    verdict: bool = True


class View(NamedTuple):
    show: Show
    score: Estimate
    pile: Board
    band: Bounds
    fits: bool
    painted: Bounds | None
    has_lower: bool
    has_upper: bool
    # The ends that have been found, each at its place. Close ones share a label.
    labels: list[tuple[float, str]]
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    return candidate(show)


def candidate(show: Show) -> View:
    k, n, rate, axis, tried, _ = show
    score, band, interval = estimate_rate(k, n), usual_scores(rate, n), wilson(k, n)
    lowest, highest = tried or (1, 0)
    painted = Bounds(max(lowest, interval.lower), min(highest, interval.upper))
    has_lower, has_upper = lowest <= interval.lower, highest >= interval.upper
    _, lower, upper, _ = digits(score) or ("",) * 4
    labels = [(interval.lower, f"{lower}%")] * has_lower + [
        (interval.upper, f"{upper}%")
    ] * has_upper
    if labels[1:] and axis.at(interval.upper) - axis.at(interval.lower) < LETTER_WIDTH * len(
        labels[0][1]
    ):
        labels = [(k / n, f"{lower}–{upper}%")]

    def style(count: int) -> str:
        return "landed" if band.lower <= count / n <= band.upper else "landed unusual"

    return View(
        show,
        score,
        score_pile(typical_counts(n, rate), n, axis, HEIGHT, style),
        band,
        # The same as the score's being in the band, but exact at the ends.
        rate in interval,
        painted if painted.lower <= painted.upper else None,
        has_lower,
        has_upper,
        labels,
    )
