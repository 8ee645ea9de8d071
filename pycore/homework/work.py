"""What a student answered. It holds no marks: those come from playing the answers again."""

from typing import NamedTuple

# Stands for a try whose text was not kept. It is never a right one.
UNKNOWN = "?"


class Attempt(NamedTuple):
    # Of the question as it was asked.
    stamp: str
    final: str | None = None
    first: str | None = None
    # Whether the answer was asked for.
    shown: bool = False
    code: str = ""


class Work(NamedTuple):
    # By step, and then by scene, question or task.
    answers: dict[str, dict[str, Attempt]] = {}
    # It decides the numbers of the student's own problems. 0 until they ask for them.
    problem_set: int = 0


class ProblemSet(NamedTuple):
    """What the step of a student's own problems remembers."""

    seed: int = 0
    number: int = 1
