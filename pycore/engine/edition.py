"""A lesson with its activities: as it was built, or with an instructor's edits."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from jinja2 import Environment

from pycore.content.homework import INSTRUCTORS_TOOLS, Audience
from pycore.content.lesson import Lesson, Step
from pycore.content.outline import Place, outline
from pycore.engine.activity import Activity, NoFigure
from pycore.forms.inputs import Texts
from pycore.text.records import stamp


class Edits(NamedTuple):
    # Made when a copy is first saved, and kept by every copy of that copy.
    id: str = ""
    # The editor's changed fields.
    typed: Texts = {}


class Edition:
    def __init__(
        self,
        lesson: Lesson,
        environment: Environment,
        activity_class: Callable[[str], type[Activity[Any]]],
    ) -> None:
        self.lesson, self.environment, self.activity_class = lesson, environment, activity_class
        self.original, self.edits = self, Edits()
        # While this edition is only being tried, the one that the page was saved with.
        self.tried_over: Edition | None = None
        self._activities: dict[str, Activity[Any]] = {}

    def edited(self, lesson: Lesson, edits: Edits, tried_over: Edition | None) -> Edition:
        edition = Edition(lesson, self.environment, self.activity_class)
        edition.original, edition.edits, edition.tried_over = self.original, edits, tried_over
        return edition

    def for_audience(self, audience: Audience) -> Edition:
        if not audience:
            return self
        tools = tuple(each for each in self.lesson.tools if each.name not in INSTRUCTORS_TOOLS)
        lesson = self.lesson._replace(audience=audience, tools=tools)
        return self.edited(lesson, self.edits, self.tried_over)

    @property
    def id(self) -> str:
        """Progress and hand-in files belong to this, however often it is saved again."""
        return f"{stamp(self.lesson.id)}/{self.edits.id or 'original'}"

    @cached_property
    def places(self) -> dict[str, Place]:
        return outline(self.lesson)

    def activity(self, name: str) -> Activity[Any]:
        if name not in self._activities:
            step = self.places[name].step
            kind: type[Activity[Any]] = self.activity_class(name) if step.activity else NoFigure
            owner = self.tried_over or self if issubclass(kind, Editor) else self
            self._activities[name] = (
                kind(owner, step)
                if issubclass(kind, Overview)
                else kind(self.lesson, step, self.environment)
            )
        return self._activities[name]

    def drop_caches(self, name: str) -> None:
        self._activities.pop(name, None)


class Overview[Memory](Activity[Memory]):
    """An activity that is about the whole edition."""

    def __init__(self, edition: Edition, step: Step) -> None:
        self.edition = edition
        super().__init__(edition.lesson, step, edition.environment)


class Editor[Memory](Overview[Memory]):
    """It is about the page's own edition, whichever is being tried."""

    has_one_draft = True
    comes_later = True
