"""The file that a student hands in. docs/inputs.md describes its format."""

import json
import re
from collections.abc import Container
from typing import Any, NamedTuple

from pycore.homework.work import Attempt, Work
from pycore.text.names import tidy_name
from pycore.text.records import RecordError, from_data

FORMAT = "accuracy-lesson hand-in"
VERSION = 1
MAX_BYTES = 1_000_000
LONGEST_NAME = 100
TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d"
DAMAGED = "It is a hand-in file, but it is damaged."
STRAY = "It is not a hand-in file."


class HandInError(ValueError):
    """Its message says why the file cannot be used."""


class HandInFile(NamedTuple):
    # The edition's id, and its assignment's stamp.
    lesson: str
    assignment: str
    # Made when the work is first saved, and kept on every device that it is brought to.
    id: str
    name: str
    # By the student's own clock, in UTC.
    saved: str
    problem_set: int
    answers: dict[str, dict[str, Attempt]]

    @property
    def work(self) -> Work:
        return Work(self.answers, self.problem_set)


def file_name(name: str) -> str:
    return "-".join(["accuracy", *re.findall(r"\w+", name[:40])]) + ".json"


def write_hand_in(file: HandInFile) -> str:
    def brief(attempt: Attempt) -> dict[str, object]:
        defaults = Attempt._field_defaults
        return {key: it for key, it in attempt._asdict().items() if it != defaults.get(key)}

    answers = {
        step: {key: brief(each) for key, each in attempts.items()}
        for step, attempts in file.answers.items()
    }
    data = {"format": FORMAT, "version": VERSION} | file._asdict() | {"answers": answers}
    return json.dumps(data, indent=1) + "\n"


def read_hand_in(content: bytes | str, steps: Container[str]) -> HandInFile:
    """With the answers of these steps alone."""
    if len(content) > MAX_BYTES:
        raise HandInError(STRAY)
    try:
        data: Any = json.loads(content)
    except ValueError, RecursionError:
        start = content[:200] if isinstance(content, str) else content[:200].decode("latin-1")
        raise HandInError(
            DAMAGED if FORMAT in start else STRAY if start else "It is empty."
        ) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise HandInError(STRAY)
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise HandInError("It was saved by a newer version of the lesson.")
    try:
        answers = from_data(dict[str, Any], data.get("answers"))
        wanted = {step: each for step, each in answers.items() if step in steps}
        file = from_data(HandInFile, data | {"answers": wanted})
    except RecordError:
        raise HandInError(DAMAGED) from None
    name = tidy_name(file.name)[:LONGEST_NAME]
    if data.get("version") != VERSION or not (name and re.fullmatch(f"{TIME}Z", file.saved)):
        raise HandInError(DAMAGED)
    return file._replace(name=name)
