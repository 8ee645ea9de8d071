"""A score is not an estimate: a verdict from the bounds, and the record behind it."""

import json
from fractions import Fraction

from pycore.activities.base import Context
from pycore.activities.k_of_n import SIZE_STOPS, KOfN
from pycore.figures.funnel_chart import funnel_chart
from pycore.forms.inputs import Input, Values, count, percent
from pycore.forms.numbers import MAX_COUNT
from pycore.forms.state import Event, State
from pycore.stats.estimate import Estimate
from pycore.stats.threshold import counts_to_decide, verdict
from pycore.stats.wilson import estimate_rate


class Threshold(KOfN):
    shown_code = (verdict, counts_to_decide, estimate_rate, Estimate.to_dict)

    def declare(self) -> list[Input]:
        return [
            count("n", "Cases, n", least=1, stops=SIZE_STOPS),
            count("k", "Correct, k"),
            percent("required", "Required", stops=(*range(5, 96, 5), 98, 99)),
        ]

    def react(self, state: State, event: Event) -> None:
        if event.name == "copied":
            state["memory"]["copied"] = dict(state["typed"])
        super().react(state, event)

    def view(self, values: Values, state: State) -> Context:
        k, n, required = values["k"], values["n"], values["required"] / 100
        current, needed = (
            estimate_rate(k, n, "accuracy"),
            counts_to_decide(Fraction(k, n), required),
        )
        within_limit = needed if needed and needed[1] <= MAX_COUNT else None
        return {
            "k": k,
            "n": n,
            "required": required,
            "current": current,
            "point_clears": Fraction(k, n) >= required,
            "verdict": verdict(current, float(required)),
            "needed": within_limit,
            "decidable": needed is not None,
            "most_cases": MAX_COUNT,
            "chart": funnel_chart(
                k / n, n, float(required), within_limit[1] if within_limit else n
            ),
            "record": json.dumps(current.to_dict(), indent=2),
            "copied": state["memory"].get("copied") == state["typed"],
        }
