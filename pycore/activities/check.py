"""A step of questions alone, with a score."""

from pycore.engine.activity import Activity, Context
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values


class Check(Activity):
    def declare(self) -> list[Input]:
        return []

    def react(self, state: State, event: Event) -> None:
        if event.name == "reset":
            state["answers"] = {}

    def view(self, values: Values, state: State) -> Context:
        answers = state["answers"].values()
        return {
            "solved": sum("solved" in answer for answer in answers),
            "right_first_time": sum(answer.get("right_first_time", False) for answer in answers),
        }
