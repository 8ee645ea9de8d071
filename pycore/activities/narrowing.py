"""How an interval narrows as cases are added, and how many cases a margin takes."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from pycore.content.lesson import Rate
from pycore.content.prose import Facts
from pycore.engine.activity import Activity
from pycore.engine.state import Event, State
from pycore.figures.axis import Axis, rate_axis
from pycore.figures.width_chart import WidthChart, width_chart
from pycore.forms.inputs import CASE_STOPS, Input, Values, choice, count, percent
from pycore.forms.ordered_counts import K_OF_N
from pycore.recipes.rates import Row, rates
from pycore.recipes.recipe import Recipe
from pycore.stats.estimate import Estimate
from pycore.stats.formatting import round_half_up
from pycore.stats.planning import cases_for_margin
from pycore.stats.wilson import centre_and_half_width, estimate_rate, wilson, wilson_bounds
from pycore.text.wording import plain

EARLIER_SHOWN = 3


class Memory(NamedTuple):
    # The locked rate is kept as counts, so that rounding k never makes it drift.
    anchor: Rate | None = None
    is_released: bool = False
    kept: tuple[Rate, ...] = ()


class View(NamedTuple):
    k: int
    n: int
    current: Estimate
    earlier: list[Estimate]
    axis: Axis
    centre: float
    half_width: float
    margin: Fraction
    needed: int
    # Near 0 or 1 an interval is lopsided, and "plus or minus" alone would mislead.
    reach_below: float
    reach_above: float
    needed_at_worst: int
    chart: WidthChart


class Narrowing(Activity[Memory]):
    first_memory = Memory()
    order = K_OF_N
    shown_code = (wilson, wilson_bounds, centre_and_half_width, cases_for_margin)

    def facts(self) -> Facts:
        first, target, _ = self.lesson.narrowing
        shrinks_by = wilson(*first).width / wilson(*target).width
        return {"first": first, "target": target, "shrinks_by": shrinks_by}

    def declare(self) -> list[Input]:
        data = self.lesson.narrowing
        return [
            count("n", "Cases, n", data.start.n, least=1, stops=CASE_STOPS),
            count("k", "Correct, k", data.start.k),
            choice("rate", "Rate, k ÷ n", {"locked": "Locked", "free": "Free"}),
            percent("margin", "Margin", data.margin, least="0.01", most="25", unit="points"),
        ]

    def react(self, state: State[Memory], event: Event) -> State[Memory]:
        if event.kind not in ("edit", "slide", "paste"):
            return state._replace(memory=self._finished(state, event))
        if event.name not in ("k", "n"):
            return state
        # While the rate is locked, k follows n. Any other change to either lets the rate go.
        values, memory = self.form.read(state.typed).values, state.memory
        if event.name == "k" or memory.is_released or values.get("rate") != "locked":
            return state._replace(memory=Memory(None, True, memory.kept))
        anchor = memory.anchor or _rate(self.values(state))
        state = state._replace(memory=memory._replace(anchor=anchor))
        if "n" in values:
            return state.typing({"k": str(round_half_up(anchor.k * values["n"], anchor.n))})
        return state

    def _finished(self, state: State[Memory], event: Event) -> Memory:
        """Only finished changes are kept: typing 300 passes through 3 and 30."""
        values, memory = self.form.read(state.typed).values, state.memory
        if event.kind == "link" or event.name in ("set", "mend", "solve", "unsolve"):
            memory = Memory(None, True, memory.kept)
        if not values.keys() >= {"k", "n"} or self.conflicts(values):
            return memory
        kept = tuple(dict.fromkeys((_rate(values), *memory.kept)))[: EARLIER_SHOWN + 1]
        return Memory(memory.anchor or _rate(values), False, kept)

    def goals(self, values: Values) -> dict[str, bool]:
        data = self.lesson.narrowing
        return {
            "target": _rate(values) == data.target,
            "half_margin": values["margin"] * 2 == Fraction(str(data.margin)),
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        data = self.lesson.narrowing
        margin = {} if goal == "target" else {"margin": plain(data.margin / 2)}
        return data.target._asdict() | margin

    def view(self, values: Values, state: State[Memory]) -> View:
        (k, n), margin = _rate(values), float(values["margin"] / 100)
        current, start = estimate_rate(k, n), self.lesson.narrowing.start
        kept = [rate for rate in state.memory.kept if rate not in ((k, n), start)][:EARLIER_SHOWN]
        if (k, n) != start and not state.origin:
            kept[EARLIER_SHOWN - 1 :] = [start]
        earlier = [estimate_rate(*rate) for rate in kept]
        needed = cases_for_margin(k / n, margin)
        planned_centre, planned_half_width = centre_and_half_width(k / n, needed)
        pull = planned_centre - k / n
        return View(
            k,
            n,
            current,
            earlier,
            rate_axis([current, *earlier]),
            *centre_and_half_width(k / n, n),
            margin=values["margin"],
            needed=needed,
            reach_below=planned_half_width - pull if k > 0 else 0,
            reach_above=planned_half_width + pull if k < n else 0,
            needed_at_worst=cases_for_margin(0.5, margin),
            chart=width_chart(k / n, n, needed, margin),
        )

    def recipe(self, view: View) -> Recipe:
        return rates([Row("Score", view.k, view.n)])


def _rate(values: Values) -> Rate:
    return Rate(values["k"], values["n"])
