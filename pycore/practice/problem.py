"""A practice problem: its question, the mistakes that it recognises, and its working."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import NamedTuple

from markupsafe import Markup, escape

from pycore.content.lesson import Option, Question
from pycore.figures.matrix_table import MatrixTable, matrix_table
from pycore.stats.matrix import ConfusionMatrix

Share = Fraction | float
# An answer may be rounded to a whole percent, so nearer values could be taken for each other.
LEAST_GAP = Fraction(15, 1000)
# At or below this, a typed "1" could be one percent or the whole.
LEAST_SHARE = Fraction(2, 100)


class Problem(NamedTuple):
    """Class names in it are an instructor's, so all of its text is escaped."""

    question: Question
    answer: str
    working: tuple[Markup, ...]
    matrix: ConfusionMatrix | None = None

    @property
    def table(self) -> MatrixTable | None:
        return matrix_table(self.matrix.classes, self.matrix.rows) if self.matrix else None

    @property
    def mistakes(self) -> list[tuple[Fraction, str]]:
        """The wrong values that it recognises, with what is said of each."""
        options = self.question.options if self.question.otherwise else ()
        return [(Fraction(each.text), each.why) for each in options if not each.right]


def pick[Item](rng: Random, items: Sequence[Item]) -> Item:
    """Only random() gives the same numbers in every Python, and printed sheets rely on that."""
    return items[int(rng.random() * len(items))]


def typed_problem(
    ask: str,
    right: tuple[Share, str],
    mistakes: list[tuple[Share, str]],
    *,
    otherwise: str,
    answer: str,
    working: list[str | Markup],
    matrix: ConfusionMatrix | None = None,
) -> Problem | None:
    """None if a mistake could pass for the answer, or for another mistake."""
    values = [Fraction(value) for value, _ in (right, *mistakes)]
    if any(abs(a - b) < LEAST_GAP for a, b in combinations(values, 2)):
        return None
    if not all(LEAST_SHARE <= value <= 1 for value in values):
        return None
    options = tuple(
        Option(
            escape(str(value) if isinstance(value, Fraction) else f"{value:.12f}"),
            escape(why),
            index == 0,
        )
        for index, (value, why) in enumerate((right, *mistakes))
    )
    question = Question(escape(ask), options, escape(otherwise))
    return Problem(question, answer, tuple(map(escape, working)), matrix)


def choice_problem(
    ask: str | Markup, options: list[tuple[str, str]], right: int, working: list[str]
) -> Problem:
    marked = (
        Option(escape(text), escape(why), i == right) for i, (text, why) in enumerate(options)
    )
    return Problem(
        Question(escape(ask), tuple(marked)), options[right][0], tuple(map(escape, working))
    )
