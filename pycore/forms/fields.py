"""An activity's inputs as their controls show them."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pycore.engine.activity import Activity
from pycore.engine.state import State
from pycore.forms.inputs import Input, Problem, Values


class Field(NamedTuple):
    id: str
    input: Input
    label: str
    text: str
    value: object
    problem: Problem | None
    slider_position: int
    slider_end: int


@dataclass
class Fields(Mapping[str, Field]):
    """Each is made when a template asks for it, since a table leaves most of its inputs unused."""

    _activity: Activity
    _state: State
    _latest: Values
    _good: Values
    _problems: dict[str, Problem]

    def __getitem__(self, name: str) -> Field:
        activity = self._activity
        declared, value = activity.inputs[name], self._latest[name]
        stops = activity.stops(name, self._good)
        end = len(stops) - 1
        return Field(
            f"{activity.step.name}-{name}",
            declared,
            activity.label(name, self._good),
            self._state["typed"][name],
            value,
            self._problems.get(name),
            min(end, bisect_left(stops, value)),
            end,
        )

    def __iter__(self) -> Iterator[str]:
        return iter(self._activity.inputs)

    def __len__(self) -> int:
        return len(self._activity.inputs)
