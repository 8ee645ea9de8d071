"""The three exercises."""

from math import sqrt

from pycore.exercises.exercise import Exercise, Mistake, Parts, Sizes
from pycore.stats.denominators import Counts
from pycore.stats.matrix import mean_recall
from pycore.stats.wald import wald
from pycore.stats.wilson import Z, centre_and_half_width, estimate_rate, wilson_bounds


def _rates(correct: int, valid: int, assigned: int) -> Parts:
    counts = Counts(correct, valid, assigned)
    rates = counts.primary_accuracy(), counts.coverage(), counts.conditional_accuracy()
    return tuple(each.point for each in rates)


RATES = Exercise(
    "rates",
    "Rates",
    starter="""\
def rates(correct, valid, assigned):
    primary = correct / assigned
    coverage = ...
    conditional = ...
    return primary, coverage, conditional""",
    solution="""\
coverage = valid / assigned
conditional = None
if valid > 0:
    conditional = correct / valid""",
    parts=("primary accuracy", "coverage", "conditional accuracy"),
    ours=_rates,
    arguments=lambda sizes: (sizes[0], sizes[0] + sizes[1], sum(sizes)),
    chosen=((6, 2, 2), (260, 7, 33), (240, 0, 60), (0, 0, 300), (0, 300, 0), (10**9 - 2, 1, 1)),
    mistakes=(
        Mistake(lambda c, v, a: c / v, "Primary accuracy is dividing by valid. Use assigned.", 0),
        Mistake(lambda c, v, a: c / a, "Coverage has correct on top. It counts the valid.", 1),
        Mistake(lambda c, v, a: c / v, "Coverage is dividing by valid. Use valid / assigned.", 1),
        Mistake(lambda c, v, a: (a - v) / a, "That coverage is the share that is invalid.", 1),
        Mistake(lambda c, v, a: c / a, "Conditional accuracy divides by valid, not assigned.", 2),
        Mistake(lambda c, v, a: c / v if v else 0, "0 ÷ 0 is undefined, not 0. Give None.", 2),
        Mistake(lambda c, v, a: c / v if v else 1, "0 ÷ 0 is undefined, not 1. Give None.", 2),
    ),
    on_dividing_by_zero="With no valid response, that is 0 ÷ 0. Use an if, and give None there.",
)


def _balanced(correct: list[int], cases: list[int]) -> Parts:
    recalls = map(estimate_rate, correct, cases, strict=False)
    return (mean_recall({str(index): each for index, each in enumerate(recalls)}).point,)


def _by_class(sizes: Sizes) -> tuple[list[int], list[int]]:
    return [*sizes[::2]], [k + missed for k, missed in zip(sizes[::2], sizes[1::2], strict=True)]


def _recall_sum(correct: list[int], cases: list[int]) -> float:
    return sum(k / n for k, n in zip(correct, cases, strict=True) if n)


BALANCED = Exercise(
    "balanced",
    "Balanced",
    starter="""\
def balanced(correct, cases):
    recalls = []
    for k, n in zip(correct, cases):
        recalls.append(...)
    return ...""",
    solution="""\
for k, n in zip(correct, cases):
    if n > 0:
        recalls.append(k / n)
return sum(recalls) / len(recalls)""",
    parts=("balanced accuracy",),
    ours=_balanced,
    arguments=_by_class,
    chosen=((9, 1, 1, 1), (76, 13, 94, 17, 90, 10), (0, 89, 111, 0, 0, 100), (5, 5) * 10),
    mistakes=(
        Mistake(
            lambda correct, cases: sum(correct) / sum(cases),
            "That is plain accuracy, where large classes count for more. Average the recalls.",
            0,
        ),
        Mistake(_recall_sum, "That is the sum of the recalls. Divide by how many there are.", 0),
        Mistake(
            lambda correct, cases: _recall_sum(correct, cases) / len(cases),
            "A class with no cases has no recall: 0 ÷ 0 is not 0. Leave it out of the average.",
            0,
        ),
    ),
    on_dividing_by_zero="A class with no cases gives 0 ÷ 0. Use an if to leave it out.",
)


def _around(centre: float, margin: float) -> Parts:
    return centre - margin, centre + margin


def _spread(k: int, n: int) -> float:
    return k * (n - k) / n + Z * Z / 4


WALD = "That is Wald’s formula, the textbook shortcut. It can have no width at all."
WILSON = Exercise(
    "wilson",
    "Wilson",
    starter="""\
from math import sqrt
def wilson(k, n, z=1.96):
    centre = ...
    margin = ...
    return centre - margin, centre + margin""",
    solution="""\
centre = (k + z**2/2) / (n + z**2)
root = sqrt(k*(n - k)/n + z**2/4)
margin = z * root / (n + z**2)""",
    parts=("lower end", "upper end"),
    ours=lambda k, n: wilson_bounds(k / n, n),
    arguments=lambda sizes: (sizes[0], sum(sizes)),
    chosen=((90, 10), (270, 30), (3, 0), (0, 40), (1, 28), (10**9 - 1, 1)),
    mistakes=(
        Mistake(wald, WALD),
        Mistake(lambda k, n: tuple(min(1, max(0, end)) for end in wald(k, n)), WALD),
        Mistake(
            lambda k, n: _around(k / n, centre_and_half_width(k / n, n)[1]),
            "Your margin is right, but your centre is the score. Wilson’s is nearer one half.",
        ),
        Mistake(
            lambda k, n: _around(centre_and_half_width(k / n, n)[0], wald(k, n).upper - k / n),
            "Your centre is right, but your margin is from Wald’s formula, the textbook shortcut.",
        ),
        Mistake(lambda k, n: wilson_bounds(k / n, n)[::-1], "The lower end comes first."),
        Mistake(
            lambda k, n: _around(centre_and_half_width(k / n, n)[0], Z * sqrt(_spread(k, n))),
            "Your margin is not yet divided by n + z².",
        ),
        Mistake(
            lambda k, n: _around((k + Z * Z / 2) / (n + Z * Z), Z * _spread(k, n) / (n + Z * Z)),
            "Your margin lacks its square root.",
        ),
        Mistake(lambda k, n: wilson_bounds(k / n, n, 2), "That has z as 2. Use 1.96."),
    ),
    on_dividing_by_zero="That divides by 0. Only n is sure to be more than 0.",
    draws=True,
)

EXERCISES = {each.name: each for each in (RATES, BALANCED, WILSON)}
