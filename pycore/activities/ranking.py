"""The same systems, ranked under each denominator."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from pycore.activities.denominators import DENOMINATOR
from pycore.content.lesson import Lesson, Provenance, System
from pycore.engine.activity import Activity, Context
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values, choice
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


def all_systems(lesson: Lesson) -> dict[str, System]:
    return {
        "recorded": System(lesson.recorded.system, lesson.recorded.counts),
        **lesson.rivals,
        "always": System(lesson.always_name, lesson.always_matrix.counts),
    }


class Ranking(Activity):
    shown_code = (rank_systems, Counts.primary_accuracy, Counts.conditional_accuracy)

    @staticmethod
    def facts(lesson: Lesson) -> Context:
        """Who leads on valid responses, and three systems to guess from that include a leader."""
        systems = all_systems(lesson)
        order = rank_systems(systems, "assigned")
        leaders = [each.system for each in rank_systems(systems, "valid") if each.rank == 1]
        contenders = [each.system for each in order[:3]]
        if leaders and not set(leaders) & set(contenders):
            contenders[-1] = leaders[0]
        led_before = [each.system for each in order if each.rank == 1]
        return {"leaders": leaders, "led_before": led_before, "contenders": contenders}

    @cached_property
    def systems(self) -> dict[str, System]:
        return all_systems(self.lesson)

    @cached_property
    def standings(self) -> dict[str, list[Standing]]:
        return {name: rank_systems(self.systems, name) for name in DENOMINATOR.options}

    @cached_property
    def least_covering(self) -> list[str]:
        coverage = {key: each.counts.coverage().point or 0 for key, each in self.systems.items()}
        return [key for key, share in coverage.items() if share == min(coverage.values())]

    def declare(self) -> list[Input]:
        system = choice("system", "System", {key: each.name for key, each in self.systems.items()})
        # The second task must not be done from the start.
        first = next((key for key in self.systems if key not in self.least_covering), "recorded")
        return [DENOMINATOR, system._replace(default=first)]

    def react(self, state: State, event: Event) -> None:
        if event.name in ("denominator", "solve"):
            state["memory"]["switched"] = True

    def goals(self, values: Values) -> dict[str, bool]:
        return {
            "over_valid": values["denominator"] == "valid",
            "least_coverage": values["system"] in self.least_covering,
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        selected = {} if goal == "over_valid" else {"system": self.least_covering[0]}
        return {"denominator": "valid"} | selected

    def provenance(self, goal: str, view: Context) -> Provenance:
        key = view["standings"][0].key if goal == "over_valid" else view["selected_key"]
        return Provenance(view["provenances"][key])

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
            "selected_key": values["system"],
            "provenances": {
                key: Provenance.SUPPLIED if system.real else Provenance.HYPOTHETICAL
                for key, system in self.systems.items()
            }
            | {"recorded": Provenance.RECORDED},
        }
