"""Events in, a reply out. A fault costs only the event that met it."""

from contextlib import suppress
from traceback import format_exc
from typing import Any, NamedTuple

from pycore.engine.activity import Effects
from pycore.engine.edition import Edition
from pycore.engine.events import after
from pycore.engine.links import link_query
from pycore.engine.progress import Progress, stored
from pycore.engine.rendering import render
from pycore.engine.state import Event, State
from pycore.engine.tasks import judged


class Reply(NamedTuple):
    state: State[Any]
    html: str
    # Every input, and the same for the address, which has none while they are the lesson's own.
    link: str
    query: str
    progress: Progress[Any] | None
    complete: bool
    # Whether a request with no events would bring another slice of work.
    more: bool
    files: list[str]
    effects: list[Effects]
    # A traceback, for the console.
    fault: str = ""


def play(edition: Edition, name: str, state: State[Any] | None, events: list[Event]) -> Reply:
    try:
        return _reply(edition, name, state, events, advances=bool(state and not events))
    except Exception:  # noqa: BLE001
        fault = format_exc()
    # Again from the last good state, one event at a time. The fault may have spoiled a cache.
    edition.drop_caches(name)
    reply, effects = _reply(edition, name, state, []), []
    for event in events if events[1:] else ():
        with suppress(Exception):
            reply = _reply(edition, name, reply.state, [event])
            effects += reply.effects
            continue
        edition.drop_caches(name)
    return reply._replace(effects=effects, more=reply.more and bool(events), fault=fault)


def _reply(
    edition: Edition,
    name: str,
    state: State[Any] | None,
    events: list[Event],
    advances: bool = False,
) -> Reply:
    activity, effects = edition.activity(name), []
    state = state or activity.first_state()
    if advances and activity.has_more(state):
        state = judged(activity, activity.advance(state))
    for event in events:
        state = after(activity, state, event)
        effects.append(activity.effects(state, event))
    link = link_query(activity, state)
    return Reply(
        state,
        render(activity, edition.places[name], state),
        link,
        "" if state.typed == activity.opening_texts() else link,
        stored(activity, state) if state.is_worth_storing else None,
        activity.is_complete(state),
        activity.has_more(state),
        activity.files(state),
        list(filter(None, effects)),
    )
