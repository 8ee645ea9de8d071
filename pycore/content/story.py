"""An instructor's own setting, which takes the study's place."""

from typing import NamedTuple

from pycore.content.passage import Text


class RuleLine(NamedTuple):
    text: str
    decision: str


class Story(NamedTuple):
    setting: Text
    # What one case is, such as "email".
    unit: str
    rule: tuple[RuleLine, ...]
    is_real: bool = False


class ExampleCase(NamedTuple):
    text: str
    response: str


class Starter(NamedTuple):
    """A made-up story that the editor offers, as its file has it."""

    name: str
    title: str
    setting: str
    unit: str
    system: str
    classes: tuple[str, ...]
    always: str
    start: tuple[tuple[int, ...], ...]
    rare: tuple[tuple[int, ...], ...]
    rule: tuple[RuleLine, ...]
    cases: tuple[ExampleCase, ...]
