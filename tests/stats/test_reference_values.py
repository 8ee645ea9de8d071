"""Known answers. This file imports no test library, so it also runs in the shipped Pyodide."""

import json
from fractions import Fraction
from math import isclose

from pycore import ConfusionMatrix, Counts, estimate_rate, format_rate, wilson
from pycore.stats.formatting import fixed
from pycore.stats.matrix import balanced_accuracy_range
from pycore.stats.sampling import capture_rate, draw_samples

# statsmodels 0.15.0: proportion_confint(k, n, alpha=2 * norm.sf(1.96), method="wilson")
WILSON = [
    (90, 100, 0.8256326956323347, 0.9447714583868639),
    (270, 300, 0.8608327216490345, 0.929052534352777),
    (260, 300, 0.8235273610289742, 0.9005341236393531),
    (267, 300, 0.8495429318702987, 0.9205951927314675),
    (260, 267, 0.9468816343437503, 0.9872436994306775),
    (250, 300, 0.7870024256968672, 0.8712352876379758),
    (111, 300, 0.3173308011545093, 0.42595649064490193),
    (3, 3, 0.43849391955098227, 1.0),
    (0, 40, 6.938893903907228e-18, 0.08762453925039229),
    (38, 38, 0.90818706741616, 0.9999999999999999),
    (0, 77, 0.0, 0.04752008866722083),
    (81, 263, 0.25528761306366965, 0.3662106840534215),
    (15, 148, 0.06238584514033464, 0.1604885186703734),
    (0, 20, 0.0, 0.16113012549493316),
    (1, 29, 0.006113056614032261, 0.1717589106470025),
    (241, 3090, 0.06905363233144811, 0.0879814272527271),
]

# (n, p, the sum of binom.pmf(k, n, p) over each k whose statsmodels interval holds p)
CAPTURE_RATES = [
    (10, 0.5, 0.9785156249999999),
    (18, 0.5, 0.9691162109374999),
    (40, 0.5, 0.9615226917157993),
    (100, 0.9, 0.9363983902254397),
    (40, 0.02, 0.9543297695592832),
    (592, 0.005, 0.9688358897301415),
]


def test_wilson_bounds():
    for k, n, lower, upper in WILSON:
        interval = wilson(k, n)
        assert isclose(interval.lower, lower, abs_tol=1e-14), (k, n)
        assert isclose(interval.upper, upper, abs_tol=1e-14), (k, n)


def test_end_points_are_exact():
    for n in (1, 6, 11, 38, 77, 10**9):
        assert wilson(0, n).lower == 0
        assert wilson(n, n).upper == 1


def test_other_levels():
    # statsmodels: proportion_confint(90, 100, alpha=0.2, method="wilson")
    interval = wilson(90, 100, level=0.8)
    assert (round(interval.lower, 4), round(interval.upper, 4)) == (0.8549, 0.9322)


def test_exact_capture_rates():
    for n, p, expected in CAPTURE_RATES:
        assert isclose(capture_rate(n, p, p), expected, abs_tol=1e-12), (n, p)


def test_draws_are_pinned():
    # scipy: binom.ppf(u, 100, 0.9) for the first five u of random.Random(0).random()
    assert draw_samples(100, 0.9, 5, seed=0) == [93, 92, 90, 88, 90]


def test_format_rate():
    assert format_rate(36, 84) == "42.9% (95% CI 32.8-53.5%, n=84)"
    assert format_rate(0, 0) == "undefined (n=0)"
    assert format_rate(0, 3682) == "0.0% (95% CI 0.0-0.1%, n=3682)"
    assert format_rate(241, 3090) == "7.8% (95% CI 6.9-8.8%, n=3090)"
    # statsmodels gives 0.031433 to 0.040269.
    assert format_rate(241, 6772) == "3.6% (95% CI 3.1-4.0%, n=6772)"
    assert format_rate(90, 100, decimals=2) == "90.00% (95% CI 82.56-94.48%, n=100)"


def test_ties_round_up():
    assert format_rate(1, 16).startswith("6.3% ")
    assert format_rate(29, 2000).startswith("1.5% ")


def test_rounding_tells_no_lie():
    assert format_rate(2294, 2295) == "99.96% (95% CI 99.75-99.99%, n=2295)"
    assert format_rate(0, 10000) == "0.00% (95% CI 0.00-0.04%, n=10000)"


def test_the_recorded_totals_give_the_published_rates():
    glm = Counts(260, 267, 300)
    assert format_rate(glm.primary_accuracy(), decimals=2).startswith("86.67% ")
    assert format_rate(glm.coverage(), decimals=2).startswith("89.00% ")
    assert format_rate(glm.conditional_accuracy(), decimals=2).startswith("97.38% ")


def test_no_valid_response():
    silent = Counts(0, 0, 300)
    assert silent.primary_accuracy().point == silent.coverage().point == 0
    assert format_rate(silent.conditional_accuracy()) == "undefined (n=0)"


def test_always_hold():
    rows = ((0, 89, 0, 0), (0, 111, 0, 0), (0, 100, 0, 0))
    matrix = ConfusionMatrix(("Allow", "Hold", "Deny"), rows)
    assert [matrix.recall(i).point for i in range(3)] == [0, 1, 0]
    assert matrix.balanced_accuracy().point == 1 / 3
    assert matrix.counts.primary_accuracy().point == 0.37


def test_what_totals_alone_say_of_balanced_accuracy():
    least, most = balanced_accuracy_range((89, 111, 100), 260)
    assert least == (Fraction(49, 89) + 2) / 3
    assert (fixed(least, 2, 100), fixed(most, 2, 100)) == ("85.02", "87.99")


def test_an_estimate_exports_as_json():
    record = json.loads(json.dumps(estimate_rate(3, 3, "coverage").to_dict()))
    assert isclose(record["interval"].pop("lower"), 0.43849391955098227)
    assert [note["code"] for note in record.pop("diagnostics")] == ["rule_of_three"]
    assert record.pop("reference").startswith("Wilson 1927")
    assert record == {
        "metric": "coverage",
        "stratum": {},
        "model": None,
        "pack_id": None,
        "k": 3,
        "n": 3,
        "n_effective": 3,
        "point": 1,
        "interval": {"method": "wilson", "level": 0.95, "upper": 1},
        "parameters": {"z": 1.96},
    }
