"""Each class's precision and F1, from a user's file."""

import pytest

from tests.results.files import delimited

SCREENING = [["Ill", "Ill"]] * 27 + [["Ill", "Well"], ["Ill", "?"], ["Ill", ""]]
SCREENING += [["Well", "Ill"]] * 27 + [["Well", "Well"]] * 243


def test_an_invalid_response_lowers_f1_and_is_in_no_column(command):
    found = command.estimates(delimited([["gold", "pred"], *SCREENING]))
    assert [
        (found[name]["k"], found[name]["n"]) for name in ("precision:Ill", "precision:Well")
    ] == [
        (27, 54),
        (243, 244),
    ]
    f1 = found["f1:Ill"]  # scikit-learn's point, and statsmodels' bounds.
    ends = f1["interval"]["lower"], f1["interval"]["upper"]
    assert (f1["point"], *ends) == pytest.approx((0.64285714, 0.51837538, 0.75064190))


def test_a_matrix_gives_them_too(command):
    text = command.text("tp,fp,fn,tn\n24,10,6,60\n")
    assert "75.00% (95% CI 61.68-84.83%, n=40), wilson_f1" in text


def test_a_class_that_is_never_named_has_no_precision(command):
    found = command.estimates("gold,pred\nA,A\nB,A\nA,A\n")
    assert (found["precision:B"]["point"], found["f1:B"]["point"]) == (None, 0)


def test_with_replicates_they_are_left_out_with_the_reason(command):
    rows = [[index // 2, *row] for index, row in enumerate([["A", "A"]] * 4 + [["B", "A"]] * 4)]
    content = delimited([["id", "gold", "pred"], *rows])
    assert not [name for name in command.estimates(content) if name.startswith(("precision", "f1"))]
    assert "need one row for each item" in command.text(content)
    assert "need one row for each item" in command.run(content, "--json")[2]


def test_one_models_repeats_do_not_cost_another_its_precision(command):
    rows = "p,1,A,A\np,2,B,B\nq,1,A,A\nq,1,A,B\nq,2,B,B\nq,2,B,B\n"
    once, repeated = command.text(f"model,id,gold,pred\n{rows}").split("\nq: ")
    assert ("precision:A" in once, "precision:A" in repeated) == (True, False)
