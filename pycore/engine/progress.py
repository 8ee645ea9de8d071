"""What a student has done in one activity, as the browser stores it between visits.

It holds inputs and never results. Those are worked out again, so none outlives its numbers.
"""

import json
from typing import Any

from pycore.engine.activity import Activity
from pycore.engine.events import first_state
from pycore.engine.state import State

VERSION = 1
UNREADABLE = (
    "Your saved work on this step could not be read: it is damaged, or from a newer version of "
    "the lesson. So the step starts afresh."
)


def saved(activity: Activity, state: State) -> dict[str, Any]:
    # What an activity remembers of a user's file is never stored, only that there was one.
    memory = state["memory"]
    if activity.reads_files:
        memory = {"closed": bool(memory.get("wanted") or memory.get("closed"))}
    return {
        "version": VERSION,
        "typed": activity.changes(state["typed"]),
        "last_good": activity.changes(state["last_good"]),
        "found_with": state["found_with"],
        "prediction": state["prediction"],
        "answers": state["answers"],
        "origin": state["origin"],
        "memory": memory,
    }


def restored(activity: Activity, text: str) -> State:
    try:
        record = json.loads(text)
        return first_state(activity) if record is None else _replayed(activity, record)
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        return first_state(activity) | {"notices": [UNREADABLE]}


def _replayed(activity: Activity, record: dict[str, Any]) -> State:
    if record["version"] != VERSION:
        raise ValueError
    player, state = activity.player, first_state(activity)

    def known(texts: dict[str, Any]) -> dict[str, str]:
        return {name: str(text) for name, text in texts.items() if name in activity.inputs}

    for goal, texts in record["found_with"].items():
        if not activity.read(activity.defaults | known(texts))[1]:
            then = player.finished_state(activity, known(texts))
            player.judge_tasks(activity, then)
            if goal in then["findings"]:
                state["findings"][goal] = then["findings"][goal]
                state["found_with"][goal] = then["found_with"][goal]
    state["typed"] = activity.defaults | known(record["typed"])
    for texts in (activity.defaults | known(record["last_good"]), state["typed"]):
        if not activity.read(texts)[1]:
            state["last_good"] = dict(texts)
    options = activity.step.predict.options if activity.step.predict else ()
    if record["prediction"] in map(str, range(len(options))):
        state["prediction"] = record["prediction"]
    state["answers"] = {
        name: each | {"typed": str(each["typed"])} for name, each in record["answers"].items()
    }
    state["origin"], state["memory"] = record["origin"], dict(record["memory"])
    player.render(activity, state)  # Whatever is still wrong with it shows here.
    return state
