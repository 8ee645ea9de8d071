"""The homework's practice problems, with numbers of the student's own."""

from typing import NamedTuple
from zlib import crc32

from pycore.content.lesson import Question
from pycore.engine.activity import Activity
from pycore.engine.questions import answer_to, with_answer
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values
from pycore.homework.items import own_problem
from pycore.homework.work import ProblemSet
from pycore.practice.problem import Problem
from pycore.scenes.feedback import MISSES_BEFORE_THE_ANSWER


class View(NamedTuple):
    total: int
    number: int
    problem: Problem | None = None
    is_over: bool = False
    offers_working: bool = False


class Problems(Activity[ProblemSet]):
    first_memory = ProblemSet()

    def declare(self) -> list[Input]:
        return []

    def _number(self, state: State[ProblemSet]) -> int:
        return max(1, min(state.memory.number, self.lesson.homework.problems))

    def _problem(self, state: State[ProblemSet]) -> Problem | None:
        if not (state.memory.seed and self.lesson.homework.problems):
            return None
        return own_problem(self.lesson, state.memory.seed, self._number(state))

    def questions(self, state: State[ProblemSet]) -> list[Question]:
        return [problem.question] if (problem := self._problem(state)) else []

    def react(self, state: State[ProblemSet], event: Event) -> State[ProblemSet]:
        match event:
            case ("press", "begin", moment) if not state.memory.seed:
                return state._replace(memory=ProblemSet(crc32(moment.encode()) + 1))
            case ("press", "step", way):
                return state._replace(
                    memory=state.memory._replace(number=self._number(state) + int(way))
                )
            case ("press", "working", _):
                for question in self.questions(state):
                    if not (answer := answer_to(question, state)).solved:
                        state = with_answer(state, question, answer._replace(working_shown=True))
        return state

    def is_complete(self, state: State[ProblemSet]) -> bool:
        over = sum(each.solved or each.working_shown for each in state.answers.values())
        return over >= self.lesson.homework.problems > 0

    def view(self, values: Values, state: State[ProblemSet]) -> View:
        view = View(self.lesson.homework.problems, self._number(state))
        if not (problem := self._problem(state)):
            return view
        answer = answer_to(problem.question, state)
        is_over = answer.solved or answer.working_shown
        offers_working = not is_over and answer.misses >= MISSES_BEFORE_THE_ANSWER
        return view._replace(problem=problem, is_over=is_over, offers_working=offers_working)
