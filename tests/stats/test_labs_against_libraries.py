"""The labs' statistics beside SciPy and statsmodels."""

from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from pycore import estimate_rate, wilson
from pycore.stats.bootstrap import endless_resamples, estimate_bca, percentile_bounds
from pycore.stats.capture_curve import CaptureCurve
from pycore.stats.clustered import estimate_clustered, variance_parts
from pycore.stats.replicate_sampling import Population
from pycore.stats.scores import mean
from pycore.stats.strata import worst_stratum
from pycore.stats.student_t import estimate_student_t, t_quantile
from pycore.stats.threshold import counts_to_decide
from pycore.stats.wald import wald

ALPHA = 2 * stats.norm.sf(1.96)


@pytest.mark.parametrize(("formula", "method"), [(wald, "normal"), (wilson, "wilson")])
@pytest.mark.parametrize("n", [1, 2, 18, 40, 150])
def test_the_capture_curve_on_both_sides_of_every_jump(formula, method, n):
    k = np.arange(n + 1)
    lower, upper = proportion_confint(k, n, alpha=ALPHA, method=method)

    def theirs(p):
        return stats.binom.pmf(k, n, p)[(lower <= p) & (p <= upper)].sum()

    points = list(CaptureCurve(n, formula))
    assert (points[0].truth, points[-1].truth) == (0, 0.5)
    for truth, before, after in points:
        assert after == pytest.approx(theirs(truth + 1e-11), abs=1e-7)
        assert after == pytest.approx(theirs(1 - truth - 1e-11), abs=1e-7)
        assert not truth or before == pytest.approx(theirs(truth - 1e-11), abs=1e-7)


def test_every_t_quantile():
    degrees = [*range(1, 130), 999, 10**6]
    assert list(map(t_quantile, degrees)) == pytest.approx(stats.t.ppf(0.975, degrees), abs=2e-10)


@pytest.mark.parametrize("size", [2, 3, 30, 500])
def test_student_t(size):
    scores = np.random.default_rng(size).normal(-3, 2, size).tolist()
    ours = estimate_student_t(scores).interval
    theirs = stats.ttest_1samp(scores, 0).confidence_interval()
    assert (ours.lower, ours.upper) == pytest.approx(tuple(theirs), abs=1e-8)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rubric", [False, True])
def test_bca_and_percentile_on_the_same_resamples(seed, rubric):
    scores = np.random.default_rng(seed).exponential(size=25)
    scores = (scores.round() if rubric else scores).tolist()
    means = sorted(map(mean, islice(endless_resamples(scores, seed), 4000)))
    drawn = stats.bootstrap((scores,), np.mean, n_resamples=2, method="percentile")
    drawn.bootstrap_distribution = np.array(means)
    ours = {
        "BCa": estimate_bca(scores, means, seed).interval,
        "percentile": percentile_bounds(means),
    }
    for method, interval in ours.items():
        settings = {"bootstrap_result": drawn, "confidence_level": 1 - ALPHA, "method": method}
        theirs = stats.bootstrap((scores,), np.mean, n_resamples=0, **settings).confidence_interval
        # SciPy interpolates between neighbouring resamples, where we take one of them.
        for our_end, their_end in zip((interval.lower, interval.upper), theirs, strict=True):
            place = np.searchsorted(means, their_end)
            assert means[place - 2] <= our_end <= means[place + 1], method


def test_the_variance_parts_are_those_of_a_one_way_anova():
    rng = np.random.default_rng(0)
    grid = rng.random((60, 4)) < rng.random((60, 1))
    items = [(int(k), 4) for k in grid.sum(axis=1)]
    parts = variance_parts(items)
    assert 1 + parts.item / parts.completion == pytest.approx(stats.f_oneway(*grid * 1.0).statistic)
    found = estimate_clustered(items)
    size = grid.mean() * (1 - grid.mean()) / stats.sem(grid.mean(axis=1)) ** 2
    theirs = proportion_confint(grid.mean() * size, size, alpha=ALPHA, method="wilson")
    assert (found.interval.lower, found.interval.upper) == pytest.approx(theirs)


@pytest.mark.parametrize(("rate", "agreement"), [(0.5, 1 / 3), (0.9, 0.05), (0.2, 0.95)])
def test_item_scores_are_beta_binomial(rate, agreement):
    weight = 1 / agreement - 1
    theirs = stats.betabinom.pmf(range(21), 20, rate * weight, (1 - rate) * weight)
    assert Population(rate, agreement).score_chances(20) == pytest.approx(theirs, abs=1e-13)


@pytest.mark.parametrize("cells", [2, 10, 200])
def test_the_worst_stratum_has_a_bonferroni_interval(cells):
    worst = worst_stratum([estimate_rate(400 - extra, 400) for extra in range(cells)])
    theirs = proportion_confint(401 - cells, 400, alpha=0.05 / cells, method="wilson")
    assert (worst.interval.lower, worst.interval.upper) == pytest.approx(theirs)
    assert worst.parameters == {"z": pytest.approx(stats.norm.isf(0.025 / cells)), "cells": cells}


@pytest.mark.parametrize("required", ["0.05", "0.8", "0.99"])
@pytest.mark.parametrize("rate", ["0", "0.37", "0.81", "0.9", "1"])
def test_counts_to_decide_is_the_fewest(rate, required):
    sizes = np.arange(1, 20_000)
    lower, upper = proportion_confint(float(rate) * sizes, sizes, alpha=ALPHA, method="wilson")
    decided = (lower >= float(required)) | (upper < float(required))
    assert counts_to_decide(Fraction(rate), Fraction(required))[1] == sizes[decided][0]
