"""Write it yourself: three functions, and the intervals that the last one draws."""

from typing import NamedTuple

from pycore.engine.activity import Activity
from pycore.engine.state import Event, State
from pycore.exercises.catalogue import EXERCISES
from pycore.exercises.exercise import Exercise
from pycore.exercises.run import FIGURE_CASES, Run, read_run
from pycore.forms.inputs import Input, Texts, Values, choice, percent
from pycore.scenes.coding import CODE
from pycore.scenes.examples import axis_for
from pycore.scenes.figures import example, samples
from pycore.scenes.figures.setting import Setting
from pycore.stats.estimate import Estimate
from pycore.stats.wilson import estimate_rate

TESTS = 1_000
# Its tallies are within a point of the exact rates. With some seeds, a right function looks wrong.
SEED = 2
# How far the axis goes on each side of the true rate.
REACH = 0.4
OFFERS = {"earlier": "Bring back my earlier code", "scene": "Use my code from the scenes"}


class Memory(NamedTuple):
    # The latest of each exercise.
    runs: dict[str, Run] = {}
    # The student's code that a link, Reset or a button last replaced.
    earlier: Texts = {}


class View(NamedTuple):
    exercise: Exercise
    code: str
    run: Run | None
    is_current: bool
    call: example.View
    # The buttons that would put other code of the student's in the box.
    offers: Texts
    pile: samples.View | None
    captured: Estimate | None


class Python(Activity[Memory]):
    first_memory = Memory()

    def declare(self) -> list[Input]:
        return [
            choice("exercise", "Exercise", {name: each.label for name, each in EXERCISES.items()}),
            *(Input(name, each.label, each.starter, str) for name, each in EXERCISES.items()),
            percent("rate", "True rate", 95, stops=range(1, 100)),
        ]

    def react(self, state: State[Memory], event: Event) -> State[Memory]:
        name = self.latest_values(state)["exercise"]
        if event.kind == "run" and event.name in EXERCISES:
            runs = state.memory.runs | {event.name: read_run(event.value)}
            return state._replace(memory=state.memory._replace(runs=runs))
        if event.name == "restart":
            return state.typing({name: EXERCISES[name].starter})
        if event.name == "use" and (code := self._other_code(state, name).get(event.value)):
            return _replaced(state, {name: code})
        return state

    def spared(self, before: State[Memory], state: State[Memory], event: Event) -> State[Memory]:
        """Reset takes only the exercise on show, and a link only those that it has code for."""
        own = {name: before.typed[name] for name in EXERCISES}
        new = {n: state.typed[n] for n, each in EXERCISES.items() if state.typed[n] != each.starter}
        if event.kind != "link":
            name = own["exercise"] = self.latest_values(before)["exercise"]
            new = {name: EXERCISES[name].starter}
        return _replaced(state.typing(own)._replace(memory=before.memory), new)

    def is_complete(self, state: State[Memory]) -> bool:
        passed = [each for each in state.memory.runs.values() if each.ending == "passed"]
        return len(passed) == len(EXERCISES) or (bool(self.scripts) and super().is_complete(state))

    def view(self, values: Values, state: State[Memory]) -> View:
        name = self.latest_values(state)["exercise"]
        code, run, pile = state.typed[name], state.memory.runs.get(name), None
        if run and run.code == code and (intervals := run.intervals):
            rate, whose = float(values["rate"] / 100), "Your function"
            axis = axis_for((max(0, rate - REACH), min(1, rate + REACH)))
            show = samples.Show(FIGURE_CASES, rate, axis, TESTS, SEED, intervals=intervals)
            pile = samples.view(show._replace(name=whose), Setting(self.lesson, self.prose.text))
        return View(
            EXERCISES[name],
            code,
            run,
            bool(run and run.code == code),
            example.example(name, run),
            {
                key: OFFERS[key]
                for key, each in self._other_code(state, name).items()
                if each != code
            },
            pile,
            pile and estimate_rate(TESTS - pile.missed, TESTS),
        )

    def _other_code(self, state: State[Memory], name: str) -> Texts:
        found = {"earlier": state.memory.earlier.get(name, "")}
        for script in self.scripts.values():
            if script.scene.exercise == name:
                found["scene"] = script.answer_in(state.answers).inputs.get(CODE, "")
        return {key: code for key, code in found.items() if code.strip()}


def _replaced(state: State[Memory], codes: Texts) -> State[Memory]:
    lost = {
        name: state.typed[name]
        for name, code in codes.items()
        if state.typed[name] not in (code, EXERCISES[name].starter)
    }
    memory = state.memory._replace(earlier=state.memory.earlier | lost)
    return state.typing(codes)._replace(memory=memory)
