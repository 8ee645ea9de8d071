"""An editable confusion matrix: each class's recall, and accuracy against balanced accuracy."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import NamedTuple
from urllib.parse import parse_qs

from pycore.content.lesson import Provenance, Rows
from pycore.content.prose import Facts
from pycore.engine.activity import Activity
from pycore.engine.state import Event, State
from pycore.figures.axis import WHOLE_RANGE, Axis
from pycore.figures.matrix_table import MatrixTable, matrix_table
from pycore.forms.inputs import Input, Problem, Problems, Texts, Values, choice, count
from pycore.forms.matrix_cells import cell_names, cells_by_name
from pycore.recipes.rates import by_rows
from pycore.recipes.recipe import Recipe
from pycore.stats.estimate import Estimate
from pycore.stats.matrix import ConfusionMatrix, balanced_accuracy_range, mean_of_rates, mean_recall
from pycore.text.names import MAX_CLASSES, SEPARATOR, read_classes
from pycore.text.numbers import read_count


class Preset(NamedTuple):
    label: str
    matrix: ConfusionMatrix
    provenance: Provenance = Provenance.HYPOTHETICAL


class View(NamedTuple):
    matrix: ConfusionMatrix
    cell_names: list[list[str]]
    table: MatrixTable
    # The label of each field that has a problem.
    at_fault: Texts
    presets: dict[str, Preset]
    traced: int
    recalls: list[Estimate]
    # A system that always answers alike has the same recalls on any cases.
    is_exact: bool
    accuracy: Estimate
    balanced: Estimate
    provenance: Provenance
    recorded_range: tuple[Fraction, Fraction]
    axis: Axis = WHOLE_RANGE


class Matrix(Activity[None]):
    shown_code = (ConfusionMatrix.recall, mean_recall, mean_of_rates)

    def facts(self) -> Facts:
        rare = replace(self.lesson.start_matrix, rows=self.lesson.matrix.rare)
        always = self.lesson.always_matrix
        # Balanced accuracy is 1/K here, so this has the sign of accuracy minus balanced accuracy.
        lift = always.counts.correct * len(always.classes) - always.counts.assigned
        rarest, accuracy = _rarest(rare.rows), rare.counts.primary_accuracy().point or 0
        recalls = [rare.recall(index).point or 0 for index in range(len(rare.rows))]
        is_hidden = min(recalls) == recalls[rarest] <= accuracy - 0.2
        return {
            "rare": rare,
            "rarest": rarest,
            "rarest_is_hidden": is_hidden and sum(recalls) / len(recalls) < accuracy,
            "always_lift": lift,
        }

    @cached_property
    def presets(self) -> dict[str, Preset]:
        lesson, start = self.lesson, self.lesson.start_matrix
        study = lesson.illustrative_matrix
        presets = {} if start == study else {"start": Preset("Example", start)}
        presets["recorded"] = Preset(lesson.recorded.system, study, lesson.provenance_of(study))
        for number, (name, rows, real) in enumerate(lesson.matrix.added, 1):
            provenance = Provenance.SUPPLIED if real else Provenance.HYPOTHETICAL
            presets[f"matrix{number}"] = Preset(name, replace(start, rows=rows), provenance)
        return presets | {
            "always": Preset(lesson.always_name, lesson.always_matrix),
            "rare": Preset("A rare class", replace(start, rows=lesson.matrix.rare)),
        }

    def declare(self) -> list[Input]:
        """A link can bring other classes. The cells beyond the lesson's own are 0 while empty."""
        start = self.lesson.start_matrix
        own, most = cells_by_name(start.rows), max(MAX_CLASSES, len(start.classes))
        cells = [count(name, name, size) for name, size in own.items()]
        cells += [
            Input(name, name, "", lambda text: read_count(text) if text else 0)
            for name in chain(*cell_names(most))
            if name not in own
        ]
        rows = {str(number): str(number) for number in range(1, most + 1)}
        known = {SEPARATOR.join(each): each for each in (start.classes, self.lesson.classes)}

        def read(text: str) -> tuple[str, ...]:
            return known.get(text) or read_classes(text) if text else start.classes

        classes = Input("classes", "Classes", SEPARATOR.join(start.classes), read)
        return [classes, choice("row", "Trace the recall of", rows), *cells]

    def conflicts(self, values: Values) -> Problems:
        if int(values["row"]) <= len(values["classes"]):
            return {}
        return {"row": Problem("The link asks for a row that the matrix does not have. Pick one.")}

    def react(self, state: State[None], event: Event) -> State[None]:
        """A preset brings its own classes. Among the same classes, the traced row stays."""
        if event.name == "preset" and event.value in self.presets:
            texts = _texts(self.presets[event.value].matrix)
            row = {"row": state.typed["row"]} if state.typed["classes"] == texts["classes"] else {}
            return state.typing(self.form.defaults | texts | row)
        return self._sized(state, event.value) if event.kind == "link" else state

    def _sized(self, state: State[None], query: str) -> State[None]:
        """A link can name fewer classes than it has cells for, or none. No cell is dropped."""
        given = parse_qs(query.lower().replace("&amp;", "&")).keys()
        named = self.latest_values(state)["classes"]
        sizes = range(2, MAX_CLASSES + 1)
        cells = given & set(chain(*cell_names(sizes[-1])))
        size = next(size for size in sizes if cells <= set(chain(*cell_names(size))))
        is_whole = "v" in given and "classes" not in given and len(cells) == size * (size + 1)
        if state.notices or size == len(named) or (size < len(named) and not is_whole):
            return state
        classes = SEPARATOR.join(f"Class {number}" for number in range(1, size + 1))
        notice = f"The link has {size} classes and does not name them all, so they are numbered."
        return state.typing({"classes": classes})._replace(notices=(notice,))

    def goals(self, values: Values) -> dict[str, bool]:
        matrix, rare = _matrix(values), self.presets["rare"].matrix
        rarest = _rarest(rare.rows)
        return {
            "always": matrix == self.presets["always"].matrix,
            "rare_traced": matrix == rare and int(values["row"]) - 1 == rarest,
            "rare_mended": matrix == _mended(rare),
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        if goal == "always":
            return _texts(self.presets["always"].matrix)
        rare = self.presets["rare"].matrix
        texts = _texts(_mended(rare) if goal == "rare_mended" else rare)
        return texts | {"row": str(_rarest(rare.rows) + 1)}

    def provenance(self, goal: str, values: Values) -> Provenance:
        """The label follows the numbers themselves, so no edit or link can borrow it."""
        matrix = _matrix(values)
        alike = (each.provenance for each in self.presets.values() if each.matrix == matrix)
        return next(alike, Provenance.HYPOTHETICAL)

    def view(self, values: Values, state: State[None]) -> View:
        matrix, recorded = _matrix(values), self.lesson.recorded
        recalls = {name: matrix.recall(index) for index, name in enumerate(matrix.classes)}
        table = matrix_table(matrix.classes, matrix.rows)
        labels = {cell.name: cell.label for row in table.rows for cell in row.cells}
        problems = self.form.read(state.typed).problems
        return View(
            matrix,
            cell_names(len(matrix.classes)),
            table,
            at_fault={name: labels.get(name, self.form.inputs[name].label) for name in problems},
            presets=self.presets,
            traced=int(values["row"]) - 1,
            recalls=list(recalls.values()),
            is_exact=matrix == self.presets["always"].matrix,
            accuracy=matrix.counts.primary_accuracy(),
            balanced=mean_recall(recalls),
            provenance=self.provenance("", values),
            recorded_range=balanced_accuracy_range(recorded.sizes, recorded.correct),
        )

    def recipe(self, view: View) -> Recipe:
        return by_rows(view.matrix)


def _matrix(values: Values) -> ConfusionMatrix:
    names = cell_names(len(values["classes"]))
    return ConfusionMatrix(values["classes"], tuple(tuple(values[n] for n in row) for row in names))


def _texts(matrix: ConfusionMatrix) -> Texts:
    cells = {name: str(size) for name, size in cells_by_name(matrix.rows).items()}
    return {"classes": SEPARATOR.join(matrix.classes)} | cells


def _rarest(rows: Rows) -> int:
    return min(range(len(rows)), key=lambda index: sum(rows[index]))


def _mended(matrix: ConfusionMatrix) -> ConfusionMatrix:
    """With every case of its rarest class correct."""
    return matrix.mended(_rarest(matrix.rows), min(matrix.row_totals))
