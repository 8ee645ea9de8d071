"""Items and not rows: what asking again adds, and what it does not."""

from functools import lru_cache
from typing import NamedTuple

from pycore.engine.activity import Activity, Context
from pycore.engine.simulation import Run, Simulation
from pycore.engine.state import State
from pycore.figures.axis import Axis, axis_around
from pycore.figures.outcome_grid import OutcomeGrid, outcome_grid
from pycore.forms.inputs import Input, Values, count, percent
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


class OneTest(NamedTuple):
    grid: OutcomeGrid
    by_rows: Estimate
    by_items: Estimate
    parts: VarianceParts | None
    fixed_list: Estimate | None
    # As it is, with twice the replicates, and with twice the items.
    plans: list[Plan]


@lru_cache(maxsize=1)
def one_test(population: Population, items: int, replicates: int, seed: int) -> OneTest:
    rounds = draw_rounds(population, items, replicates, seed)
    results = [(k, replicates) for k in map(sum, zip(*rounds, strict=True))]
    by_items, parts = estimate_clustered(results), variance_parts(results)
    scores = summarise(results)

    def plan(split: VarianceParts, more_items: int, more_replicates: int) -> Plan:
        size = projected_size(scores, split, more_items, more_replicates)
        width = 2 * centre_and_half_width(scores.mean, size)[1]
        return Plan(items * more_items, replicates * more_replicates, width)

    return OneTest(
        outcome_grid(rounds),
        estimate_rate(scores.successes, scores.rows),
        by_items,
        parts,
        estimate_fixed_list(by_items, parts) if parts else None,
        [plan(parts, 1, 1), plan(parts, 1, 2), plan(parts, 2, 1)] if parts else [],
    )


@lru_cache(maxsize=1)
def capture_rates(run: Run) -> list[Estimate]:
    columns = zip(*run.outcomes, strict=True)
    return [estimate_rate(column.count(True), len(column)) for column in columns]


class Replicates(Activity):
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
        settings = (_population(values), values["items"], LADDER, values["seed"])
        return Simulation(endless_tests, settings, TESTS, 80_000 / (values["items"] + 150))

    def view(self, values: Values, state: State) -> Context:
        population, items, run = _population(values), values["items"], self.run(values, state)
        test = one_test(population, items, values["replicates"], values["seed"])
        captures = capture_rates(run)
        # Wide enough for nearly any one replicate each, so that adding more leaves it still.
        reach = 2 * centre_and_half_width(population.rate, items)[1]
        around = (population.rate - reach, population.rate + reach)
        return (
            values
            | test._asdict()
            | {
                "truth": population.rate,
                "axis": axis_around(*around, [test.by_items, test.fixed_list or test.by_rows]),
                "run": run,
                "ladder": LADDER,
                "capture_axis": CAPTURE_AXIS,
                "row_captures": captures[::2],
                "item_captures": captures[1::2],
            }
        )


def _population(values: Values) -> Population:
    return Population(float(values["rate"] / 100), float(values["agreement"] / 100))
