"""How an event changes a state. These rules hold for every activity."""

from urllib.parse import parse_qsl

from pycore.engine import progress
from pycore.engine.activity import Activity
from pycore.engine.links import opened
from pycore.engine.questions import answered, predicted
from pycore.engine.scene_steps import in_scene
from pycore.engine.state import Event, State
from pycore.engine.tasks import judged, taken_back, with_solution
from pycore.forms.ordered_counts import pushed

MOST_UNDONE = 20


def after[Memory](activity: Activity[Memory], state: State[Memory], event: Event) -> State[Memory]:
    if event.kind == "restore":
        state = progress.restored(activity, event.value)
        is_own = event.name == "own" and state.typed != activity.opening_texts()
        return state._replace(source="typed") if is_own else state
    if event.kind == "merge":
        return progress.merged(activity, state, event.value)
    if event[:2] == ("press", "copied"):
        return state._replace(copied=event.value)
    state = state._replace(copied="")
    if event[:2] == ("press", "take"):
        return state._replace(language="" if event.value == state.language else event.value)
    if activity.scripts and ":" in event.name:
        return in_scene(activity, state, event)
    earlier = state.unsettled
    if earlier and event.kind in ("commit", "pause") and event.name != earlier.name:
        return state
    # A finger can move to another control without taking the focus along.
    if earlier and event.kind in ("edit", "slide", "press") and event[:2] != earlier[:2]:
        state = after(activity, state, Event("commit", earlier.name))
    changed = _settling(state, event)
    if event.kind != "pause":
        changed = _undoable(activity, state, _applied(activity, changed, event), event)
    return judged(activity, _accepted(activity, changed))._replace(is_worth_storing=True)


def _settling[Memory](state: State[Memory], event: Event) -> State[Memory]:
    """A pause lets tasks be judged. But 10 was only on the way if 100 comes next."""
    earlier, done = state.unsettled, state.done_before_pause
    if event.kind == "pause":
        return state._replace(done_before_pause=(*state.findings,)) if earlier else state
    is_typed_on = earlier and event.kind == "edit" and event.value.startswith(earlier.value)
    if is_typed_on and done is not None:
        state = state._replace(findings={goal: state.findings[goal] for goal in done})
    unsettled = event if event.kind in ("edit", "slide") else None
    before_drag = state.before_drag or state.typed if event.kind == "slide" else {}
    return state._replace(unsettled=unsettled, done_before_pause=None, before_drag=before_drag)


def _applied[Memory](
    activity: Activity[Memory], state: State[Memory], event: Event
) -> State[Memory]:
    form = activity.form
    for question in activity.questions(state):
        if event.name == question.id:
            return answered(state, question, event)
    match event:
        case ("edit" | "paste", name, text) if name in form.inputs:
            state = state.typing({name: text})
        case ("slide", name, position) if name in form.inputs:
            # From where the drag began, so that turning back lets go of what it pushed.
            state = state.typing(state.before_drag)
            values = activity.latest_values(state)
            stops = activity.stops(name, values)
            value = stops[min(int(position), len(stops) - 1)]
            others = pushed(activity.order, values, name, value)
            readable = form.read(state.typed).values.keys() & others
            state = state.typing(dict.fromkeys((name, *readable), str(value)))
        case ("press", "set" | "mend", query):
            state = state.typing(dict(parse_qsl(query, keep_blank_values=True)))
        case ("press", "solve", goal):
            state = with_solution(activity, state, goal)
        case ("press", "unsolve", goal):
            state = taken_back(activity, state, goal)
        case ("press", "predict", option):
            state = predicted(activity, state, option)
        case ("press", "unpin", _):
            state = state._replace(pinned="")
        case ("press", "undo", _) if state.undo:
            return state.back_to(state.undo[-1])._replace(undo=state.undo[:-1], notices=())
        case ("press", "reset", _):
            fresh = opened(activity, state, "")._replace(memory=activity.first_memory)
            state = activity.spared(state, fresh, event)
        case ("link", _, query):
            state = activity.spared(state, opened(activity, state, query), event)
    return activity.react(state, event)


def _undoable[Memory](
    activity: Activity[Memory], before: State[Memory], state: State[Memory], event: Event
) -> State[Memory]:
    """An action that replaces the user's work can be undone, until they work on from there."""
    is_choice = event.name in activity.form.inputs and activity.form.inputs[event.name].options
    if event.kind == "link" and state.source == "stored":
        # Even if the link changes nothing, the inputs are now this tab's.
        state = state._replace(source="typed")
    if activity.work(before) == activity.work(state):
        return state
    if is_choice:  # It only changes the view of the work.
        return (
            state._replace(source="loaded") if before.typed == activity.opening_texts() else state
        )
    action = event.name if event.kind == "press" else event.kind
    loads = action in ("link", "set", "preset", "reset")
    if before.typed != state.typed:
        state = state._replace(source="loaded" if loads else "typed")
    has_typing = before.source != "loaded" and before.typed != activity.opening_texts()
    if action in ("reset", "remove") or (has_typing and (loads or action in ("mend", "paste"))):
        return state._replace(undo=(*before.undo, before.snapshot(action))[-MOST_UNDONE:])
    return state if loads or action == "undo" else state._replace(undo=())


def _accepted[Memory](activity: Activity[Memory], state: State[Memory]) -> State[Memory]:
    values, problems = activity.form.read(state.typed)
    if problems:
        return state
    is_same_run = activity.simulation(values) == activity.simulation(activity.values(state))
    return state._replace(last_good=state.typed, slices=state.slices if is_same_run else 0)
