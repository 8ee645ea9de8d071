"""The open part of the editor, as its templates show it."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from pycore.activities.make_it_mine.memory import FILE_NAMES, Memory
from pycore.activities.make_it_mine.pasting import is_pasted_matrix
from pycore.activities.make_it_mine.scenes import (
    ScenePreview,
    WordsField,
    dropped_scenes,
    scene_preview,
    script_at,
    words_fields,
)
from pycore.content.homework import CHECK, OWN_PROBLEMS
from pycore.content.lesson import ADDED_SYSTEMS, Lesson, Question, Step
from pycore.editing import form
from pycore.editing.form import SIZES, grids, optional_pages, size_of
from pycore.editing.homework import SCORED, countable
from pycore.editing.own_questions import OWN_QUESTIONS, takes_questions
from pycore.editing.paths import field_name, value_at
from pycore.editing.story import RULE_LINES, example_cases
from pycore.editing.words import WORDS, common_blanks, own_words
from pycore.engine.edition import Edition
from pycore.figures.matrix_table import MatrixTable, matrix_table
from pycore.forms.inputs import Texts
from pycore.homework.assignment import Assignment
from pycore.practice.series import TOPIC
from pycore.scenes.script import Script
from pycore.text.numbers import MAX_LENGTH, InputError
from pycore.text.wording import bare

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
    original: Lesson
    part: str
    # By part: those that most people need, the others, and the steps whose numbers can change.
    menus: tuple[Texts, Texts, Texts]
    labels: Texts
    # The next of the first menu's parts.
    following: str
    # For each field with a problem, its part.
    at_fault: Texts
    # Those of them that hold a whole matrix.
    pasted: list[str]
    is_changed: bool
    saved: str
    # The starting story whose example cases no longer suit the classes.
    left_over: str
    # By table: its rows in use, and whether there is room for another.
    sizes: dict[str, tuple[int, bool]]
    classes: list[str]
    grids: dict[str, MatrixTable]
    # The rest belong to some parts only.
    is_left_out: bool = False
    page_lists: dict[str, list[Step]] = {}
    groups: list[tuple[str, list[Entry]]] = []
    preview: Preview | None = None
    scene: ScenePreview | None = None
    systems: list[str] = []
    added_systems: list[str] = []
    dropped: list[Markup] = []
    rule_lines: list[str] = []
    # Each example's mark, by its fields' prefix.
    examples: Texts = {}
    ticks: Texts = {}
    choices: dict[str, Texts] = {}
    points: int = 0
    question: str = ""
    # Each step's scenes, by their addresses.
    scene_menu: dict[str, dict[str, Markup]] = {}
    address: str = ""
    words: list[WordsField] = []
    common_blanks: dict[str, Markup] = {}


def _menus(original: Lesson, typed: Texts) -> tuple[Texts, Texts, Texts]:
    main = {form.STORY: "Story" if original.starters else "Title"}
    main |= {form.EXAMPLES: "Example cases"} if typed["story"] and original.starters else {}
    main |= {form.HOMEWORK: "Homework"} if original.takes_hand_ins else {}
    more = {form.QUESTIONS: "Your own questions"} if takes_questions(original) else {}
    more |= {WORDS: "Any scene’s words"} if any(step.scenes for step in original.pages) else {}
    steps = [step for step in optional_pages(original) if step.adjust or step.name in TABLED]
    return (
        main | {form.HAND_OUT: "Hand it out"},
        more | {form.GENERAL: "Steps and links"},
        {step.name: step.label for step in steps},
    )


def editor_view(
    good: Edition, typed: Texts, memory: Memory, at_fault: Texts, is_changed: bool
) -> View:
    """`good` is the last edition that fitted."""
    original = good.original.lesson
    menus, sizes = _menus(original, typed), {table: size_of(typed, table) for table in SIZES}
    labels = menus[0] | menus[1] | menus[2]
    part = memory.part if memory.part in labels else form.STORY
    classes = [typed[f"class{index + 1}"][:MAX_LENGTH] for index in range(sizes["classes"])]
    shown_grids = {"matrix": grids(typed), form.STORY: ["start"]}.get(part, [])
    view = View(
        original,
        part,
        menus,
        labels,
        dict(pairwise(menus[0])).get(part, ""),
        {field: each if each in labels else form.STORY for field, each in at_fault.items()},
        [name for name in at_fault if is_pasted_matrix(name, typed[name])],
        is_changed,
        FILE_NAMES[memory.audience] if memory.saved else "",
        _left_over(original, typed, classes),
        {table: (size, size + 1 in SIZES[table]) for table, size in sizes.items()},
        classes,
        {grid: matrix_table(tuple(classes), prefix=f"{grid}.") for grid in shown_grids},
    )
    match part:
        case form.STORY | form.EXAMPLES:
            return _story(view, good, typed)
        case form.HOMEWORK | form.HAND_OUT:
            return _homework(view, good, typed)
        case form.QUESTIONS:
            question = OWN_QUESTIONS[max(0, min(memory.question, sizes[part] - 1))]
            return _with_scene(view, good, script_at(good, f"{CHECK}/{question}"))._replace(
                question=question
            )
        case "words":
            return _words(view, good, typed, memory.scene)
        case form.GENERAL:
            pages = optional_pages(original)
            lists = {"Steps": original.steps, "Labs": original.labs, "Extras": original.tools}
            kept = {title: [s for s in each if s in pages] for title, each in lists.items() if each}
            return view._replace(page_lists=kept)
    return view._replace(
        is_left_out=not typed[f"show.{part}"] and part != "matrix",
        groups=_groups(original, good.original.places[part].step),
        preview=_preview(good, part) if part in good.places else None,
        systems=[key.lower() for key in original.systems],
        added_systems=ADDED_SYSTEMS[: sizes["systems"]],
    )


def _with_scene(view: View, good: Edition, script: Script | None) -> View:
    text = good.activity(good.lesson.steps[0].name).prose.text
    blanks = {name: bare(text(each)) for name, each in common_blanks(good.environment).items()}
    return view._replace(scene=scene_preview(script) if script else None, common_blanks=blanks)


def _left_over(original: Lesson, typed: Texts, classes: list[str]) -> str:
    texts = {typed[f"{case}.text"] for case in example_cases(original)}
    for each in original.starters if typed["story"] else ():
        if not {*each.classes} <= {*classes} and texts & {case.text for case in each.cases}:
            return each.name
    return ""


def _story(view: View, good: Edition, typed: Texts) -> View:
    used = [number for number, line in enumerate(RULE_LINES, 1) if typed[f"{line}.text"]]
    marking = (
        f"{step.name}/{scene.id}"
        for step in good.lesson.steps
        for scene in step.scenes
        if scene.figure == "marking"
    )
    return _with_scene(view, good, script_at(good, next(marking, "")))._replace(
        rule_lines=RULE_LINES[: max(3, len(view.classes), *used)],
        examples={case: card.bin for case, card in example_cases(view.original).items()},
        dropped=dropped_scenes(good) if good.lesson.story and view.part == form.STORY else [],
    )


def _homework(view: View, good: Edition, typed: Texts) -> View:
    ticks = {
        field: steps[0].label if field != "count.lesson" else "The lesson’s other scenes"
        for field, steps in countable(view.original).items()
        if any(typed.get(f"show.{step.name}", "yes") for step in steps)
    }
    choices = {"homework.scored": {**SCORED.options}}
    if any(tool.name == OWN_PROBLEMS for tool in view.original.tools):
        choices["homework.topic"] = {**TOPIC.options}
    return view._replace(ticks=ticks, choices=choices, points=len(Assignment(good).counted()))


def open_script(good: Edition, address: str) -> Script | None:
    """That of the scene whose words are on show: this one if the edition has it, else its first."""
    steps = (good.activity(step.name).scripts for step in good.lesson.pages if step.scenes)
    return script_at(good, address) or next((it for each in steps for it in each.values()), None)


def _words(view: View, good: Edition, typed: Texts, address: str) -> View:
    if not (script := open_script(good, address)):
        return view
    own: Texts = {}
    with suppress(InputError):
        own = own_words(typed[WORDS])
    menu = {
        step.label: {
            each.address: bare(each.prose.text(each.scene.title))
            for key, each in good.original.activity(step.name).scripts.items()
            if step is not script.step or key in good.activity(step.name).scripts
        }
        for step in good.lesson.pages
        if step.scenes
    }
    view = view._replace(scene_menu=menu, address=script.address, words=words_fields(script, own))
    return _with_scene(view, good, script)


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
