"""The same cases run several times: a column for each case, and a row for each run."""

from typing import NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.axis import WHOLE_RANGE, Axis
from pycore.figures.board import WIDTH, Board, Dot, board
from pycore.scenes.figures import intervals
from pycore.scenes.figures.setting import Setting
from pycore.stats.clustered import estimate_clustered
from pycore.stats.estimate import Estimate
from pycore.stats.replicate_sampling import Population, draw_rounds
from pycore.stats.wilson import estimate_rate

# The room for the runs' names, and the height of a run, in the board's units.
GUTTER = 4
PITCH = 1.4


class Show(NamedTuple):
    cases: int
    runs: int
    rate: float
    # In percent: 0 is chance, and at 100 every run is a copy of the first.
    agreement: int
    seed: int = 0
    # How many of the runs have been made, if not all.
    made: int | None = None
    # The interval on every result, over the one on the effective size.
    bars: bool = False
    axis: Axis = WHOLE_RANGE


class View(NamedTuple):
    show: Show
    made: int
    board: Board
    score: Estimate
    size: int
    # The cases on which every run went the same way.
    steady: int
    bars: intervals.View | None
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    population, made = Population(show.rate, show.agreement / 100), show.made or show.runs
    rounds = draw_rounds(population, show.cases, show.runs, show.seed)
    across = (WIDTH - GUTTER) / show.cases
    size = min(across, PITCH)
    dots = (
        Dot(
            "slot" if run >= made else "correct" if is_right else "wrong",
            GUTTER + case * across,
            (run + 0.5) * PITCH - size / 2,
        )
        for run, outcomes in enumerate(rounds)
        for case, is_right in enumerate(outcomes)
    )
    totals = list(map(sum, zip(*rounds[:made], strict=True)))
    honest = estimate_clustered((k, made) for k in totals)
    naive, worth = estimate_rate(sum(totals), honest.n), round(honest.n_effective)
    names = f"Counted as {naive.n:,} cases", f"Really worth {worth:,}"
    lanes = intervals.Show((naive, honest), show.axis, names, reading="", shortcut=1)
    return View(
        show,
        made,
        board(dots, size, show.runs * PITCH),
        naive,
        worth,
        sum(k in (0, made) for k in totals),
        intervals.view(lanes, setting) if show.bars else None,
    )
