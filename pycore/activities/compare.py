"""Two systems on the same cases: their own intervals, and the interval of their difference."""

from collections.abc import Sequence
from typing import NamedTuple

from pycore.content.prose import Facts
from pycore.engine.activity import Activity
from pycore.engine.state import Event, State
from pycore.figures.axis import Axis, rate_axis
from pycore.forms.inputs import CASE_STOPS, Input, Problem, Problems, Values, count
from pycore.forms.ordered_counts import out_of_order
from pycore.recipes.comparison import comparison
from pycore.recipes.recipe import Recipe
from pycore.scenes.figures import pairs
from pycore.scenes.figures.setting import Setting
from pycore.stats.estimate import Estimate
from pycore.stats.paired import lead_of, pairs_of, rate_difference, shared_mistakes
from pycore.stats.wilson import estimate_rate

SCORES = {"first": "A’s correct", "second": "B’s correct"}


def lead(first: int, second: int, n: int, neither: int | None = None) -> str:
    """With so many shared mistakes, or else the fewest. Counts that cannot be true have none."""
    if not max(first, second) <= n > 0:
        return ""
    overlaps = shared_mistakes(first, second, n)
    neither = overlaps[0] if neither is None else neither
    return lead_of(pairs_of(first, second, n, neither).difference()) if neither in overlaps else ""


class View(NamedTuple):
    scores: list[Estimate]
    axis: Axis
    figure: pairs.View


class Compare(Activity[None]):
    shown_code = (pairs_of, rate_difference, lead_of)

    def facts(self) -> Facts:
        return {"lead": lead}

    def declare(self) -> list[Input]:
        return [
            count("n", "Cases", least=1, stops=CASE_STOPS),
            count("first", "A correct"),
            count("second", "B correct"),
            count("neither", "Both wrong"),
        ]

    def conflicts(self, values: Values) -> Problems:
        for name, words in SCORES.items():
            if problems := out_of_order({name: words, "n": "the number of cases"}, values):
                return problems
        if (nearest := _fitted(values)["neither"]) == values["neither"]:
            return {}
        possible = self.stops("neither", values)
        span = f"from {possible[0]:,} to {possible[-1]:,}" if possible[1:] else f"{nearest:,}"
        message = f"With these scores, it must be {span}."
        return {"neither": Problem(message, f"Make it {nearest:,}", f"neither={nearest}")}

    def stops(self, name: str, values: Values) -> Sequence[int]:
        if name == "neither":
            fitted = _fitted(values)
            return shared_mistakes(fitted["first"], fitted["second"], fitted["n"])
        return range(values["n"] + 1) if name in SCORES else super().stops(name, values)

    def react(self, state: State[None], event: Event) -> State[None]:
        """A slider pushes the other counts along, unless one was typed and is being mended."""
        if event.kind != "slide" or self.form.read(state.before_drag).problems:
            return state
        values = self.latest_values(state)
        return state.typing({k: str(v) for k, v in _fitted(values).items() if v != values[k]})

    def view(self, values: Values, state: State[None]) -> View:
        scores = [estimate_rate(values[name], values["n"], name) for name in SCORES]
        show = pairs.Show(**values, layout="sorted", difference=True, verdict=True)
        figure = pairs.view(show, Setting(self.lesson, self.prose.text))
        return View(scores, rate_axis(scores), figure)

    def recipe(self, view: View) -> Recipe:
        return comparison(view.figure.pairs)


def _fitted(values: Values) -> Values:
    """The nearest counts that can all be true."""
    n = values["n"]
    first, second = (min(n, values[name]) for name in SCORES)
    possible = shared_mistakes(first, second, n)
    neither = min(possible[-1], max(possible[0], values["neither"]))
    return {"n": n, "first": first, "second": second, "neither": neither}
