"""The same systems, ranked under each denominator."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from pycore.activities.base import Activity, Context
from pycore.activities.denominators import DENOMINATOR
from pycore.forms.inputs import Input, Values, choice
from pycore.forms.state import Event, State
from pycore.lesson import Provenance, System
from pycore.stats.denominators import Counts
from pycore.stats.estimate import Estimate


class Standing(NamedTuple):
    key: str
    system: System
    accuracy: Estimate
    rank: int | None


def rank_systems(systems: dict[str, System], denominator: str) -> list[Standing]:
    """Best first. Ties share a rank, and an undefined accuracy has none."""
    over_valid = denominator == "valid"
    measure = Counts.conditional_accuracy if over_valid else Counts.primary_accuracy
    measured = {key: measure(system.counts) for key, system in systems.items()}
    exact = {key: Fraction(e.k or 0, e.n) for key, e in measured.items() if e.n}
    ranks = {key: 1 + sum(other > own for other in exact.values()) for key, own in exact.items()}
    order = sorted(systems, key=lambda key: ranks.get(key, len(systems) + 1))
    return [Standing(key, systems[key], measured[key], ranks.get(key)) for key in order]


class Ranking(Activity):
    shown_code = (rank_systems, Counts.primary_accuracy, Counts.conditional_accuracy)

    @cached_property
    def systems(self) -> dict[str, System]:
        lesson = self.lesson
        return {
            "recorded": System(lesson.recorded.system, lesson.recorded.counts),
            **lesson.systems,
            "always": System(lesson.always_name, lesson.always_matrix.counts),
        }

    @cached_property
    def standings(self) -> dict[str, list[Standing]]:
        return {name: rank_systems(self.systems, name) for name in DENOMINATOR.options}

    @cached_property
    def least_covering(self) -> str:
        return min(self.systems, key=lambda key: self.systems[key].counts.coverage().point or 0)

    def declare(self) -> list[Input]:
        names = {key: system.name for key, system in self.systems.items()}
        return [DENOMINATOR, choice("system", "System", names)]

    def react(self, state: State, event: Event) -> None:
        if event.kind == "edit" and event.name == "denominator":
            state["memory"]["switched"] = True

    def goals(self, values: Values) -> dict[str, bool]:
        return {
            "over_valid": values["denominator"] == "valid",
            "least_coverage": values["system"] == self.least_covering,
        }

    def view(self, values: Values, state: State) -> Context:
        other = "assigned" if values["denominator"] == "valid" else "valid"
        before = self.standings[other]
        return {
            "denominator": values["denominator"],
            "standings": self.standings[values["denominator"]],
            "other_ranks": {standing.key: standing.rank for standing in before},
            "other_places": {standing.key: place for place, standing in enumerate(before)},
            "switched": "switched" in state["memory"],
            "selected": self.systems[values["system"]],
            "provenances": dict.fromkeys(self.systems, Provenance.HYPOTHETICAL)
            | {"recorded": Provenance.RECORDED},
        }
