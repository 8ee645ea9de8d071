"""A student's answer to a question, and whether it is right."""

from fractions import Fraction
from typing import NamedTuple

from pycore.content.lesson import Option, Question
from pycore.exercises.run import Run
from pycore.text.numbers import InputError, Share, read_number, read_share

ONE_POINT = Fraction(1, 100)
# A calculator's last digits are its own rounding.
FINEST_PRECISION = Fraction(1, 10**7)
CLOSE = "That is close. If you rounded on the way, keep more decimals until the last step."


class Answer(NamedTuple):
    # Of the question as it was asked. Progress of version 1 has none.
    stamp: str = ""
    typed: str = ""
    handed_in: str | None = None
    right_first_time: bool | None = None
    solved: bool = False
    working_shown: bool = False
    misses: int = 0
    # A scene's controls: as they stand, and as they stood at the last try.
    inputs: dict[str, str] = {}
    tried: dict[str, str] | None = None
    # The latest of the student's code.
    run: Run | None = None
    # The first try, and the last until it was solved, as text that could be played again.
    first: str | None = None
    final: str | None = None

    def marked(self, is_right: bool, given: str) -> Answer:
        return self._replace(
            first=given if self.right_first_time is None else self.first,
            final=self.final if self.solved else given,
            right_first_time=is_right if self.right_first_time is None else self.right_first_time,
            solved=self.solved or is_right,
            misses=self.misses + (not is_right),
        )


class Verdict(NamedTuple):
    right: bool
    why: str
    read_as: Fraction | None = None


def own_answer(answers: dict[str, Answer], key: str, stamp: str) -> Answer:
    """What was answered to other words is no answer to these."""
    answer = answers.get(key, Answer())
    return answer._replace(stamp=stamp) if answer.stamp in (stamp, "") else Answer(stamp)


def chosen(question: Question, answer: Answer) -> Option | None:
    return {str(index): each for index, each in enumerate(question.options)}.get(answer.typed)


def read_answer(question: Question, text: str) -> Share:
    return read_number(text) if question.any_number else read_share(text)


def handed_in(question: Question, answer: Answer) -> Answer:
    """What cannot be read is no attempt."""
    answer = answer._replace(handed_in=answer.typed)
    found = verdict(question, answer)
    return answer.marked(found.right, answer.typed) if isinstance(found, Verdict) else answer


def verdict(question: Question, answer: Answer) -> Verdict | InputError | None:
    """None until it is handed in, or why it cannot be read."""
    if answer.handed_in != answer.typed:
        return None
    if not question.otherwise:
        option = chosen(question, answer)
        return option and Verdict(bool(option.right), option.why)
    try:
        typed = read_answer(question, answer.typed)
    except InputError as error:
        return error
    read_as = None if question.any_number else typed.value
    if option := recognised(question, typed):
        return Verdict(bool(option.right), option.why, read_as)
    if question.any_number:
        # It may be the right answer in another form, so it costs no try.
        is_rate = "%" in answer.typed or ("/" in answer.typed and abs(typed.value) < 1)
        if (
            is_rate
            and "%" not in question.right.text
            and read_number(question.right.text).value > 1
        ):
            return InputError("Type a plain number here, with no % sign and no fraction.")
        return Verdict(False, question.otherwise)
    # A fraction has not been rounded, however near it comes.
    gap = abs(typed.value - read_share(question.right.text).value)
    is_close = typed.precision and gap <= ONE_POINT
    return Verdict(False, CLOSE if is_close else question.otherwise, typed.value)


def recognised(question: Question, typed: Share) -> Option | None:
    """An option that was itself rounded also takes what it was rounded from."""
    for option in sorted(question.options, key=lambda option: not option.right):
        if question.any_number:
            wanted = read_number(option.text)
            slack = min(wanted.precision / 2, abs(wanted.value) * ONE_POINT)
        else:
            wanted = read_share(option.text)
            slack = min(wanted.precision, ONE_POINT) / 2
        is_rounded = not question.any_number and matches(typed, wanted.value)
        if is_rounded or abs(typed.value - wanted.value) <= slack:
            return option
    return None


def matches(typed: Share, exact: Fraction) -> bool:
    """Whether the typed value is the exact one, rounded to a whole percent or finer."""
    if typed.precision < ONE_POINT:
        # Cutting 86.666… off at 86.66 is no mistake about denominators.
        return abs(typed.value - exact) < max(typed.precision, FINEST_PRECISION)
    return abs(typed.value - exact) <= ONE_POINT / 2
