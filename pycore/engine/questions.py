"""Questions whose every wrong answer gets its own explanation. Any step can have them."""

from fractions import Fraction
from typing import NamedTuple

from markupsafe import Markup

from pycore.content.lesson import Question
from pycore.engine.activity import Activity
from pycore.engine.state import Event, State
from pycore.text.numbers import InputError, Share, read_share

ONE_POINT = Fraction(1, 100)
CLOSE = Markup("That is close. If you rounded on the way, keep more decimals until the last step.")


class Verdict(NamedTuple):
    right: bool
    why: str
    read_as: Fraction | None = None


class Card(NamedTuple):
    """One question as the page shows it."""

    name: str
    question: Question
    typed: str
    verdict: Verdict | None = None
    unreadable: str = ""


def hand_in(activity: Activity, state: State, event: Event) -> None:
    """An answer is judged when it is handed in, not while it is being typed."""
    question = activity.questions(state)[event.name]
    answer = state["answers"].setdefault(event.name, {"typed": ""})
    if event.kind == "edit" or not question.otherwise:
        answer["typed"] = event.value
    if event.kind not in ("press", "enter"):
        return
    answer["handed_in"] = answer["typed"]
    try:
        right = _judge(activity, question, answer["typed"]).right
    except InputError:
        return
    answer.setdefault("right_first_time", right)
    if right:
        answer["solved"] = True


def cards(activity: Activity, state: State) -> list[Card]:
    def card(name: str, question: Question) -> Card:
        answer = state["answers"].get(name, {})
        typed = answer.get("typed", "")
        if answer.get("handed_in") != typed:
            return Card(name, question, typed)
        try:
            return Card(name, question, typed, _judge(activity, question, typed))
        except InputError as error:
            return Card(name, question, typed, unreadable=str(error))

    return [card(*each) for each in activity.questions(state).items()]


def matches(typed: Share, exact: Fraction) -> bool:
    """Whether the typed value is the exact one, rounded to a whole percent or finer."""
    if typed.precision < ONE_POINT:
        # Cutting 86.666… off at 86.66 is no mistake about denominators.
        return typed.value == exact or abs(typed.value - exact) < typed.precision
    return abs(typed.value - exact) <= ONE_POINT / 2


def _judge(activity: Activity, question: Question, answer: str) -> Verdict:
    if not question.otherwise:
        option = question.options[int(answer)]
        return Verdict(bool(option.right), option.why)
    typed = read_share(answer)
    for option in sorted(question.options, key=lambda option: not option.right):
        if matches(typed, read_share(activity.say(option.text)).value):
            return Verdict(bool(option.right), option.why, typed.value)
    right = next(option for option in question.options if option.right)
    if abs(typed.value - read_share(activity.say(right.text)).value) <= ONE_POINT:
        return Verdict(False, CLOSE, typed.value)
    return Verdict(False, question.otherwise, typed.value)
