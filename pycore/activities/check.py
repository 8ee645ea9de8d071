"""A step of questions alone, with a score."""

from pycore.activities.base import Activity, Context
from pycore.forms.inputs import Input, Values
from pycore.forms.state import Event, State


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
