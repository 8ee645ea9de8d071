"""A student's function, as the sandbox runs and judges it."""

import math

import pytest
from statsmodels.stats.proportion import proportion_confint

from pycore.exercises.catalogue import EXERCISES
from pycore.exercises.sandbox import run
from tests.exercises.written import BALANCED, RATES, WALD, WILSON


def ran(name, code):
    return run(EXERCISES[name], code)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("rates", RATES),
        ("rates", "from fractions import Fraction as F\n" + RATES.replace("c / a", "F(c, a)")),
        ("rates", RATES.replace("return ", "return [").replace("None", "None]")),
        ("balanced", BALANCED),
        (
            "balanced",
            BALANCED.replace("    return", "    right, sizes = right[:], sizes[:]\n    return"),
        ),
        ("wilson", WILSON),
        ("wilson", WILSON.replace("1.96", "__import__('statistics').NormalDist().inv_cdf(0.975)")),
    ],
)
def test_other_right_ways_pass(name, code):
    found = ran(name, code)
    assert (found.ending, found.returned) == ("passed", found.expected)


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_the_start_asks_for_its_blanks_and_our_working_fills_them(exercise):
    assert "Replace each ..." in run(exercise, exercise.starter).advice
    lines = exercise.starter.split("\n")
    first = next(i for i, line in enumerate(lines) if "..." in line or " for " in line)
    working = [f"    {line}" for line in exercise.solution.split("\n")]
    assert run(exercise, "\n".join([*lines[:first], *working, lines[-1]])).ending == "passed"


@pytest.mark.parametrize(
    ("name", "code", "call", "advice"),
    [
        ("rates", RATES.replace("c / a", "c / v"), "rates(1, 1, 2)", "dividing by valid"),
        ("rates", RATES.replace("v / a", "c / a"), "rates(0, 1, 1)", "Coverage has correct"),
        ("rates", RATES.replace("c / v", "c / a"), "rates(1, 1, 2)", "divides by valid, not"),
        ("rates", RATES.replace("None", "0"), "rates(0, 0, 1)", "0 ÷ 0 is undefined"),
        ("rates", RATES.replace(" if v else None", ""), "rates(0, 0, 1)", "Line 2: With no valid"),
        (
            "rates",
            RATES.replace("c / ", "100 * c / ").replace("v / ", "100 * v / "),
            "rates(0, 1, 1)",
            "percentages",
        ),
        ("rates", RATES.replace("c / a", "round(c / a, 2)"), "rates(1, 1, 3)", "Do not round"),
        (
            "rates",
            RATES.replace("return", "print").replace("print ", "print(") + ")",
            "rates(0, 0, 1)",
            "gave nothing back",
        ),
        ("rates", RATES.replace("c / a, ", ""), "rates(0, 0, 1)", "3 values"),
        ("rates", RATES.replace("None", "float('nan')"), "rates(0, 0, 1)", "3 values"),
        (
            "balanced",
            "def balanced(k, n): return sum(k) / sum(n)",
            "balanced([0, 1], [1, 2])",
            "plain accuracy",
        ),
        (
            "balanced",
            BALANCED.replace(" if n", ""),
            "balanced([0, 0], [0, 1])",
            "no cases gives 0 ÷ 0",
        ),
        (
            "balanced",
            BALANCED.replace("n for", "n if n else 0 for").replace(" if n)", ")"),
            "balanced([0, 1], [0, 1])",
            "0 ÷ 0 is not 0",
        ),
        ("wilson", WALD, "wilson(0, 1)", "Wald’s formula"),
        ("wilson", WILSON.replace("(-1, 1)", "(1, -1)"), "wilson(0, 1)", "lower end comes first"),
        ("wilson", WILSON.replace("1.96", "2"), "wilson(0, 1)", "Use 1.96"),
        ("wilson", WILSON.replace("z * z", "z^2"), "wilson(0, 1)", "write ** and not ^"),
    ],
)
def test_a_failure_has_its_smallest_input_and_its_mistake(name, code, call, advice):
    found = ran(name, code)
    assert (found.ending, found.call) == ("failed", call)
    assert advice in found.advice


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        (
            "rates",
            RATES.replace("    return", "    if not v: return None\n    return"),
            "Only the undefined one is None",
        ),
        ("rates", RATES.replace("/", "//"), "use / and not //"),
        (
            "balanced",
            "def balanced(k, n):\n    sum = 0\n    return sum(k)",
            "a variable called sum",
        ),
        (
            "balanced",
            "r = []\ndef balanced(a, b):\n    r.extend(k / n for k, n in zip(a, b) if n)\n"
            "    return sum(r) / len(r)",
            "from one call to the next",
        ),
    ],
)
def test_a_beginners_slip_is_named(name, code, words):
    assert words in ran(name, code).advice


