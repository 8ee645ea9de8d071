"""The editor's fields: their names, and what the unedited lesson has in them."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import chain

from pycore.content.homework import EDITOR, HAND_IN, OWN_PROBLEMS, REPORT
from pycore.content.lesson import ADDED_MATRICES, ADDED_SYSTEMS, Lesson, Rows, Step
from pycore.content.story import Starter
from pycore.editing.homework import homework_form
from pycore.editing.own_questions import OWN_QUESTIONS, QUESTION_KEYS
from pycore.editing.paths import field_name, value_at
from pycore.editing.story import SETTINGS, example_fields, starter_texts
from pycore.editing.words import WORDS
from pycore.forms.inputs import Texts
from pycore.forms.matrix_cells import cell_names, cells_by_name
from pycore.text.names import MAX_CLASSES

# The editor's parts, besides those that are named after a step.
STORY, EXAMPLES, HOMEWORK, HAND_OUT = "story", "examples", "homework", "hand-out"
QUESTIONS, GENERAL = "questions", "general"
SYSTEM_KEYS = ("name", "correct", "valid", "assigned", "real")
# Each of these fields says how many rows of a table are in use.
SIZES = {
    "classes": range(2, MAX_CLASSES + 1),
    "systems": range(len(ADDED_SYSTEMS) + 1),
    "matrices": range(len(ADDED_MATRICES) + 1),
    QUESTIONS: range(len(OWN_QUESTIONS) + 1),
}
ALL_CELLS = list(chain(*cell_names(MAX_CLASSES)))


def optional_pages(lesson: Lesson) -> list[Step]:
    """The first step, the editor and the homework's pages always stay."""
    fixed = (EDITOR, HAND_IN, OWN_PROBLEMS, REPORT)
    return [step for step in lesson.pages[1:] if step.name not in fixed]


def size_of(typed: Texts, table: str) -> int:
    """Only a damaged link can put anything but a number in range here."""
    sizes = SIZES[table]
    return next((size for size in sizes if str(size) == typed[table]), sizes[0])


def grids(typed: Texts) -> list[str]:
    return ["start", "rare", *ADDED_MATRICES[: size_of(typed, "matrices")]]


def form_parts(lesson: Lesson) -> dict[str, Texts]:
    """The fields of each part of the editor, by its name."""
    shown = {f"show.{step.name}": True for step in optional_pages(lesson)}
    parts = {GENERAL: shown | _under("addresses", lesson.addresses._asdict())}
    parts[STORY] = dict.fromkeys(SETTINGS, "") | {"lesson.title": lesson.title}
    parts[EXAMPLES] = dict.fromkeys(example_fields(lesson), "")
    parts |= {HOMEWORK: homework_form(lesson), WORDS: {WORDS: ""}, QUESTIONS: {QUESTIONS: 0}}
    parts[QUESTIONS] |= {f"{each}.{key}": "" for each in OWN_QUESTIONS for key in QUESTION_KEYS}
    parts |= {"ranking": _systems(lesson), "matrix": _matrices(lesson)}
    for step in lesson.pages:
        for _, at, fields in step.adjust:
            values = {key: value_at(lesson, step, at, key) for key in fields}
            parts.setdefault(step.name, {}).update(_under(field_name(step, at), values))
    return {part: {key: _text(each[key]) for key in each} for part, each in parts.items()}


def story_texts(lesson: Lesson, starter: Starter | None) -> Texts:
    """Every field that a starting story sets. With none, they are the lesson's own again."""
    if starter:
        classes, rare, start = starter.classes, starter.rare, starter.start
        data = lesson.matrix._replace(classes=classes, start=start, rare=rare, added=())
        told = lesson._replace(matrix=data._replace(always=starter.always))
        matrices = {key: _text(value) for key, value in _matrices(told).items()}
        return matrices | starter_texts(lesson, starter)
    parts = form_parts(lesson)
    matrices = {key: parts["matrix"][key] for key in _matrices(lesson)}
    return matrices | parts[STORY] | parts[EXAMPLES]


def _systems(lesson: Lesson) -> dict[str, object]:
    form: dict[str, object] = {"systems": 0}
    for key, (name, counts, real) in lesson.systems.items():
        form |= _under(key, {"name": name, "real": real} | asdict(counts))
    for key in ADDED_SYSTEMS:
        form |= _under(key, dict.fromkeys(SYSTEM_KEYS, ""))
    return form


def _matrices(lesson: Lesson) -> dict[str, object]:
    start, added = lesson.start_matrix, lesson.matrix.added
    # No control has these names. A problem with a matrix as a whole stands under them.
    form: dict[str, object] = {f"matrix.{grid}": "" for grid in ("rare", *ADDED_MATRICES)}
    form |= {"classes": len(start.classes), "matrices": len(added)}
    form["always"] = start.classes.index(lesson.matrix.always) + 1
    form |= {f"class{number}": "" for number in range(1, MAX_CLASSES + 1)}
    form |= {f"class{number}": name for number, name in enumerate(start.classes, 1)}
    form |= _grid("start", start.rows) | _grid("rare", lesson.matrix.rare)
    for index, key in enumerate(ADDED_MATRICES):
        name, rows, real = added[index] if index < len(added) else ("", (), False)
        form |= _under(key, {"name": name, "real": real}) | _grid(key, rows)
    return form


def _grid(name: str, rows: Rows) -> dict[str, object]:
    return _under(name, dict.fromkeys(ALL_CELLS, "") | cells_by_name(rows))


def _under(prefix: str, values: Mapping[str, object]) -> dict[str, object]:
    # A link's keys are read in small letters.
    return {f"{prefix.lower()}.{key}": value for key, value in values.items()}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return f"{value:g}" if isinstance(value, float) else str(value)
