"""The open part of the editor, as its templates show it."""

from typing import NamedTuple

from pycore.activities.make_it_mine.pasting import is_pasted_matrix
from pycore.content.lesson import ADDED_SYSTEMS, Lesson, Question, Step
from pycore.editing.form import GENERAL, SIZES, grids, optional_pages, size_of
from pycore.editing.paths import field_name, value_at
from pycore.engine.edition import Edition
from pycore.figures.matrix_table import MatrixTable, matrix_table
from pycore.forms.inputs import Texts
from pycore.text.numbers import MAX_LENGTH

# These steps have tables of their own.
TABLED = ("ranking", "matrix")


class Entry(NamedTuple):
    name: str
    label: str
    is_text: bool


class Preview(NamedTuple):
    questions: list[Question]
    tasks: list[str]


class View(NamedTuple):
    part: str
    # By part.
    labels: Texts
    # For each field with a problem, its part.
    at_fault: Texts
    # Those of them that hold a whole matrix.
    pasted: list[str]
    is_changed: bool
    saved: str
    is_left_out: bool
    page_lists: dict[str, list[Step]]
    groups: list[tuple[str, list[Entry]]]
    preview: Preview | None
    # By table: its rows in use, and whether there is room for another.
    sizes: dict[str, tuple[int, bool]]
    systems: list[str]
    added_systems: list[str]
    classes: list[str]
    grids: dict[str, MatrixTable]


def editor_view(
    original: Lesson,
    good: Edition | None,
    typed: Texts,
    part: str,
    at_fault: Texts,
    is_changed: bool,
    saved: str,
) -> View:
    """`good` is the last edition that fitted."""
    pages = optional_pages(original)
    steps = {step.name: step for step in pages if step.adjust or step.name in TABLED}
    step, sizes = steps.get(part), {table: size_of(typed, table) for table in SIZES}
    classes = [typed[f"class{index + 1}"][:MAX_LENGTH] for index in range(sizes["classes"])]
    lists = {"Steps": original.steps, "Labs": original.labs, "Extras": original.tools}
    shown_grids = grids(typed) if part == "matrix" else []
    return View(
        part if step else GENERAL,
        {GENERAL: "Steps and links"} | {name: each.label for name, each in steps.items()},
        at_fault,
        [name for name in at_fault if is_pasted_matrix(name, typed[name])],
        is_changed,
        saved,
        is_left_out=bool(step and not typed[f"show.{part}"] and part != "matrix"),
        page_lists={
            title: [s for s in each if s in pages] for title, each in lists.items() if each
        },
        groups=_groups(original, step) if step else [],
        preview=_preview(good, part) if good and step and part in good.places else None,
        sizes={table: (size, size + 1 in SIZES[table]) for table, size in sizes.items()},
        systems=[key.lower() for key in original.systems],
        added_systems=ADDED_SYSTEMS[: sizes["systems"]],
        classes=classes,
        grids={grid: matrix_table(tuple(classes), prefix=f"{grid}.") for grid in shown_grids},
    )


def _groups(lesson: Lesson, step: Step) -> list[tuple[str, list[Entry]]]:
    def entry(at: str, key: str, label: str) -> Entry:
        is_text = isinstance(value_at(lesson, step, at, key), str)
        return Entry(f"{field_name(step, at)}.{key}", label, is_text)

    return [(title, [entry(at, *each) for each in keys.items()]) for title, at, keys in step.adjust]


def _preview(edition: Edition, name: str) -> Preview:
    activity = edition.activity(name)
    tasks: list[str] = [activity.prose.text(task.ask) for task in activity.step.tasks]
    if scripts := activity.scripts.values():
        return Preview([each.question for each in scripts if each.question], [])
    return Preview(activity.prediction_and_questions, tasks)
