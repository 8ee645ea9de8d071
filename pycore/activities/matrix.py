"""An editable confusion matrix: each class's recall, and accuracy against balanced accuracy."""

import re
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import NamedTuple
from urllib.parse import urlencode

from pycore.activities.base import Activity, Context
from pycore.forms.class_names import MAX_CLASSES, cell_names, read_classes
from pycore.forms.inputs import Input, Problem, Values, choice, count
from pycore.forms.numbers import read_count
from pycore.forms.state import Event, State
from pycore.lesson import Provenance, Rows
from pycore.stats.matrix import ConfusionMatrix, balanced_accuracy_range, mean_of_rates, mean_recall


class Preset(NamedTuple):
    label: str
    rows: Rows
    query: str


class Matrix(Activity):
    shown_code = (ConfusionMatrix.recall, mean_recall, mean_of_rates)

    @cached_property
    def presets(self) -> dict[str, Preset]:
        def preset(label: str, rows: Rows) -> Preset:
            return Preset(label, rows, urlencode(self._by_name(rows)))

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
        """A link can bring other classes. The cells beyond the lesson's own are 0 while empty."""
        own = self._by_name(self.lesson.matrix.illustrative)
        most = max(MAX_CLASSES, len(self.lesson.classes))
        cells = [count(name, name, size) for name, size in own.items()]
        cells += [
            Input(name, name, "", lambda text: read_count(text) if text else 0)
            for name in chain(*cell_names(most))
            if name not in own
        ]
        rows = {str(number): str(number) for number in range(1, most + 1)}
        classes = Input("classes", "Classes", "", read_classes)
        return [classes, choice("row", "Trace the recall of", rows), *cells]

    def conflicts(self, values: Values) -> dict[str, Problem]:
        if int(values["row"]) <= len(self._classes(values)):
            return {}
        return {"row": Problem("The link asks for a row that the matrix does not have. Pick one.")}

    def react(self, state: State, event: Event) -> None:
        """A preset brings the lesson's own classes back."""
        if event.name == "set" and state["typed"]["classes"]:
            unused = {name: text for name, text in self.defaults.items() if not text}
            state["typed"] |= unused | {"row": self.defaults["row"]}

    def label(self, name: str, values: Values) -> str:
        classes = self._classes(values)
        if cell := re.fullmatch(r"r(\d+)(?:c(\d+)|invalid)", name):
            row, column = int(cell[1]), int(cell[2] or 0)
            if max(row, column) <= len(classes):
                outcome = (
                    f"decided as {classes[column - 1]}" if column else "with an invalid response"
                )
                return f"{classes[row - 1]} cases {outcome}"
        return super().label(name, values)

    def goals(self, values: Values) -> dict[str, bool]:
        if values["classes"]:  # The tasks speak of the lesson's own.
            return dict.fromkeys(("always", "rare_traced", "rare_mended"), False)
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
        matrix = ConfusionMatrix(self._classes(values), self._rows(values))
        recalls = {name: matrix.recall(index) for index, name in enumerate(matrix.classes)}
        # The label follows the numbers themselves, so no edit or link can borrow it.
        is_recorded = not values["classes"] and matrix.rows == self.presets["recorded"].rows
        return {
            "matrix": matrix,
            "cell_names": cell_names(len(matrix.classes)),
            "presets": self.presets.values(),
            "traced": int(values["row"]) - 1,
            "recalls": list(recalls.values()),
            "accuracy": matrix.counts.primary_accuracy(),
            "balanced": mean_recall(recalls),
            "provenance": Provenance.ILLUSTRATIVE if is_recorded else Provenance.HYPOTHETICAL,
            "recorded_range": self.recorded_range,
        }

    def _classes(self, values: Values) -> tuple[str, ...]:
        return values["classes"] or self.lesson.classes

    def _rows(self, values: Values) -> Rows:
        names = cell_names(len(self._classes(values)))
        return tuple(tuple(values[name] for name in row) for row in names)

    def _by_name(self, rows: Rows) -> dict[str, int]:
        return dict(zip(chain(*cell_names(len(rows))), chain(*rows), strict=True))
