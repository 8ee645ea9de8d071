"""Who is in the denominator: cells that add up, cases with no result, and the worst cell."""

from typing import NamedTuple

from pycore.content.prose import Facts
from pycore.engine.activity import Activity
from pycore.engine.simulation import Run, Simulation
from pycore.engine.state import Event, State
from pycore.figures.axis import Axis, axis_to_fit, percent_of
from pycore.figures.equal_cells import (
    EqualCells,
    EqualCellsFigure,
    equal_cells_figure,
    lowest_counts,
)
from pycore.forms.cell_table import (
    MAX_CELLS,
    UNSET_ROW,
    Row,
    cell_inputs,
    cell_problems,
    edited_rows,
    used_rows,
)
from pycore.forms.inputs import Input, Problems, Values, count, percent
from pycore.recipes import rates as recipes
from pycore.recipes.recipe import Recipe
from pycore.stats.estimate import Estimate
from pycore.stats.sampling import endless_lowest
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
    """Add the counts. Averaging the groups' rates would weigh a small group like a large one."""
    return estimate_rate(sum(k for k, _ in counts), sum(n for _, n in counts))


class View(NamedTuple):
    # The table follows what is typed, even while that makes no sense.
    rows: list[Row]
    by_row: dict[Row, Estimate]
    cells: list[Estimate]
    has_small_cell: bool
    overall: Estimate
    worst: Estimate | None
    worst_is_low: bool
    axis: Axis
    missing: int
    wrong: int
    unanswered: Estimate
    widths: dict[str, float]
    run: Run
    equal: EqualCellsFigure
    falls_short: bool
    unset_row: Row = UNSET_ROW
    most_cells: int = MAX_CELLS
    least_rows: int = LEAST_ROWS


class Strata(Activity[None]):
    shown_code = (rollup, pooled, worst_stratum, widened, bonferroni_z, endless_lowest)

    def facts(self) -> Facts:
        return {"least_rows": LEAST_ROWS}

    def declare(self) -> list[Input]:
        return [
            *cell_inputs(),
            count("missing", "Cases with no result", stops=MISSING_STOPS),
            count("cells", "Equal groups", least=1, most=MAX_EQUAL_CELLS, stops=EQUAL_STOPS),
            count("size", "Cases in each", least=LEAST_ROWS, most=MAX_CELL_SIZE, stops=SIZE_STOPS),
            percent("rate", "True rate", stops=range(5, 96, 5)),
            count("seed", "Seed"),
        ]

    def conflicts(self, values: Values) -> Problems:
        return cell_problems(values)

    def react(self, state: State[None], event: Event) -> State[None]:
        if event.name not in ("add", "remove"):
            return state
        return state.typing(edited_rows(state.typed, event.name, event.value))

    def simulation(self, values: Values) -> Simulation:
        return Simulation(
            lowest_counts, (_equal_cells(values),), TESTS, 30_000 / (values["cells"] + 5)
        )

    def view(self, values: Values, state: State[None]) -> View:
        rows, missing = [*used_rows(values), UNSET_ROW], values["missing"]
        results = [({KEY: values.get(row.name)}, (values[row.k], values[row.n])) for row in rows]
        overall, cells = rollup(results, [KEY], pooled, unmeasured=[({}, missing)])
        worst, run = worst_stratum(cells), self.run(values, state)
        equal = equal_cells_figure(tuple(run.outcomes), _equal_cells(values))
        # Rows can move while another is being mended, so a rate goes by what it was read from.
        read_from = {
            _texts(state.last_good, row): each for row, each in zip(rows, cells, strict=True)
        }
        typed = {row: _texts(state.typed, row) for row in (*used_rows(state.typed), UNSET_ROW)}
        correct, wide = overall.k or 0, equal.wide.tally.interval
        sizes = {"measured": overall.n, "correct": correct, "wrong": overall.n - correct}
        return View(
            [*typed][:-1],
            {row: read_from[texts] for row, texts in typed.items() if texts in read_from},
            cells,
            has_small_cell=bool(worst) and any(0 < cell.n < LEAST_ROWS for cell in cells),
            overall=overall,
            worst=worst,
            worst_is_low=bool(worst and is_truly_low(worst, cells)),
            axis=axis_to_fit([*cells, worst or overall]),
            missing=missing,
            wrong=sizes["wrong"],
            unanswered=estimate_rate(correct, overall.n + missing),
            widths={name: percent_of(size, overall.n + missing) for name, size in sizes.items()},
            run=run,
            equal=equal,
            falls_short=bool(run.finished and wide and wide.upper < 0.94),
        )

    def recipe(self, view: View) -> Recipe:
        named = [(each.stratum[KEY], each) for each in view.cells] + [("Overall", view.overall)]
        rows = [recipes.Row(name, each.k or 0, each.n) for name, each in named]
        if worst := view.worst:
            name, compared = f"Worst: {worst.stratum[KEY]}", int(worst.parameters["cells"])
            rows += [recipes.Row(name, worst.k or 0, worst.n, compared)] * view.worst_is_low
        return recipes.rates(rows)


def _texts(typed: dict[str, str], row: Row) -> tuple[str | None, ...]:
    return tuple(map(typed.get, row))


def _equal_cells(values: Values) -> EqualCells:
    return EqualCells(values["cells"], values["size"], float(values["rate"] / 100), values["seed"])
