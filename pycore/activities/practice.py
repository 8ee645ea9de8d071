"""One practice problem at a time, without end."""

from pycore.content.lesson import Question
from pycore.engine.activity import Activity, Context
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values, count
from pycore.practice.problem import Problem
from pycore.practice.series import TOPIC, problem
from pycore.text.numbers import MAX_COUNT


class Practice(Activity):
    def declare(self) -> list[Input]:
        return [TOPIC, count("number", "Problem", 1, least=1), count("seed", "Set", 1)]

    def questions(self, state: State) -> dict[str, Question]:
        """Named by its problem, so that each keeps its own answer."""
        values = self.read(state["last_good"])[0]
        return {self._name(values): self._problem(values).question}

    def react(self, state: State, event: Event) -> None:
        values = self.read(state["last_good"])[0]
        if event.name == "step":
            number = min(MAX_COUNT, max(1, values["number"] + int(event.value)))
            state["typed"] = state["last_good"] | {"number": str(number)}
        elif event.name == "working":
            answer = state["answers"].setdefault(self._name(values), {"typed": ""})
            answer.setdefault("right_first_time", False)
            answer["working_shown"] = True
        elif event.name == "reset":
            state["answers"] = {}

    def is_complete(self, state: State) -> bool:
        return False

    def view(self, values: Values, state: State) -> Context:
        own = state["answers"].get(self._name(values), {})
        tried = [each for each in state["answers"].values() if "right_first_time" in each]
        return {
            "problem": self._problem(values),
            "number": values["number"],
            "is_solved": "solved" in own,
            "shows_working": "solved" in own or "working_shown" in own,
            "tried": len(tried),
            "right_first_time": sum(each["right_first_time"] for each in tried),
        }

    def _name(self, values: Values) -> str:
        return f"{values['topic']}-{values['seed']}-{values['number']}"

    def _problem(self, values: Values) -> Problem:
        classes = self.lesson.start_matrix.classes
        return problem(values["topic"], values["seed"], values["number"], classes)
