"""An activity's inputs as their controls show them."""

from bisect import bisect_left
from typing import NamedTuple

from pycore.activities.base import Activity
from pycore.forms.inputs import Input, Problem, Values
from pycore.forms.state import State


class Field(NamedTuple):
    id: str
    input: Input
    text: str
    value: object
    problem: Problem | None
    slider_position: int
    slider_end: int


def fields_of(
    activity: Activity, state: State, latest: Values, good: Values, problems: dict[str, Problem]
) -> dict[str, Field]:
    fields = {}
    for name, declared in activity.inputs.items():
        stops = activity.stops(name, good)
        end = len(stops) - 1
        position = min(end, bisect_left(stops, latest[name]))
        field_id, text = f"{activity.step.name}-{name}", state["typed"][name]
        fields[name] = Field(
            field_id, declared, text, latest[name], problems.get(name), position, end
        )
    return fields
