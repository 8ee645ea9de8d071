"""One score, and every true rate for which it would be a usual one: Wilson's interval."""

from typing import NamedTuple

from pycore.engine.activity import Activity
from pycore.engine.state import State
from pycore.forms.inputs import CASE_STOPS, Input, Values, count, percent
from pycore.forms.ordered_counts import K_OF_N
from pycore.recipes.rates import Row, rates
from pycore.recipes.recipe import Recipe
from pycore.scenes.examples import axis_for_scores
from pycore.scenes.figures import candidate
from pycore.stats.estimate import Estimate
from pycore.stats.wilson import usual_scores, wilson, wilson_bounds


class View(NamedTuple):
    score: Estimate
    figure: candidate.View


class Luck(Activity[None]):
    order = K_OF_N
    shown_code = (usual_scores, wilson, wilson_bounds)

    def declare(self) -> list[Input]:
        start = self.lesson.narrowing.start
        return [
            count("n", "Cases, n", start.n, least=1, stops=CASE_STOPS),
            count("k", "Correct, k", start.k),
            percent("rate", "True rate", self.lesson.samples.rate, stops=range(101)),
        ]

    def view(self, values: Values, state: State[None]) -> View:
        k, n, rate = values["k"], values["n"], float(values["rate"] / 100)
        interval = wilson(k, n)
        axis = axis_for_scores(n, interval.lower, interval.upper, rate, spread=1.5)
        figure = candidate.candidate(candidate.Show(k, n, rate, axis, tried=(0, 1)))
        return View(figure.score, figure)

    def recipe(self, view: View) -> Recipe:
        return rates([Row("Score", view.score.k or 0, view.score.n)])
