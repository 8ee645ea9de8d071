"""One practice problem at a time, without end."""

from typing import NamedTuple

from pycore.content.lesson import Question
from pycore.engine.activity import Activity
from pycore.engine.questions import answer_to, with_answer
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values, count
from pycore.practice.problem import Problem
from pycore.practice.series import TOPIC, problem
from pycore.text.numbers import MAX_COUNT


class View(NamedTuple):
    problem: Problem
    number: int
    is_solved: bool
    shows_working: bool
    tried: int
    right_first_time: int


class Practice(Activity[None]):
    def declare(self) -> list[Input]:
        return [TOPIC, count("number", "Problem", 1, least=1), count("seed", "Set", 1)]

    def questions(self, state: State[None]) -> list[Question]:
        """Its id is its problem's, so that each keeps its own answer."""
        values = self.values(state)
        question = self._problem(values).question
        return [question._replace(id="{topic}-{seed}-{number}".format_map(values))]

    def react(self, state: State[None], event: Event) -> State[None]:
        if event.name == "step":
            number = min(MAX_COUNT, max(1, self.values(state)["number"] + int(event.value)))
            return state.typing(state.last_good | {"number": str(number)})
        if event.name == "working":
            (question,) = self.questions(state)
            old = answer_to(question, state)
            new = old._replace(right_first_time=bool(old.right_first_time), working_shown=True)
            return with_answer(state, question, new)
        return state._replace(answers={}) if event.name == "reset" else state

    def view(self, values: Values, state: State[None]) -> View:
        own = answer_to(self.questions(state)[0], state)
        tries = [each.right_first_time for each in state.answers.values()]
        return View(
            self._problem(values),
            values["number"],
            own.solved,
            shows_working=own.solved or own.working_shown,
            tried=len(tries) - tries.count(None),
            right_first_time=tries.count(True),
        )

    def _problem(self, values: Values) -> Problem:
        classes = self.lesson.start_matrix.classes
        return problem(values["topic"], values["seed"], values["number"], classes)
