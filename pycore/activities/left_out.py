"""A flaw that no interval shows: cases that leaked into a system's training."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from pycore.content.prose import Facts
from pycore.engine.activity import Activity
from pycore.engine.state import State
from pycore.figures.axis import Axis, rate_axis
from pycore.forms.inputs import Input, Values, percent
from pycore.recipes.capture import capture_rates
from pycore.recipes.recipe import Recipe
from pycore.stats.leak import TypicalTest, inflated_rate, typical_test
from pycore.stats.sampling import capture_rate
from pycore.stats.wilson import LEVEL

# Far beyond this, even a small test misses, and the first task's finding would not hold.
MOST_SLID = 50


class View(NamedTuple):
    rate: Fraction
    leaked: Fraction
    truth: float
    truth_anchor: str
    tests: list[TypicalTest]
    axis: Axis


class LeftOut(Activity[None]):
    shown_code = (inflated_rate, typical_test, capture_rate)

    def facts(self) -> Facts:
        data = self.lesson.left_out
        truth, leaked = Fraction(str(data.rate)) / 100, Fraction(min(100, data.small_leak), 100)
        ends = (data.sizes[0], data.sizes[-1])
        return {"small_leak_captures": [typical_test(n, truth, leaked).capture_rate for n in ends]}

    def declare(self) -> list[Input]:
        return [
            percent("leaked", "Leaked cases", 0, stops=range(0, MOST_SLID + 1, 2)),
            percent("rate", "True rate", self.lesson.left_out.rate, stops=range(55, 100)),
        ]

    def goals(self, values: Values) -> dict[str, bool]:
        data = self.lesson.left_out
        rate_kept = float(values["rate"]) == data.rate
        return {
            "large_leak": rate_kept
            and data.large_leak <= values["leaked"] <= max(data.large_leak, MOST_SLID),
            "small_leak": rate_kept and values["leaked"] == data.small_leak,
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        return {"leaked": getattr(self.lesson.left_out, goal)}

    def view(self, values: Values, state: State[None]) -> View:
        truth, leaked = values["rate"] / 100, values["leaked"] / 100
        tests = [typical_test(n, truth, leaked) for n in self.lesson.left_out.sizes]
        axis = rate_axis([test.score for test in tests], float(truth))
        anchor = (
            "end" if axis.at(float(truth)) > 88 else "start" if axis.at(float(truth)) < 12 else ""
        )
        return View(values["rate"], values["leaked"], float(truth), anchor, tests, axis)

    def recipe(self, view: View) -> Recipe:
        truth = view.rate / 100
        scored = inflated_rate(truth, view.leaked / 100)
        return capture_rates(self.lesson.left_out.sizes, scored, truth, LEVEL)
