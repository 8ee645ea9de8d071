"""The worker's one entry: it finds the activities, and wires them to the engine."""

import json
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import BaseLoader

from pycore.content.homework import Audience
from pycore.content.lesson import Lesson
from pycore.engine.activity import Activity
from pycore.engine.edition import Edition
from pycore.engine.player import Screen, play
from pycore.engine.state import Event, State
from pycore.text.records import from_data, to_data
from pycore.text.templating import make_environment


class Request(NamedTuple):
    # The edits that the page was saved with, and any that are being tried.
    edits: str = ""
    tried: str | None = None
    audience: Audience = ""
    # With none, the reply is every step's HTML, or null for edits that do not fit.
    activity: str = ""
    state: Any = None
    events: tuple[Event, ...] = ()
    scene: str = ""
    figures: tuple[str, ...] = ()
    # For what looks back: how each scene went, and each step's stored progress.
    outcomes: dict[str, str] = {}
    stored: dict[str, str] = {}
    # What a course site holds. The reply is then what to tell it.
    site: Any = None
    # The path of a saved page, which its package then replaces.
    package: str = ""


def activity_class(name: str) -> type[Activity[Any]]:
    """`repeated-samples` is the class RepeatedSamples in activities/repeated_samples.py."""
    module = import_module(f"pycore.activities.{name.replace('-', '_')}")
    found: type[Activity[Any]] = getattr(module, name.title().replace("-", ""))
    return found


class App:
    """What only some pages need is imported when they do, so that no other waits for it."""

    def __init__(self, lesson: Lesson, loader: BaseLoader) -> None:
        self.original = Edition(lesson, make_environment(loader), activity_class)
        self.edition = lru_cache(maxsize=3)(self._edition)

    def answer(self, text: str) -> str:
        """Both sides are JSON."""
        request = from_data(Request, json.loads(text))
        edition = self.edition(request.edits, request.tried, request.audience)
        return json.dumps(to_data(self._reply(edition, request) if edition else {"html": None}))

    def _reply(self, edition: Edition, request: Request) -> object:
        if request.activity:
            memory = type(edition.activity(request.activity).first_memory)
            state = request.state and from_data(State[Any], request.state, memory)
            screen = Screen(
                request.activity, request.scene, request.outcomes, request.stored, request.figures
            )
            return play(edition, screen, state, [*request.events])
        if request.site:
            from pycore.homework.assignment import assignment_of
            from pycore.homework.course_site import Site, update

            return update(assignment_of(edition), from_data(Site, request.site), request.stored)
        if request.package:
            from pycore.homework.package import package

            path = Path(request.package)
            return {"size": path.write_bytes(package(edition, path.read_bytes()))}
        from pycore.engine.page import lesson_html

        return {"html": lesson_html(edition)}

    def _edition(self, own: str, tried: str | None, audience: Audience = "") -> Edition | None:
        if not own and tried is None:
            return self.original.for_audience(audience)
        from pycore.editing.reading import edition_of

        tried_over = None if tried is None else self.edition(own, None)
        edition = edition_of(self.original, own if tried is None else tried, tried_over)
        return edition and edition.for_audience(audience)
