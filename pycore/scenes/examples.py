"""Functions that a scene's passages can call, to fit an example to any edition's numbers."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from pycore.content.lesson import Lesson, Rate, System
from pycore.content.prose import Facts
from pycore.figures.axis import WHOLE_RANGE, Axis, round_axis
from pycore.forms.inputs import Texts
from pycore.stats.denominators import Counts
from pycore.stats.estimate import Estimate, Interval, Method
from pycore.stats.formatting import round_half_up
from pycore.stats.leak import inflated_rate
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.ranks import ranks
from pycore.stats.sampling import capturing_counts, draw_samples
from pycore.stats.wilson import LEVEL, estimate_rate, usual_scores, wilson, wilson_bounds

# Late enough to be a surprise, and soon enough to wait for.
FIRST_MISS = range(9, 16)
SEEDS_TRIED = 200
# On less, the ticks would need too many digits to stand side by side.
NARROWEST_AXIS = 0.0001


class BlindTest(NamedTuple):
    k: int
    n: int
    truth: float
    misses: bool


def at_rate(rate: Rate, n: int) -> Rate:
    """The same rate on other cases, to the nearest case."""
    return Rate(round_half_up(rate.k * n, rate.n), n)


def axis_for(values: Iterable[float]) -> Axis:
    """For these rates, with few ticks."""
    low, *_, high = sorted(values)
    room = max(0, NARROWEST_AXIS - (high - low))
    return round_axis(max(0, low - room), min(1, high + room), most_steps=5)


def axis_for_scores(n: int, *rates: float, spread: float = 2) -> Axis:
    """For the scores at these true rates, out to so many times the usual reach."""
    bands = [usual_scores(rate, n) for rate in rates]
    reach = max(1 / n, *(spread * (band.upper - band.lower) / 2 for band in bands))
    return axis_for((min(rates) - reach, max(rates) + reach))


def seed_with_a_miss(n: int, rate: float) -> int:
    """The first whose opening samples have one miss, late and plain to see. Else one with any."""
    capturing = capturing_counts(n, rate)
    near, with_any = range(capturing.start - 1, capturing.stop + 1), 0
    for seed in range(SEEDS_TRIED):
        drawn = draw_samples(n, rate, FIRST_MISS[-1], seed)
        misses = [(number, k) for number, k in enumerate(drawn, 1) if k not in capturing]
        if len(misses) == 1 and misses[0][0] in FIRST_MISS and misses[0][1] not in near:
            return seed
        with_any = seed if misses else with_any
    return with_any


def blind_tests(n: int, rates: list[float]) -> list[BlindTest]:
    """One sample at each true rate: the first seeded set in which just one interval misses."""
    for first_seed in count(0, len(rates)):
        drawn = [draw_samples(n, rate, 1, seed)[0] for seed, rate in enumerate(rates, first_seed)]
        tests = [
            BlindTest(k, n, r, r not in wilson(k, n)) for k, r in zip(drawn, rates, strict=True)
        ]
        if sum(test.misses for test in tests) == 1 or first_seed > SEEDS_TRIED * len(rates):
            break
    return tests


def leaky_scores(sizes: Iterable[int], rate: float, leaked: float) -> list[Rate]:
    """The average score of a test of each size, given its true rate and its leak in percent."""
    inflated = inflated_rate(Fraction(str(rate)) / 100, Fraction(str(leaked)) / 100)
    return [at_rate(Rate(*inflated.as_integer_ratio()), n) for n in sizes]


def lowest_to_clear(n: int, required: float) -> int:
    """The fewest correct of n whose interval starts at the required rate, or above it."""
    return bisect_left(range(n + 1), required, key=lambda k: wilson(k, n).lower)


def with_replicates(percent: int, cases: int, replicates: int, agreement: int) -> Estimate:
    """The result to expect at this rate, when replicates agree by so many percent."""
    rows = cases * replicates
    score = estimate_rate(*at_rate(Rate(percent, 100), rows))
    size = rows / (1 + (replicates - 1) * agreement / 100)
    interval = Interval(Method.WILSON_CLUSTERED, LEVEL, *wilson_bounds(score.point or 0, size))
    return replace(score, n_effective=size, interval=interval)


def ranked(lesson: Lesson, denominator: str) -> list[tuple[System, int | None]]:
    """The study's system and its rivals, best first."""
    systems = lesson.contenders
    order = ranks({key: each.counts for key, each in systems.items()}, denominator)
    return [(systems[key], rank) for key, rank in order.items()]


def last_mistake(matrix: ConfusionMatrix) -> tuple[int, int] | None:
    """The row and column of the last cell that has wrong responses in it."""
    places = range(len(matrix.classes))
    return max(
        ((r, c) for r in places for c in places if r != c and matrix.rows[r][c]), default=None
    )


def cells_of(matrix: ConfusionMatrix) -> Texts:
    """The options of a control that picks a cell."""
    columns = (*matrix.classes, "Invalid")
    return {
        f"r{row}c{column}": f"Row {name}, column {response}"
        for row, name in enumerate(matrix.classes)
        for column, response in enumerate(columns)
    }


FUNCTIONS: Facts = {"whole_range": WHOLE_RANGE} | {
    each.__name__: each
    for each in (
        *(
            Axis,
            Counts,
            Rate,
            at_rate,
            axis_for,
            axis_for_scores,
            blind_tests,
            cells_of,
            leaky_scores,
        ),
        *(
            last_mistake,
            lowest_to_clear,
            ranked,
            seed_with_a_miss,
            usual_scores,
            wilson,
            with_replicates,
        ),
    )
}
