"""Events in, a reply out. A fault costs only the event that met it."""

from contextlib import suppress
from traceback import format_exc
from typing import Any, NamedTuple

from markupsafe import Markup

from pycore.engine.activity import Effects
from pycore.engine.edition import Edition
from pycore.engine.events import after
from pycore.engine.links import link_query
from pycore.engine.progress import Progress, stored
from pycore.engine.rendering import render
from pycore.engine.scene_steps import outcomes, render_scene
from pycore.engine.state import Event, State
from pycore.engine.tasks import judged
from pycore.forms.inputs import Texts


class Reply(NamedTuple):
    state: State[Any]
    html: str
    # Every input, and the same for the address, which has none while they are the lesson's own.
    link: str
    query: str
    progress: Progress[Any] | None
    complete: bool
    outcomes: Texts
    # Whether a request with no events would bring another slice of work.
    more: bool
    files: list[str]
    effects: list[Effects]
    # Whether the HTML is of the figures in sight, and not of their whole step.
    is_figures_only: bool
    # A traceback, for the console.
    fault: str = ""


class Screen(NamedTuple):
    """What the page has on show."""

    activity: str
    # With none, it is the whole figure.
    scene: str = ""
    # Of the scenes in other steps, for a scene that looks back on them.
    outcomes: Texts = {}
    stored: Texts = {}
    # The figures in sight while a value changes, if no other number of the step is.
    figures: tuple[str, ...] = ()


def play(edition: Edition, screen: Screen, state: State[Any] | None, events: list[Event]) -> Reply:
    try:
        return _reply(edition, screen, state, events, advances=bool(state and not events))
    except Exception:  # noqa: BLE001
        fault = format_exc()
    # Again from the last good state, one event at a time. The fault may have spoiled a cache.
    edition.drop_caches(screen.activity)
    reply, effects = _reply(edition, screen, state, []), []
    for event in events if events[1:] else ():
        with suppress(Exception):
            reply = _reply(edition, screen, reply.state, [event])
            effects += reply.effects
            continue
        edition.drop_caches(screen.activity)
    return reply._replace(effects=effects, more=reply.more and bool(events), fault=fault)


def _reply(
    edition: Edition,
    screen: Screen,
    state: State[Any] | None,
    events: list[Event],
    advances: bool = False,
) -> Reply:
    name, effects = screen.activity, []
    activity = edition.activity(name)
    state = before = state or activity.first_state()
    if advances and activity.has_more(state):
        state = judged(activity, activity.advance(state))
    for event in events:
        state = after(activity, state._replace(others=screen.stored), event)
        effects.append(activity.effects(state._replace(others=screen.stored), event))
    link = link_query(activity, state)
    only = screen.figures if _are_words_unchanged(before, state) else ()
    if screen.scene:
        html = render_scene(edition, name, screen.scene, state, screen.outcomes)
    else:
        place, shown = edition.places[name], state._replace(others=screen.stored)
        html = render(activity, place, shown, only) if activity.step.activity else Markup()
    return Reply(
        state._replace(others={}),
        html,
        link,
        "" if state.typed == activity.opening_texts() else link,
        stored(activity, state) if state.is_worth_storing else None,
        activity.is_complete(state),
        outcomes(activity, state),
        activity.has_more(state),
        activity.files(state),
        list(filter(None, effects)),
        bool(only),
    )


def _are_words_unchanged(before: State[Any], state: State[Any]) -> bool:
    """The words beside a figure show the tasks, the answers, and where the counts came from."""
    was, now = ((each.findings, each.pinned, each.answers) for each in (before, state))
    return was == now and not (before.origin or state.origin)
