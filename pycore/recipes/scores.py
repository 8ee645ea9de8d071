"""A summary of scores, and for a mean its intervals."""

from collections.abc import Sequence
from textwrap import fill

from pycore.recipes.recipe import Recipe

IN_A_SHEET = {"mean": "AVERAGE", "median": "MEDIAN", "min": "MIN", "max": "MAX"}
OTHER_DRAWS = "It draws other resamples, so BCa’s bounds will be near ours, and not the same."
FIRST_SCORE_ROW = 5


def summary_of(
    scores: Sequence[float], summary: str, scale: tuple[float, float], resamples: int
) -> Recipe:
    texts, name = [f"{each:.15g}" for each in scores], summary.title()
    listed = fill(", ".join(texts), 72, subsequent_indent="    ", break_on_hyphens=False)
    cells = f"A{FIRST_SCORE_ROW}:A{FIRST_SCORE_ROW + len(scores) - 1}"
    low, high = (f"{each:.15g}" for each in scale)
    recipe = Recipe(
        f"""\
import numpy as np

scores = np.array([{listed}])
print(f"{name}: {{np.{summary}(scores):.6g}}")
""",
        f'scores <- c({listed})\ncat(sprintf("{name}: %.6g\\n", {summary}(scores)))\n',
        [(name, f"={IN_A_SHEET[summary]}({cells})")],
    )
    if summary == "mean" and min(scores) < max(scores):
        margin = f"TINV(1/20,{len(scores) - 1})*STDEV({cells})/{len(scores)}^(1/2)"
        recipe = recipe.then(
            f"""
from scipy.stats import bootstrap
from statsmodels.stats.weightstats import DescrStatsW

lower, upper = np.clip(DescrStatsW(scores).tconfint_mean(), {low}, {high})
print(f"Student's t: {{lower:.6g}} to {{upper:.6g}}")
found = bootstrap([scores], np.mean, n_resamples={resamples}, batch=200, random_state=0)
print("BCa: {{:.6g}} to {{:.6g}}".format(*found.confidence_interval))
""",
            f"""
ends <- pmin({high}, pmax({low}, t.test(scores)$conf.int))
cat(sprintf("Student's t: %.6g to %.6g\\n", ends[1], ends[2]))

# By hand, so that resamples that tie with the mean count half, as ours do.
set.seed(0)
means <- replicate({resamples}, mean(sample(scores, replace = TRUE)))
z0 <- qnorm((1 - mean(sign(round(means - mean(scores), 10)))) / 2)
gaps <- scores - mean(scores)
a <- sum(gaps^3) / (6 * sum(gaps^2)^1.5)
z <- z0 + c(-1.96, 1.96)
ends <- quantile(means, pnorm(z0 + z / (1 - a * z)), type = 1)
cat(sprintf("BCa: %.6g to %.6g\\n", ends[1], ends[2]))
""",
            ("Student's t", f"=MAX({low},B1-{margin})", f"=MIN({high},B1+{margin})"),
        )
        notes = {"python": OTHER_DRAWS, "r": OTHER_DRAWS, "sheet": "For BCa, take Python or R."}
        recipe = recipe._replace(notes=notes)
    gap = [()] * (FIRST_SCORE_ROW - 2 - len(recipe.sheet))
    return recipe.then("", "", *gap, ("Scores",), *([each] for each in texts))
