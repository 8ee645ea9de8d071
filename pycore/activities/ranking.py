"""The same systems, ranked under each denominator."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from pycore.content.lesson import Lesson, Provenance, System
from pycore.content.prose import Facts
from pycore.engine.activity import Activity
from pycore.engine.state import Event, State
from pycore.figures.axis import WHOLE_RANGE, Axis
from pycore.figures.dots import Dots, dots
from pycore.forms.inputs import DENOMINATOR, Input, Values, choice
from pycore.recipes.rates import Row, rates
from pycore.recipes.recipe import Recipe
from pycore.stats.denominators import Counts
from pycore.stats.estimate import Estimate
from pycore.stats.ranks import ranks


class Standing(NamedTuple):
    key: str
    system: System
    accuracy: Estimate
    rank: int | None


def rank_systems(systems: dict[str, System], denominator: str) -> list[Standing]:
    order = ranks({key: system.counts for key, system in systems.items()}, denominator)
    return [
        Standing(key, systems[key], systems[key].counts.accuracy_over(denominator), order[key])
        for key in order
    ]


def all_systems(lesson: Lesson) -> dict[str, System]:
    answer, counts = lesson.ranked_always
    return lesson.contenders | {"always": System(f"Always {answer}", counts)}


class Move(NamedTuple):
    """Since the other denominator."""

    rows: int
    words: str


class Memory(NamedTuple):
    switched: bool = False


class View(NamedTuple):
    denominator: str
    standings: list[Standing]
    other_ranks: dict[str, int | None]
    other_places: dict[str, int]
    moves: dict[str, Move]
    switched: bool
    selected: System
    selected_key: str
    provenances: dict[str, Provenance]
    cases: Dots
    axis: Axis = WHOLE_RANGE


class Ranking(Activity[Memory]):
    first_memory = Memory()
    shown_code = (ranks, Counts.primary_accuracy, Counts.conditional_accuracy)

    def facts(self) -> Facts:
        """Who leads on valid responses, and three systems to guess from that include a leader."""
        order = self.standings["assigned"]
        leaders = [each.system for each in self.standings["valid"] if each.rank == 1]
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

    def react(self, state: State[Memory], event: Event) -> State[Memory]:
        is_switch = event.name in ("denominator", "solve")
        return state._replace(memory=Memory(switched=True)) if is_switch else state

    def goals(self, values: Values) -> dict[str, bool]:
        return {
            "over_valid": values["denominator"] == "valid",
            "least_coverage": values["system"] in self.least_covering,
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        selected = {} if goal == "over_valid" else {"system": self.least_covering[0]}
        return {"denominator": "valid"} | selected

    def provenance(self, goal: str, values: Values) -> Provenance:
        key = self.standings["valid"][0].key if goal == "over_valid" else values["system"]
        return self.lesson.label_of(key)

    def view(self, values: Values, state: State[Memory]) -> View:
        over, selected = values["denominator"], self.systems[values["system"]]
        before = self.standings["assigned" if over == "valid" else "valid"]
        old_ranks = {standing.key: standing.rank for standing in before}
        places = {standing.key: place for place, standing in enumerate(before)}
        moves = {}
        for place, (key, _, _, rank) in enumerate(self.standings[over]):
            gain = was - rank if (was := old_ranks[key]) and rank and over == "valid" else 0
            words = f"{'up' if gain > 0 else 'down'} {abs(gain)}" if gain else ""
            moves[key] = Move(places[key] - place, words)
        return View(
            over,
            self.standings[over],
            old_ranks,
            places,
            moves,
            state.memory.switched,
            selected,
            values["system"],
            {key: self.lesson.label_of(key) for key in self.systems},
            dots(selected.counts, over),
        )

    def recipe(self, view: View) -> Recipe:
        return rates(Row(name, score.k or 0, score.n) for _, (name, *_), score, _ in view.standings)
