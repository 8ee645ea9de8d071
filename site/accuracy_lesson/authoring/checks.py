"""Refuse a lesson that would mislead a student or fail in front of one."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from jinja2 import TemplateSyntaxError

from accuracy_lesson.authoring.lesson_folder import LessonSource
from accuracy_lesson.errors import BuildError
from pycore.content.lesson import Lesson, Step
from pycore.editing.form import ADDED_MATRICES, ADDED_SYSTEMS, MAX_ADDED_MATRICES
from pycore.editing.paths import OF_LESSON, value_at
from pycore.engine.activity import Activity
from pycore.engine.player import Player
from pycore.forms.addresses import read_address
from pycore.forms.class_names import SEPARATOR, read_classes
from pycore.forms.names import read_class_name
from pycore.rehearsal import rehearse
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.wilson import wilson
from pycore.text.numbers import MAX_COUNT, read_share


def check_lesson(source: LessonSource) -> None:
    _check_data(source.lesson)
    player = source.player()
    for name in source.passages:
        try:
            player.environment.get_template(name)
        except TemplateSyntaxError as error:
            raise BuildError(f"{name}: {error.message}") from None
    for step in source.lesson.pages:
        with _blaming(f"steps/{step.name}.md"):
            if step.activity:
                _check_activity(player, step)
            rehearse(player, step)


def _check_assumptions(player: Player, step: Step) -> None:
    for number, (_, at, fields) in enumerate(step.adjust, 1):
        for key in fields:
            try:
                value_at(player.lesson, step, at, key)
            except (KeyError, AttributeError):
                remedy = "name a hypothetical number, or remove the field"
                raise ValueError(f"adjust.{number}: there is no {at}.{key}; {remedy}") from None
    for that, path, otherwise in step.assumes:
        if not player.holds(step, that):
            file = "lesson.toml" if path.startswith(OF_LESSON) else f"steps/{step.name}.md"
            remedy = player.say(step, otherwise).striptags()
            raise BuildError(
                f"{file}: {path.removeprefix(OF_LESSON)}: {remedy} "
                f"Or reword the step, and drop {that.removesuffix('.that')}."
            )


def _check_data(lesson: Lesson) -> None:
    recorded, names = lesson.recorded, [step.name for step in lesson.pages]
    with _blaming("lesson.toml: steps"):
        _require(lesson.steps, "list at least one step")
        _require(len(set(names)) == len(names), "list each step and lab once")
    with _blaming("lesson.toml: recorded"):
        _require(len(lesson.classes) >= 2, "name at least two classes")
        _require(recorded.counts.assigned, "the classes need at least one case")
    with _blaming("lesson.toml: matrix.illustrative"):
        matrix = ConfusionMatrix(lesson.classes, lesson.matrix.illustrative)
        sizes = recorded.sizes
        _require(
            (matrix.row_totals, matrix.counts) == (sizes, recorded.counts),
            f"these cells give rows of {matrix.row_totals} with {matrix.counts.valid} valid and "
            f"{matrix.counts.correct} correct, but [recorded] has {sizes} with {recorded.valid} "
            f"valid and {recorded.correct} correct",
        )
    with _blaming("lesson.toml: matrix.classes"):
        _require(lesson.matrix.start or not lesson.matrix.classes, "add matrix.start for them")
        for name in lesson.matrix.classes:
            read_class_name(name)
        read_classes(SEPARATOR.join(lesson.matrix.classes))
    with _blaming("lesson.toml: matrix.start"):
        classes = lesson.start_matrix.classes
        _require(all(lesson.start_matrix.row_totals) or not lesson.matrix.start, "fill each row")
    with _blaming("lesson.toml: matrix.rare"):
        _require(all(ConfusionMatrix(classes, lesson.matrix.rare).row_totals), "fill each row")
    with _blaming("lesson.toml: matrix.added"):
        _require(
            len(lesson.matrix.added) <= MAX_ADDED_MATRICES, f"add at most {MAX_ADDED_MATRICES}"
        )
        for _, rows, _ in lesson.matrix.added:
            _require(ConfusionMatrix(classes, rows).counts.assigned, "give each matrix some cases")
    for key, address in lesson.addresses._asdict().items():
        with _blaming(f"lesson.toml: addresses.{key}"):
            read_address(address)
    with _blaming("lesson.toml: matrix.always"):
        _require(lesson.matrix.always in classes, f"use one of {', '.join(classes)}")
    with _blaming("lesson.toml: systems"):
        for key in lesson.systems.keys() & {"recorded", "always", *ADDED_SYSTEMS, *ADDED_MATRICES}:
            raise ValueError(f"the key {key} is taken; use another")
    with _blaming("lesson.toml: denominators.target"):
        _require(lesson.denominators.target.assigned <= MAX_COUNT, "this is over the limit")
    with _blaming("lesson.toml: narrowing"):
        wilson(*lesson.narrowing.start)
        wilson(*lesson.narrowing.target)
    with _blaming("lesson.toml: left_out.sizes"):
        sizes = lesson.left_out.sizes
        _require(sizes and 1 <= min(sizes) <= max(sizes) <= 100_000, "use sizes from 1 to 100,000")


def _check_activity(player: Player, step: Step) -> None:
    try:
        activity = player.activity(step.name)
    except (ModuleNotFoundError, AttributeError):
        raise ValueError(f"there is no activity called {step.name}; set activity = false") from None
    _check_settings(activity, step)
    _check_assumptions(player, step)
    goals = activity.goals(activity.read(activity.defaults)[0])
    blocks = player.environment.get_template(f"{step.name}.html").blocks
    drawn = [name.removesuffix("_figure") for name in blocks if name.endswith("_figure")]
    figures = [section.figure for section in step.sections if section.figure]
    for figure in figures:
        _require(figure in drawn, f"figure “{figure}” is not one of: {', '.join(drawn)}")
        _require(figures.count(figure) == 1, f"use figure “{figure}” once")
    for task in step.tasks:
        _require(task.figure in ("", *figures), f"no heading has a task’s figure, “{task.figure}”")
        _require(task.goal in goals, f"goal “{task.goal}” is not one of {', '.join(goals)}")
    _require(step.tasks or not step.predict, "a prediction needs a task to settle it")
    for asked in step.choices:
        with _blaming(asked.ask):
            # Where conditions decide, several options can tie.
            marked = sum(option.right is True for option in asked.options)
            holds = any(player.holds(step, option.right) for option in asked.options)
            _require(holds and marked <= 1, "mark exactly one option with right = true")
    for question in step.questions:
        for option in question.options if question.otherwise else ():
            with _blaming(option.text):
                read_share(activity.say(option.text))


def _check_settings(activity: Activity, step: Step) -> None:
    named = {"start": [*step.start]} | {
        f"presets.{name}": [*preset.inputs, *preset.keeps] for name, preset in step.presets.items()
    }
    for place, keys in named.items():
        for key in keys:
            inputs = ", ".join(activity.inputs)
            _require(key in activity.inputs, f"{place}: “{key}” is not one of {inputs}")
    for key, problem in activity.read(activity.defaults)[1].items():
        if key in step.start or not activity.defaults[key]:
            raise ValueError(f"start.{key}: {problem.message}")
        raise BuildError(f"lesson.toml: the starting {key} of {step.name}: {problem.message}")
    for name, preset in activity.preset_texts.items():
        for key, problem in activity.read(activity.defaults | preset)[1].items():
            raise ValueError(f"presets.{name}: {key}: {problem.message}")


def _require(condition: object, remedy: str) -> None:
    if not condition:
        raise ValueError(remedy)


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    """Report an error at the passage that raised it, or else at this place."""
    try:
        yield
    except BuildError:
        raise
    except Exception as error:  # A passage's expressions can raise anything.
        files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
        passage = next((file for file in reversed(files) if file.startswith("steps/")), place)
        raise BuildError(f"{passage}: {error}") from error
