"""Problems about what to divide by."""

from fractions import Fraction
from random import Random

from markupsafe import Markup

from pycore.practice.problem import Problem, pick, typed_problem
from pycore.stats.denominators import Counts
from pycore.stats.wilson import estimate_rate
from pycore.text.wording import exact_percent, rate

SIZES = (40, 50, 60, 80, 120, 150, 160, 200, 240, 250, 400, 500)
# For each rate: its name, and the counts above and below its line.
PRIMARY = ("primary accuracy", "correct", "assigned")
COVERAGE = ("coverage", "valid", "assigned")
CONDITIONAL = ("conditional accuracy", "correct", "valid")
Rate = tuple[str, str, str]
WHY_THAT_DENOMINATOR = {
    PRIMARY: "Primary accuracy keeps the invalid responses in the denominator.",
    COVERAGE: "Coverage counts every valid response, right or wrong, out of all assigned cases.",
    CONDITIONAL: "Conditional accuracy counts the correct responses out of the valid ones only.",
}


def primary(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    return _rate_problem(rng, PRIMARY)


def coverage(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    return _rate_problem(rng, COVERAGE)


def conditional(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    return _rate_problem(rng, CONDITIONAL)


def from_a_report(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    assigned = pick(rng, (200, 400, 600, 800, 1000))
    covered = Fraction(pick(rng, range(50, 91, 10)), 100)
    right = Fraction(pick(rng, range(60, 96, 5)), 100)
    valid, correct = int(assigned * covered), int(assigned * covered * right)
    return typed_problem(
        f"A report on {assigned:,} assigned cases gives a coverage of {100 * covered}% and a "
        f"conditional accuracy of {100 * right}%. What is the primary accuracy?",
        (covered * right, "Primary accuracy is coverage × conditional accuracy."),
        [
            (right, "That is correct ÷ valid, which leaves out the cases with no valid response."),
            (covered, "That is valid ÷ assigned, the coverage. Only some of those are correct."),
            ((covered + right) / 2, "That is the mean of the two rates. Multiply them instead."),
            (
                covered + right - 1,
                "That takes both losses from the whole. The wrong responses are a share of the "
                "valid ones only, so multiply.",
            ),
        ],
        otherwise="First find how many responses are valid, then how many of those are correct.",
        answer=exact_percent(covered * right),
        working=[
            f"Valid: {100 * covered}% of {assigned:,} is {valid:,}.",
            f"Correct: {100 * right}% of {valid:,} is {correct:,}.",
            Markup("Primary accuracy = correct ÷ assigned = {}.").format(
                rate(estimate_rate(correct, assigned))
            ),
        ],
    )


def _rate_problem(rng: Random, wanted: Rate) -> Problem | None:
    assigned = pick(rng, SIZES)
    valid = assigned * pick(rng, range(60, 95)) // 100
    counts = Counts(valid * pick(rng, range(60, 97)) // 100, valid, assigned)
    story, first_step = pick(rng, _stories(counts))

    def share(top: str, bottom: str) -> Fraction:
        return Fraction(getattr(counts, top), getattr(counts, bottom))

    name, top, bottom = wanted
    remedy = WHY_THAT_DENOMINATOR[wanted]
    mistakes = [
        (share(*other[1:]), f"That is {other[1]} ÷ {other[2]}, the {other[0]}. {remedy}")
        for other in WHY_THAT_DENOMINATOR
        if other != wanted
    ]
    opposite = f"That is the share that is not {top}. Put the {top} responses on top."
    result = rate(estimate_rate(getattr(counts, top), getattr(counts, bottom)))
    working: list[str | Markup] = [
        first_step,
        Markup("{} = {} ÷ {} = {}.").format(name.capitalize(), top, bottom, result),
    ]
    if wanted == CONDITIONAL:
        working.append(Markup("Report it beside its coverage, {}.").format(rate(counts.coverage())))
    return typed_problem(
        f"{story} What is its {name}?",
        (share(top, bottom), remedy),
        [*mistakes, (1 - share(top, bottom), opposite)],
        otherwise=f"{name.capitalize()} is {top} ÷ {bottom}. Find those two counts first.",
        answer=exact_percent(share(top, bottom)),
        working=working,
    )


def _stories(counts: Counts) -> tuple[tuple[str, str], ...]:
    """Three ways to tell the same counts, each with how to get all three counts back."""
    correct, valid, assigned = counts.correct, counts.valid, counts.assigned
    wrong, invalid = counts.wrong, counts.invalid
    return (
        (
            f"A system is assigned {assigned} cases. It gives {valid} valid responses, and "
            f"{correct} of those are correct.",
            f"Assigned: {assigned}. Valid: {valid}. Correct: {correct}.",
        ),
        (
            f"A system gets {correct} cases right and {wrong} wrong. For the other {invalid} it "
            "gives no usable answer.",
            f"Correct: {correct}. Valid: {correct} + {wrong} = {valid}. "
            f"Assigned: {valid} + {invalid} = {assigned}.",
        ),
        (
            f"Of {assigned} cases put to a system, {invalid} get a garbled response or none. "
            f"Of the rest, it gets {wrong} wrong.",
            f"Assigned: {assigned}. Valid: {assigned} − {invalid} = {valid}. "
            f"Correct: {valid} − {wrong} = {correct}.",
        ),
    )


KINDS = (primary, conditional, coverage, from_a_report)
