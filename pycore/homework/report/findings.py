"""What the class's first answers say."""

import re
from typing import NamedTuple

from pycore.content.homework import OWN_PROBLEMS
from pycore.content.marking import Answer, chosen, read_answer, recognised
from pycore.homework.assignment import Assignment, Mark
from pycore.homework.items import Item, said
from pycore.homework.report.marking import Marked
from pycore.practice.series import topic_of
from pycore.text.numbers import InputError
from pycore.text.wording import bare

MISREADINGS_LISTED = 5
# Where each topic of the practice problems is taught.
TAUGHT_IN = {"matrices": "matrix", "intervals": "narrowing"}


class FirstTries(NamedTuple):
    item: Item
    label: str
    right: int
    tried: int


class Misreading(NamedTuple):
    question: FirstTries
    students: int
    # One such student's question, their answer, and what the lesson says of it.
    ask: str
    answer: str
    why: str
    # The scene or step that teaches it.
    address: str

    @property
    def is_example(self) -> bool:
        """Whether the others had other numbers."""
        return self.question.item.step == OWN_PROBLEMS


class Findings(NamedTuple):
    misreadings: list[Misreading]
    first_tries: list[FirstTries]


def findings(report: Marked) -> Findings:
    assignment, misreadings, first_tries = report.assignment, [], []
    for index, item in enumerate(assignment.counted()):
        if not item.has_right_answer:
            continue
        marks = [each.marks[index] for each in report.students]
        tries = [each.right_first_time for each in marks]
        label = assignment.steps[item.step].label
        question = FirstTries(item, label, tries.count(True), len(tries) - tries.count(None))
        first_tries.append(question)
        for alike in _by_mistake([each for each in marks if each.right_first_time is False]):
            own, given = alike[0].item, alike[0].attempt and alike[0].attempt.first
            ask = bare(own.question.ask if own.question else "")
            why, address = _mistake(own, given)[1], _address(assignment, item)
            misreadings.append(
                Misreading(question, len(alike), ask, said(own, given), why, address)
            )
    misreadings.sort(key=lambda each: -each.students)
    return Findings(misreadings[:MISREADINGS_LISTED], first_tries)


def _by_mistake(marks: list[Mark]) -> list[list[Mark]]:
    groups: dict[object, list[Mark]] = {}
    known: dict[tuple[str, str | None], object] = {}
    for mark in marks:
        key = mark.item.stamp, mark.attempt and mark.attempt.first
        if key not in known:
            known[key] = _mistake(mark.item, key[1])[0]
        if known[key] is not None:
            groups.setdefault(known[key], []).append(mark)
    return [*groups.values()]


def _mistake(item: Item, given: str | None) -> tuple[object, str]:
    """What tells it from other mistakes, if anything does, and what the lesson says of it."""
    question = item.question
    if not (question and given):
        return None, ""
    option, value = chosen(question, Answer(typed=given)), None
    if question.otherwise:
        try:
            typed = read_answer(question, given)
        except InputError:
            return None, ""
        option, value = recognised(question, typed), typed.value
    why = bare(option.why) if option else ""
    if item.step == OWN_PROBLEMS:  # The same mistake, whatever the numbers and the classes.
        return (re.sub(r"[\d.,]+|\b[A-Z]\w*", "", why) if option else None), why
    return (option.text if option else value), why


def _address(assignment: Assignment, item: Item) -> str:
    lesson = assignment.lesson
    if item.step == OWN_PROBLEMS:
        topic = topic_of(lesson.homework.topic, int(item.key.removeprefix("p")))
        return step if (step := TAUGHT_IN.get(topic, topic)) in assignment.steps else ""
    if not item.script:
        return item.step
    taught = lesson.reviewed(item.script.scene)
    return taught.address if taught else item.script.address
