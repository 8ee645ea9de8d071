"""Three counts, three rates, and which cases each rate counts."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import NamedTuple
from urllib.parse import urlencode

from pycore.content.lesson import Provenance
from pycore.engine.activity import Activity
from pycore.engine.state import State
from pycore.figures.axis import WHOLE_RANGE, Axis
from pycore.figures.dots import Dots, dots
from pycore.forms.inputs import CASE_STOPS, DENOMINATOR, Input, Values, count
from pycore.forms.ordered_counts import THREE_COUNTS
from pycore.recipes.rates import three_rates
from pycore.recipes.recipe import Recipe
from pycore.stats.denominators import Counts
from pycore.stats.wilson import estimate_rate


class View(NamedTuple):
    counts: Counts
    denominator: str
    provenance: Provenance
    recorded_query: str
    cases: Dots
    axis: Axis = WHOLE_RANGE


class Denominators(Activity[None]):
    order = THREE_COUNTS
    shown_code = (
        Counts.primary_accuracy,
        Counts.coverage,
        Counts.conditional_accuracy,
        estimate_rate,
    )

    def declare(self) -> list[Input]:
        start = self.lesson.denominators.start
        return [
            count("assigned", "Assigned", start.assigned, stops=CASE_STOPS),
            count("valid", "Valid", start.valid),
            count("correct", "Correct", start.correct),
            DENOMINATOR,
        ]

    def goals(self, values: Values) -> dict[str, bool]:
        counts = _counts(values)
        return {
            "target": counts == self.lesson.denominators.target,
            "none_valid": counts.valid == 0 < counts.assigned,
            "recorded_over_valid": counts == self.lesson.recorded.counts
            and values["denominator"] == "valid",
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        target = asdict(self.lesson.denominators.target)
        return {
            "target": target,
            "none_valid": target | {"valid": 0, "correct": 0},
            "recorded_over_valid": asdict(self.lesson.recorded.counts) | {"denominator": "valid"},
        }[goal]

    def provenance(self, goal: str, values: Values) -> Provenance:
        return self.lesson.provenance_of(_counts(values))

    def view(self, values: Values, state: State[None]) -> View:
        counts, over = _counts(values), values["denominator"]
        query = urlencode(asdict(self.lesson.recorded.counts))
        return View(counts, over, self.provenance("", values), query, dots(counts, over))

    def recipe(self, view: View) -> Recipe:
        return three_rates(view.counts)


def _counts(values: Values) -> Counts:
    return Counts(values["correct"], values["valid"], values["assigned"])
