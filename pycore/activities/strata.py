"""Who is in the denominator: cells that add up, cases with no result, and the worst cell."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from math import sqrt

from pycore.activities.base import Activity, Context
from pycore.activities.k_of_n import too_many_correct
from pycore.figures.axis import axis_around, axis_to_fit
from pycore.forms.cell_table import (
    MAX_CELLS,
    UNSET_ROW,
    cell_inputs,
    cell_problems,
    edit_rows,
    used_rows,
)
from pycore.forms.inputs import Input, Problem, Values, count, percent
from pycore.forms.state import Event, State
from pycore.simulation import Simulation
from pycore.stats.estimate import Estimate
from pycore.stats.sampling import endless_samples
from pycore.stats.strata import LEAST_ROWS, bonferroni_z, rollup, widened, worst_stratum
from pycore.stats.wilson import estimate_rate

KEY = "cell"
TESTS = 4_000
TESTS_SHOWN = 25
MAX_EQUAL_CELLS = 100
MAX_CELL_SIZE = 10_000
EQUAL_STOPS = (1, 2, 3, 5, 10, 20, 50)
SIZE_STOPS = (30, 50, 100, 200, 500, 1000)
SILENT_STOPS = range(0, 10_001, 500)


def pooled(counts: list[tuple[int, int]]) -> Estimate:
    """Add the counts. Averaging the cells' rates would weigh a small cell like a large one."""
    return estimate_rate(sum(k for k, _ in counts), sum(n for _, n in counts))


def lowest_of_equal_cells(cells: int, size: int, rate: float, seed: int) -> Iterator[int]:
    """For one test after another, the lowest count among cells that share one true rate."""
    samples = endless_samples(size, rate, seed)
    while True:
        yield min(islice(samples, cells))


class Strata(Activity):
    shown_code = (rollup, pooled, worst_stratum, widened, bonferroni_z, lowest_of_equal_cells)

    def declare(self) -> list[Input]:
        return [
            *cell_inputs(),
            count("missing", "Cases with no result", stops=SILENT_STOPS),
            count("cells", "Equal cells", least=1, most=MAX_EQUAL_CELLS, stops=EQUAL_STOPS),
            count("size", "Cases in each", least=LEAST_ROWS, most=MAX_CELL_SIZE, stops=SIZE_STOPS),
            percent("rate", "True rate", stops=range(5, 96, 5)),
            count("seed", "Seed"),
        ]

    def conflicts(self, values: Values) -> dict[str, Problem]:
        problems = cell_problems(values)
        for row in () if problems else (*used_rows(values), UNSET_ROW):
            problems |= too_many_correct(values, row.k, row.n)
        return problems

    def react(self, state: State, event: Event) -> None:
        if event.kind == "press":
            edit_rows(state["typed"], event.name, event.value)

    def simulation(self, values: Values) -> Simulation:
        settings = (values["cells"], values["size"], float(values["rate"] / 100), values["seed"])
        return Simulation(lowest_of_equal_cells, settings, TESTS, 30_000 / (values["cells"] + 5))

    def view(self, values: Values, state: State) -> Context:
        rows, missing = [*used_rows(values), UNSET_ROW], values["missing"]
        results = [({KEY: values.get(row.name)}, (values[row.k], values[row.n])) for row in rows]
        overall, cells = rollup(results, [KEY], pooled)
        worst = worst_stratum(cells)
        unanswered = rollup([*results, ({}, (0, missing))], [KEY], pooled).overall
        return {
            # The table follows what is typed, even while that makes no sense.
            "rows": used_rows(state["typed"]),
            "unset_row": UNSET_ROW,
            "most_cells": MAX_CELLS,
            "by_row": dict(zip(rows, cells, strict=True)),
            "cells": cells,
            "overall": overall,
            "worst": worst,
            "least_rows": LEAST_ROWS,
            "axis": axis_to_fit([*cells, worst or overall]),
            "missing": missing,
            "unanswered": unanswered,
            "unmeasured": rollup(results, [KEY], pooled, unmeasured=[({}, missing)]).overall,
        } | self._equal_cells(values, state)

    def _equal_cells(self, values: Values, state: State) -> Context:
        cells, size, truth = values["cells"], values["size"], float(values["rate"] / 100)
        run = self.run(values, state)
        plain = {k: estimate_rate(k, size) for k in set(run.outcomes)}
        wide = {k: widened(estimate, cells) for k, estimate in plain.items()}
        first_test = islice(endless_samples(size, truth, values["seed"]), cells)
        shown = [estimate_rate(k, size) for k in first_test]
        holds = partial(_with_verdict, truth)
        reach = 6.5 * sqrt(truth * (1 - truth) / size) + 2 / size

        def outcome(by_count: dict[int, Estimate]) -> Context:
            judged = {k: holds(estimate) for k, estimate in by_count.items()}
            held = sum(run.outcomes.count(k) for k in judged if judged[k][1])
            pile = [judged[k] for k in run.outcomes[:TESTS_SHOWN]]
            return {"pile": pile, "tally": estimate_rate(held, len(run.outcomes))}

        drawn = [*shown, *(wide[k] for k in run.outcomes[:TESTS_SHOWN])]
        return {
            "run": run,
            "tests_shown": TESTS_SHOWN,
            "equal_cells": cells,
            "size": size,
            "rate": values["rate"],
            "truth": truth,
            "first_test": list(map(holds, shown)),
            "lowest": [estimate.k for estimate in shown].index(run.outcomes[0]),
            "plain": outcome(plain),
            "wide": outcome(wide),
            "wide_z": bonferroni_z(cells),
            "equal_axis": axis_around(truth - reach, truth + reach / 1.5, drawn),
        }


def _with_verdict(truth: float, estimate: Estimate) -> tuple[Estimate, bool]:
    return estimate, estimate.interval is not None and truth in estimate.interval
