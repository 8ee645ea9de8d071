"""The rules that a step's numbers must keep with its activity, for the build and the editor."""

from collections.abc import Iterator
from typing import Any

from pycore.content.lesson import OF_LESSON
from pycore.content.validation import Fault
from pycore.engine.activity import Activity


def broken_assumptions(activity: Activity[Any]) -> Iterator[Fault]:
    """Numbers that would make one of the step's sentences false."""
    for that, path, otherwise in activity.step.assumes:
        if not activity.prose.holds(that):
            step = "" if path.startswith(OF_LESSON) else activity.step.name
            yield Fault(path.removeprefix(OF_LESSON), activity.prose.text(otherwise), step)


def refused_inputs(activity: Activity[Any]) -> Iterator[Fault]:
    """A start, a preset or a task whose numbers the step's own fields would refuse."""
    step, form = activity.step, activity.form
    for key, problem in form.read(form.defaults).problems.items():
        if key in step.start or not form.defaults[key]:
            yield Fault(f"start.{key}", problem.message, step.name)
        else:
            yield Fault("", f"The starting {key} of {step.name}: {problem.message}")
    for name, texts in activity.preset_texts.items():
        for key, problem in form.read(form.defaults | texts).problems.items():
            yield Fault(f"presets.{name}.{key}", problem.message, step.name)


def impossible_tasks(activity: Activity[Any]) -> Iterator[Fault]:
    for task in activity.step.tasks:
        problems = activity.form.read(activity.solved_texts(task.goal)).problems
        for key, problem in problems.items():
            yield Fault("", f"The {key} in a task of {activity.step.name}: {problem.message}")
