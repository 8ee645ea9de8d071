"""A step's scenes in the engine: the event that belongs to one, its outcome, and its place."""

from typing import Any

from markupsafe import Markup

from pycore.content.outline import Link
from pycore.engine.activity import Activity
from pycore.engine.edition import Edition
from pycore.engine.state import Event, State
from pycore.forms.inputs import Texts
from pycore.scenes.drawing import Way, draw_scene
from pycore.scenes.playing import outcome, played


def in_scene[Memory](
    activity: Activity[Memory], state: State[Memory], event: Event
) -> State[Memory]:
    """The event is named SCENE:PART. One for a scene that has gone does nothing."""
    key, _, part = event.name.partition(":")
    if not (script := activity.scripts.get(key)):
        return state
    answer = played(script, script.answer_in(state.answers), event.kind, part, event.value)
    # Undo would bring back the answers from before this one.
    return state._replace(answers=state.answers | {key: answer}, undo=(), is_worth_storing=True)


def outcomes(activity: Activity[Any], state: State[Any]) -> Texts:
    return {
        script.address: outcome(script, script.answer_in(state.answers))
        if key in state.answers
        else ""
        for key, script in activity.scripts.items()
        if script.has_action
    }


def render_scene(
    edition: Edition, name: str, key: str, state: State[Any], others: Texts | None
) -> Markup:
    """`others` are the outcomes in other steps. With None, it is for a page without Python."""
    script = edition.activity(name).scripts[key]
    answer, way = script.answer_in(state.answers), _way(edition, name, key)
    return draw_scene(script, answer, way, others or {}, with_ending=others is None)


def _way(edition: Edition, name: str, key: str) -> Way:
    place, keys = edition.places[name], [*edition.activity(name).scripts]
    index, back = keys.index(key), place.back
    if index:
        back = Link(f"#{name}/{keys[index - 1]}", "Back")
    elif back:
        back = _to_scene(edition, back, -1)
    if following := keys[index + 1 : index + 2]:
        onward = [Link(f"#{name}/{following[0]}", "Next")]
    else:
        onward = [_to_scene(edition, link, 0) for link in place.onward]
        if place.following and place.following in edition.lesson.steps:
            onward = [onward[0]._replace(label="Start" if place.is_first else "Next")]
    minutes = edition.lesson.minutes if place.is_first and not index else None
    return Way(index + 1, len(keys), back, onward, minutes)


def _to_scene(edition: Edition, link: Link, index: int) -> Link:
    """A link to a step's first or last scene, and not to the one last reached."""
    place = edition.places.get(link.address.removeprefix("#"))
    keys = [*edition.activity(place.step.name).scripts] if place and place.step.scenes else []
    return link._replace(address=f"{link.address}/{keys[index]}") if keys else link
