"""One call of an exercise's function: what it should give, and what the student's gave."""

from typing import NamedTuple

from pycore.exercises.catalogue import EXERCISES
from pycore.exercises.exercise import in_digits
from pycore.exercises.run import Run
from pycore.scenes.figures.setting import Setting


class Show(NamedTuple):
    pass


class View(NamedTuple):
    call: str
    expected: str
    returned: str = ""
    is_right: bool = False
    solution: str = ""


def view(show: Show, setting: Setting) -> View:
    found = example(setting.exercise, setting.run)
    has_solution = setting.is_worked and not found.is_right
    return found._replace(solution=EXERCISES[setting.exercise].solution * has_solution)


def example(name: str, run: Run | None) -> View:
    if run and run.call:
        return View(run.call, run.expected, run.returned, run.ending == "passed")
    exercise = EXERCISES[name]
    sizes = exercise.chosen[0]
    return View(exercise.call(sizes), in_digits(exercise.expected(sizes)))
