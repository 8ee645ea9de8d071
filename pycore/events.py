"""How an event changes an activity's typed inputs. These rules hold for every activity."""

from urllib.parse import parse_qsl, urlencode

from pycore.activities.base import Activity
from pycore.forms.state import EXAMPLE_ORIGIN, ORIGIN_KEY, Event, Origin, State
from pycore.questions import hand_in, questions_of

UNKNOWN_KEYS_NAMED = 5


def first_state(activity: Activity) -> State:
    return State(
        typed=dict(activity.defaults),
        last_good=dict(activity.defaults),
        memory={},
        findings={},
        pinned="",
        prediction="",
        answers={},
        slices=0,
        dragging=False,
        unknown_link_keys=[],
        origin=None,
    )


def apply_event(activity: Activity, state: State, event: Event) -> None:
    state["dragging"] = event.kind == "slide"
    if event.name in questions_of(activity.step):
        hand_in(activity, state, event)
        return
    match event:
        case ("edit", name, text) if name in activity.inputs:
            state["typed"][name] = text
        case ("slide", name, position):
            stops = activity.stops(name, activity.read(state["last_good"])[0])
            state["typed"][name] = str(stops[min(int(position), len(stops) - 1)])
        case ("press", "set", query):
            state["typed"].update(parse_qsl(query, keep_blank_values=True))
        case ("press", "predict", option):
            _predict(activity, state, option)
        case ("press", "unpin", _):
            state["pinned"] = ""
        case ("press", "reset", _):
            _open_link(activity, state, "")
        case ("link", _, query):
            _open_link(activity, state, query)
    activity.react(state, event)


def link_query(activity: Activity, state: State) -> str:
    """The query that would bring these inputs back; empty while they are the defaults."""
    if state["typed"] == activity.defaults:
        return ""
    in_use = {
        name: text for name, text in state["typed"].items() if text or activity.defaults[name]
    }
    return urlencode(in_use, errors="replace")


def _predict(activity: Activity, state: State, option: str) -> None:
    """A prediction can change until the first task settles it."""
    settling = activity.step.tasks[0].goal
    if settling in state["findings"]:
        state["pinned"] = settling
        option = state["prediction"] or option
    state["prediction"] = option


def _open_link(activity: Activity, state: State, query: str) -> None:
    """A link means the same to everyone: what it leaves out takes its default."""
    asked = {key.strip().lower(): text for key, text in parse_qsl(query, keep_blank_values=True)}
    known, name = activity.inputs, asked.pop(ORIGIN_KEY, "")[:200]
    counts = {key: text for key, text in asked.items() if key in known}
    origin = Origin(name=name, is_example=name.startswith(EXAMPLE_ORIGIN), typed=counts)
    state["origin"] = origin if name and counts else None
    state["typed"] = activity.defaults | counts
    state["memory"], state["pinned"] = {}, ""
    state["unknown_link_keys"] = [key[:40] for key in asked if key not in known][
        :UNKNOWN_KEYS_NAMED
    ]
