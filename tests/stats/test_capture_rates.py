"""Seeded simulations: does each interval hold the truth as often as the lesson says?"""

from itertools import islice

import numpy as np
import pytest
from scipy.stats import betabinom, bootstrap

from pycore import estimate_rate, wilson
from pycore.stats.clustered import (
    estimate_clustered,
    estimate_fixed_list,
    projected_size,
    summarise,
    variance_parts,
)
from pycore.stats.metrics import Metric, estimate_metric
from pycore.stats.replicate_sampling import Population, draw_rounds, endless_tests
from pycore.stats.strata import worst_stratum

LADDER = (1, 2, 5, 10, 20)
UNIFORM = Population(0.5, 1 / 3)


def items_from(rng, rates, replicates):
    return [(k, replicates) for k in rng.binomial(replicates, rates).tolist()]


def exact_row_capture(items, replicates):
    """The total's distribution, by convolving SciPy's beta-binomial once for each item."""
    one, total = betabinom.pmf(range(replicates + 1), replicates, 1, 1), [1.0]
    for _ in range(items):
        total = np.convolve(total, one)
    return sum(chance for k, chance in enumerate(total) if 0.5 in wilson(k, items * replicates))


def test_the_labs_simulation_loses_capture_by_rows_and_keeps_it_by_items():
    rates = np.mean(list(islice(endless_tests(UNIFORM, 200, LADDER, seed=1), 10_000)), axis=0)
    assert rates[::2] == pytest.approx([exact_row_capture(200, t) for t in LADDER], abs=0.015)
    assert rates[::2] == pytest.approx([0.95, 0.91, 0.79, 0.67, 0.54], abs=0.025)
    assert rates[1::2] == pytest.approx([0.95] * 5, abs=0.012)


@pytest.mark.parametrize("agreement", [0, 0.33, 0.8, 1])
def test_drawn_replicates_agree_as_much_as_was_asked(agreement):
    rounds = np.array(draw_rounds(Population(0.7, agreement), 20_000, 3, seed=0))
    assert rounds.mean(axis=1) == pytest.approx([0.7] * 3, abs=0.01)
    assert np.corrcoef(rounds)[np.triu_indices(3, 1)] == pytest.approx([agreement] * 3, abs=0.025)


@pytest.mark.parametrize("replicates", [2, 20])
def test_clustered_wilson_holds_the_rate_of_new_items(replicates):
    rng = np.random.default_rng(0)
    tests = (items_from(rng, rng.beta(4, 1, 200), replicates) for _ in range(2000))
    held = [0.8 in estimate_clustered(items).interval for items in tests]
    assert np.mean(held) == pytest.approx(0.95, abs=0.015)


def test_the_fixed_list_interval_holds_the_rate_of_that_list():
    rng = np.random.default_rng(0)
    rates, held = rng.random(200), []
    for _ in range(2000):
        items = items_from(rng, rates, 5)
        fixed_list = estimate_fixed_list(estimate_clustered(items), variance_parts(items))
        held.append(rates.mean() in fixed_list.interval)
    assert np.mean(held) == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize(("more_items", "more_replicates"), [(2, 1), (1, 2)])
def test_a_projection_foretells_the_larger_test(more_items, more_replicates):
    rng = np.random.default_rng(0)
    pilot = items_from(rng, rng.random(20_000), 3)
    larger = items_from(rng, rng.random(20_000 * more_items), 3 * more_replicates)
    projected = projected_size(summarise(pilot), variance_parts(pilot), more_items, more_replicates)
    assert projected == pytest.approx(estimate_clustered(larger).n_effective, rel=0.03)


def test_only_the_widened_interval_holds_for_the_worst_of_ten_equal_cells():
    tests = np.random.default_rng(0).binomial(100, 0.8, (1500, 10)).tolist()
    worst = [worst_stratum(estimate_rate(k, 100) for k in cells) for cells in tests]
    assert np.mean([0.8 in cell.interval for cell in worst]) > 0.95
    assert np.mean([0.8 in wilson(cell.k, 100) for cell in worst]) < 0.75


def rubric_capture(samples, truth, **declared):
    metric = Metric("rubric", "continuous", low=1, high=5, **declared)
    found = (estimate_metric(metric, enumerate(row), resamples=500) for row in samples.tolist())
    return np.mean([truth in each.interval for each in found])


@pytest.mark.filterwarnings("ignore")  # SciPy warns of samples whose scores are all alike.
@pytest.mark.parametrize("size", [10, 50])
def test_a_skewed_rubric_needs_dozens_of_scores(size):
    rng, chances, truth = np.random.default_rng(0), [0.02, 0.03, 0.07, 0.18, 0.7], 4.51
    samples = rng.choice(range(1, 6), (500, size), p=chances)
    lower, upper = bootstrap(
        (samples,), np.mean, axis=1, n_resamples=500, rng=rng
    ).confidence_interval
    ours = rubric_capture(samples, truth)
    assert ours == pytest.approx(np.mean((lower <= truth) & (truth <= upper)), abs=0.03)
    for rate in (ours, rubric_capture(samples, truth, student_t=True)):
        assert (0.85 < rate < 0.94) if size == 10 else (0.92 < rate < 0.97)
