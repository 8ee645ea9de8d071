"""Questions whose every wrong answer gets its own explanation."""

from fractions import Fraction
from typing import NamedTuple

from pycore.activities.base import Activity, Context
from pycore.forms.inputs import Input, Values
from pycore.forms.numbers import InputError, Share, read_share
from pycore.forms.state import Event, State
from pycore.lesson import Question

ONE_POINT = Fraction(1, 100)


class Verdict(NamedTuple):
    right: bool
    why: str
    read_as: Fraction | None = None


def matches(typed: Share, exact: Fraction) -> bool:
    """Whether the typed value is the exact one, rounded to a whole percent or finer."""
    if typed.precision < ONE_POINT:
        # Cutting 86.666… off at 86.66 is no mistake about denominators.
        return typed.value == exact or abs(typed.value - exact) < typed.precision
    return abs(typed.value - exact) <= ONE_POINT / 2


class Check(Activity):
    inputs_in_link = False

    @property
    def questions(self) -> dict[str, Question]:
        return {f"q{number}": each for number, each in enumerate(self.step.questions, 1)}

    def declare(self) -> list[Input]:
        return [Input(name, "Your answer", "", str) for name in self.questions]

    def react(self, state: State, event: Event) -> None:
        """An answer is judged when it is handed in, not while it is being typed."""
        question, memory = self.questions.get(event.name), state["memory"]
        if question is None or event.kind not in ("press", "enter"):
            return
        if not question.otherwise:
            if event.kind != "press":
                return
            state["typed"][event.name] = event.value
        answer = memory.setdefault("handed_in", {})[event.name] = state["typed"][event.name]
        try:
            right = self._judge(question, answer).right
        except InputError:
            return
        memory.setdefault("first_try", {}).setdefault(event.name, right)
        if right:
            memory.setdefault("solved", {})[event.name] = True

    def is_complete(self, state: State) -> bool:
        return len(state["memory"].get("solved", ())) == len(self.step.questions)

    def view(self, values: Values, state: State) -> Context:
        memory = state["memory"]
        verdicts, unreadable = {}, {}
        for name, question in self.questions.items():
            if memory.get("handed_in", {}).get(name) == values[name]:
                try:
                    verdicts[name] = self._judge(question, values[name])
                except InputError as error:
                    unreadable[name] = str(error)
        return {
            "questions": self.questions,
            "verdicts": verdicts,
            "unreadable": unreadable,
            "solved": len(memory.get("solved", ())),
            "right_first_time": sum(memory.get("first_try", {}).values()),
        }

    def _judge(self, question: Question, answer: str) -> Verdict:
        if not question.otherwise:
            option = question.options[int(answer)]
            return Verdict(option.right, option.why)
        typed = read_share(answer)
        for option in sorted(question.options, key=lambda option: not option.right):
            if matches(typed, read_share(self.say(option.text)).value):
                return Verdict(option.right, option.why, typed.value)
        return Verdict(False, question.otherwise, typed.value)
