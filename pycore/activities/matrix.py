"""An editable confusion matrix: each class's recall, and accuracy against balanced accuracy."""

from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import NamedTuple
from urllib.parse import urlencode

from pycore.activities.base import Activity, Context
from pycore.forms.inputs import Input, Values, choice, count
from pycore.forms.state import State
from pycore.lesson import Provenance, Rows
from pycore.stats.matrix import ConfusionMatrix, balanced_accuracy_range, mean_of_rates, mean_recall


class Preset(NamedTuple):
    label: str
    rows: Rows
    query: str


class Matrix(Activity):
    shown_code = (ConfusionMatrix.recall, mean_recall, mean_of_rates)

    @cached_property
    def cell_names(self) -> list[list[str]]:
        numbers = range(1, len(self.lesson.classes) + 1)
        return [[*(f"r{r}c{c}" for c in numbers), f"r{r}invalid"] for r in numbers]

    @cached_property
    def presets(self) -> dict[str, Preset]:
        def preset(label: str, rows: Rows) -> Preset:
            names, cells = chain(*self.cell_names), chain(*rows)
            return Preset(label, rows, urlencode(dict(zip(names, cells, strict=True))))

        lesson = self.lesson
        return {
            "recorded": preset(lesson.recorded.system, lesson.matrix.illustrative),
            "always": preset(lesson.always_name, lesson.always_matrix.rows),
            "rare": preset("A rare class", lesson.matrix.rare),
        }

    @cached_property
    def recorded_range(self) -> tuple[Fraction, Fraction]:
        return balanced_accuracy_range(self.lesson.recorded.sizes, self.lesson.recorded.correct)

    def declare(self) -> list[Input]:
        classes = self.lesson.classes
        outcomes = [*(f"decided as {name}" for name in classes), "with an invalid response"]
        cells = [
            count(self.cell_names[r][c], f"{name} cases {outcome}", start[c])
            for r, (name, start) in enumerate(
                zip(classes, self.lesson.matrix.illustrative, strict=True)
            )
            for c, outcome in enumerate(outcomes)
        ]
        rows = {str(number): name for number, name in enumerate(classes, 1)}
        return [*cells, choice("row", "Trace the recall of", rows)]

    def goals(self, values: Values) -> dict[str, bool]:
        rows, rare = self._rows(values), self.lesson.matrix.rare
        rarest = min(range(len(rare)), key=lambda index: sum(rare[index]))
        others_kept = all(row == rare[i] for i, row in enumerate(rows) if i != rarest)
        return {
            "always": rows == self.presets["always"].rows,
            "rare_traced": rows == rare and int(values["row"]) - 1 == rarest,
            "rare_mended": others_kept
            and rows[rarest][rarest] == sum(rows[rarest]) == sum(rare[rarest]),
        }

    def view(self, values: Values, state: State) -> Context:
        matrix = ConfusionMatrix(self.lesson.classes, self._rows(values))
        # The label follows the numbers themselves, so no edit or link can borrow it.
        is_recorded = matrix.rows == self.presets["recorded"].rows
        return {
            "matrix": matrix,
            "cell_names": self.cell_names,
            "presets": self.presets.values(),
            "traced": int(values["row"]) - 1,
            "recalls": [matrix.recall(index) for index in range(len(matrix.rows))],
            "accuracy": matrix.counts.primary_accuracy(),
            "balanced": matrix.balanced_accuracy(),
            "provenance": Provenance.ILLUSTRATIVE if is_recorded else Provenance.HYPOTHETICAL,
            "recorded_range": self.recorded_range,
        }

    def _rows(self, values: Values) -> Rows:
        return tuple(tuple(values[name] for name in row) for row in self.cell_names)
