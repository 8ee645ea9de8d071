"""Practice problems, solved again from their printed words alone."""

import re
from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import (
    accuracy_score,
    balanced_accuracy_score,
    f1_score,
    precision_score,
    recall_score,
)
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from pycore.practice.series import problem
from tests.activities.student import Student

CLASSES = ("Allow", "Hold", "Deny")


def numbers(text):
    return [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", text)]


def right(drawn):
    return next(option.text for option in drawn.question.options if option.right)


def wilson(k, n):
    return proportion_confint(k, n, method="wilson")


@pytest.mark.parametrize("seed", range(10))
def test_denominators(seed):
    for number in range(1, 41):
        drawn = problem("denominators", seed, number, CLASSES)
        ask = drawn.question.ask
        a, b, c = numbers(ask)
        if "report" in ask:
            correct, valid, assigned = a * b * c / 10**4, a * b / 100, a
        elif "is assigned" in ask:
            correct, valid, assigned = c, b, a
        elif "cases right" in ask:
            correct, valid, assigned = a, a + b, a + b + c
        else:
            correct, valid, assigned = a - b - c, a - b, a
        rates = {"primary": correct / assigned, "coverage": valid / assigned}
        wanted = re.search(r"What is \w+ (\w+)", ask)[1]
        assert float(Fraction(right(drawn))) == pytest.approx(rates.get(wanted, correct / valid))


@pytest.mark.filterwarnings("ignore:y_pred contains classes")
@pytest.mark.parametrize("classes", [("A", "B"), CLASSES, tuple("ABCDEFGHIJ")])
def test_matrices(classes):
    for number in range(1, 61):
        drawn = problem("matrices", 0, number, classes)
        cells = np.array(drawn.matrix.rows)
        truth, said = (np.repeat(each.ravel(), cells.ravel()) for each in np.indices(cells.shape))
        if name := re.search(r"recall of (\w+)", drawn.question.ask):
            index = drawn.matrix.classes.index(name[1])
            expected = recall_score(truth, said, labels=[index], average="macro")
        else:
            score = balanced_accuracy_score if "balanced" in drawn.question.ask else accuracy_score
            expected = score(truth, said)
        assert float(Fraction(right(drawn))) == pytest.approx(expected)


def test_intervals():
    for number in range(1, 401):
        drawn = problem("intervals", 0, number, CLASSES)
        ask, answer = drawn.question.ask.striptags(), right(drawn)
        if "start" in ask:
            assert float(answer) == pytest.approx(wilson(*numbers(ask)[:2])[0], abs=1e-4)
        elif "How wide" in ask:
            k, n, *_, more = numbers(ask)
            lower, upper = wilson(k * more // n, more)
            width = 100 * (upper - lower)
            assert float(answer.split()[1]) == pytest.approx(width, rel=0.03)
            assert more < n or float(answer.split()[1]) == pytest.approx(width, abs=0.2)
        elif "teams" in ask:
            assert numbers(answer) == [numbers(ask)[0] * 5 // 100]
        else:
            lower, upper = wilson(*map(int, re.search(r"\((\d+) of (\d+)", ask).groups()))
            claim = numbers(ask)[-1] / 100
            assert ("above" if lower > claim else "below" if upper < claim else "either") in answer


def test_comparisons():
    for number in range(1, 121):
        drawn = problem("compare", 0, number, CLASSES)
        ask, answer = drawn.question.ask, right(drawn)
        if "What share" in ask:
            n, first, second, both = numbers(ask)
            assert Fraction(answer) == Fraction(first + second - 2 * both, n)
        elif "stronger" in ask:
            _, gap, *lone = numbers(ask)
            tests = [[[0, b], [c, 0]] for b, c in (lone[:2], lone[2:])]
            one, two = (mcnemar(each, exact=False, correction=False).pvalue for each in tests)
            assert (answer, lone[0] - lone[1]) == ("The first" if one < two else "The second", gap)
        else:
            lower, upper = map(float, re.findall(r"-?[\d.]*\d", ask.replace("−", "-"))[-2:])
            assert answer.startswith("A" if lower > 0 else "B" if upper < 0 else "These")


def test_precision():
    for number in range(1, 61):
        drawn = problem("precision", 0, number, CLASSES)
        ask, index, score = drawn.question.ask, 0, precision_score
        if drawn.matrix:
            cells, index = drawn.matrix.rows, drawn.matrix.classes.index(ask.split()[-1][:-1])
        elif "F1" in ask:
            hits, false_alarms, misses = numbers(ask)[:3]
            cells, score = [[hits, misses], [false_alarms, 0]], f1_score
        else:
            people, ill, caught, alarmed = numbers(ask)
            cells = [[ill * caught / 100, 0], [(people - ill) * alarmed / 100, 0]]
        truth, said = (each.ravel() for each in np.indices(np.shape(cells)))
        expected = score(truth, said, labels=[index], average=None, sample_weight=np.ravel(cells))
        assert float(Fraction(right(drawn))) == pytest.approx(expected[0])


@pytest.mark.parametrize("topic", ["mixed", "compare", "precision"])
def test_each_mistake_is_recognised_even_when_rounded(app, topic):
    for number in range(1, 25):
        drawn = problem(topic, 1, number, CLASSES)
        student = Student(app, "practice").open(f"topic={topic}&number={number}")
        for option in drawn.question.options if drawn.question.otherwise else ():
            name = student.page.select_one(".typed-answer input")["name"]
            for typed in (f"{round(100 * Fraction(option.text))}%", str(option.text)):
                student.do(("edit", name, typed)).press("Check")
                assert option.why.striptags() in student.text(".verdict")


def test_the_tally_counts_first_tries_only(app):
    student = Student(app, "practice").open("topic=denominators")
    name = student.page.select_one(".typed-answer input")["name"]
    student.press("Show the working")
    student.type(name, re.search(r"Answer: (\S+)", student.text(".worked"))[1]).press("Check")
    assert student.text(".verdict").startswith("Right")
    assert student.press("Next problem").text(".score span").startswith("0 of 1")
    assert student.press("Previous").text(".verdict").startswith("Right")


def test_a_key_matches_its_sheets_however_many_are_printed(app):
    def texts(query, selector):
        page = Student(app, "worksheets").open(f"topic=matrices&{query}").page
        return [each.get_text() for each in page.select(selector)]

    few, many = texts("variants=2", ".sheet"), texts("variants=40", ".sheet")
    assert few == many[:2]
    assert len(set(many)) == 40
    assert not texts("variants=2", ".worked")
    first = problem("matrices", 1, 1, CLASSES, variant=2)
    assert "".join(map(str, first.matrix.rows[0])) in few[1]
    assert first.answer in texts("show=key", ".sheet li:first-child .worked")[1]
