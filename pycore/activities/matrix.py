"""An editable confusion matrix: each class's recall, and accuracy against balanced accuracy."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from pycore.content.lesson import Lesson, Provenance, Rows
from pycore.engine.activity import Activity, Context
from pycore.engine.state import Event, State
from pycore.forms.class_names import MAX_CLASSES, SEPARATOR, cell_names, cells_by_name, read_classes
from pycore.forms.inputs import Input, Problem, Values, choice, count
from pycore.stats.matrix import ConfusionMatrix, balanced_accuracy_range, mean_of_rates, mean_recall
from pycore.text.numbers import read_count


class Preset(NamedTuple):
    label: str
    matrix: ConfusionMatrix
    provenance: Provenance = Provenance.HYPOTHETICAL


class Matrix(Activity):
    shown_code = (ConfusionMatrix.recall, mean_recall, mean_of_rates)

    @staticmethod
    def facts(lesson: Lesson) -> Context:
        rare = ConfusionMatrix(lesson.start_matrix.classes, lesson.matrix.rare)
        always = lesson.always_matrix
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
    def own_classes(self) -> tuple[str, ...]:
        return self.lesson.start_matrix.classes

    @cached_property
    def presets(self) -> dict[str, Preset]:
        lesson, start = self.lesson, self.lesson.start_matrix
        study = ConfusionMatrix(lesson.classes, lesson.matrix.illustrative)
        presets = {} if start == study else {"start": Preset("Example", start)}
        presets["recorded"] = Preset(lesson.recorded.system, study, Provenance.ILLUSTRATIVE)
        for number, (name, rows, real) in enumerate(lesson.matrix.added, 1):
            provenance = Provenance.SUPPLIED if real else Provenance.HYPOTHETICAL
            presets[f"matrix{number}"] = Preset(name, replace(start, rows=rows), provenance)
        return presets | {
            "always": Preset(lesson.always_name, lesson.always_matrix),
            "rare": Preset("A rare class", replace(start, rows=lesson.matrix.rare)),
        }

    @cached_property
    def recorded_range(self) -> tuple[Fraction, Fraction]:
        return balanced_accuracy_range(self.lesson.recorded.sizes, self.lesson.recorded.correct)

    def declare(self) -> list[Input]:
        """A link can bring other classes. The cells beyond the lesson's own are 0 while empty."""
        own = cells_by_name(self.lesson.start_matrix.rows)
        most = max(MAX_CLASSES, len(self.own_classes))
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
        """A preset brings its own classes. Among the same classes, the traced row stays."""
        if event.name == "preset" and event.value in self.presets:
            before, texts = state["typed"], self._texts(self.presets[event.value].matrix)
            row = {"row": before["row"]} if before["classes"] == texts["classes"] else {}
            state["typed"] = self.defaults | texts | row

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
        rarest = _rarest(rare)
        others_kept = all(row == rare[i] for i, row in enumerate(rows) if i != rarest)
        return {
            "always": rows == self.presets["always"].matrix.rows,
            "rare_traced": rows == rare and int(values["row"]) - 1 == rarest,
            "rare_mended": others_kept
            and rows[rarest][rarest] == sum(rows[rarest]) == sum(rare[rarest]),
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        if goal == "always":
            return self._texts(self.presets["always"].matrix)
        rows = list(self.lesson.matrix.rare)
        rarest = _rarest(self.lesson.matrix.rare)
        if goal == "rare_mended":
            rows[rarest] = tuple(sum(rows[rarest]) * (i == rarest) for i in range(len(rows) + 1))
        return cells_by_name(tuple(rows)) | {"row": rarest + 1}

    def view(self, values: Values, state: State) -> Context:
        matrix = ConfusionMatrix(self._classes(values), self._rows(values))
        recalls = {name: matrix.recall(index) for index, name in enumerate(matrix.classes)}
        # The label follows the numbers themselves, so no edit or link can borrow it.
        loaded = next((each for each in self.presets.values() if each.matrix == matrix), None)
        return {
            "matrix": matrix,
            "cell_names": cell_names(len(matrix.classes)),
            "presets": self.presets,
            "traced": int(values["row"]) - 1,
            "recalls": list(recalls.values()),
            "accuracy": matrix.counts.primary_accuracy(),
            "balanced": mean_recall(recalls),
            "provenance": loaded.provenance if loaded else Provenance.HYPOTHETICAL,
            "recorded_range": self.recorded_range,
        }

    def _classes(self, values: Values) -> tuple[str, ...]:
        return values["classes"] or self.own_classes

    def _rows(self, values: Values) -> Rows:
        names = cell_names(len(self._classes(values)))
        return tuple(tuple(values[name] for name in row) for row in names)

    def _texts(self, matrix: ConfusionMatrix) -> dict[str, str]:
        classes = "" if matrix.classes == self.own_classes else SEPARATOR.join(matrix.classes)
        cells = cells_by_name(matrix.rows)
        return {"classes": classes} | {name: str(size) for name, size in cells.items()}


def _rarest(rows: Rows) -> int:
    return min(range(len(rows)), key=lambda index: sum(rows[index]))
