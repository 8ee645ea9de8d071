"""How an event changes an activity's typed inputs. These rules hold for every activity."""

from urllib.parse import parse_qsl

from pycore.engine.activity import Activity
from pycore.engine.links import open_link
from pycore.engine.questions import hand_in
from pycore.engine.state import Event, State


def first_state(activity: Activity) -> State:
    return State(
        typed=activity.opening_texts(),
        last_good=activity.opening_texts(),
        memory={},
        findings={},
        found_with={},
        pinned="",
        prediction="",
        answers={},
        slices=0,
        dragging=False,
        notices=[],
        origin=None,
    )


def apply_event(activity: Activity, state: State, event: Event) -> None:
    state["dragging"] = event.kind == "slide"
    if event.name in activity.questions(state):
        hand_in(activity, state, event)
        return
    match event:
        case ("edit", name, text) if name in activity.inputs:
            state["typed"][name] = text
        case ("slide", name, position) if name in activity.inputs:
            stops = activity.stops(name, activity.read(state["last_good"])[0])
            state["typed"][name] = str(stops[min(int(position), len(stops) - 1)])
        case ("press", "set", query):
            state["typed"].update(parse_qsl(query, keep_blank_values=True))
        case ("press", "solve", goal):
            solution = activity.solution(goal)
            state["typed"] = activity.defaults | {key: str(solution[key]) for key in solution}
        case ("press", "unsolve", goal) if goal in state["findings"]:
            del state["findings"][goal], state["found_with"][goal]
            state["typed"] = activity.defaults | next(reversed(state["found_with"].values()), {})
        case ("press", "predict", option):
            _predict(activity, state, option)
        case ("press", "unpin", _):
            state["pinned"] = ""
        case ("press", "reset", _):
            open_link(activity, state, "")
        case ("link", _, query):
            open_link(activity, state, query)
    activity.react(state, event)


def _predict(activity: Activity, state: State, option: str) -> None:
    """A prediction can change until the first task settles it."""
    settling = activity.step.tasks[0].goal
    if settling in state["findings"]:
        state["pinned"] = settling
        option = state["prediction"] or option
    state["prediction"] = option
