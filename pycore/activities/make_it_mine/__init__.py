"""The editor: an instructor's own story, homework, words and numbers, to try here or to save."""

import re
from contextlib import suppress
from functools import lru_cache

from markupsafe import Markup

from pycore.activities.make_it_mine.memory import FILE_NAMES, Memory
from pycore.activities.make_it_mine.pasting import is_pasted_matrix, with_paste
from pycore.activities.make_it_mine.scenes import editable
from pycore.activities.make_it_mine.views import View, editor_view, open_script
from pycore.content.lesson import Step
from pycore.editing import tables
from pycore.editing.form import QUESTIONS, STORY, size_of, story_texts
from pycore.editing.reading import Outcome, original_parts, read_edition
from pycore.editing.record import write_record
from pycore.editing.words import WORDS, with_words
from pycore.engine.activity import Effects, SavedFile
from pycore.engine.edition import Edition, Editor, Edits
from pycore.engine.page import document, edits_stamp
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Problem, Problems, Texts, Values
from pycore.text.numbers import InputError

# A story's part shows these too.
OF_A_STORY = re.compile(r"class\d+|classes|always|start\..*")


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
        typed = self._changed(state, event)
        # A paste that did not fit stays in its cell, and fits once the classes are right.
        for name in self.form.changes(typed):
            if is_pasted_matrix(name, typed[name]):
                with suppress(InputError):
                    typed = with_paste(typed, name)
        state = state._replace(typed=typed)
        return state._replace(memory=self._remembered(state, event))

    def _changed(self, state: State[Memory], event: Event) -> Texts:
        typed, original = state.typed, self.edition.original.lesson
        match event:
            case ("press", "add", table):
                return tables.with_row(typed, table)
            case ("press", "remove", row) if row.startswith(WORDS):
                return self._reworded(state, row, None)
            case ("press", "remove", row):
                table, index = row.split()
                return tables.without_row(typed, table, int(index))
            case ("press", "preset", name):
                starter = next((each for each in original.starters if each.name == name), None)
                return typed | story_texts(original, starter)
            case ("edit" | "paste", name, text) if name.startswith(f"{WORDS} "):
                return self._reworded(state, name, text)
        return typed

    def _reworded(self, state: State[Memory], field: str, text: str | None) -> Texts:
        """The field is named after its scene and its passage. With no text, it is put back."""
        _, address, key = field.split(" ")
        script = open_script(self._last_good(state), address)
        for passage in editable(script) if script and script.address == address else ():
            if passage.key == key:
                with suppress(InputError):
                    markdown = passage.markdown if text is None else text
                    return state.typed | {WORDS: with_words(state.typed[WORDS], passage, markdown)}
        return state.typed

    def _remembered(self, state: State[Memory], event: Event) -> Memory:
        memory = state.memory._replace(saved=state.memory.saved and event.kind == "commit")
        match event:
            case ("press", "part", part):
                return memory._replace(part=part)
            case ("edit", "scene", address):
                return memory._replace(scene=address)
            case ("press", "question", index):
                return memory._replace(question=int(index))
            case ("press", "add", table) if table == QUESTIONS:
                return memory._replace(question=size_of(state.typed, QUESTIONS) - 1)
            case ("press", "reset", _):
                return memory._replace(copy_id="")
            case ("press", "save" | "try", _) if problems := self.outcome(state.typed).problems:
                field, problem = next(iter(problems.items()))
                if number := re.match(r"question(\d+)", field):
                    memory = memory._replace(question=int(number[1]) - 1)
                scene = problem.message.partition(":")[0] if field == WORDS else memory.scene
                return memory._replace(part=self._part(state, field), scene=scene)
            case ("press", "save", "" | "students" | "course" as audience):
                return memory._replace(saved=True, copy_id=self._edits(state).id, audience=audience)
        return memory

    def effects(self, state: State[Memory], event: Event) -> Effects | None:
        if event[:2] not in (("press", "save"), ("press", "try")):
            return None
        edits, audience = self._edits(state), state.memory.audience
        edition, record = read_edition(self.edition.original, edits).edition, write_record(edits)
        if edition is None or event.name == "try":
            return Effects(edits=record) if edition else None
        # The page fills in the parts that Python does not hold.
        part = Markup("<!--part:{}-->").format
        html = document(edition.for_audience(audience), part, record, hosted=False)
        file = SavedFile(FILE_NAMES[audience], html)
        return Effects(package=(file, record)) if audience == "course" else Effects(copy=file)

    def view(self, values: Values, state: State[Memory]) -> View:
        at_fault = {name: self._part(state, name) for name in self.form.read(state.typed).problems}
        is_changed = state.typed != self.form.defaults
        return editor_view(self._last_good(state), state.typed, state.memory, at_fault, is_changed)

    def _last_good(self, state: State[Memory]) -> Edition:
        return self.outcome(state.last_good).edition or self.edition

    def _part(self, state: State[Memory], field: str) -> str:
        is_in_story = state.typed["story"] and state.memory.part != "matrix"
        return STORY if is_in_story and OF_A_STORY.fullmatch(field) else self.part_of[field]

    def _edits(self, state: State[Memory]) -> Edits:
        typed = self.form.changes(state.typed)
        known = self.edition.edits.id if state.memory.copy_id is None else state.memory.copy_id
        return Edits(known or (edits_stamp(typed) if typed else ""), typed)

    def _read(self, changes: tuple[tuple[str, str], ...]) -> Outcome:
        return read_edition(self.edition.original, Edits("", dict(changes)))
