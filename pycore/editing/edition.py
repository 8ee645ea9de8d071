"""The editor's fields become a lesson, or a message for each field that stands in the way."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from pycore.content.lesson import (
    Addresses,
    Adjustable,
    Lesson,
    MatrixData,
    NamedMatrix,
    Rows,
    Step,
    System,
)
from pycore.editing.form import ADDED_SYSTEMS, SIZES, form_defaults, grids, optional_pages, size_of
from pycore.editing.paths import field_name, value_at, with_values
from pycore.engine.player import Player
from pycore.forms.addresses import read_address
from pycore.forms.class_names import cell_names
from pycore.forms.inputs import Problem
from pycore.forms.names import read_class_name, read_name
from pycore.stats.denominators import Counts
from pycore.text.numbers import InputError, read_count

Value = TypeVar("Value")
GENERAL = "general"


class Edition(NamedTuple):
    """With any problem there is no player."""

    player: Player | None
    problems: dict[str, Problem]
    # For each problem's field, the part of the editor that it is in: a step's name, or GENERAL.
    parts: dict[str, str]


def read_edition(original: Player, edits: dict[str, str]) -> Edition:
    defaults = original.once(form_defaults)
    reader = _Reader(original, defaults | edits, defaults)
    lesson = reader.lesson()
    if not reader.problems:
        player = Player(lesson, original.loader, original, edits)
        for step in lesson.pages:
            reader.check_claims(player, step)
        if not reader.problems:
            return Edition(player, {}, {})
    return Edition(None, reader.problems, reader.parts)


class _Reader:
    def __init__(self, original: Player, typed: dict[str, str], defaults: dict[str, str]) -> None:
        self.original, self.typed, self.defaults = original, typed, defaults
        self.problems: dict[str, Problem] = {}
        self.parts: dict[str, str] = {}
        self.part = GENERAL
        self.names = {original.lesson.recorded.system.casefold()}

    def lesson(self) -> Lesson:
        lesson = self.original.lesson
        for table in SIZES:
            if self.typed[table] != str(size_of(self.typed, table)):
                self._refuse(table, f"The link’s number of {table} cannot be read. Press Reset.")
        addresses = [self._read(f"addresses.{key}", read_address, "") for key in Addresses._fields]
        left_out = {s.name for s in optional_pages(lesson) if not self.typed[f"show.{s.name}"]}
        kept = {}
        for step in lesson.pages:
            if step.name not in left_out:
                self.part = step.name
                for group in step.adjust:
                    if values := self._group(step, group):
                        lesson, step = with_values(lesson, step, group.at, values)
                kept[step.name] = step
        steps, labs, tools = (
            tuple(kept[step.name] for step in pages if step.name in kept)
            for pages in (lesson.steps, lesson.labs, lesson.tools)
        )
        return lesson._replace(
            steps=steps,
            labs=labs,
            tools=tools,
            addresses=Addresses(*addresses),
            systems=self._systems() if "ranking" in kept else lesson.systems,
            matrix=self._matrices(),
        )

    def check_claims(self, player: Player, step: Step) -> None:
        """Refuse numbers that would make one of the step's sentences false, or a task empty."""
        self.part, before = step.name, len(self.problems)
        for that, path, otherwise in step.assumes:
            if not player.holds(step, that):
                self._refuse(field_name(step, path), player.say(step, otherwise))
        fields = [f"{field_name(step, at)}.{key}" for _, at, keys in step.adjust for key in keys]
        changed = [name for name in fields if self.typed[name] != self.defaults[name]]
        if changed and len(self.problems) == before:
            activity = player.activity(step.name)
            met = activity.goals(activity.read(activity.defaults)[0])
            if any(met[task.goal] for task in step.tasks):
                self._refuse(changed[0], "A task would be done from the start. Use other numbers.")

    def _group(self, step: Step, group: Adjustable) -> dict[str, Any]:
        """Fields that the step's own activity has are read by its rules. Others are counts."""
        prefix = field_name(step, group.at)
        texts = {key: self.typed[f"{prefix}.{key}"] for key in group.fields}
        if all(text == self.defaults[f"{prefix}.{key}"] for key, text in texts.items()):
            return {}
        activity, before = self.original.activity(step.name), len(self.problems)
        own = {key: text for key, text in texts.items() if key in activity.inputs}
        own = {} if group.at == "given" else own
        preset = activity.preset_texts.get(group.at.removeprefix("presets."), {})
        read, problems = activity.read(activity.defaults | preset | own)
        for key, problem in problems.items():
            self._refuse(f"{prefix}.{key if key in own else next(iter(own))}", problem.message)
        read = read | {key: self._count(f"{prefix}.{key}") for key in texts if key not in own}
        if len(self.problems) > before:
            return {}
        lesson = self.original.lesson
        return {
            key: " ".join(text.split())
            if isinstance(value_at(lesson, step, group.at, key), str)
            else _plain(read[key])
            for key, text in texts.items()
        }

    def _systems(self) -> dict[str, System]:
        self.part, systems = "ranking", {}
        for key in (
            *self.original.lesson.systems,
            *ADDED_SYSTEMS[: size_of(self.typed, "systems")],
        ):
            row, before = key.lower(), len(self.problems)
            name = self._system_name(f"{row}.name")
            correct, valid = self._count(f"{row}.correct"), self._count(f"{row}.valid")
            assigned = self._read(f"{row}.assigned", lambda text: read_count(text, least=1), 0)
            if len(self.problems) > before:
                continue
            if valid > assigned:
                self._refuse(f"{row}.valid", f"This cannot be more than assigned, {assigned:,}.")
            elif correct > valid:
                self._refuse(f"{row}.correct", f"This cannot be more than valid, {valid:,}.")
            else:
                counts = Counts(correct, valid, assigned)
                systems[key] = System(name, counts, bool(self.typed[f"{row}.real"]))
        return systems

    def _matrices(self) -> MatrixData:
        self.part, data = "matrix", self.original.lesson.matrix
        classes: list[str] = []
        for number in range(1, size_of(self.typed, "classes") + 1):
            name = self._read(f"class{number}", read_class_name, "")
            if name and name.casefold() in map(str.casefold, classes):
                self._refuse(f"class{number}", "Another class has this name.")
            classes.append(name)
        always = {str(number): name for number, name in enumerate(classes, 1)}
        if self.typed["always"] not in always:
            self._refuse("always", "Pick one of the classes.")
        start, rare, *added = (self._grid(grid, len(classes)) for grid in grids(self.typed))
        for grid, rows in (("start", start), ("rare", rare)):
            for number, row in enumerate(rows, 1):
                if not any(row):
                    self._refuse(f"{grid}.r{number}c{number}", "Each class needs a case.")
        named = []
        for grid, rows in zip(grids(self.typed)[2:], added, strict=True):
            if not any(map(any, rows)):
                self._refuse(f"matrix.{grid}", "Type or paste its counts, or remove it.")
            name = self._system_name(f"{grid}.name")
            named.append(NamedMatrix(name, rows, bool(self.typed[f"{grid}.real"])))
        chosen = always.get(self.typed["always"], "")
        return MatrixData(chosen, data.illustrative, rare, tuple(classes), start, tuple(named))

    def _grid(self, grid: str, size: int) -> Rows:
        return tuple(tuple(self._count(f"{grid}.{c}") for c in row) for row in cell_names(size))

    def _system_name(self, field: str) -> str:
        name = self._read(field, read_name, "")
        if name.casefold() == self.original.lesson.recorded.system.casefold():
            self._refuse(field, "That name belongs to the recorded results. Add a word to it.")
        elif name and name.casefold() in self.names:
            self._refuse(field, "Another system or matrix has this name.")
        self.names.add(name.casefold())
        return name

    def _count(self, field: str) -> int:
        return self._read(field, read_count, 1)

    def _read(self, field: str, read: Callable[[str], Value], stand_in: Value) -> Value:
        """The stand-in lets the reading go on to find the other problems."""
        try:
            return read(self.typed[field])
        except InputError as error:
            self._refuse(field, str(error))
            return stand_in

    def _refuse(self, field: str, message: str) -> None:
        self.problems.setdefault(field, Problem(message))
        self.parts[field] = self.part


def _plain(number: int | Fraction) -> int | float:
    return int(number) if number == int(number) else float(number)
