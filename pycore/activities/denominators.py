"""Three counts, three rates, and which cases each rate counts."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from urllib.parse import urlencode

from pycore.content.lesson import Provenance
from pycore.engine.activity import Activity, Context
from pycore.engine.state import Event, State
from pycore.forms.inputs import CASE_STOPS, Input, Problem, Values, choice, count
from pycore.stats.denominators import Counts
from pycore.stats.wilson import estimate_rate

ASCENDING = ("correct", "valid", "assigned")
DENOMINATOR = choice(
    "denominator", "Divide by", {"assigned": "All assigned", "valid": "Valid only"}
)


class Denominators(Activity):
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

    def stops(self, name: str, values: Values) -> Sequence[int]:
        if name in ("valid", "correct"):
            return range(values["assigned"] + 1)
        return super().stops(name, values)

    def conflicts(self, values: Values) -> dict[str, Problem]:
        for part, whole in (("valid", "assigned"), ("correct", "valid")):
            limit = values[whole]
            if values[part] > limit:
                below = ASCENDING[: ASCENDING.index(whole)]
                return {
                    part: Problem(
                        f"{part.title()} cannot be more than {whole}, which is {limit:,}.",
                        f"Lower {part} to {limit:,}",
                        urlencode({name: limit for name in below if values[name] > limit}),
                    )
                }
        return {}

    def react(self, state: State, event: Event) -> None:
        """A slider pushes its neighbours along. Typing never does: 240 passes through 2."""
        if event.kind != "slide":
            return
        values, _ = self.read(state["typed"])
        moved = values[event.name]
        for name in ASCENDING:
            keep_order = min if ASCENDING.index(name) < ASCENDING.index(event.name) else max
            if name in values and keep_order(values[name], moved) != values[name]:
                state["typed"][name] = str(moved)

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

    def view(self, values: Values, state: State) -> Context:
        counts, recorded = _counts(values), self.lesson.recorded
        return {
            "counts": counts,
            "denominator": values["denominator"],
            "provenance": Provenance.RECORDED
            if counts == recorded.counts
            else Provenance.HYPOTHETICAL,
            "recorded_query": urlencode(asdict(recorded.counts)),
        }


def _counts(values: Values) -> Counts:
    return Counts(values["correct"], values["valid"], values["assigned"])
