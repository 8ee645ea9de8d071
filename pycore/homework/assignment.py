"""What counts in an edition, and the marks that some work earns."""

from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import parse_qsl

from pycore.content.homework import CHECK, OWN_PROBLEMS
from pycore.content.lesson import Step
from pycore.engine.edition import Edition
from pycore.homework.items import Item, answer_from, problem_items, step_items
from pycore.homework.work import UNKNOWN, Attempt, Work
from pycore.text.records import stamp


class Mark(NamedTuple):
    item: Item
    attempt: Attempt | None = None
    is_done: bool = False
    # None unless it is a question that was tried.
    right_first_time: bool | None = None
    has_point: bool = False


class Assignment:
    def __init__(self, edition: Edition) -> None:
        self.edition, self.lesson = edition, edition.lesson
        self._items: dict[str, dict[str, Item]] = {}
        self._problems = lru_cache(maxsize=4)(lambda seed: problem_items(self.lesson, seed))
        # A class gives few different answers to one question.
        self._marks: dict[tuple[str, str, Attempt], Mark] = {}

    @cached_property
    def steps(self) -> dict[str, Step]:
        """All those whose answers are handed in."""
        own = [each for each in self.lesson.offered_tools if each.name == OWN_PROBLEMS]
        return {step.name: step for step in (*self.lesson.steps, *self.lesson.labs, *own)}

    def items(self, step: str, problem_set: int = 0) -> dict[str, Item]:
        if step == OWN_PROBLEMS:
            return self._problems(problem_set)
        if step not in self._items:
            self._items[step] = step_items(self.edition.activity(step))
        return self._items[step]

    def countable(self, step: str) -> list[Item]:
        """A step's scenes, if it has any. Marking code would mean running it, so that is not."""
        has_scenes = self.steps[step].scenes
        items = self.items(step).values()
        return [each for each in items if (each.script or not has_scenes) and not each.needs_code]

    @cached_property
    def _counted(self) -> list[Item]:
        counts = self.lesson.homework.counts
        return [item for step in self.steps if step in counts for item in self.countable(step)]

    def counted(self, problem_set: int = 0) -> list[Item]:
        return [*self._counted, *self._problems(problem_set).values()]

    @cached_property
    def stamp(self) -> str:
        """Two editions with the same one ask the same of a student."""
        homework = self.lesson.homework
        own = (homework.topic, self.lesson.start_matrix.classes) if homework.problems else ()
        return stamp(homework.problems, own, *(each.stamp for each in self._counted))

    def is_scored(self, item: Item) -> bool:
        """Whether its point is for being right. A scene that teaches has one for being done."""
        return item.has_right_answer and (item.step == CHECK or not item.script)

    def marks(self, work: Work) -> list[Mark]:
        return [
            self.mark(item, work.answers.get(item.step, {}).get(item.key))
            for item in self.counted(work.problem_set)
        ]

    def mark(self, item: Item, attempt: Attempt | None) -> Mark:
        if not attempt or attempt.stamp != item.stamp:
            return Mark(item)
        if item.step == OWN_PROBLEMS:
            return self._mark(item, attempt)
        if not item.has_right_answer:
            attempt = attempt._replace(first=None)
        key = item.step, item.key, attempt
        if key not in self._marks:
            self._marks[key] = self._mark(item, attempt)
        return self._marks[key]

    def _mark(self, item: Item, attempt: Attempt) -> Mark:
        if item.task:
            is_met = self._meets(item.step, item.task.goal, attempt.final)
            return Mark(item, attempt, is_met, None, is_met)
        answer = answer_from(item, attempt)
        is_done = has_point = answer.solved or answer.working_shown
        if self.is_scored(item):
            is_first = self.lesson.homework.scored == "first"
            has_point = bool(answer.right_first_time if is_first else answer.solved)
            has_point = has_point and not answer.working_shown
        first = answer.right_first_time if item.has_right_answer else None
        return Mark(item, attempt, is_done, first, has_point)

    def _meets(self, step: str, goal: str, query: str | None) -> bool:
        activity = self.edition.activity(step)
        typed = activity.form.with_defaults(dict(parse_qsl(query, keep_blank_values=True)))
        values, problems = activity.form.read(typed)
        return query not in (None, UNKNOWN) and not problems and activity.goals(values)[goal]


assignment_of = lru_cache(maxsize=3)(Assignment)


def percentage(points: int, total: int) -> str:
    """As a gradebook takes it."""
    return f"{100 * points / total:.2f}".rstrip("0").rstrip(".") if total else "0"
