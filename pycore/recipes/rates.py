"""Rates with Wilson's interval, and what is built on them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from pycore.recipes.recipe import Z_FORMULA, Recipe, label, literal
from pycore.stats.denominators import Counts
from pycore.stats.matrix import ConfusionMatrix

PYTHON = """\
from statsmodels.stats.proportion import proportion_confint

def show(name, p, lower, upper):
    print(f"{name}: {p:.2%} ({lower:.2%} to {upper:.2%})")

def wilson(k, n, alpha=0.05):
    return k / n, *proportion_confint(k, n, alpha, method="wilson")

"""
R = """\
show <- function(name, x) {
  cat(sprintf("%s: %.2f%% (%.2f%% to %.2f%%)\\n", name, 100 * x[1], 100 * x[2], 100 * x[3]))
}
wilson <- function(k, n, alpha = 0.05) {
  test <- suppressWarnings(prop.test(k, n, conf.level = 1 - alpha, correct = FALSE))
  c(k / n, test$conf.int)
}

"""
START = Recipe(PYTHON, R, [("Rate", "Percent", "Lower", "Upper", "k", "n", "z")])


class Row(NamedTuple):
    name: str
    k: int
    n: int
    # It was picked as the lowest of so many, so its interval is widened.
    lowest_of: int = 1


def wilson_cells(row: int, name: str, k: object, n: object, z: str = Z_FORMULA) -> list[object]:
    top = f"E{row}+G{row}^2/2"
    reach = f"G{row}*(E{row}*(F{row}-E{row})/F{row}+G{row}^2/4)^(1/2)"
    ends = (f"=100*({top}{sign}{reach})/(F{row}+G{row}^2)" for sign in "-+")
    return [label(name), f"=100*E{row}/F{row}", *ends, k, n, z]


def rates(rows: Iterable[Row], recipe: Recipe = START) -> Recipe:
    for name, k, n, lowest_of in rows:
        if not n:
            remark = f"# {literal(name)} has no cases, so it is undefined.\n"
            recipe = recipe.then(remark, remark, (label(name), "undefined"))
            continue
        alpha, z = "", Z_FORMULA
        if lowest_of > 1:
            alpha, z = f", 0.05 / {lowest_of}", f"=NORMSINV(1-1/(40*{lowest_of}))"
        recipe = recipe.then(
            f"show({literal(name)}, *wilson({k}, {n}{alpha}))\n",
            f"show({literal(name)}, wilson({k}, {n}{alpha}))\n",
            wilson_cells(len(recipe.sheet) + 1, name, k, n, z),
        )
    return recipe


def three_rates(counts: Counts) -> Recipe:
    return rates(
        [
            Row("Primary accuracy", counts.correct, counts.assigned),
            Row("Coverage", counts.valid, counts.assigned),
            Row("Conditional accuracy", counts.correct, counts.valid),
        ]
    )


def beside_wald(k: int, n: int) -> Recipe:
    margin = "G3*(B3*(100-B3)/F3)^(1/2)"
    return rates([Row("Wilson", k, n)]).then(
        f"""
# statsmodels would cut Wald's interval off at 0 and 1, so here it is by hand.
p = {k} / {n}
margin = 1.96 * (p * (1 - p) / {n}) ** 0.5
show("Wald", p, p - margin, p + margin)
""",
        f"""
p <- {k} / {n}
show("Wald", p + c(0, -1, 1) * 1.96 * sqrt(p * (1 - p) / {n}))
""",
        ("Wald", "=100*E3/F3", f"=B3-{margin}", f"=B3+{margin}", k, n, Z_FORMULA),
    )


def against_threshold(k: int, n: int, required: Fraction) -> Recipe:
    """The verdict is on a knife's edge, so this one keeps our z."""
    share, open_ = f"{float(required):.10g}", "Not enough evidence"
    return START.then(
        f"""\
from scipy.stats import norm

p, lower, upper = (round(x, 14) for x in wilson({k}, {n}, 2 * norm.sf(1.96)))
show("Accuracy", p, lower, upper)
required = {share}
print("Clears" if lower >= required else "Fails" if upper < required else "{open_}")
""",
        f"""\
x <- round(wilson({k}, {n}, 2 * pnorm(-1.96)), 14)
show("Accuracy", x)
required <- {share}
writeLines(if (x[2] >= required) "Clears" else if (x[3] < required) "Fails" else "{open_}")
""",
        wilson_cells(2, "Accuracy", k, n),
        ("Required", f"={(100 * required).numerator}/{(100 * required).denominator}"),
        ("Verdict", f'=IF(ROUND(C2,12)>=B3,"Clears",IF(ROUND(D2,12)<B3,"Fails","{open_}"))'),
    )


