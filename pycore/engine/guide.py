"""What stands beside a figure: the prediction, the tasks, what they found, and the questions."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from markupsafe import Markup

from pycore.content.lesson import Option, Question
from pycore.content.marking import Verdict, chosen, verdict
from pycore.engine.activity import Activity
from pycore.engine.questions import answer_to
from pycore.engine.state import State
from pycore.text.numbers import InputError


class Button(NamedTuple):
    text: str
    value: str
    is_pressed: bool
    style: str = ""


class Card(NamedTuple):
    question: Question
    typed: str
    buttons: list[Button]
    chosen: Option | None
    is_marked: bool
    verdict: Verdict | None
    unreadable: str


class TaskLine(NamedTuple):
    goal: str
    number: int
    letter: str
    figure: str
    ask: Markup
    found: Markup | None


class Guide(NamedTuple):
    """For one of the step's figures."""

    tasks: list[TaskLine]
    # Newest first.
    done: list[TaskLine]
    presets: list[Button]
    # The first open task of the step, and whether it is "above" or "below", if not here.
    next_task: TaskLine | None
    next_place: str


def card(question: Question, state: State[Any], is_settled: bool | None = None) -> Card:
    """A prediction is marked once it is settled, and then shows the right option too."""
    answer = answer_to(question, state)
    picked, found = chosen(question, answer), verdict(question, answer)
    is_marked, buttons = bool(picked) and is_settled is not False, []
    for index, option in enumerate(question.options):
        is_pressed = answer.typed == str(index)
        has_mark = is_marked and (is_pressed or (is_settled and option.right))
        style = ("right" if option.right else "mistaken") if has_mark else ""
        buttons.append(Button(option.text, str(index), is_pressed, style))
    if isinstance(found, InputError):
        return Card(question, answer.typed, buttons, picked, is_marked, None, str(found))
    return Card(question, answer.typed, buttons, picked, is_marked, found, "")


def guides(activity: Activity[Any], state: State[Any]) -> dict[str, Guide]:
    """By figure. The step's first has no name."""
    step, text = activity.step, activity.prose.text
    found = {goal: Markup(each.html) for goal, each in state.findings.items()}
    lines = {
        goal: TaskLine(goal, index + 1, chr(ord("a") + index), figure, text(ask), found.get(goal))
        for index, (goal, ask, _, figure) in enumerate(step.tasks)
    }
    next_task = next((line for line in lines.values() if not line.found), None)
    is_current = step.presets and state.typed == state.last_good
    met = activity.goals(activity.values(state)) if is_current else {}
    figures = ["", *(section.figure for section in step.sections if section.figure)]
    by_figure = {}
    for index, figure in enumerate(figures):
        presets = [
            Button(text(each.text), urlencode(activity.preset_texts[name]), met.get(name, False))
            for name, each in step.presets.items()
            if each.text and figure == (lines[name].figure if name in lines else "")
        ]
        ahead = figures.index(next_task.figure) - index if next_task else 0
        by_figure[figure] = Guide(
            [line for line in lines.values() if line.figure == figure],
            [lines[goal] for goal in reversed(found) if lines[goal].figure == figure],
            presets,
            next_task,
            "below" if ahead > 0 else "above" if ahead else "",
        )
    return by_figure
