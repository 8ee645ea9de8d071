"""The editor: an instructor's own numbers, classes and steps, to try here or to save as a copy."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from pycore.activities.make_it_mine.pasting import is_pasted_matrix, with_paste
from pycore.activities.make_it_mine.views import View, editor_view
from pycore.content.lesson import Step
from pycore.editing import tables
from pycore.editing.form import GENERAL
from pycore.editing.reading import Outcome, original_parts, read_edition
from pycore.editing.record import write_record
from pycore.engine.activity import Effects, SavedFile
from pycore.engine.edition import Edition, Editor, Edits
from pycore.engine.page import document, edits_stamp
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Problem, Problems, Texts, Values
from pycore.text.numbers import InputError

COPY_NAME = "my-accuracy-lesson.html"


class Memory(NamedTuple):
    part: str = GENERAL
    saved: bool = False
    # That of the copies saved from this draft, so that students' progress carries over.
    # Until the first is saved it is the page's own, or after Undo all, blank.
    copy_id: str | None = None


class MakeItMine(Editor[Memory]):
    """Its defaults are the original's numbers in every edition, so a copy can be edited again."""

    first_memory = Memory()
    template = "make_it_mine/step.html"

    def __init__(self, edition: Edition, step: Step) -> None:
        super().__init__(edition, step)
        self.parts = original_parts(edition.original)
        self.part_of = {name: part for part, texts in self.parts.items() for name in texts}
        self._outcome = lru_cache(maxsize=2)(self._read)

    def declare(self) -> list[Input]:
        return [Input(key, key, self.parts[part][key], str) for key, part in self.part_of.items()]

    def opening_texts(self) -> Texts:
        return self.form.with_defaults(self.edition.edits.typed)

    def link_texts(self, typed: Texts) -> Texts:
        return self.form.changes(typed)

    def outcome(self, typed: Texts) -> Outcome:
        return self._outcome(tuple(self.form.changes(typed).items()))

    def conflicts(self, values: Values) -> Problems:
        problems = dict(self.outcome(values).problems)
        for name in [name for name in problems if is_pasted_matrix(name, values[name])]:
            try:
                with_paste(values, name)
            except InputError as error:
                problems[name] = Problem(str(error))
        return problems

    def react(self, state: State[Memory], event: Event) -> State[Memory]:
        typed = state.typed
        memory = state.memory._replace(saved=state.memory.saved and event.kind == "commit")
        match event:
            case ("press", "part", part):
                memory = memory._replace(part=part)
            case ("press", "reset", _):
                memory = memory._replace(copy_id="")
            case ("press", "add", table):
                typed = tables.with_row(typed, table)
            case ("press", "remove", row):
                table, index = row.split()
                typed = tables.without_row(typed, table, int(index))
            case ("press", "save" | "try", _) if problems := self.outcome(typed).problems:
                memory = memory._replace(part=self.part_of[next(iter(problems))])
            case ("press", "save", _):
                memory = memory._replace(saved=True, copy_id=self._edits(state).id)
        # A paste that did not fit stays in its cell, and fits once the classes are right.
        for name in self.form.changes(typed):
            if is_pasted_matrix(name, typed[name]):
                with suppress(InputError):
                    typed = with_paste(typed, name)
        return state._replace(typed=typed, memory=memory)

    def effects(self, state: State[Memory], event: Event) -> Effects | None:
        if event[:2] not in (("press", "save"), ("press", "try")):
            return None
        edits = self._edits(state)
        edition, record = read_edition(self.edition.original, edits).edition, write_record(edits)
        if edition is None or event.name == "try":
            return Effects(edits=record) if edition else None
        # The page fills in the parts that Python does not hold.
        html = document(edition, Markup("<!--part:{}-->").format, record, hosted=False)
        return Effects(copy=SavedFile(COPY_NAME, html))

    def view(self, values: Values, state: State[Memory]) -> View:
        good = self.outcome(values).edition
        at_fault = {name: self.part_of[name] for name in self.form.read(state.typed).problems}
        saved = COPY_NAME if state.memory.saved else ""
        is_changed = state.typed != self.form.defaults
        original = self.edition.original.lesson
        return editor_view(
            original, good, state.typed, state.memory.part, at_fault, is_changed, saved
        )

    def _edits(self, state: State[Memory]) -> Edits:
        typed = self.form.changes(state.typed)
        known = self.edition.edits.id if state.memory.copy_id is None else state.memory.copy_id
        return Edits(known or (edits_stamp(typed) if typed else ""), typed)

    def _read(self, changes: tuple[tuple[str, str], ...]) -> Outcome:
        return read_edition(self.edition.original, Edits("", dict(changes)))