def by_rows(matrix: ConfusionMatrix) -> Recipe:
    """The recalls, their mean with its MOVER interval, and the accuracy."""
    every = zip(matrix.classes, matrix.rows, strict=True)
    rows = [Row(f"{name} recall", row[i], sum(row)) for i, (name, row) in enumerate(every)]
    rows, counts = [each for each in rows if each.n], matrix.counts
    recipe, last = rates(rows), len(rows) + 1
    if rows:
        listed = ", ".join(f"wilson({k}, {n})" for _, k, n, _ in rows)
        below, above = (f"SUMXMY2(B2:B{last},{end}2:{end}{last})^(1/2)/{len(rows)}" for end in "CD")
        recipe = recipe.then(
            f"""
# The mean recall, with the recalls' own intervals combined (MOVER).
from math import dist

p, lower, upper = zip({listed})
mean = sum(p) / len(p)
show("Balanced accuracy", mean, mean - dist(p, lower) / len(p), mean + dist(p, upper) / len(p))
""",
            f"""
# The mean recall, with the recalls' own intervals combined (MOVER).
x <- rbind({listed})
reach <- sqrt(colSums((x - x[, 1])^2)) / nrow(x)
show("Balanced accuracy", mean(x[, 1]) + c(0, -1, 1) * reach)
""",
            (
                *("Balanced accuracy", f"=AVERAGE(B2:B{last})"),
                *(f"=B{last + 1}-{below}", f"=B{last + 1}+{above}"),
            ),
        )
    return rates([Row("Accuracy", counts.correct, counts.assigned)], recipe)


def by_columns(matrix: ConfusionMatrix) -> Recipe:
    """The precision, recall and F1 of the first of two classes."""
    (tp, fn, _), (fp, tn, _) = matrix.rows
    recipe = rates([Row("Precision", tp, tp + fp), Row("Recall", tp, tp + fn)])
    if involved := tp + fp + fn:
        recipe = recipe.then(
            f"""
# F1's bounds are Wilson's on J = TP / (TP + FP + FN), put through 2J / (1 + J).
from sklearn.metrics import f1_score

f1 = f1_score([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[{tp}, {fn}, {fp}, {tn}])
show("F1", f1, *(2 * j / (1 + j) for j in wilson({tp}, {involved})[1:]))
""",
            f"""
# F1's bounds are Wilson's on J = TP / (TP + FP + FN), put through 2J / (1 + J).
j <- wilson({tp}, {involved})
show("F1", 2 * j / (1 + j))
""",
            wilson_cells(4, "Working: TP of TP + FP + FN", tp, involved),
            ("F1", *(f"=200*{column}4/(100+{column}4)" for column in "BCD")),
        )
    return rates([Row("Accuracy", tp + tn, involved + tn)], recipe)


def with_replicates(tally: Sequence[int]) -> Recipe:
    """`tally` has how many items got 0, 1, 2, … of their replicates correct."""
    times, items = len(tally) - 1, sum(tally)
    correct, rows = sum(k * count for k, count in enumerate(tally)), items * times
    listed, last = ", ".join(map(str, tally)), 7 + len(tally)
    scores, counts = f"A8:A{last}/{times}", f"B8:B{last}"
    return rates([Row("Counting rows", correct, rows)]).then(
        f"""
import numpy as np

# How many items got 0, 1, 2, ... of their replicates correct.
scores = np.repeat(np.arange({times + 1}) / {times}, [{listed}])
p, variance, items, rows = scores.mean(), scores.var(ddof=1), {items}, {rows}
size = items if p in (0, 1) else min(rows, max(items, p * (1 - p) * items / max(variance, 1e-12)))
show("On the effective size", *wilson(p * size, size))
""",
        f"""
# How many items got 0, 1, 2, ... of their replicates correct.
scores <- rep(0:{times} / {times}, c({listed}))
p <- mean(scores)
size <- if (p %in% 0:1) {items} else min({rows}, max({items}, p * (1 - p) * {items} / var(scores)))
show("On the effective size", wilson(p * size, size))
""",
        wilson_cells(
            *(3, "On the effective size", "=B4*F3"),
            f"=IF(B4*(1-B4)=0,{items},MEDIAN({items},{rows},B4*(1-B4)*{items}/MAX(B5,10^-12)))",
        ),
        ("Working: mean item score", "=E2/F2"),
        ("Working: their variance", f"=SUMPRODUCT(({scores}-B4)^2,{counts})/{items - 1}"),
        (),
        ("Replicates correct", "Items"),
        *enumerate(tally),
    )