def test_a_failure_that_only_large_inputs_meet_is_shrunk():
    found = ran("rates", RATES.replace("c / a", "c / a if c < 37 else 0"))
    assert (found.call, found.returned, found.expected) == (
        "rates(37, 37, 37)",
        "0, 1, 1",
        "1, 1, 1",
    )
    assert found.advice == "Look again at your primary accuracy."


@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("x = 1\ndef wilson(k, n)\n    pass", 2, "SyntaxError: expected ':'"),
        ("def wilson(k, n):\nreturn 1", 2, "IndentationError"),
        ("def half(n):\n    return m\n\ndef wilson(k, n):\n    return half(n)", 2, "name 'm'"),
        ("def wilson(k, n):\n    return sqrt(k)", 2, "from math import sqrt"),
        ("def wilson(k, n):\n    return math.sqrt(k)", 2, "First write: import math"),
        ("import statistics\n\nstatistics.mean([])", 3, "StatisticsError"),
        ("\nimport numpy as np", 2, "numpy is not available here. You can import: math, stat"),
        ("from scipy.stats import norm", 1, "scipy.stats is not available"),
        ("import js", 1, "js is not available"),
        ("from math import sqr", 1, "cannot import name 'sqr' from 'math'."),
        ("n = input()", 1, "input() is not available"),
        ("raise SystemExit", 1, "SystemExit."),
        ("def wilson(k, n):\n    return wilson(k, n)", 2, "keeps calling itself"),
        ("def wilson(k, n):\n    return k × n", 2, "Use plain *"),
        ("wilson = 3", 0, "needs a function called wilson"),
        ("#" * 10_001, 0, "limit of 10,000"),
        ("x = '\0\ud800'", 0, "Error"),
    ],
    ids=lambda each: ascii(each)[:30],
)
def test_an_error_points_at_the_students_line(code, line, words):
    found = ran("wilson", code)
    assert (found.ending, found.line) == ("failed", line)
    assert words in found.advice


def test_print_is_heard_at_the_top_and_for_the_call_on_show():
    code = "print('top', 1, sep='-')\n" + RATES.replace(
        "    return", "    print(c, v, a)\n    return"
    )
    assert ran("rates", code).printed == "top-1\n6 8 10"
    flood = ran("rates", "for _ in range(9999): print('x' * 99)").printed
    assert len(flood) < 2100
    assert flood.endswith("2,000 characters are shown.")


def test_one_run_leaves_nothing_for_the_next():
    assert ran("wilson", "import math\nmath.sqrt = abs\nkept = 1").ending == "failed"
    assert (ran("wilson", WILSON).ending, math.sqrt(4)) == ("passed", 2)
    assert "NameError" in ran("wilson", "kept").advice


@pytest.mark.parametrize(("code", "method"), [(WILSON, "wilson"), (WALD, "normal")])
def test_the_intervals_for_the_figure_are_the_students_own(code, method):
    intervals = ran("wilson", code).intervals
    for k in (5, 20, 33):
        assert intervals[k] == pytest.approx(proportion_confint(k, 40, method=method), abs=1e-5)
    assert not ran("wilson", EXERCISES["wilson"].starter).intervals
