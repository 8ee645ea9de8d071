"""Refuse a lesson that would mislead a student or fail in front of one."""

import re
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from jinja2 import TemplateError, TemplateSyntaxError
from markupsafe import Markup

from accuracy_lesson.authoring.lesson_folder import GLOSSARY, LessonSource
from accuracy_lesson.authoring.scene_checks import (
    check_action,
    check_outline,
    check_playing,
    require,
)
from accuracy_lesson.errors import BuildError
from pycore.content.lesson import ADDED_MATRICES, ADDED_SYSTEMS, Step
from pycore.content.validation import Fault, data_faults
from pycore.editing.paths import value_at
from pycore.engine.activity import Activity
from pycore.engine.checks import broken_assumptions, impossible_tasks, refused_inputs
from pycore.engine.edition import Edition
from pycore.engine.rendering import render, template_of
from pycore.engine.scene_steps import render_scene
from pycore.engine.tasks import finding
from pycore.scenes.playing import solved
from pycore.scenes.script import Script
from pycore.text.numbers import read_share
from pycore.text.terms import linked_terms

# What the expressions in an author's passage can raise.
AUTHORS_ERRORS = (
    TemplateError,
    ArithmeticError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)


def check_lesson(source: LessonSource) -> None:
    _refuse(data_faults(source.lesson))
    for key in source.lesson.systems.keys() & {
        "recorded",
        "always",
        *ADDED_SYSTEMS,
        *ADDED_MATRICES,
    }:
        raise BuildError(f"lesson.toml: systems: the key {key} is taken; use another")
    edition = source.app().original
    for name in source.passages:
        try:
            edition.environment.get_template(name)
        except TemplateSyntaxError as error:
            raise BuildError(f"{name}: {error.message}") from None
    for step in source.lesson.pages:
        for scene in step.scenes:
            with _blaming(f"steps/{step.name}.md: scenes.{scene.id}"):
                check_outline(step, scene)
        with _blaming(f"steps/{step.name}.md"):
            if step.activity:
                _check_activity(edition, step)
            else:
                _each_scene(edition.activity(step.name), check_action)
                for passage in (step.intro, *(section.body for section in step.sections)):
                    edition.activity(step.name).prose.text(passage)
    # Last, since a scene can rest on numbers that a later step's assumptions guard.
    for step in source.lesson.pages:
        _each_scene(edition.activity(step.name), partial(_check_drawing, edition))
    _check_terms(source, edition)


def _each_scene(activity: Activity[Any], check: Callable[[Script], None]) -> None:
    file = f"steps/{activity.step.name}.md"
    with _blaming(file):
        scripts = activity.scripts
    for key, script in scripts.items():
        with _blaming(f"{file}: scenes.{key}"):
            check(script)


def _check_drawing(edition: Edition, script: Script) -> None:
    check_playing(script)
    name, key = script.step.name, script.scene.id
    first = edition.activity(name).first_state()
    for state in (first, first._replace(answers={key: solved(script)})):
        render_scene(edition, name, key, state, None)


def _check_terms(source: LessonSource, edition: Edition) -> None:
    known = {term.id for term in source.lesson.terms}
    for name, template in source.passages.items():
        for unknown in linked_terms(template) - known:
            raise BuildError(
                f"{name}: “{unknown}” has no heading in {GLOSSARY}; add it, or drop the link"
            )
    with _blaming(GLOSSARY):
        for term in source.lesson.terms:
            edition.activity(source.lesson.steps[0].name).prose.text(term.definition)


def _check_activity(edition: Edition, step: Step) -> None:
    try:
        edition.activity_class(step.name)
    except ModuleNotFoundError, AttributeError:
        raise ValueError(f"there is no activity called {step.name}; set activity = false") from None
    activity = edition.activity(step.name)
    _each_scene(activity, check_action)
    _check_names(activity)
    _refuse(refused_inputs(activity))
    for number, (_, at, fields) in enumerate(step.adjust, 1):
        for key in fields:
            try:
                value_at(activity.lesson, step, at, key)
            except KeyError, AttributeError:
                remedy = "name a hypothetical number, or remove the field"
                raise ValueError(f"adjust.{number}: there is no {at}.{key}; {remedy}") from None
    _refuse(broken_assumptions(activity), " Or reword the step, and drop that entry of assumes.")
    goals = activity.goals(activity.values(activity.first_state()))
    for task in step.tasks:
        require(task.goal in goals, f"goal “{task.goal}” is not one of {', '.join(goals)}")
    _refuse(impossible_tasks(activity))
    _check_questions(activity)
    for task in step.tasks:
        finding(activity, activity.finished_state(activity.solved_texts(task.goal)), task)
    for assumption in step.assumes:
        activity.prose.text(assumption.otherwise)
    render(activity, edition.places[step.name], activity.first_state())


def _check_names(activity: Activity[Any]) -> None:
    step, inputs = activity.step, activity.form.inputs
    named = {f"presets.{name}": [*each.inputs, *each.keeps] for name, each in step.presets.items()}
    for place, keys in (named | {"start": [*step.start]}).items():
        for key in keys:
            require(key in inputs, f"{place}: “{key}” is not one of {', '.join(inputs)}")
    blocks = activity.environment.get_template(template_of(activity)).blocks
    drawn = [name.removesuffix("_figure") for name in blocks if name.endswith("_figure")]
    figures = [section.figure for section in step.sections if section.figure]
    for figure in figures:
        require(figure in drawn, f"figure “{figure}” is not one of: {', '.join(drawn)}")
        require(figures.count(figure) == 1, f"use figure “{figure}” once")
    for task in step.tasks:
        require(task.figure in ("", *figures), f"no heading has a task’s figure, “{task.figure}”")


def _check_questions(activity: Activity[Any]) -> None:
    step, prose = activity.step, activity.prose
    require(step.tasks or not step.predict, "a prediction needs a task to settle it")
    ids = [question.id for question in step.questions]
    for each in ids:
        is_fit = re.fullmatch(r"q[a-z0-9-]+", each) and ids.count(each) == 1
        require(is_fit, f"id “{each}”: give each question its own, such as q11 or q-coverage")
    for asked in filter(None, (step.predict, *step.questions)):
        with _blaming(asked.ask):
            # Where conditions decide, several options can tie.
            marked = sum(option.right is True for option in asked.options)
            holds = any(option.right for option in prose.worded(asked).options)
            require(holds and marked <= 1, "mark exactly one option with right = true")
    for question in step.questions:
        for option in question.options if question.otherwise else ():
            with _blaming(option.text):
                read_share(prose.text(option.text))


def _refuse(faults: Iterable[Fault], remedy: str = "") -> None:
    for key, message, step in faults:
        text = message.striptags() if isinstance(message, Markup) else message
        place = f"steps/{step}.md" if step else "lesson.toml"
        raise BuildError(": ".join(filter(None, (place, key, text + remedy))))


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    """Report an error at the passage that raised it, or else at this place."""
    try:
        yield
    except AUTHORS_ERRORS as error:
        files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
        passage = next((file for file in reversed(files) if file.startswith("steps/")), place)
        raise BuildError(f"{passage}: {error}") from error
