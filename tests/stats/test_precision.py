"""Precision and F1, against scikit-learn and statsmodels."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multinomial, norm
from sklearn.metrics import precision_recall_fscore_support

from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.paired import pairs_of, shared_mistakes
from pycore.stats.precision import estimate_f1
from pycore.stats.screening import screened


# scikit-learn 1.10.0 f1_score, with statsmodels' Wilson bounds on TP of TP + FP + FN.
@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ((27, 27, 3), (0.6428571428571429, 0.5183753788335218, 0.7506419010430887)),
        ((24, 10, 6), (0.75, 0.6168322371124122, 0.8482705215283248)),
        ((2, 0, 8), (0.3333333333333333, 0.10728110143181836, 0.6753590956410698)),
        ((90, 1, 10), (0.9424083769633508, 0.8983316136039013, 0.9680558364742091)),
    ],
)
def test_f1(counts, expected):
    found = estimate_f1(*counts)
    assert (found.point, found.interval.lower, found.interval.upper) == pytest.approx(expected)
    assert found.to_dict()["interval"]["method"] == "wilson_f1"


def test_the_ends_of_f1_are_exact_and_with_no_case_it_is_undefined():
    assert estimate_f1(6, 0, 0).interval.upper == 1
    assert estimate_f1(0, 4, 7).interval.lower == 0
    assert (estimate_f1(0, 0, 0).point, estimate_f1(0, 0, 0).interval) == (None, None)


@settings(max_examples=40)
@given(st.lists(st.integers(0, 4), min_size=12, max_size=12).filter(any))
def test_an_invalid_response_is_a_miss_and_is_in_no_column(cells):
    grid = np.reshape(cells, (3, 4))
    truth, said = (np.repeat(each.ravel(), cells) for each in np.indices(grid.shape))
    theirs = precision_recall_fscore_support(
        truth, said, average=None, labels=range(3), zero_division=np.nan
    )
    matrix = ConfusionMatrix(tuple("ABC"), tuple(map(tuple, grid.tolist())))
    for measure, expected in ((matrix.precision, theirs[0]), (matrix.f1, theirs[2])):
        ours = np.array([measure(index).point for index in range(3)], dtype=float)
        assert ours == pytest.approx(expected, nan_ok=True)


def test_the_interval_of_f1_captures_about_95_percent():
    chances = [0.09, 0.09, 0.01, 0.81]
    tests = multinomial.rvs(300, chances, size=4000, random_state=0).tolist()
    captured = [0.18 / 0.28 in estimate_f1(*each[:3]).interval for each in tests]
    assert np.mean(captured) == pytest.approx(0.95, abs=0.012)


def test_the_screening_test():
    assert screened(300, 30, 90).rows == ((27, 3, 0), (27, 243, 0))
    assert screened(300, 30, 100).rows == ((30, 0, 0), (270, 0, 0))
    assert screened(300, 30, 0).rows == ((0, 30, 0), (0, 270, 0))
    assert screened(10**6, 0, 50).rows[1][0] == round(10**6 * norm.sf(2 * norm.ppf(0.9)))


@given(st.integers(1, 30).flatmap(lambda n: st.tuples(*[st.integers(0, n)] * 2, st.just(n))))
def test_the_overlaps_are_all_that_fit_two_scores(scores):
    possible = [each for each in range(scores[2] + 1) if min(pairs_of(*scores, each)) >= 0]
    assert possible == [*shared_mistakes(*scores)]
    pairs = pairs_of(*scores, possible[0])
    assert (pairs.first, pairs.second, pairs.n) == scores
