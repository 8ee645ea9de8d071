"""A student's work step by step, as the hand-in page and its printed record show it."""

from typing import NamedTuple

from pycore.homework.assignment import Assignment, Mark
from pycore.homework.items import Item, said
from pycore.homework.work import Work


class Line(NamedTuple):
    title: str
    first: str
    final: str
    code: str
    is_shown: bool
    # Only where it counts.
    mark: Mark | None
    is_scored: bool


class Section(NamedTuple):
    label: str
    # Of the first thing that is left to do.
    address: str
    lines: list[Line]
    counted: int
    done: int

    @property
    def given(self) -> list[Line]:
        return [line for line in self.lines if not line.mark or line.mark.attempt]

    @property
    def scored(self) -> list[Line]:
        return [line for line in self.lines if line.is_scored]


def sections(assignment: Assignment, work: Work, marks: list[Mark]) -> list[Section]:
    """Every step that counts, and any other that has an answer."""
    found = []
    for name, step in assignment.steps.items():
        own = {each.item.key: each for each in marks if each.item.step == name}
        attempts = work.answers.get(name, {})
        items = assignment.items(name, work.problem_set) if own or attempts else {}
        lines = [
            _line(assignment, work, item, own.get(key))
            for key, item in items.items()
            if key in own or key in attempts
        ]
        left = [each.item for each in own.values() if not each.is_done]
        address = left[0].script.address if left and left[0].script else name
        if lines:
            found.append(Section(step.label, address, lines, len(own), len(own) - len(left)))
    return found


def _line(assignment: Assignment, work: Work, item: Item, mark: Mark | None) -> Line:
    is_scored = bool(mark) and assignment.is_scored(item)
    if not (attempt := work.answers.get(item.step, {}).get(item.key)):
        return Line(item.title, "", "", "", False, mark, is_scored)
    first, final = said(item, attempt.first), said(item, attempt.final)
    final = final or "Done" * (attempt.final == "")
    return Line(item.title, first, final, attempt.code, attempt.shown, mark, is_scored)
