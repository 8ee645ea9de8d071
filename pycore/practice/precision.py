"""Problems about reading a matrix by its columns."""

from fractions import Fraction
from random import Random

from markupsafe import Markup

from pycore.practice.matrices import random_matrix
from pycore.practice.problem import Problem, pick, typed_problem
from pycore.stats.precision import estimate_f1
from pycore.stats.wilson import estimate_rate
from pycore.text.wording import exact_percent, rate


def of_a_column(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    matrix = random_matrix(rng, classes)
    index = pick(rng, range(len(matrix.classes)))
    name, column = matrix.classes[index], [row[index] for row in matrix.rows]
    hits, said = column[index], sum(column)
    return typed_problem(
        f"What is the precision of {name}?",
        (Fraction(hits, said), "Precision is the diagonal cell over its whole column."),
        [
            (
                Fraction(hits, matrix.row_totals[index]),
                "That divides by the row, which gives recall. Precision divides by the column.",
            ),
            (
                Fraction(hits, matrix.counts.assigned),
                f"That divides by all cases. Count only the times that the system said {name}.",
            ),
            (Fraction(said - hits, said), "That is the share of the column that was wrong."),
        ],
        otherwise=f"Add up the {name} column. Then divide its diagonal cell by that.",
        answer=exact_percent(Fraction(hits, said)),
        working=[
            f"The system said {name} {' + '.join(map(str, column))} = {said} times, and was right "
            f"in {hits}.",
            Markup("Precision = {}.").format(rate(matrix.precision(index))),
        ],
        matrix=matrix,
    )


def of_a_screening(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    people, sick = pick(rng, (1000, 2000)), pick(rng, (100, 200))
    caught, alarmed = pick(rng, range(70, 96, 5)), pick(rng, (2, 4, 5, 10, 20))
    hits, false_alarms = sick * caught // 100, (people - sick) * alarmed // 100
    alarms = hits + false_alarms
    return typed_problem(
        f"Of {people:,} people, {sick} are sick. A test raises an alarm for {caught}% of the sick, "
        f"and for {alarmed}% of the well. What share of its alarms are right?",
        (
            Fraction(hits, alarms),
            "That is its precision, which depends on how rare the illness is.",
        ),
        [
            (Fraction(caught, 100), "That is its recall: the share of the sick who get an alarm."),
            (
                Fraction(hits + people - sick - false_alarms, people),
                "That is its accuracy, on everyone. Count only those who get an alarm.",
            ),
            (Fraction(false_alarms, alarms), "That is the share of its alarms that are false."),
        ],
        otherwise="Count the alarms among the sick, and among the well. Divide the first by both.",
        answer=exact_percent(Fraction(hits, alarms)),
        working=[
            f"Right alarms: {caught}% of {sick} is {hits}. False ones: {alarmed}% of "
            f"{people - sick:,} is {false_alarms}.",
            Markup("Precision = {}.").format(rate(estimate_rate(hits, alarms))),
        ],
    )


def f1(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    hits, false_alarms, misses = (pick(rng, range(*ends)) for ends in ((10, 60), (1, 90), (1, 30)))
    precision, recall = Fraction(hits, hits + false_alarms), Fraction(hits, hits + misses)
    bottom = 2 * hits + false_alarms + misses
    return typed_problem(
        f"A filter makes {hits} hits, {false_alarms} false alarm{'s' * (false_alarms > 1)} and "
        f"{misses} miss{'es' * (misses > 1)}. F1 is twice the hits, out of twice the hits plus "
        "all the mistakes. What is its F1?",
        (Fraction(2 * hits, bottom), "It lies between precision and recall, nearer the lower."),
        [
            ((precision + recall) / 2, "That is the plain average of precision and recall."),
            (Fraction(hits, bottom - hits), "That counts the hits once. Double them in both."),
            (precision, "That is its precision, which ignores the misses."),
            (recall, "That is its recall, which ignores the false alarms."),
        ],
        otherwise="Double the hits. Then divide by that plus the false alarms and the misses.",
        answer=exact_percent(Fraction(2 * hits, bottom)),
        working=[
            f"Twice the hits is {2 * hits}. With the mistakes, that makes {bottom}.",
            Markup("F1 = {} ÷ {} = {}.").format(
                2 * hits, bottom, rate(estimate_f1(hits, false_alarms, misses))
            ),
        ],
    )


KINDS = (of_a_column, of_a_screening, f1)
