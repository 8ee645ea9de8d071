"""A student's work out of each step's stored progress, and back into it on another device."""

import json
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from pycore.content.homework import OWN_PROBLEMS
from pycore.engine.progress import Done, Progress, read_progress, restored, resumed, stored
from pycore.engine.scene_steps import outcomes
from pycore.forms.inputs import Texts
from pycore.homework.assignment import Assignment
from pycore.homework.items import answer_from, attempt_of
from pycore.homework.work import UNKNOWN, Attempt, ProblemSet, Work
from pycore.text.records import to_data


class Record(NamedTuple):
    """One step's entry in the browser's storage."""

    saved: Progress[Any]
    complete: bool
    outcomes: Texts


def collected(assignment: Assignment, progress: Texts) -> Work:
    """`progress` is each step's, as JSON."""
    found = {step: _in_step(assignment, step, progress.get(step)) for step in assignment.steps}
    answers = {step: attempts for step, (attempts, _) in found.items() if attempts}
    return Work(answers, max(seed for _, seed in found.values()))


@lru_cache(maxsize=64)
def _in_step(assignment: Assignment, step: str, text: str | None) -> tuple[dict[str, Attempt], int]:
    if not text or not (progress := read_progress(assignment.edition.activity(step), text)):
        return {}, 0
    seed = progress.work.memory.seed if step == OWN_PROBLEMS else 0
    defaults, attempts = assignment.edition.activity(step).form.defaults, {}
    for key, item in assignment.items(step, seed).items():
        if item.task and (done := progress.tasks.get(item.task.goal)):
            changes = {
                name: text for name, text in done.inputs.items() if text != defaults.get(name)
            }
            attempts[key] = Attempt(item.stamp, urlencode(changes, errors="replace"))
        elif key in progress.work.answers and (own := attempt_of(item, progress.work.answers[key])):
            attempts[key] = own
    return attempts, seed


def fitting(assignment: Assignment, work: Work) -> Work:
    """Only the answers to what this edition asks. A stamp may be cut short."""
    answers: dict[str, dict[str, Attempt]] = {}
    for step in filter(work.answers.get, assignment.steps):
        for key, item in assignment.items(step, work.problem_set).items():
            if (attempt := work.answers[step].get(key)) and item.stamp.startswith(attempt.stamp):
                answers.setdefault(step, {})[key] = attempt._replace(stamp=item.stamp)
    return work._replace(answers=answers)


def brought_in(assignment: Assignment, work: Work, progress: Texts) -> dict[str, Record]:
    """The records that change. Nothing that is done here is undone."""
    own, work, records = collected(assignment, progress), fitting(assignment, work), {}
    for step in assignment.steps:
        kept, brought = own.answers.get(step, {}), work.answers.get(step, {})
        is_other_set = step == OWN_PROBLEMS and work.problem_set not in (0, own.problem_set)
        # Two sets of problems cannot be joined, so the one with more answers stays.
        if is_other_set and len(brought) < len(kept):
            continue
        if is_other_set or not brought.items() <= kept.items():
            text = "null" if is_other_set else progress.get(step, "null")
            kept = {} if is_other_set else kept
            records[step] = _record(assignment, step, text, work.problem_set, brought, kept)
    return records


def with_records(progress: Texts, records: dict[str, Record]) -> Texts:
    return progress | {step: json.dumps(to_data(each.saved)) for step, each in records.items()}


def _record(
    assignment: Assignment,
    step: str,
    text: str,
    problem_set: int,
    brought: dict[str, Attempt],
    kept: dict[str, Attempt],
) -> Record:
    activity, items = assignment.edition.activity(step), assignment.items(step, problem_set)
    progress = stored(activity, restored(activity, text))
    answers, tasks = dict(progress.work.answers), dict(progress.tasks)
    for key, attempt in brought.items():
        if task := items[key].task:
            typed = dict(parse_qsl(attempt.final, keep_blank_values=True))
            # Where its inputs were not kept, the task's own solution stands in.
            inputs = activity.solved_texts(task.goal) if attempt.final == UNKNOWN else typed
            tasks.setdefault(task.goal, Done("", inputs))
        elif attempt != kept.get(key):
            answers[key] = answer_from(items[key], attempt, *filter(None, [kept.get(key)]))
    work = progress.work._replace(answers=answers)
    if step == OWN_PROBLEMS:
        work = work._replace(memory=ProblemSet(problem_set, work.memory.number))
    state = resumed(activity, Progress(2, work, tasks, ()))
    return Record(stored(activity, state), activity.is_complete(state), outcomes(activity, state))
