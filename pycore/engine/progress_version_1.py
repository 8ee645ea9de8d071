"""Progress of version 1 had inputs as differences from the defaults, and no stamps."""

from typing import Any, NamedTuple

from pycore.engine.activity import Activity
from pycore.forms.inputs import Texts
from pycore.text.records import from_data


class Inputs(NamedTuple):
    typed: Texts
    last_good: Texts
    found_with: dict[str, Texts]
    prediction: str
    # Named q1, q2, … by position, which is also the id of a question that states none.
    answers: dict[str, Any]
    origin: Any
    memory: dict[str, Any]


def upgraded(activity: Activity[Any], data: object) -> dict[str, Any]:
    """The same progress in version 2. The defaults of its day are lost, so today's stand in."""
    old, whole = from_data(Inputs, data), activity.form.with_defaults
    work = {
        "typed": whole(old.typed),
        "last_good": whole(old.last_good),
        "memory": old.memory,
        "answers": old.answers | ({"predict": {"typed": old.prediction}} if old.prediction else {}),
        "origin": old.origin,
    }
    undo = [whole(from_data(Texts, old.memory["undo"]))] if "undo" in old.memory else []
    return {
        "version": 2,
        "work": work,
        "tasks": {goal: {"stamp": "", "inputs": texts} for goal, texts in old.found_with.items()},
        "undo": [work | {"typed": typed, "replaced_by": "remove"} for typed in undo],
    }
