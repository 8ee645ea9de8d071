"""A step of questions alone, with a score."""

from functools import cached_property
from typing import NamedTuple

from pycore.content.lesson import Question
from pycore.engine.activity import Activity
from pycore.engine.questions import answer_to
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values


class View(NamedTuple):
    solved: int
    right_first_time: int


class Check(Activity[None]):
    def declare(self) -> list[Input]:
        return []

    @cached_property
    def own_questions(self) -> list[Question]:
        """Its scenes' questions too, with the same answers."""
        asked = [each.question for each in self.scripts.values() if not each.scene.guess]
        return [*filter(None, asked), *map(self.prose.worded, self.step.questions)]

    def react(self, state: State[None], event: Event) -> State[None]:
        return state._replace(answers={}) if event.name == "reset" else state

    def view(self, values: Values, state: State[None]) -> View:
        answers = [answer_to(question, state) for question in self.own_questions]
        first_tries = sum(bool(answer.right_first_time) for answer in answers)
        return View(sum(answer.solved for answer in answers), first_tries)
