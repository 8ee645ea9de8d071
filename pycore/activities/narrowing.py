"""How an interval narrows as cases are added, and how many cases a margin takes."""

from collections.abc import Mapping
from fractions import Fraction

from pycore.activities.k_of_n import KOfN
from pycore.content.lesson import Lesson
from pycore.engine.activity import Context
from pycore.engine.state import Event, State
from pycore.figures.axis import rate_axis
from pycore.figures.width_chart import width_chart
from pycore.forms.inputs import CASE_STOPS, Input, Values, choice, count, percent
from pycore.stats.formatting import round_half_up
from pycore.stats.planning import cases_for_margin
from pycore.stats.wilson import centre_and_half_width, estimate_rate, wilson, wilson_bounds
from pycore.text.wording import plain

EARLIER_SHOWN = 3


class Narrowing(KOfN):
    shown_code = (wilson, wilson_bounds, centre_and_half_width, cases_for_margin)

    @staticmethod
    def facts(lesson: Lesson) -> Context:
        first, target, _ = lesson.narrowing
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

    def react(self, state: State, event: Event) -> None:
        # The locked rate is kept as counts, so that rounding k never makes it drift.
        state["memory"].setdefault("anchor", list(self.lesson.narrowing.start))
        values, _ = self.read(state["typed"])
        if event.kind not in ("edit", "slide"):
            self._keep(state, event, values)
        elif event.name in ("k", "n"):
            self._follow(state, event, values)

    def _follow(self, state: State, event: Event, values: Values) -> None:
        """While the rate is locked, k follows n. Any other change to either lets the rate go."""
        typed, anchor = state["typed"], state["memory"]["anchor"]
        if event.name == "n" and anchor and values.get("rate") == "locked":
            if "n" in values:
                typed["k"] = str(round_half_up(anchor[0] * values["n"], anchor[1]))
            return
        state["memory"]["anchor"] = None
        super().react(state, event)

    def _keep(self, state: State, event: Event, values: Values) -> None:
        """Only finished changes are kept: typing 300 passes through 3 and 30."""
        memory = state["memory"]
        if event.kind == "link" or event.name in ("set", "solve", "unsolve"):
            memory["anchor"] = None
        if not _has_counts(values) or self.conflicts(values):
            return
        rate = [values["k"], values["n"]]
        memory["anchor"] = memory["anchor"] or rate
        others = [earlier for earlier in memory.get("kept", []) if earlier != rate]
        memory["kept"] = [rate, *others][: EARLIER_SHOWN + 1]

    def goals(self, values: Values) -> dict[str, bool]:
        data = self.lesson.narrowing
        return {
            "target": (values["k"], values["n"]) == data.target,
            "half_margin": values["margin"] * 2 == Fraction(str(data.margin)),
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        data = self.lesson.narrowing
        return data.target._asdict() | (
            {} if goal == "target" else {"margin": plain(data.margin / 2)}
        )

    def view(self, values: Values, state: State) -> Context:
        k, n, margin = values["k"], values["n"], float(values["margin"] / 100)
        current, start = estimate_rate(k, n), list(self.lesson.narrowing.start)
        kept = [rate for rate in state["memory"].get("kept", []) if rate not in ([k, n], start)]
        kept = (
            kept[:EARLIER_SHOWN]
            if [k, n] == start or state["origin"]
            else [*kept[: EARLIER_SHOWN - 1], start]
        )
        earlier = [estimate_rate(*rate) for rate in kept]
        centre, half_width = centre_and_half_width(k / n, n)
        needed = cases_for_margin(k / n, margin)
        planned_centre, planned_half_width = centre_and_half_width(k / n, needed)
        pull = planned_centre - k / n
        return {
            "k": k,
            "n": n,
            "current": current,
            "earlier": earlier,
            "axis": rate_axis([current, *earlier]),
            "centre": centre,
            "half_width": half_width,
            "margin": values["margin"],
            "needed": needed,
            # Near 0 or 1 an interval is lopsided, and "plus or minus" alone would mislead.
            "reach_below": planned_half_width - pull if k > 0 else 0,
            "reach_above": planned_half_width + pull if k < n else 0,
            "needed_at_worst": cases_for_margin(0.5, margin),
            "chart": width_chart(k / n, n, needed, margin),
        }


def _has_counts(values: Values) -> bool:
    return "k" in values and "n" in values
