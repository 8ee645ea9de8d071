"""A step of questions alone, with a score."""

from typing import NamedTuple

from pycore.engine.activity import Activity
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values


class View(NamedTuple):
    solved: int
    right_first_time: int


class Check(Activity[None]):
    def declare(self) -> list[Input]:
        return []

    def react(self, state: State[None], event: Event) -> State[None]:
        return state._replace(answers={}) if event.name == "reset" else state

    def view(self, values: Values, state: State[None]) -> View:
        answers = state.answers.values()
        first_tries = sum(bool(answer.right_first_time) for answer in answers)
        return View(sum(answer.solved for answer in answers), first_tries)
