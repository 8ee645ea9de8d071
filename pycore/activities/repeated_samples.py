"""What 95% means: many samples from one known rate, and how many intervals hold it."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial
from math import sqrt
from typing import NamedTuple

from pycore.content.prose import Facts
from pycore.engine.activity import Activity
from pycore.engine.state import Event, State
from pycore.figures.axis import Axis, axis_around
from pycore.figures.interval_pile import Pile, interval_pile
from pycore.forms.inputs import CASE_STOPS, Input, Values, count, percent
from pycore.recipes.capture import capture_rates
from pycore.recipes.recipe import Recipe
from pycore.stats.estimate import Estimate
from pycore.stats.sampling import capture_rate, capturing_counts, draw_samples, endless_samples
from pycore.stats.wilson import LEVEL, estimate_rate, wilson

DRAW_SIZES = (1, 100, 1000)
LEVEL_STOPS = (*range(50, 96, 5), 98, 99)
FIRST_SAMPLES = 20
# The figure makes room in stages, so that the first few intervals are large.
SLOTS = (30, 100)
MAX_SAMPLES = 20_000
MAX_CASES = 100_000


class View(NamedTuple):
    n: int
    rate: Fraction
    truth: float
    level: Fraction
    # The latest samples, each with whether it holds the truth.
    shown: list[tuple[Estimate, bool]]
    slots: int
    piles: dict[str, Pile]
    tally: Estimate
    missed: int
    exact: float
    axis: Axis
    at_limit: bool
    draw_sizes: tuple[int, ...] = DRAW_SIZES


class RepeatedSamples(Activity[None]):
    shown_code = (endless_samples, capturing_counts, capture_rate)

    def facts(self) -> Facts:
        data = self.lesson.samples
        n, truth = data.n, data.rate / 100
        lower = partial(wilson, level=min(99, max(1, data.lower_level)) / 100)
        return {
            "usual_capture": capture_rate(n, truth, truth),
            "lower_capture": capture_rate(n, truth, truth, lower),
        }

    def declare(self) -> list[Input]:
        data = self.lesson.samples
        return [
            percent("rate", "True rate", data.rate, stops=range(1, 100)),
            count("n", "Cases, n", data.n, least=1, most=MAX_CASES, stops=CASE_STOPS),
            percent("level", "Level", 100 * LEVEL, least="50", most="99.9", stops=LEVEL_STOPS),
            count("samples", "Samples", FIRST_SAMPLES, most=MAX_SAMPLES),
            count("seed", "Seed", 10),
        ]

    def react(self, state: State[None], event: Event) -> State[None]:
        if event.name != "draw" or state.typed != state.last_good:
            return state
        drawn = min(MAX_SAMPLES, self.values(state)["samples"] + int(event.value))
        return state.typing({"samples": str(drawn)})

    def goals(self, values: Values) -> dict[str, bool]:
        # What the tasks go on to say is not true of every rate and size.
        data = self.lesson.samples
        as_set = (float(values["rate"]), values["n"]) == (data.rate, data.n)
        enough = as_set and values["samples"] >= DRAW_SIZES[-1]
        return {
            "many": enough and values["level"] == 100 * LEVEL,
            "lower_level": enough and values["level"] == data.lower_level,
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        level = {} if goal == "many" else {"level": self.lesson.samples.lower_level}
        return {"samples": DRAW_SIZES[-1]} | level

    def view(self, values: Values, state: State[None]) -> View:
        n, truth, level = values["n"], float(values["rate"] / 100), float(values["level"] / 100)
        drawn = draw_samples(n, truth, values["samples"], values["seed"])
        formula = partial(wilson, level=level)
        capturing = capturing_counts(n, truth, formula)
        shown = drawn[-SLOTS[-1] :]
        estimates = {k: estimate_rate(k, n, level=level) for k in set(shown)}
        # The axis ignores the level, so that moving the level visibly changes the intervals.
        reach = 5.5 * sqrt(truth * (1 - truth) / n) + 4 / n
        axis = axis_around(truth - reach, truth + reach, estimates.values())
        marked = [(estimates[k], k in capturing) for k in shown]
        slots = next(slots for slots in SLOTS if slots >= len(shown))
        held = sum(map(capturing.__contains__, drawn))
        return View(
            n,
            values["rate"],
            truth,
            values["level"],
            marked,
            slots,
            interval_pile(marked, slots, axis),
            tally=estimate_rate(held, len(drawn)),
            missed=len(drawn) - held,
            exact=capture_rate(n, truth, truth, formula),
            axis=axis,
            at_limit=len(drawn) == MAX_SAMPLES,
        )

    def recipe(self, view: View) -> Recipe:
        return capture_rates([view.n], view.rate / 100, view.rate / 100, float(view.level / 100))
