"""The worker's one entry: it finds the activities, and wires them to the engine."""

import json
from functools import lru_cache
from importlib import import_module
from typing import Any, NamedTuple

from jinja2 import BaseLoader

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
    # With none, the reply is every step's HTML, or null for edits that do not fit.
    activity: str = ""
    state: Any = None
    events: tuple[Event, ...] = ()
    scene: str = ""
    outcomes: dict[str, str] = {}


def activity_class(name: str) -> type[Activity[Any]]:
    """`repeated-samples` is the class RepeatedSamples in activities/repeated_samples.py."""
    module = import_module(f"pycore.activities.{name.replace('-', '_')}")
    found: type[Activity[Any]] = getattr(module, name.title().replace("-", ""))
    return found


class App:
    def __init__(self, lesson: Lesson, loader: BaseLoader) -> None:
        self.original = Edition(lesson, make_environment(loader), activity_class)
        self.edition = lru_cache(maxsize=3)(self._edition)

    def answer(self, text: str) -> str:
        """Both sides are JSON."""
        request = from_data(Request, json.loads(text))
        edition = self.edition(request.edits, request.tried)
        if edition is None or not request.activity:
            from pycore.engine.page import lesson_html

            return json.dumps({"html": edition and lesson_html(edition)})
        memory = type(edition.activity(request.activity).first_memory)
        state = request.state and from_data(State[Any], request.state, memory)
        screen = Screen(request.activity, request.scene, request.outcomes)
        return json.dumps(to_data(play(edition, screen, state, [*request.events])))

    def _edition(self, own: str, tried: str | None) -> Edition | None:
        if not own and tried is None:
            return self.original
        # Only an edited lesson waits for these.
        from pycore.editing.reading import read_edition
        from pycore.editing.record import read_record

        edits = read_record(own if tried is None else tried)
        tried_over = None if tried is None else self.edition(own, None)
        return edits and read_edition(self.original, edits, tried_over).edition
