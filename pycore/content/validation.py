"""The rules that a lesson's data must keep, whether it comes from a folder or from the editor."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pycore.content.homework import MAX_PROBLEMS, OWN_PROBLEMS, Homework
from pycore.content.lesson import ADDED_MATRICES, Lesson, Rows
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.wilson import wilson
from pycore.text.names import MAX_CLASSES, read_address, read_class_name
from pycore.text.numbers import MAX_COUNT

LARGEST_TEST = 100_000


class Fault(NamedTuple):
    # A dotted key of lesson.toml, or with `step`, of that step's settings. Lists count from 1.
    key: str
    message: str
    step: str = ""


def data_faults(lesson: Lesson) -> list[Fault]:
    """Each stage relies on those before it, so only the first that finds any is reported."""
    stages = (_outline, _classes, _matrices, _examples, _homework)
    return next(filter(None, (list(stage(lesson)) for stage in stages)), [])


def _outline(lesson: Lesson) -> Iterator[Fault]:
    names = [step.name for step in lesson.pages]
    if not lesson.steps or len(set(names)) < len(names):
        yield Fault("steps", "List each step and lab once, and at least one step.")
    yield from _refused("recorded", lambda: lesson.recorded.counts)
    if len(lesson.classes) < 2 or not any(lesson.recorded.sizes):
        yield Fault("recorded", "Name at least two classes, with at least one case.")


def _classes(lesson: Lesson) -> Iterator[Fault]:
    data = lesson.matrix
    if data.classes and not (data.start and 2 <= len(data.classes) <= MAX_CLASSES):
        yield Fault("matrix.classes", f"Name 2 to {MAX_CLASSES}, and add matrix.start for them.")
    for number, name in enumerate(data.classes, 1):
        yield from _refused(f"matrix.classes.{number}", read_class_name, name)
        if name and name.casefold() in map(str.casefold, data.classes[: number - 1]):
            yield Fault(f"matrix.classes.{number}", "Another class has this name.")
    if data.always not in (classes := data.classes or lesson.classes):
        yield Fault("matrix.always", f"Use one of {', '.join(classes)}.")


def _matrices(lesson: Lesson) -> Iterator[Fault]:
    data = lesson.matrix
    yield from _refused("matrix.illustrative", _check_illustrative, lesson)
    grids: dict[str, Rows] = {"start": data.start or data.illustrative, "rare": data.rare}
    grids |= {f"added.{number}": each.rows for number, each in enumerate(data.added, 1)}
    for key, rows in grids.items():
        yield from _refused(f"matrix.{key}", ConfusionMatrix, data.classes or lesson.classes, rows)
        for number, total in enumerate(map(sum, rows), 1):
            # A system that always answers alike puts a whole row in one cell.
            if total > MAX_COUNT:
                message = f"This row has {total:,} cases, and the limit is {MAX_COUNT:,}."
                yield Fault(f"matrix.{key}.{number}", message)
            elif not total and (key == "rare" or rows is data.start):
                yield Fault(f"matrix.{key}.{number}", "Each class needs a case.")
        if key.startswith("added") and not any(map(any, rows)):
            yield Fault(f"matrix.{key}", "Type or paste its counts, or remove it.")
    if len(data.added) > len(ADDED_MATRICES):
        yield Fault("matrix.added", f"Add at most {len(ADDED_MATRICES)}.")


def _check_illustrative(lesson: Lesson) -> None:
    matrix, recorded = lesson.illustrative_matrix, lesson.recorded
    if (matrix.row_totals, matrix.counts) != (recorded.sizes, recorded.counts):
        raise ValueError(
            f"These cells give rows of {matrix.row_totals} with {matrix.counts.valid} valid and "
            f"{matrix.counts.correct} correct, but [recorded] has {recorded.sizes} with "
            f"{recorded.valid} valid and {recorded.correct} correct."
        )


def _examples(lesson: Lesson) -> Iterator[Fault]:
    named = [(f"systems.{key}", each.name) for key, each in lesson.systems.items()]
    named += [(f"matrix.added.{i}", each.name) for i, each in enumerate(lesson.matrix.added, 1)]
    owner = "your story’s system" if lesson.story else "the recorded results"
    taken = {lesson.recorded.system.casefold(): f"That name belongs to {owner}."}
    for key, name in named:
        if name.casefold() in taken:
            yield Fault(f"{key}.name", f"{taken[name.casefold()]} Add a word to it.")
        taken.setdefault(name.casefold(), "Another system or matrix has this name.")
    for key, address in lesson.addresses._asdict().items():
        yield from _refused(f"addresses.{key}", read_address, address)
    for counts in (lesson.narrowing.start, lesson.narrowing.target):
        yield from _refused("narrowing", wilson, *counts)
    sizes = lesson.left_out.sizes
    if not (sizes and 1 <= min(sizes) <= max(sizes) <= LARGEST_TEST):
        yield Fault("left_out.sizes", f"Use sizes from 1 to {LARGEST_TEST:,}.")


def _homework(lesson: Lesson) -> Iterator[Fault]:
    homework, names = lesson.homework, [step.name for step in lesson.steps + lesson.labs]
    # The default holds even where Check is left out.
    for name in () if homework.counts == Homework().counts else homework.counts:
        if name not in names:
            yield Fault("homework.counts", f"“{name}” is not one of: {', '.join(names)}.")
    if not 0 <= homework.problems <= MAX_PROBLEMS:
        yield Fault("homework.problems", f"Use 0 to {MAX_PROBLEMS}.")
    if homework.problems and all(tool.name != OWN_PROBLEMS for tool in lesson.tools):
        yield Fault("homework.problems", f"Add “{OWN_PROBLEMS}” to tools, and its file to steps.")


def _refused(key: str, check: Callable[..., object], *arguments: object) -> Iterator[Fault]:
    try:
        check(*arguments)
    except ValueError as error:
        yield Fault(key, str(error))
