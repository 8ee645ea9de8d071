"""Questions whose every wrong answer gets its own explanation. Any step can have them."""

from fractions import Fraction
from typing import NamedTuple

from pycore.content.lesson import Option, Question
from pycore.engine.activity import Activity
from pycore.engine.state import Answer, Event, Memory, State
from pycore.text.numbers import InputError, Share, read_share

ONE_POINT = Fraction(1, 100)
# A calculator's last digits are its own rounding.
FINEST_PRECISION = Fraction(1, 10**7)
CLOSE = "That is close. If you rounded on the way, keep more decimals until the last step."


class Verdict(NamedTuple):
    right: bool
    why: str
    read_as: Fraction | None = None


def answer_to(question: Question, state: State[Memory]) -> Answer:
    """What was answered to other words is no answer to these."""
    answer, stamp = state.answers.get(question.id, Answer()), question.stamp
    return answer._replace(stamp=stamp) if answer.stamp in (stamp, "") else Answer(stamp)


def with_answer(state: State[Memory], question: Question, answer: Answer) -> State[Memory]:
    return state._replace(answers=state.answers | {question.id: answer})


def chosen(question: Question, answer: Answer) -> Option | None:
    return {str(index): each for index, each in enumerate(question.options)}.get(answer.typed)


def answered(state: State[Memory], question: Question, event: Event) -> State[Memory]:
    """An answer is judged when it is handed in, not while it is being typed."""
    answer = answer_to(question, state)
    if event.kind in ("edit", "paste") or not question.otherwise:
        answer = answer._replace(typed=event.value)
    if event.kind in ("press", "enter"):
        answer = answer._replace(handed_in=answer.typed)
        if isinstance(found := verdict(question, answer), Verdict):
            first = found.right if answer.right_first_time is None else answer.right_first_time
            answer = answer._replace(right_first_time=first, solved=answer.solved or found.right)
    return with_answer(state, question, answer)


def predicted(activity: Activity[Memory], state: State[Memory], option: str) -> State[Memory]:
    """A prediction can change until the first task settles it."""
    if (question := activity.prediction) is None:
        return state
    answer, settling = answer_to(question, state), activity.step.tasks[0].goal
    if settling in state.findings:
        state, option = state._replace(pinned=settling), answer.typed or option
    return with_answer(state, question, answer._replace(typed=option))


def verdict(question: Question, answer: Answer) -> Verdict | InputError | None:
    """None until it is handed in, or why it cannot be read."""
    if answer.handed_in != answer.typed:
        return None
    if not question.otherwise:
        option = chosen(question, answer)
        return option and Verdict(bool(option.right), option.why)
    try:
        typed = read_share(answer.typed)
    except InputError as error:
        return error
    for option in sorted(question.options, key=lambda option: not option.right):
        if matches(typed, read_share(option.text).value):
            return Verdict(bool(option.right), option.why, typed.value)
    is_close = abs(typed.value - read_share(question.right.text).value) <= ONE_POINT
    return Verdict(False, CLOSE if is_close else question.otherwise, typed.value)


def matches(typed: Share, exact: Fraction) -> bool:
    """Whether the typed value is the exact one, rounded to a whole percent or finer."""
    if typed.precision < ONE_POINT:
        # Cutting 86.666… off at 86.66 is no mistake about denominators.
        return abs(typed.value - exact) < max(typed.precision, FINEST_PRECISION)
    return abs(typed.value - exact) <= ONE_POINT / 2
