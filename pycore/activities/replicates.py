"""Items and not rows: what asking again adds, and what it does not."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pycore.engine.activity import Activity
from pycore.engine.simulation import Run, Simulation
from pycore.engine.state import State
from pycore.figures.axis import Axis, axis_around, percent_of
from pycore.figures.outcome_grid import OutcomeGrid, outcome_grid
from pycore.forms.inputs import Input, Values, count, percent
from pycore.recipes.rates import with_replicates
from pycore.recipes.recipe import Recipe
from pycore.stats.clustered import (
    VarianceParts,
    effective_size,
    estimate_clustered,
    estimate_fixed_list,
    projected_size,
    summarise,
    variance_parts,
)
from pycore.stats.estimate import Estimate
from pycore.stats.replicate_sampling import Population, draw_rounds, endless_tests
from pycore.stats.wilson import centre_and_half_width, estimate_rate

LADDER = (1, 2, 5, 10, 20)
ITEM_STOPS = (10, 20, 40, 60, 100, 150, 200, 300, 400, 600, 1000)
AGREEMENT_STOPS = (0, 5, 10, 15, 20, 25, 33, *range(40, 101, 10))
MAX_ITEMS = 2_000
MAX_REPLICATES = 50
TESTS = 2_000
CAPTURE_AXIS = Axis(0, 1, 5)


class Plan(NamedTuple):
    items: int
    replicates: int
    width: float
    percent_of_now: float


class View(NamedTuple):
    items: int
    replicates: int
    agreement: Fraction
    rate: Fraction
    seed: int
    truth: float
    grid: OutcomeGrid
    # How many items got 0, 1, 2, … of their replicates correct.
    tally: list[int]
    by_rows: Estimate
    by_items: Estimate
    design_effect: float
    # The effective size, in percent of the way from its floor to its ceiling.
    gauge: float
    parts: VarianceParts | None
    part_widths: dict[str, float]
    fixed_list: Estimate | None
    # As it is, with twice the replicates, and with twice the items.
    plans: list[Plan]
    axis: Axis
    run: Run = Run([], 0)
    row_captures: list[Estimate] = []
    item_captures: list[Estimate] = []
    ladder: tuple[int, ...] = LADDER
    ladder_places: range = range(10, 100, 20)
    capture_axis: Axis = CAPTURE_AXIS


@lru_cache(maxsize=1)
def one_test(items: int, replicates: int, agreement: Fraction, rate: Fraction, seed: int) -> View:
    """All but the simulation, so it stays the same while that fills in."""
    population = _population(rate, agreement)
    rounds, truth = draw_rounds(population, items, replicates, seed), population.rate
    results = [(k, replicates) for k in map(sum, zip(*rounds, strict=True))]
    by_items, parts = estimate_clustered(results), variance_parts(results)
    scores, size = summarise(results), by_items.n_effective
    by_rows = estimate_rate(scores.successes, scores.rows)
    fixed_list, plans = parts and estimate_fixed_list(by_items, parts), list[Plan]()
    for more_items, more_replicates in ((1, 1), (1, 2), (2, 1)):
        if parts:
            planned = projected_size(scores, parts, more_items, more_replicates)
            width = 2 * centre_and_half_width(scores.mean, planned)[1]
            share = percent_of(width, plans[0].width if plans else width)
            plans.append(Plan(items * more_items, replicates * more_replicates, width, share))
    # Wide enough for nearly any one replicate each, so that adding more leaves it still.
    reach = 2 * centre_and_half_width(truth, items)[1]
    return View(
        *(items, replicates, agreement, rate, seed),
        truth=truth,
        grid=outcome_grid(rounds),
        tally=[results.count((k, replicates)) for k in range(replicates + 1)],
        by_rows=by_rows,
        by_items=by_items,
        design_effect=scores.rows / size,
        gauge=percent_of(size - items, scores.rows - items),
        parts=parts,
        part_widths={k: percent_of(v, sum(parts)) for k, v in parts._asdict().items()}
        if parts
        else {},
        fixed_list=fixed_list,
        plans=plans,
        axis=axis_around(truth - reach, truth + reach, [by_items, fixed_list or by_rows]),
    )


@lru_cache(maxsize=1)
def capture_rates(run: Run) -> list[Estimate]:
    columns = zip(*run.outcomes, strict=True)
    return [estimate_rate(column.count(True), len(column)) for column in columns]


class Replicates(Activity[None]):
    shown_code = (effective_size, estimate_clustered, variance_parts, endless_tests)

    def declare(self) -> list[Input]:
        return [
            count("items", "Items", least=2, most=MAX_ITEMS, stops=ITEM_STOPS),
            count("replicates", "Replicates", least=1, most=MAX_REPLICATES, stops=LADDER),
            percent("agreement", "Agreement", stops=AGREEMENT_STOPS),
            percent("rate", "True rate"),
            count("seed", "Seed"),
        ]

    def simulation(self, values: Values) -> Simulation:
        population = _population(values["rate"], values["agreement"])
        settings = (population, values["items"], LADDER, values["seed"])
        return Simulation(endless_tests, settings, TESTS, 80_000 / (values["items"] + 150))

    def view(self, values: Values, state: State[None]) -> View:
        run = self.run(values, state)
        captures = capture_rates(run)
        by_rows, by_items = captures[::2], captures[1::2]
        return one_test(**values)._replace(run=run, row_captures=by_rows, item_captures=by_items)

    def recipe(self, view: View) -> Recipe:
        return with_replicates(view.tally)


def _population(rate: Fraction, agreement: Fraction) -> Population:
    return Population(float(rate / 100), float(agreement / 100))
