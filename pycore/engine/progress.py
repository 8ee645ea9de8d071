"""What a student has done in one activity, as the browser stores it between visits.

It holds inputs, and the last run of a student's code. Every other result is worked out again, so
none outlives its numbers.
"""

import json
from typing import Any, Literal, NamedTuple

from pycore.content.lesson import Task
from pycore.content.marking import Answer
from pycore.engine.activity import Activity
from pycore.engine.progress_version_1 import upgraded
from pycore.engine.state import Finding, Snapshot, State
from pycore.engine.tasks import finding, judged
from pycore.forms.inputs import Texts
from pycore.text.records import RecordError, from_data, stamp

UNREADABLE = (
    "Your saved work on this step could not be read: it is damaged, or from a newer version of "
    "the lesson. So the step starts afresh."
)


class Done(NamedTuple):
    # Of the task as it was worded.
    stamp: str
    inputs: Texts


class Progress[Memory](NamedTuple):
    version: Literal[2]
    # Its inputs are whole, or empty while they are the lesson's own. The last good ones are
    # empty while they are the same.
    work: Snapshot[Memory]
    tasks: dict[str, Done]
    undo: tuple[Snapshot[Memory], ...]


def stored[Memory](activity: Activity[Memory], state: State[Memory]) -> Progress[Memory]:
    work = state.snapshot()._replace(memory=activity.stored(state.memory))
    if work.last_good == work.typed:
        is_opening = work.typed == activity.opening_texts()
        work = work._replace(typed={} if is_opening else work.typed, last_good={})
    stamps = {task.goal: task_stamp(activity, task) for task in activity.step.tasks}
    tasks = {goal: Done(stamps[goal], each.inputs) for goal, each in state.findings.items()}
    return Progress(2, work, tasks, () if activity.reads_files else state.undo)


def read_progress[Memory](activity: Activity[Memory], text: str) -> Progress[Memory] | None:
    """None if there is none, or it cannot be read. Each answer is with its own question."""
    try:
        data: Any = json.loads(text)
        if isinstance(data, dict) and data.get("version") == 1:
            data = upgraded(activity, data)
        # An activity that now keeps no notes has no use for those that it once kept.
        notes: Any = Any if activity.first_memory is None else type(activity.first_memory)
        progress = from_data(Progress[Any], data, notes)
    except json.JSONDecodeError, RecordError:
        return None
    answers = _placed(activity, progress.work.answers)
    return progress._replace(work=progress.work._replace(answers=answers))


def restored[Memory](activity: Activity[Memory], text: str) -> State[Memory]:
    if progress := read_progress(activity, text):
        return resumed(activity, progress)
    return activity.first_state()._replace(notices=() if text == "null" else (UNREADABLE,))


def resumed[Memory](activity: Activity[Memory], progress: Progress[Memory]) -> State[Memory]:
    tasks = {task.goal: task for task in activity.step.tasks}
    findings = {
        goal: found
        for goal, done in progress.tasks.items()
        if goal in tasks and (found := _found_again(activity, tasks[goal], done))
    }
    undo = tuple(_fitted(activity, each) for each in progress.undo)
    state = activity.first_state().back_to(_fitted(activity, progress.work))
    return judged(activity, state._replace(findings=findings, undo=undo, is_worth_storing=True))


def merged[Memory](activity: Activity[Memory], state: State[Memory], text: str) -> State[Memory]:
    """Another tab's answers and tasks. Its inputs too, unless this tab has set its own."""
    theirs = restored(activity, text)._replace(is_worth_storing=False)
    if activity.has_one_draft:
        return theirs
    if state.source == "stored" and not activity.files(state):
        is_replaced = state.typed not in (theirs.typed, activity.opening_texts())
        own = state._replace(answers=theirs.answers).snapshot("merge")
        return theirs._replace(undo=(own,)) if is_replaced else theirs
    return state._replace(
        answers=theirs.answers,
        findings=theirs.findings,
        done_before_pause=None,
        undo=tuple(each._replace(answers=each.answers | theirs.answers) for each in state.undo),
        is_worth_storing=False,
    )


def task_stamp[Memory](activity: Activity[Memory], task: Task) -> str:
    return stamp(activity.prose.text(task.ask))


def _found_again[Memory](activity: Activity[Memory], task: Task, done: Done) -> Finding | None:
    """A task that reads as it did stays done, even where its numbers have moved."""
    ways = [activity.form.with_defaults(done.inputs)]
    if done.stamp == task_stamp(activity, task):
        ways.append(activity.solved_texts(task.goal))
    for typed in ways:
        values, problems = activity.form.read(typed)
        if not problems and activity.goals(values)[task.goal]:
            return finding(activity, activity.finished_state(typed), task)
    return None


def _fitted[Memory](activity: Activity[Memory], work: Snapshot[Memory]) -> Snapshot[Memory]:
    """The lesson may have been rebuilt since: with other inputs, choices or questions."""
    form, opening = activity.form, activity.opening_texts()
    typed = form.with_defaults(opening | work.typed)
    last_good = form.with_defaults(opening | (work.last_good or work.typed))
    for name in form.read(last_good).problems:
        if form.inputs[name].options and typed[name] == last_good[name]:
            typed[name] = last_good[name] = opening[name]
    last_good = next((each for each in (typed, last_good) if not form.read(each).problems), opening)
    if activity.first_memory is None:
        work = work._replace(memory=activity.first_memory)
    return work._replace(typed=typed, last_good=last_good, answers=_placed(activity, work.answers))


def _placed[Memory](activity: Activity[Memory], answers: dict[str, Answer]) -> dict[str, Answer]:
    """Each answer goes to the question that has its words, wherever that now stands."""
    asked = activity.prediction_and_questions
    if not asked:
        return answers
    by_stamp = {answer.stamp: answer for answer in answers.values()}
    # A scene tells by itself whether an answer is to its own words.
    placed = {key: answer for key, answer in answers.items() if key in activity.scripts}
    for question in asked:
        own = answers.get(question.id)
        is_own = own and own.stamp in (question.stamp, "")
        placed.pop(question.id, None)
        if answer := own if is_own else by_stamp.get(question.stamp):
            placed[question.id] = answer._replace(stamp=question.stamp)
    return placed
