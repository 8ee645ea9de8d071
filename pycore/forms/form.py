"""An activity's inputs together: their defaults, their reading, and their controls."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode

from pycore.forms.inputs import Input, Problem, Problems, Texts, Values
from pycore.text.numbers import InputError


class Reading(NamedTuple):
    # Of the inputs that can be read.
    values: Values
    problems: Problems


class Form:
    def __init__(
        self,
        inputs: Iterable[Input],
        start: Mapping[str, object],
        conflicts: Callable[[Values], Problems],
    ) -> None:
        self.inputs, self._conflicts = {each.name: each for each in inputs}, conflicts
        self.defaults = {key: str(start.get(key, it.default)) for key, it in self.inputs.items()}
        # One answer reads the same texts several times.
        self._read_texts = lru_cache(maxsize=2)(self._read)
        # And a key changes only one of them.
        self._read_input = lru_cache(maxsize=len(self.inputs) + 1)(self._value)

    def read(self, typed: Texts) -> Reading:
        return self._read_texts(*map(typed.__getitem__, self.inputs))

    def with_defaults(self, settings: Mapping[str, object]) -> Texts:
        return self.defaults | {key: str(settings[key]) for key in settings if key in self.inputs}

    def changes(self, typed: Texts) -> Texts:
        return {name: text for name, text in typed.items() if text != self.defaults[name]}

    def _value(self, name: str, text: str) -> object:
        return self.inputs[name].read(text)

    def _read(self, *texts: str) -> Reading:
        values, problems = {}, {}
        for name, text in zip(self.inputs, texts, strict=True):
            try:
                values[name] = self._read_input(name, text)
            except InputError as error:
                fix = urlencode({name: error.mended}, errors="replace") if error.mended else ""
                problems[name] = Problem(str(error), error.fix_label, fix)
        return Reading(values, problems or self._conflicts(values))


class Field(NamedTuple):
    """An input as its control shows it."""

    id: str
    input: Input
    text: str
    value: object
    problem: Problem | None
    slider_position: int
    slider_end: int


class Fields:
    """Each is made when a template asks for it, since a table leaves most of its inputs unused."""

    def __init__(
        self,
        step: str,
        form: Form,
        typed: Texts,
        values: Values,
        stops: Callable[[str, Values], Sequence[int]],
    ) -> None:
        self._step, self._form, self._typed = step, form, typed
        self._values, self._stops, self._problems = values, stops, form.read(typed).problems

    def __getitem__(self, name: str) -> Field:
        declared, value = self._form.inputs[name], self._values[name]
        stops, problem = self._stops(name, self._values), self._problems.get(name)
        end = len(stops) - 1
        position = min(end, bisect_left(stops, value))
        return Field(
            f"{self._step}-{name}", declared, self._typed[name], value, problem, position, end
        )
