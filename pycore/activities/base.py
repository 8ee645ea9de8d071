"""What every activity provides."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar

from pycore.forms.inputs import Input, Problem, Values
from pycore.forms.numbers import InputError
from pycore.forms.state import Event, State
from pycore.lesson import Lesson, Step

Context = dict[str, Any]


class Activity:
    """A pure function from inputs to a template's context, with the rules of those inputs."""

    # The functions whose source "Show the Python" displays.
    shown_code: ClassVar[Sequence[Callable[..., object]]] = ()
    inputs_in_link: ClassVar[bool] = True

    def __init__(self, lesson: Lesson, step: Step, say: Callable[[str], str]) -> None:
        self.lesson = lesson
        self.step = step
        self.say = say

    def declare(self) -> list[Input]:
        raise NotImplementedError

    def view(self, values: Values, state: State) -> Context:
        """Everything that the template, the findings and the fold-outs show."""
        raise NotImplementedError

    def goals(self, values: Values) -> dict[str, bool]:
        """What a task can ask for, by the name that the lesson uses, and whether it is met."""
        return {}

    def conflicts(self, values: Values) -> dict[str, Problem]:
        """Problems between inputs that each make sense alone."""
        return {}

    def react(self, state: State, event: Event) -> None:
        """Let other inputs follow this event, or handle a button of the activity's own."""

    def stops(self, name: str, values: Values) -> Sequence[int]:
        return self.inputs[name].stops

    def is_complete(self, state: State) -> bool:
        return len(state["findings"]) == len(self.step.tasks)

    @cached_property
    def inputs(self) -> dict[str, Input]:
        return {each.name: each for each in self.declare()}

    def read(self, typed: dict[str, str]) -> tuple[Values, dict[str, Problem]]:
        """The inputs that can be read, and what is wrong with any of them."""
        values, problems = {}, {}
        for name, declared in self.inputs.items():
            try:
                values[name] = declared.read(typed[name])
            except InputError as error:
                problems[name] = Problem(str(error))
        return values, problems or self.conflicts(values)
