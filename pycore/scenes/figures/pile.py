"""Samples from a pool with a known rate. Each one's score drops on an axis."""

from typing import NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.axis import Axis
from pycore.figures.board import Board, Dot, board, in_box, shuffled, size_to_fit
from pycore.figures.score_pile import PILE_DOTS, score_pile, thinned
from pycore.scenes.figures.guesses import Ends, guessed_range
from pycore.scenes.figures.setting import Setting
from pycore.stats.estimate import Bounds
from pycore.stats.formatting import round_half_up
from pycore.stats.sampling import draw_samples
from pycore.stats.wilson import usual_scores

# The latest sample's box, and the pile's height with and without it, in the board's units.
SAMPLE_LEFT, SAMPLE_WIDTH, SAMPLE_HEIGHT = 12, 18, 4.5
LOW_PILE, HIGH_PILE = 5.5, 11
POOL_TILE = 10


class Show(NamedTuple):
    n: int
    rate: float
    axis: Axis
    draws: int = 0
    seed: int = 0
    # The pool, and the cases of the latest sample.
    pool: bool = False
    # What to call the pool's rate, on a line at that rate.
    line: str = ""
    band: bool = False
    guess: Ends = (None, None)


class View(NamedTuple):
    show: Show
    drawn: list[int]
    pile: Board
    per_dot: int
    sample: Board
    # One tile of the pool's pattern: whether each case is correct.
    tile: list[bool]
    band: Bounds
    guess: Bounds | None
    in_guess: int
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    n, band = show.n, usual_scores(show.rate, show.n)
    drawn = draw_samples(n, show.rate, show.draws, show.seed)
    shown, per_dot = thinned(drawn)
    guess = guessed_range(show.guess)

    def style(k: int) -> str:
        return "landed unusual" if show.band and not band.lower <= k / n <= band.upper else "landed"

    def inside(bounds: Bounds | None) -> int:
        return (
            sum(bounds.lower - 1e-12 <= k / n <= bounds.upper + 1e-12 for k in drawn)
            if bounds
            else 0
        )

    tile = shuffled([index < show.rate * POOL_TILE**2 for index in range(POOL_TILE**2)])
    return View(
        show,
        drawn,
        score_pile(shown, n, show.axis, LOW_PILE if show.pool else HIGH_PILE, style),
        per_dot,
        _sample(drawn if show.pool else [], n),
        tile if show.pool else [],
        band,
        guess,
        inside(guess),
    )


def _sample(drawn: list[int], n: int) -> Board:
    count = min(n, PILE_DOTS)
    correct = round_half_up(drawn[-1] * count, n) if drawn else 0
    styles = ["correct" if index < correct else "wrong" for index in range(count)]
    size = size_to_fit(count, SAMPLE_WIDTH, SAMPLE_HEIGHT + 1e-9, largest=SAMPLE_HEIGHT / 2)
    dots = (
        Dot(style if drawn else "slot", *in_box(index, size, SAMPLE_LEFT, 0, SAMPLE_WIDTH))
        for index, style in enumerate(shuffled(styles, len(drawn)))
    )
    return board(dots, size, SAMPLE_HEIGHT)
