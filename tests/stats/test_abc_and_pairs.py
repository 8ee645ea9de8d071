"""ABC against SciPy's BCa, and Tango's interval against values found by numerical likelihood."""

from collections import Counter

import numpy as np
import pytest
from scipy.stats import bootstrap

from pycore.stats.abc_interval import estimate_abc
from pycore.stats.paired import mean_difference, rate_difference

# (only the first, only the second, n, lower, upper, p). The bounds maximise the likelihood
# numerically at z = 1.96, and p is statsmodels' mcnemar(exact=False, correction=False).
PAIRS = [
    (1, 7, 21, -0.51723627, -0.0259973, 0.033894853524689295),
    (12, 0, 300, 0.02302709, 0.06860486, 0.0005320055051392492),
    (26, 14, 300, -0.00137731, 0.08341398, 0.05777957112359715),
    (0, 0, 6, -0.39034303, 0.39034303, 1.0),
    (6, 0, 6, 0.21931393, 1, 0.014305878435429641),
    (40, 30, 300, -0.0217232, 0.08886639, 0.23199772362873072),
]
SHAPES = {
    "rubric": lambda rng, n: rng.choice([1.0, 2, 3, 4, 5], n, p=[0.05, 0.02, 0.1, 0.25, 0.58]),
    "waiting times": lambda rng, n: rng.exponential(size=n),
    "one in ten": lambda rng, n: (np.arange(n) % 10 == 0) * 1.0,
}


@pytest.mark.parametrize(("b", "c", "n", "lower", "upper", "p"), PAIRS)
def test_tango_and_mcnemar(b, c, n, lower, upper, p):
    found = rate_difference(b, c, n)
    assert (found.interval.lower, found.interval.upper) == pytest.approx((lower, upper), abs=1e-6)
    assert (found.point, found.p_value) == pytest.approx(((b - c) / n, p))


def test_gaps_that_are_all_alike_get_no_interval():
    assert mean_difference([0.5, 0.5, 0.5], 1)[3:6] == (0.5, None, None)


@pytest.mark.parametrize(("size", "errors"), [(100, 0.2), (1000, 0.1)])
@pytest.mark.parametrize("shape", SHAPES)
def test_abc_is_the_limit_of_bca(shape, size, errors):
    rng = np.random.default_rng(0)
    scores = SHAPES[shape](rng, size)
    theirs = bootstrap((scores,), np.mean, n_resamples=30_000, batch=2_000, rng=rng)
    ours = estimate_abc(Counter(scores.tolist())).interval
    slack = errors * theirs.standard_error
    assert (ours.lower, ours.upper) == pytest.approx(theirs.confidence_interval, abs=slack)


def test_abc_declines_three_scores_in_a_thousand():
    assert estimate_abc({0: 997, 1: 3}) is None


def test_equal_scores_are_not_called_certain():
    assert [note.code for note in estimate_abc({4: 5000}).diagnostics] == [
        "no_spread",
        "rule_of_three",
    ]
