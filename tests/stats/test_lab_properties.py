import dataclasses
import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore import estimate_rate, format_rate
from pycore.stats.clustered import estimate_clustered
from pycore.stats.metrics import Metric, estimate_metric
from pycore.stats.strata import worst_stratum
from pycore.stats.threshold import counts_to_decide, verdict

SCORE = Metric("score", "continuous")
items = st.integers(1, 9).flatmap(lambda t: st.tuples(st.integers(0, t), st.just(t)))
rubrics = st.lists(st.integers(1, 5), min_size=1, max_size=25)


def bca(scores):
    return estimate_metric(SCORE, enumerate(scores), resamples=200).interval


@given(st.lists(items, min_size=1, max_size=30))
def test_the_effective_size_lies_between_items_and_rows(test):
    found = estimate_clustered(test)
    mirror = estimate_clustered((t - k, t) for k, t in test)
    assert len(test) <= found.n_effective <= found.n
    assert found.point in found.interval
    assert found.interval.lower == pytest.approx(1 - mirror.interval.upper, abs=1e-12)
    assert estimate_clustered(test[::-1]) == found


@given(rubrics)
def test_flipping_or_rescaling_the_rubric_does_the_same_to_bca(scores):
    found, flipped, tenths = bca(scores), bca(6 - s for s in scores), bca(s / 10 for s in scores)
    assert min(scores) <= found.lower <= found.upper <= max(scores)
    assert (6 - flipped.upper, 6 - flipped.lower) == pytest.approx((found.lower, found.upper))
    assert (10 * tenths.lower, 10 * tenths.upper) == pytest.approx((found.lower, found.upper))


@given(st.lists(st.tuples(st.sampled_from("abcdefg"), st.floats(-9, 9)), max_size=20))
def test_the_order_of_rows_changes_nothing(rows):
    forwards, backwards = (estimate_metric(SCORE, r, resamples=50) for r in (rows, rows[::-1]))
    assert forwards == backwards


@given(st.fractions(0, 1, max_denominator=500), st.integers(0, 100))
def test_the_counts_to_decide_do_decide(rate, percent):
    required = Fraction(percent, 100)
    if counts := counts_to_decide(rate, required):
        expected = "clears" if rate >= required else "fails"
        assert verdict(estimate_rate(*counts), float(required)) == expected


def test_a_bound_exactly_on_the_requirement_meets_it():
    # At one half, 62,500 cases have a standard deviation of 125, and 1.96 * 125 = 245.
    assert verdict(estimate_rate(31495, 62500), 0.5) == "clears"
    assert verdict(estimate_rate(31494, 62500), 0.5) == "not_enough_evidence"
    assert verdict(estimate_rate(31005, 62500), 0.5) == "not_enough_evidence"
    assert verdict(estimate_rate(31004, 62500), 0.5) == "fails"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Metric("m", "ordinal"), "binary or continuous"),
        (lambda: Metric("m", "continuous", "mode"), "aggregation"),
        (lambda: Metric("m", "continuous", low=5, high=1), "less than"),
        (lambda: Metric("m", "binary", student_t=True), "continuous"),
        (lambda: estimate_metric(Metric("m", "binary"), [("a", 0.5)]), "binary"),
        (lambda: estimate_metric(Metric("m", "continuous", high=5), [("a", 6)]), "range"),
        (lambda: estimate_metric(SCORE, [("a", math.nan)]), "range"),
        (lambda: estimate_metric(SCORE, [("a", math.inf)]), "finite"),
        (lambda: estimate_metric(SCORE, [("a", 1)], resamples=0), "one resample"),
        (lambda: estimate_clustered([(0, 0)]), "one replicate"),
        (lambda: estimate_clustered([(3, 2)]), "k <= n"),
        (lambda: format_rate(estimate_metric(SCORE, [("a", 0.5)])), "no rate"),
        (lambda: worst_stratum([estimate_metric(SCORE, enumerate(range(30)))]), "only rates"),
        (
            lambda: worst_stratum(
                dataclasses.replace(estimate_rate(1, 30), model=model) for model in "ab"
            ),
            "different metrics, models",
        ),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
