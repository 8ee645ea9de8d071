"""The statistics beside statsmodels, SciPy and scikit-learn."""

import random
from functools import partial

import numpy as np
import pytest
from scipy.stats import binom, norm
from sklearn.metrics import accuracy_score, balanced_accuracy_score, recall_score
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from pycore import ConfusionMatrix, wilson
from pycore.stats.planning import cases_for_margin
from pycore.stats.sampling import capture_rate, draw_samples

ALPHA = 2 * norm.sf(1.96)


def their_wilson(k, n, level=0.95):
    return proportion_confint(k, n, alpha=ALPHA if level == 0.95 else 1 - level, method="wilson")


@pytest.mark.parametrize("level", [0.5, 0.8, 0.95, 0.999])
@pytest.mark.parametrize("n", [1, 2, 7, 300, 12345, 10**9])
def test_wilson(n, level):
    for k in {0, 1, n // 3, n // 2, n - 1, n}:
        ours = wilson(k, n, level)
        assert (ours.lower, ours.upper) == pytest.approx(their_wilson(k, n, level), abs=1e-13)


@pytest.mark.filterwarnings("ignore:y_pred contains classes")
@pytest.mark.parametrize("seed", range(20))
def test_matrix(seed):
    rng = random.Random(seed)
    size = rng.randint(2, 6)
    rows = [tuple(rng.randint(1, 30) for _ in range(size + 1)) for _ in range(size)]
    if seed % 3 == 0:
        rows[0] = (0,) * (size + 1)
    matrix = ConfusionMatrix(tuple("abcdef"[:size]), tuple(rows))
    cases = [(i, j) for i, row in enumerate(rows) for j, n in enumerate(row) for _ in range(n)]
    reference, decision = zip(*cases, strict=True)

    assert matrix.counts.primary_accuracy().point == accuracy_score(reference, decision)
    balanced = balanced_accuracy_score(reference, decision)
    assert matrix.balanced_accuracy().point == pytest.approx(balanced)
    for i in set(reference):
        (recall,) = recall_score(reference, decision, labels=[i], average=None)
        assert matrix.recall(i).point == pytest.approx(recall)


@pytest.mark.parametrize(("a", "m", "b", "n"), [(56, 70, 32, 80), (9, 10, 0, 10), (5, 5, 29, 29)])
def test_mover_is_newcombes_interval_for_two_classes(a, m, b, n):
    # (p + q) / 2 = (p - (1 - q) + 1) / 2, and Newcombe's difference interval is MOVER on Wilson.
    low, high = confint_proportions_2indep(a, m, n - b, n, method="newcomb", alpha=ALPHA)
    ours = ConfusionMatrix(("x", "y"), ((a, m - a, 0), (0, b, n - b))).balanced_accuracy().interval
    assert (ours.lower, ours.upper) == pytest.approx(((low + 1) / 2, (high + 1) / 2))


def test_mover_captures_the_truth_about_95_times_in_100():
    sizes, truth = (89, 111, 100), 0.85
    captured = 0
    for a, b, c in np.random.default_rng(0).binomial(sizes, truth, (3000, 3)).tolist():
        rows = ((a, 0, 0, 89 - a), (0, b, 0, 111 - b), (0, 0, c, 100 - c))
        captured += truth in ConfusionMatrix(("a", "b", "c"), rows).balanced_accuracy().interval
    assert captured / 3000 == pytest.approx(0.947, abs=0.015)


@pytest.mark.parametrize(
    ("n", "p", "truth", "level"),
    [
        (1, 0.3, 0.3, 0.95),
        (100, 0.9, 0.9, 0.8),
        (100_000, 0.5, 0.5, 0.99),
        (300, 0.85, 0.8, 0.95),
        (10_000, 0.81, 0.8, 0.95),
        (50, 0.001, 0.001, 0.5),
    ],
)
def test_capture_rate(n, p, truth, level):
    k = np.arange(n + 1)
    lower, upper = their_wilson(k, n, level)
    expected = binom.pmf(k, n, p)[(lower <= truth) & (truth <= upper)].sum()
    assert capture_rate(n, p, truth, partial(wilson, level=level)) == pytest.approx(
        expected, abs=1e-10
    )


@pytest.mark.parametrize(("n", "p"), [(1, 0.5), (100, 0.9), (100_000, 0.02)])
def test_draws_are_binomial_quantiles(n, p):
    rng = random.Random(7)
    expected = binom.ppf([rng.random() for _ in range(500)], n, p)
    assert draw_samples(n, p, 500, seed=7) == expected.tolist()


@pytest.mark.parametrize("p", [0, 0.5, 0.9, 1])
@pytest.mark.parametrize("margin", [0.0001, 0.025, 0.05, 0.25])
def test_cases_for_margin_is_the_fewest(p, margin):
    def half_width(n):
        lower, upper = their_wilson(p * n, n)
        return (upper - lower) / 2

    n = cases_for_margin(p, margin)
    assert half_width(n) <= margin < half_width(n - 1)
