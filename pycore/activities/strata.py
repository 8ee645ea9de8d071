"""Who is in the denominator: cells that add up, cases with no result, and the worst cell."""

from pycore.activities.k_of_n import too_many_correct
from pycore.content.lesson import Lesson
from pycore.engine.activity import Activity, Context
from pycore.engine.simulation import Simulation
from pycore.engine.state import Event, State
from pycore.figures.axis import axis_to_fit
from pycore.figures.equal_cells import EqualCells, endless_lowest, equal_cells_figure
from pycore.forms.cell_table import (
    MAX_CELLS,
    UNSET_ROW,
    cell_inputs,
    cell_problems,
    edit_rows,
    used_rows,
)
from pycore.forms.inputs import Input, Problem, Values, count, percent
from pycore.stats.estimate import Estimate
from pycore.stats.strata import (
    LEAST_ROWS,
    bonferroni_z,
    is_truly_low,
    rollup,
    widened,
    worst_stratum,
)
from pycore.stats.wilson import estimate_rate

KEY = "cell"
TESTS = 4_000
MAX_EQUAL_CELLS = 100
MAX_CELL_SIZE = 10_000
EQUAL_STOPS = (1, 2, 3, 5, 10, 20, 50)
SIZE_STOPS = (30, 50, 100, 200, 500, 1000)
MISSING_STOPS = range(0, 10_001, 500)


def pooled(counts: list[tuple[int, int]]) -> Estimate:
    """Add the counts. Averaging the cells' rates would weigh a small cell like a large one."""
    return estimate_rate(sum(k for k, _ in counts), sum(n for _, n in counts))


class Strata(Activity):
    shown_code = (rollup, pooled, worst_stratum, widened, bonferroni_z, endless_lowest)

    @staticmethod
    def facts(lesson: Lesson) -> Context:
        return {"least_rows": LEAST_ROWS}

    def declare(self) -> list[Input]:
        return [
            *cell_inputs(),
            count("missing", "Cases with no result", stops=MISSING_STOPS),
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
        return Simulation(
            endless_lowest, (_equal_cells(values),), TESTS, 30_000 / (values["cells"] + 5)
        )

    def view(self, values: Values, state: State) -> Context:
        rows, missing = [*used_rows(values), UNSET_ROW], values["missing"]
        results = [({KEY: values.get(row.name)}, (values[row.k], values[row.n])) for row in rows]
        overall, cells = rollup(results, [KEY], pooled, unmeasured=[({}, missing)])
        worst = worst_stratum(cells)
        run = self.run(values, state)
        return {
            # The table follows what is typed, even while that makes no sense.
            "rows": used_rows(state["typed"]),
            "unset_row": UNSET_ROW,
            "most_cells": MAX_CELLS,
            "by_row": dict(zip(rows, cells, strict=True)),
            "cells": cells,
            "overall": overall,
            "worst": worst,
            "worst_is_low": worst and is_truly_low(worst, cells),
            "least_rows": LEAST_ROWS,
            "axis": axis_to_fit([*cells, worst or overall]),
            "missing": missing,
            "unanswered": pooled([*(counts for _, counts in results), (0, missing)]),
            "run": run,
            "equal": equal_cells_figure(run, _equal_cells(values)),
        }


def _equal_cells(values: Values) -> EqualCells:
    return EqualCells(values["cells"], values["size"], float(values["rate"] / 100), values["seed"])
