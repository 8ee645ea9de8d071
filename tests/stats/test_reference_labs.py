"""Known answers behind the labs. With no test library, it also runs in the shipped Pyodide."""

from fractions import Fraction
from itertools import islice
from math import isclose

from pycore import estimate_rate, format_rate
from pycore.stats.bootstrap import endless_resamples
from pycore.stats.clustered import estimate_clustered, variance_parts
from pycore.stats.metrics import Metric, estimate_metric
from pycore.stats.sampling import capture_rate
from pycore.stats.strata import rollup, worst_stratum
from pycore.stats.student_t import t_quantile
from pycore.stats.threshold import counts_to_decide, verdict
from pycore.stats.wald import wald

# (n, p, the sum of binom.pmf(k, n, p) over each k whose statsmodels "normal" interval holds p)
WALD_CAPTURE_RATES = [
    (10, 0.5, 0.8906249999999998),
    (18, 0.5, 0.9037475585937499),
    (40, 0.5, 0.9193095322480072),
    (100, 0.9, 0.9324158342508408),
    (40, 0.02, 0.5531244035945199),
    (592, 0.005, 0.7921552543893079),
]

# touchstone-dqi 0.8.0: items, (point, lower, upper), (n_effective, design effect, completion, item)
CLUSTERED = [
    ([(3, 3), (0, 3)], (0.5, 0.09452865480086614, 0.9054713451991339), (2.0, 3.0, 0.0, 0.5)),
    (
        [(2, 2)] * 40 + [(0, 2)] * 20,
        (0.6666666666666666, 0.540566298666634, 0.7727090578407216),
        (60.0, 2.0, 0.0, 0.22598870056497175),
    ),
    ([(1, 2)] * 10, (0.5, 0.2992949144298199, 0.7007050855701801), (20.0, 1.0, 0.25, 0.0)),
    # It gives a design effect of 1 here. Ours is always rows / n_effective, which is 60 / 12.
    ([(5, 5)] * 12, (1.0, 0.7574992425007574, 1.0), (12.0, 5.0, 0.0, 0.0)),
    (
        [(5, 5), (4, 5), (0, 5), (1, 5), (5, 5), (3, 5), (5, 5), (2, 5)],
        (0.625, 0.3563568458995278, 0.8338085117533347),
        (12.209302325581394, 3.2761904761904765, 0.025, 0.1285714285714286),
    ),
    (
        [(1, 1), (2, 4), (0, 2), (3, 3), (5, 6)],
        (0.6666666666666667, 0.30342705283124943, 0.9017946070836247),
        (6.153846153846154, 2.6, 0.052083333333333336, 0.1284722222222222),
    ),
]

# touchstone-dqi 0.8.0, on the same draws: (seed, point, lower, upper)
BCA = [
    (0, 0.8007509922, 0.7441246729600001, 0.8544401102400001),
    (7, 0.8007509922, 0.7443163611999999, 0.85361887168),
]
# fmt: off
WITHOUT_TIES = [
    0.742728716, 0.962337953, 0.694508543, 0.582805572, 0.901408893, 0.608501235, 0.978593823,
    0.912046623, 0.555337804, 0.724137966, 0.884630478, 0.972283987, 0.754452927, 0.533277775,
    0.97606161, 0.883117837, 0.92499107, 0.762455672, 0.610149187, 0.939105681, 0.926690821,
    0.673937412, 0.767857996, 0.885154717, 0.862200507,
]
# fmt: on
RUBRIC = [5] * 12 + [4] * 5 + [3] * 2 + [1]

# scipy 1.18.1: t.ppf(0.975, df)
T_QUANTILES = [
    (1, 12.706204736174694),
    (2, 4.302652729749462),
    (4, 2.7764451051977934),
    (19, 2.0930240544083087),
    (31, 2.039513446396408),
    (299, 1.9679296690656698),
    (100000, 1.9599877075346095),
]


def all_close(ours, theirs):
    return all(isclose(a, b, abs_tol=1e-12) for a, b in zip(ours, theirs, strict=True))


def ends(estimate):
    return estimate.point, estimate.interval.lower, estimate.interval.upper


def codes(estimate):
    return [note.code for note in estimate.diagnostics]


def of_scores(scores, aggregation="mean", *, seed=0, resamples=2000, **declared):
    observations = [(f"{position:05}", score) for position, score in enumerate(scores)]
    metric = Metric("rubric", "continuous", aggregation, **declared)
    return estimate_metric(metric, observations, seed=seed, resamples=resamples)


def pooled(counts):
    return estimate_rate(sum(k for k, _ in counts), sum(n for _, n in counts))


def test_wald_collapses_and_leaves_the_range():
    assert wald(0, 40) == (0, 0)
    assert wald(3, 3) == (1, 1)
    # By hand: 1/29 = 0.034483, and 1.96 * sqrt(28 / 29**3) = 0.066411.
    assert [round(end, 4) for end in wald(1, 29)] == [-0.0319, 0.1009]


def test_wald_capture_rates():
    for n, p, expected in WALD_CAPTURE_RATES:
        assert isclose(capture_rate(n, p, p, wald), expected, abs_tol=1e-12), (n, p)


def test_clustered_wilson_and_its_variance_parts():
    for items, bounds, sizes in CLUSTERED:
        found = estimate_clustered(items)
        assert found.interval.method == "wilson_clustered"
        assert all_close(ends(found), bounds), items
        ours = (found.n_effective, found.parameters["design_effect"], *variance_parts(items))
        assert all_close(ours, sizes), items


