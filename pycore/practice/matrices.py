"""Problems about reading a confusion matrix."""

from fractions import Fraction
from random import Random

from markupsafe import Markup

from pycore.practice.problem import Problem, pick, typed_problem
from pycore.stats.matrix import ConfusionMatrix
from pycore.text.wording import exact_percent, rate

# More would be arithmetic, and no more understanding.
MOST_CLASSES = 3
ROW_SIZES = (20, 25, 40, 50, 80, 100, 200)


def recall(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    matrix = random_matrix(rng, classes)
    index = pick(rng, range(len(matrix.classes)))
    name, row = matrix.classes[index], matrix.rows[index]
    correct, size = row[index], sum(row)
    column = sum(each[index] for each in matrix.rows)
    return typed_problem(
        f"What is the recall of {name}?",
        (Fraction(correct, size), "Recall is the diagonal cell over its whole row."),
        [
            (
                Fraction(correct, size - row[-1]),
                "That is correct ÷ valid for this row. Recall keeps the Invalid cell in the total.",
            ),
            (
                Fraction(correct, column),
                f"That divides by the column: the times that the system said {name}. Recall "
                "divides by the row.",
            ),
            (
                Fraction(correct, matrix.counts.assigned),
                f"That divides by all cases. Recall divides by the {name} cases alone.",
            ),
        ],
        otherwise=f"Add up the whole {name} row. Then divide its diagonal cell by that.",
        answer=exact_percent(Fraction(correct, size)),
        working=[
            f"The {name} row has {_sum(row)} = {size} cases. Its diagonal cell is {correct}.",
            Markup("Recall = {}.").format(rate(matrix.recall(index))),
        ],
        matrix=matrix,
    )


def accuracy(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    matrix = random_matrix(rng, classes)
    counts = matrix.counts
    share = Fraction(counts.correct, counts.assigned)
    diagonal = tuple(row[index] for index, row in enumerate(matrix.rows))
    return typed_problem(
        "What is the primary accuracy?",
        (share, "It is the whole diagonal over every cell."),
        [
            (
                Fraction(counts.correct, counts.valid),
                "That is correct ÷ valid, the conditional accuracy. Keep the Invalid column in.",
            ),
            (
                _mean_recall(matrix),
                "That is the mean of the recalls, the balanced accuracy. Here each case counts "
                "equally.",
            ),
            (
                Fraction(counts.valid, counts.assigned),
                "That is valid ÷ assigned, the coverage. Only the diagonal is correct.",
            ),
        ],
        otherwise="Add up the diagonal. Then divide by the sum of all cells, Invalid included.",
        answer=exact_percent(share),
        working=[
            f"Correct: the diagonal, {_sum(diagonal)} = {counts.correct}.",
            f"Assigned: the rows, {_sum(matrix.row_totals)} = {counts.assigned}.",
            Markup("Primary accuracy = {}.").format(rate(counts.primary_accuracy())),
        ],
        matrix=matrix,
    )


def balanced(rng: Random, classes: tuple[str, ...]) -> Problem | None:
    matrix = random_matrix(rng, classes)
    counts, size, share = matrix.counts, len(matrix.classes), _mean_recall(matrix)
    rows = list(enumerate(matrix.rows))
    recalls = (
        f"{matrix.classes[i]}: {row[i]} ÷ {sum(row)} = {exact_percent(Fraction(row[i], sum(row)))}"
        for i, row in rows
    )
    return typed_problem(
        "What is the balanced accuracy?",
        (share, "It is the plain mean of the recalls, whatever the classes’ sizes."),
        [
            (
                Fraction(counts.correct, counts.assigned),
                "That is correct ÷ assigned, the primary accuracy. It lets large classes dominate.",
            ),
            (
                sum((Fraction(row[i], sum(row[:-1])) for i, row in rows), Fraction()) / size,
                "That is the mean of correct ÷ valid. A recall keeps its row’s Invalid cell.",
            ),
            (
                Fraction(counts.correct, counts.valid),
                "That is correct ÷ valid over all cases. Work out each class’s recall first.",
            ),
        ],
        otherwise=f"Divide each diagonal cell by its whole row. Then take the mean of the {size}.",
        answer=exact_percent(share),
        working=[
            f"The recalls are {'; '.join(recalls)}.",
            Markup("Their sum ÷ {} = {}.").format(size, rate(matrix.balanced_accuracy())),
        ],
        matrix=matrix,
    )


def random_matrix(rng: Random, classes: tuple[str, ...]) -> ConfusionMatrix:
    names = list(classes)
    while len(names) > MOST_CLASSES:
        names.pop(pick(rng, range(len(names))))
    rows = []
    for index in range(len(names)):
        size = pick(rng, ROW_SIZES)
        row = [pick(rng, range(size // 5 + 1)) for _ in names]
        row.append(pick(rng, range(1, size // 5 + 1)))
        row[index] += size - sum(row)
        rows.append(tuple(row))
    return ConfusionMatrix(tuple(names), tuple(rows))


def _mean_recall(matrix: ConfusionMatrix) -> Fraction:
    recalls = (Fraction(row[index], sum(row)) for index, row in enumerate(matrix.rows))
    return sum(recalls, Fraction()) / len(matrix.rows)


def _sum(counts: tuple[int, ...]) -> str:
    return " + ".join(map(str, counts))


KINDS = (recall, balanced, accuracy)
