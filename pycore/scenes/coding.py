"""A scene in which the student writes a function. Here, their code is only data."""

from pycore.content.marking import Answer
from pycore.exercises.run import read_run

CODE = "code"
PASSED = "passed"


def coded(answer: Answer, kind: str, name: str, value: str) -> Answer:
    if kind in ("edit", "paste") and name == CODE:
        return answer._replace(inputs={CODE: value})
    if kind == "press" and name == "restart":
        return answer._replace(inputs={}, run=None)
    if kind != "run":
        return answer
    answer = answer._replace(run=(run := read_run(value)))
    return (
        answer if run.ending == "unavailable" else answer.marked(run.ending == PASSED, run.ending)
    )