def test_clustered_notes():
    assert codes(estimate_clustered([(1, 1), (2, 4)])) == ["unequal_replicates"]
    (note,) = estimate_clustered([(5, 5)] * 12).diagnostics
    assert note.code == "rule_of_three"
    assert "25% of cases" in note.message  # 3 over the 12 items, not over the 60 rows.


def test_one_replicate_each_is_plain_wilson():
    assert estimate_clustered([(1, 1)] * 9 + [(0, 1)]) == estimate_rate(9, 10)
    assert variance_parts([(1, 1), (0, 1)]) is None


def test_resamples_are_pinned():
    # random.Random(0).random() begins 0.844, 0.758, 0.421, 0.259, 0.511, 0.405, 0.784, 0.303.
    assert list(islice(endless_resamples([0, 1, 2, 3], 0), 2)) == [[3, 3, 1, 1], [2, 1, 3, 1]]


def test_bca_without_ties():
    for seed, *expected in BCA:
        found = of_scores(WITHOUT_TIES, seed=seed)
        assert all_close(ends(found), expected), seed
        assert (found.parameters["seed"], found.parameters["resamples"]) == (seed, 2000)


def test_bca_with_ties():
    # scipy 1.18.1: bootstrap((RUBRIC,), np.mean, n_resamples=200_000) gives 3.75 to 4.7.
    _, lower, upper = ends(of_scores(RUBRIC, resamples=20_000))
    assert abs(lower - 3.75) < 0.0501
    assert abs(upper - 4.7) < 0.0501


def test_no_width_always_carries_a_note():
    single, constant = of_scores([4]), of_scores([0.1] * 6)
    assert ends(single) == (4, 4, 4)
    assert codes(single) == ["single_item", "low_reliability_small_n"]
    assert ends(constant) == (0.1, 0.1, 0.1)
    assert codes(constant) == ["no_spread", "rule_of_three"]
    assert verdict(constant, 0.05) == "not_enough_evidence"


def test_resamples_all_on_one_side():
    # The pinned first resample of four scores takes the last twice and the second twice.
    found = of_scores([0, 1, 2, 3], resamples=1)
    assert ends(found) == (1.5, 2, 2)
    assert "one_sided_resamples" in codes(found)


def test_t_quantiles():
    for df, expected in T_QUANTILES:
        assert isclose(t_quantile(df), expected, abs_tol=1e-9), df


def test_student_t_is_clamped_to_the_declared_range():
    # By hand: a mean of 4.6 and a standard error of 0.4, with t = 2.776445.
    found = of_scores([5, 5, 5, 5, 3], low=1, high=5, student_t=True)
    assert found.interval.method == "student_t"
    assert [round(end, 4) for end in ends(found)] == [4.6, 3.4894, 5]
    assert of_scores([4], student_t=True).interval is None


def test_only_a_mean_has_an_interval():
    for aggregation, point in (("min", 1), ("max", 5), ("median", 5)):
        found = of_scores(RUBRIC, aggregation)
        assert (found.point, found.interval) == (point, None)
        assert codes(found) == ["no_interval_for_aggregation"]


def test_the_kind_decides_the_method_whatever_the_values():
    rows = [("a", 1), ("b", 0), ("c", 1)]
    binary, continuous = Metric("m", "binary"), Metric("m", "continuous")
    assert estimate_metric(binary, rows).interval.method == "wilson"
    assert estimate_metric(binary, rows * 2).interval.method == "wilson_clustered"
    repeated = estimate_metric(continuous, rows * 2)
    assert repeated.interval.method == "bootstrap_bca"
    assert (repeated.k, repeated.n, repeated.n_effective) == (None, 6, 3)
    assert estimate_metric(binary, []).point is estimate_metric(continuous, []).point is None


def test_cells_add_up_and_unmeasured_rows_stay_outside():
    results = [({"kind": "a"}, (0, 3682)), ({"kind": "b"}, (241, 3090))]
    overall, _ = rollup(results, ["kind"], pooled)
    assert format_rate(overall) == "3.6% (95% CI 3.1-4.0%, n=6772)"

    results += [({}, (1, 2)), ({"kind": None}, (1, 3)), ({"kind": ""}, (1, 4))]
    overall, cells = rollup(results, ["kind"], pooled, unmeasured=[({"kind": "c"}, 50)])
    assert [(cell.stratum["kind"], cell.k, cell.n) for cell in cells] == [
        ("a", 0, 3682),
        ("b", 241, 3090),
        ("(unset)", 3, 9),
        ("c", 0, 0),
    ]
    assert (overall.k, overall.n, dict(overall.stratum)) == (244, 6781, {})
    assert codes(overall) == codes(cells[-1]) == ["never_measured"]
    assert "50" in overall.diagnostics[0].message


def test_the_worst_stratum_needs_thirty_rows():
    small, large = estimate_rate(0, 29), estimate_rate(27, 30)
    assert worst_stratum([small]) is None
    worst = worst_stratum([small, large])
    assert (worst.interval, worst.parameters["z"]) == (large.interval, 1.96)


def test_three_of_three_does_not_show_eighty_percent():
    # With every case correct, the lower bound is n / (n + 3.8416): 79.6% at 15, 80.6% at 16.
    assert verdict(estimate_rate(3, 3), 0.8) == "not_enough_evidence"
    assert verdict(estimate_rate(15, 15), 0.8) == "not_enough_evidence"
    assert verdict(estimate_rate(16, 16), 0.8) == "clears"
    assert verdict(estimate_rate(111, 300), 0.8) == "fails"
    assert counts_to_decide(Fraction(1), Fraction(4, 5)) == (16, 16)
    assert counts_to_decide(Fraction(4, 5), Fraction(4, 5)) is None
