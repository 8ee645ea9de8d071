"""The things to answer in a step, and an attempt at one, to and from the step's own record."""

from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup, escape

from pycore.content.homework import OWN_PROBLEMS
from pycore.content.lesson import Lesson, Question, Task
from pycore.content.marking import Answer, chosen, handed_in
from pycore.engine.activity import Activity
from pycore.engine.progress import task_stamp
from pycore.homework.work import UNKNOWN, Attempt
from pycore.practice.problem import Problem
from pycore.practice.series import problem
from pycore.scenes.coding import CODE, PASSED
from pycore.scenes.controls import values_of
from pycore.scenes.playing import played_again, shown
from pycore.scenes.script import Script
from pycore.text.wording import bare

# Neither Practice nor a worksheet can show this variant, or its working.
OWN_VARIANT = -1


class Item(NamedTuple):
    step: str
    key: str
    title: str
    stamp: str
    question: Question | None = None
    script: Script | None = None
    task: Task | None = None

    @property
    def has_right_answer(self) -> bool:
        return bool(self.question and not (self.script and self.script.scene.guess))

    @property
    def needs_code(self) -> bool:
        return bool(self.script and (self.script.scene.exercise or self.script.scene.continues))


def step_items(activity: Activity[Any]) -> dict[str, Item]:
    name, items = activity.step.name, []
    for key, script in activity.scripts.items():
        if script.has_action:
            title: str = bare(script.prose.text(script.scene.title))
            items.append(Item(name, key, title, script.stamp, script.question, script))
    questions = [each for each in activity.own_questions if each.id not in activity.scripts]
    for number, each in enumerate(questions, 1):
        items.append(Item(name, each.id, f"Question {number}", each.stamp, each))
    for index, task in enumerate(() if activity.reads_files else activity.step.tasks):
        title, stamp = f"Task {chr(ord('a') + index)}", task_stamp(activity, task)
        items.append(Item(name, f"task {task.goal}", title, stamp, task=task))
    return {item.key: item for item in items}


def own_problem(lesson: Lesson, seed: int, number: int) -> Problem:
    found = problem(lesson.homework.topic, seed, number, lesson.start_matrix.classes, OWN_VARIANT)
    return found._replace(question=found.question._replace(id=f"p{number}"))


def problem_items(lesson: Lesson, seed: int) -> dict[str, Item]:
    numbers = range(1, lesson.homework.problems + 1)
    questions = (own_problem(lesson, seed, number).question for number in numbers)
    return {
        each.id: Item(OWN_PROBLEMS, each.id, f"Problem {number}", each.stamp, each)
        for number, each in enumerate(questions, 1)
    }


def attempt_of(item: Item, answer: Answer) -> Attempt | None:
    if answer.stamp not in (item.stamp, ""):
        return None
    first, final, code = answer.first, answer.final, answer.inputs.get(CODE, "")
    is_shown = answer.working_shown
    # Progress that was stored with no tries in it still tells how they went.
    if first is None and final is None and answer.right_first_time is not None and not is_shown:
        final = _right_try(item, answer) if answer.solved else answer.handed_in or UNKNOWN
        is_only_try = answer.right_first_time or (answer.misses == 1 and not answer.solved)
        first = final if is_only_try else UNKNOWN
    elif first is None and final is not None and not is_shown:
        first = UNKNOWN
    is_begun = final is not None or is_shown or code
    return Attempt(item.stamp, final, first, is_shown, code) if is_begun else None


def _right_try(item: Item, answer: Answer) -> str:
    if item.script and item.script.scene.exercise:
        return PASSED
    if not (question := item.question):
        return answer.handed_in or urlencode(answer.tried or {})
    if not item.has_right_answer or handed_in(question, Answer(typed=answer.typed)).solved:
        return answer.typed
    return str(
        question.right.text if question.otherwise else question.options.index(question.right)
    )


def answer_from(item: Item, *attempts: Attempt) -> Answer:
    """Played in this order, so the first one's first try is the first try."""
    answer = Answer(item.stamp)
    for attempt in attempts:
        if answer.right_first_time is None and attempt.first in (None, UNKNOWN):
            is_missed = attempt.shown or attempt.first == UNKNOWN
            answer = answer._replace(right_first_time=False if is_missed else None)
        for given in dict.fromkeys((attempt.first, attempt.final)):
            if given is not None and given != UNKNOWN and not _is_over(item, answer):
                answer = tried(item, answer, given)
        if attempt.shown and not (answer.solved and attempt is not attempts[0]):
            answer = answer._replace(working_shown=True)
            while item.script and not answer.solved:
                answer = shown(item.script, answer)
    codes = [each.code for each in attempts if each.code]
    return answer._replace(inputs={CODE: codes[-1]}) if codes else answer


def _is_over(item: Item, answer: Answer) -> bool:
    return answer.solved or (answer.working_shown and not item.script)


def tried(item: Item, answer: Answer, given: str) -> Answer:
    if item.script:
        return played_again(item.script, answer, given)
    return handed_in(item.question, answer._replace(typed=given)) if item.question else answer


def said(item: Item, given: str | None) -> str:
    """A try in the words that the student saw, as HTML with no tags."""
    question, script = item.question, item.script
    if given is None or given == UNKNOWN:
        return ""
    if question and not question.otherwise:
        return bare(option.text) if (option := chosen(question, Answer(typed=given))) else ""
    if question or (script and script.scene.exercise):
        return escape(given)
    if script and script.scene.cards:
        number, _, bin_ = given.partition(" ")
        number = str(int(number) + 1) if number.isdecimal() else ""
        return bare(f"Card {number}: {script.bins.get(bin_, '')}")
    texts = dict(parse_qsl(given))
    if not script:
        return escape(", ".join(f"{name} = {text}" for name, text in texts.items()))
    values = values_of(script.controls, texts)
    return Markup("; ").join(
        bare(each.options.get(value) or f"{each.label}: {each.spoken(value)}")
        for name, each in script.controls.items()
        if name in texts and (value := values[name]) is not None
    )
