"""The editor's fields become an edition, or a message for each field that stands in the way."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from pycore.content.lesson import (
    ADDED_SYSTEMS,
    Addresses,
    Adjustable,
    Lesson,
    MatrixData,
    NamedMatrix,
    Rows,
    Step,
    System,
)
from pycore.content.validation import Fault, data_faults
from pycore.editing.fields import FieldReader
from pycore.editing.form import QUESTIONS, SIZES, form_parts, grids, optional_pages, size_of
from pycore.editing.homework import read_homework
from pycore.editing.own_questions import with_questions
from pycore.editing.paths import field_name, value_at, with_values
from pycore.editing.record import read_record
from pycore.editing.story import retold
from pycore.editing.words import WORDS, reworded
from pycore.engine.checks import broken_assumptions, impossible_tasks, refused_inputs
from pycore.engine.edition import Edition, Edits
from pycore.forms.inputs import Problem, Problems, Texts
from pycore.forms.matrix_cells import cell_names
from pycore.forms.ordered_counts import THREE_COUNTS, out_of_order
from pycore.stats.denominators import Counts
from pycore.text.names import read_name

LONGEST_TITLE = 100
# From the keys of lesson.toml to the editor's names for the same things.
FIELDS_OF_KEYS = (
    (r"matrix\.classes\.(\d+)", r"class\1"),
    (r"matrix\.added\.(\d+)", r"matrix.matrix\1"),
    (r"matrix\.matrix(\d+)\.name", r"matrix\1.name"),
    (r"matrix\.(start|rare|matrix\d+)\.(\d+)", r"\1.r\2c\2"),
    (r"matrix\.illustrative", "start.r1c1"),
    (r"^systems\.|matrix\.(?=always)", ""),
)


class Outcome(NamedTuple):
    """With any problem there is no edition."""

    edition: Edition | None
    problems: Problems


@lru_cache(maxsize=1)
def original_parts(original: Edition) -> dict[str, Texts]:
    return form_parts(original.lesson)


@lru_cache(maxsize=1)
def _original_texts(original: Edition) -> Texts:
    return {key: text for part in original_parts(original).values() for key, text in part.items()}


def edition_of(original: Edition, record: str, tried_over: Edition | None = None) -> Edition | None:
    """None if these edits cannot be read, or do not fit this lesson."""
    edits = read_record(record)
    return edits and read_edition(original, edits, tried_over).edition


def read_edition(original: Edition, edits: Edits, tried_over: Edition | None = None) -> Outcome:
    parts = original_parts(original)
    reader = _Reader(original, _original_texts(original), edits.typed)
    edition = original.edited(reader.lesson(), edits, tried_over)
    problems = reader.problems or {
        _field(fault): Problem(fault.message) for fault in data_faults(edition.lesson)[::-1]
    }
    for step in () if problems else edition.lesson.pages:
        changed = [name for name in parts.get(step.name, ()) if name in edits.typed]
        for fault in _step_faults(edition, step, bool(changed)):
            if (field := _field(fault)) not in reader.typed:
                field = changed[0] if changed else "classes"
            problems.setdefault(field, Problem(fault.message))
    return Outcome(None if problems else edition, problems)


def _step_faults(edition: Edition, step: Step, is_changed: bool) -> Iterator[Fault]:
    if not (step.activity and (step.assumes or is_changed)):
        return
    activity = edition.activity(step.name)
    checks_of_own_numbers = (refused_inputs, impossible_tasks) if is_changed else ()
    for check in (broken_assumptions, *checks_of_own_numbers):
        if faults := list(check(activity)):
            yield from faults
            return
    met = activity.goals(activity.values(activity.first_state())) if is_changed else {}
    if step.adjust and any(met.get(task.goal) for task in step.tasks):
        yield Fault("", "A task would be done from the start. Use other numbers.")


def _field(fault: Fault) -> str:
    name = f"{fault.step}.{fault.key}".lstrip(".").lower()
    for key, field in FIELDS_OF_KEYS:
        name = re.sub(key, field, name)
    return name


class _Reader(FieldReader):
    def lesson(self) -> Lesson:
        lesson = self._with_numbers()
        if self.typed["lesson.title"] != lesson.title:
            title = self.read("lesson.title", lambda text: read_name(text, LONGEST_TITLE), "")
            lesson = lesson._replace(title=title)
        lesson = lesson._replace(homework=read_homework(self, lesson))
        if self.typed["story"] and lesson.starters:
            # A story's system is made of the classes, so those must be sound first.
            faults = [] if self.problems else data_faults(lesson)
            for fault in (each for each in faults if each.key.startswith("matrix.")):
                self.refuse(_field(fault), fault.message)
            lesson = retold(self, lesson)
        lesson = with_questions(self, lesson, size_of(self.typed, QUESTIONS))
        lesson, environment = lesson._replace(words=self.words), self.original.environment
        return self.read(WORDS, lambda text: reworded(environment, lesson, text), lesson)

    def _with_numbers(self) -> Lesson:
        lesson = self.original.lesson
        for table in SIZES:
            if self.typed[table] != str(size_of(self.typed, table)):
                message = f"The link’s number of {table} cannot be read. Press Undo all."
                self.problems[table] = Problem(message)
        left_out = {s.name for s in optional_pages(lesson) if not self.typed[f"show.{s.name}"]}
        kept = {}
        for step in lesson.pages:
            if step.name not in left_out:
                for group in step.adjust:
                    if values := self._group(step, group):
                        lesson, step = with_values(lesson, step, group.at, values)
                kept[step.name] = step
        steps, labs, tools = (
            tuple(kept[step.name] for step in pages if step.name in kept)
            for pages in (lesson.steps, lesson.labs, lesson.tools)
        )
        addresses = (self.typed[f"addresses.{key}"].strip() for key in Addresses._fields)
        return lesson._replace(
            steps=steps,
            labs=labs,
            tools=tools,
            addresses=Addresses(*addresses),
            systems=self._systems() if "ranking" in kept else lesson.systems,
            matrix=self._matrices(),
        )

    def _group(self, step: Step, group: Adjustable) -> dict[str, Any]:
        """Fields that the step's own activity has are read by its rules. Others are counts."""
        fields = {key: f"{field_name(step, group.at)}.{key}" for key in group.fields}
        texts = {key: self.typed[field] for key, field in fields.items()}
        if all(texts[key] == self.defaults[field] for key, field in fields.items()):
            return {}
        activity, lesson = self.original.activity(step.name), self.original.lesson
        own = {k: texts[k] for k in texts if k in activity.form.inputs and group.at != "given"}
        preset = activity.preset_texts.get(group.at.removeprefix("presets."), {})
        read, problems = activity.form.read(activity.form.defaults | preset | own)
        # In a table, a blank can mean an unused row. The lesson's sentences need every one.
        blank = Problem("This is empty. Fill it in.")
        for key, problem in ({k: blank for k in own if not own[k].strip()} or problems).items():
            self.problems[fields[key if key in own else next(iter(own))]] = Problem(problem.message)
        read = read | {key: self.count(fields[key]) for key in texts if key not in own}
        if self.problems.keys() & fields.values():
            return {}
        is_text = {key: isinstance(value_at(lesson, step, group.at, key), str) for key in texts}
        return {key: texts[key].strip() if is_text[key] else _plain(read[key]) for key in texts}

    def _systems(self) -> dict[str, System]:
        added, systems = ADDED_SYSTEMS[: size_of(self.typed, "systems")], {}
        for key in (*self.original.lesson.systems, *added):
            order = {f"{key.lower()}.{name}": name for name in THREE_COUNTS}
            name = self.read(f"{key.lower()}.name", read_name, "")
            counts = {each: self.count(each, int(each.endswith("assigned"))) for each in order}
            if not self.problems.keys() & order:
                self.problems |= out_of_order(order, counts)
            if not self.problems.keys() & order:
                is_real = bool(self.typed[f"{key.lower()}.real"])
                systems[key] = System(name, Counts(*counts.values()), is_real)
        return systems

    def _matrices(self) -> MatrixData:
        numbers = range(1, size_of(self.typed, "classes") + 1)
        classes = {str(each): " ".join(self.typed[f"class{each}"].split()) for each in numbers}
        start, rare, *added = (self._grid(grid, len(classes)) for grid in grids(self.typed))
        named = tuple(
            NamedMatrix(
                self.read(f"{grid}.name", read_name, ""), rows, bool(self.typed[f"{grid}.real"])
            )
            for grid, rows in zip(grids(self.typed)[2:], added, strict=True)
        )
        always, data = classes.get(self.typed["always"], ""), self.original.lesson.matrix
        return MatrixData(always, data.illustrative, rare, tuple(classes.values()), start, named)

    def _grid(self, grid: str, size: int) -> Rows:
        return tuple(tuple(self.count(f"{grid}.{c}") for c in row) for row in cell_names(size))


def _plain(number: int | Fraction) -> int | float:
    return int(number) if number == int(number) else float(number)
