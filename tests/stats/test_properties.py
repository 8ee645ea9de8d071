import dataclasses
import math
import re
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore import ConfusionMatrix, Counts, Interval, estimate_rate, format_rate, wilson
from pycore.stats.matrix import balanced_accuracy_range
from pycore.stats.sampling import capture_rate, draw_samples

sizes = st.integers(1, 400) | st.integers(1, 10**9)
rates = sizes.flatmap(lambda n: st.tuples(st.integers(0, n) | st.just(n - 1), st.just(n)))
cells = st.integers(0, 50)
three_rows = st.tuples(*[st.tuples(cells, cells, cells, cells)] * 3)


@given(rates)
def test_wilson_holds_the_point_and_mirrors(rate):
    k, n = rate
    interval, mirror = wilson(k, n), wilson(n - k, n)
    assert 0 <= interval.lower <= k / n <= interval.upper <= 1
    assert interval.lower == pytest.approx(1 - mirror.upper, abs=1e-12)


@given(rates)
def test_more_cases_at_the_same_rate_narrow_the_interval(rate):
    k, n = rate
    assert wilson(3 * k, 3 * n).width < wilson(k, n).width


@given(st.lists(sizes, min_size=3, max_size=3).map(sorted))
def test_the_identity(numbers):
    counts = Counts(*numbers)
    product = counts.coverage().point * counts.conditional_accuracy().point
    assert counts.primary_accuracy().point == pytest.approx(product)


@given(rates, st.integers(0, 3))
def test_formatting_is_half_up_and_honest(rate, decimals):
    k, n = rate
    text = format_rate(k, n, decimals=decimals)
    point, lower, upper = map(Decimal, re.match(r"(.+)% \(95% CI (.+)-(.+)%", text).groups())
    assert point == (Decimal(100 * k) / n).quantize(point, ROUND_HALF_UP)
    assert lower <= point <= upper
    assert lower < upper
    assert (point == 0) == (lower == 0) == (k == 0)
    assert (point == 100) == (upper == 100) == (k == n)


@given(three_rows.filter(lambda rows: any(map(any, rows))))
def test_balanced_accuracy_lies_in_its_interval_and_its_range(rows):
    matrix = ConfusionMatrix(("a", "b", "c"), rows)
    balanced = matrix.balanced_accuracy()
    least, most = balanced_accuracy_range(matrix.row_totals, matrix.counts.correct)
    assert 0 <= balanced.interval.lower <= balanced.point <= balanced.interval.upper <= 1
    assert float(least) <= balanced.point <= float(most)


def test_a_class_without_cases_is_named_and_left_out():
    matrix = ConfusionMatrix(("seen", "unseen"), ((3, 0, 1), (0, 0, 0)))
    balanced = matrix.balanced_accuracy()
    assert matrix.recall(1).point is None
    assert balanced.point == 0.75
    assert "unseen" in balanced.diagnostics[0].message
    assert ConfusionMatrix(("a", "b"), ((0, 0, 0),) * 2).balanced_accuracy().point is None


@pytest.mark.parametrize("p", [0, 1])
def test_a_certain_rate_is_always_captured(p):
    assert draw_samples(20, p, 3, seed=1) == [20 * p] * 3
    assert capture_rate(20, p, p) == 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: wilson(4, 3), "k <= n"),
        (lambda: wilson(-1, 3), "0 <= k"),
        (lambda: wilson(0, 0), "at least one"),
        (lambda: wilson(1, 2, level=95), "level"),
        (lambda: Counts(5, 4, 9), "correct <= valid"),
        (lambda: ConfusionMatrix(("a", "b"), ((1, 0), (0, 1))), "Invalid"),
        (lambda: ConfusionMatrix(("a", "b"), ((1, 0, -1), (0, 1, 0))), "negative"),
        (lambda: ConfusionMatrix(("a", "a"), ((1, 0, 0), (0, 1, 0))), "differ"),
        (lambda: Interval("none", 0.95, 0, 1), "none"),
        (lambda: Interval("wilson", 1, 0, 1), "level"),
        (lambda: Interval("wilson", 0.95, 0.6, 0.4), "order"),
        (lambda: Interval("wilson", 0.95, math.nan, 1), "finite"),
        (lambda: dataclasses.replace(estimate_rate(1, 2), point=None), "needs a point"),
        (lambda: dataclasses.replace(estimate_rate(1, 2), point=math.nan), "finite"),
        (lambda: dataclasses.replace(estimate_rate(0, 0), point=0.0), "one row"),
        (lambda: dataclasses.replace(estimate_rate(1, 2), n_effective=-1), "n_effective"),
    ],
)
def test_impossible_values_are_refused(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize("arguments", [(0.8,), (0.8, 100), (0.0, 0), (True, 2), (8,)])
def test_the_formatter_takes_no_bare_number(arguments):
    with pytest.raises(TypeError):
        format_rate(*arguments)


def test_an_estimate_is_immutable():
    estimate = estimate_rate(1, 2)
    with pytest.raises(dataclasses.FrozenInstanceError):
        estimate.point = 1
    with pytest.raises(TypeError):
        estimate.parameters["z"] = 2
    assert len({estimate, estimate_rate(1, 2)}) == 1
