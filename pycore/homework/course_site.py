"""What a SCORM 1.2 course site is told, and what it gives back. The bridge only makes the calls."""

import json
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator
from typing import Any, NamedTuple

from markupsafe import Markup

from pycore.content.homework import OWN_PROBLEMS
from pycore.content.marking import Answer
from pycore.forms.inputs import Texts
from pycore.homework.assignment import Assignment, percentage
from pycore.homework.carrying import Record, brought_in, collected, fitting, with_records
from pycore.homework.items import Item, said, tried
from pycore.homework.work import UNKNOWN, Attempt, Work
from pycore.text.records import from_data

# The standard's limits.
SUSPEND_DATA_LENGTH = 4096
RESPONSE_LENGTH = 255
PREFIX = "1:"
STAMP_LENGTH = 4


class Site(NamedTuple):
    suspend_data: str
    interactions: int
    # Until its work has been brought onto this device.
    is_new: bool


class Update(NamedTuple):
    records: dict[str, Record] = {}
    # To set, in this order.
    values: list[tuple[str, str]] = []
    # What the site holds is never written over unless it could be read.
    is_unreadable: bool = False
    is_partial: bool = False


class _Packed(NamedTuple):
    # An attempt is a list, with no first try if that was the final one.
    answers: dict[str, dict[str, list[Any]]]
    problem_set: int


def update(assignment: Assignment, site: Site, progress: Texts) -> Update:
    try:
        earlier = fitting(assignment, unpacked(site.suspend_data))
    except ValueError, zlib.error:
        return Update(is_unreadable=True)
    records = brought_in(assignment, earlier, progress) if site.is_new else {}
    work = collected(assignment, with_records(progress, records))
    sent = next(each for each in _ever_less(assignment, work) if _fits(each))
    is_partial = sent.answers.keys() != work.answers.keys()
    if packed(sent) == site.suspend_data:
        return Update(records, is_partial=is_partial)
    marks = assignment.marks(work)
    is_complete = all(each.is_done for each in marks) and bool(marks or work.answers)
    values = [*_interactions(assignment, earlier, sent, site.interactions)]
    values += [("cmi.core.lesson_status", "completed" if is_complete else "incomplete")]
    # Only opening the lesson is no score of 0.
    if any(each.attempt for each in marks):
        raw = percentage(sum(each.has_point for each in marks), len(marks))
        scores = {"min": "0", "max": "100", "raw": raw}
        values += [(f"cmi.core.score.{key}", value) for key, value in scores.items()]
    return Update(records, [*values, ("cmi.suspend_data", packed(sent))], is_partial=is_partial)


def packed(work: Work) -> str:
    def brief(attempt: Attempt) -> list[object]:
        stamp, final, first, shown, _ = attempt
        rest = [first, shown] if shown else [first] if first != final else []
        return [stamp[:STAMP_LENGTH], final, *rest]

    answers = {
        step: {key: brief(each) for key, each in attempts.items()}
        for step, attempts in work.answers.items()
    }
    text = json.dumps([answers, work.problem_set], separators=(",", ":"))
    return PREFIX + b2a_base64(zlib.compress(text.encode(), 9), newline=False).decode()


def unpacked(text: str) -> Work:
    if not text:
        return Work()
    if not text.startswith(PREFIX):
        raise ValueError(text[:2])
    data = json.loads(zlib.decompress(a2b_base64(text.removeprefix(PREFIX))))
    answers, problem_set = from_data(_Packed, data)
    whole = {
        step: {key: each if each[2:] else each + each[1:] for key, each in attempts.items()}
        for step, attempts in answers.items()
    }
    return from_data(Work, [whole, problem_set])


def _fits(work: Work) -> bool:
    return len(packed(work)) <= SUSPEND_DATA_LENGTH


def _ever_less(assignment: Assignment, work: Work) -> Iterator[Work]:
    """All of it; then how each thing ended; then fewer steps, of which those that count go last."""
    yield work
    answers = {
        step: {
            key: _ending(assignment.items(step, work.problem_set)[key], each)
            for key, each in attempts.items()
        }
        for step, attempts in work.answers.items()
    }
    counted = (*assignment.lesson.homework.counts, OWN_PROBLEMS)
    order = sorted(answers, key=lambda step: step not in counted)
    for size in range(len(order), -1, -1):
        yield work._replace(answers={step: answers[step] for step in order[:size]})


def _ending(item: Item, attempt: Attempt) -> Attempt:
    if item.task:
        return Attempt(attempt.stamp, UNKNOWN, UNKNOWN)
    is_kept = item.has_right_answer or attempt.first in (None, attempt.final)
    return attempt if is_kept else attempt._replace(first=UNKNOWN)


def _interactions(
    assignment: Assignment, earlier: Work, work: Work, count: int
) -> Iterator[tuple[str, str]]:
    """A site's interactions cannot be read back, so each new answer is added as one more."""
    for step, attempts in work.answers.items():
        for key, attempt in attempts.items():
            item = assignment.items(step, work.problem_set)[key]
            old = earlier.answers.get(step, {}).get(key, Attempt(""))
            for given in dict.fromkeys((attempt.first, attempt.final)):
                is_new = given not in (old.first, old.final) and said(item, given)
                if given and is_new and not (item.task or item.needs_code):
                    for name, value in _interaction(item, given).items():
                        yield f"cmi.interactions.{count}.{name}", value
                    count += 1


def _interaction(item: Item, given: str) -> Texts:
    is_choice = item.question and not item.question.otherwise
    words = Markup(said(item, given)).unescape().replace("–", "-").replace("−", "-")
    is_right = tried(item, Answer(item.stamp), given).solved
    is_guess = item.script and item.script.scene.guess
    return {
        "id": f"{item.step}_{item.key}".replace("-", "_"),
        "type": "choice" if is_choice else "fill-in",
        "student_response": chr(ord("a") + int(given) % 26)
        if is_choice
        else words.encode("ascii", "replace").decode()[:RESPONSE_LENGTH],
        "result": "neutral" if is_guess else "correct" if is_right else "wrong",
    }
