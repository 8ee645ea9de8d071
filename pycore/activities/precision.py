"""Reading the matrix by columns: precision and F1, and what moves them."""

from typing import NamedTuple

from pycore.engine.activity import Activity
from pycore.engine.state import State
from pycore.figures.axis import WHOLE_RANGE, Axis
from pycore.forms.inputs import Input, Values, count, percent
from pycore.recipes.rates import by_columns
from pycore.recipes.recipe import Recipe
from pycore.scenes.figures import screening
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.precision import estimate_f1
from pycore.stats.screening import screened, screening_matrix

COUNTS = {"tp": "Hits", "fn": "Misses", "fp": "False alarms", "tn": "All clear"}
COUNT_STOPS = (*range(100), *range(100, 301, 5))
PEOPLE = 10_000
SHARE_STOPS = (1, 2, 3, *range(5, 51, 5))


class View(NamedTuple):
    figure: screening.View
    # The same test on other people, or at another setting.
    trial: ConfusionMatrix
    axis: Axis = WHOLE_RANGE


class Precision(Activity[None]):
    shown_code = (ConfusionMatrix.precision, ConfusionMatrix.f1, estimate_f1, screened)

    def declare(self) -> list[Input]:
        return [
            *(count(name, label, stops=COUNT_STOPS) for name, label in COUNTS.items()),
            percent("sick", "Sick", stops=SHARE_STOPS),
            percent("caught", "Sick who are caught", stops=(*range(10, 96, 5), 98, 99)),
        ]

    def view(self, values: Values, state: State[None]) -> View:
        matrix = screening_matrix(*map(values.__getitem__, COUNTS))
        trial = screened(PEOPLE, round(PEOPLE * values["sick"] / 100), values["caught"])
        return View(screening.of_matrix(matrix), trial)

    def recipe(self, view: View) -> Recipe:
        return by_columns(view.figure.matrix)
