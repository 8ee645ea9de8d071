"""The Python on offer is run, and must print what the figure shows."""

import pytest

from tests.activities.student import Student
from tests.recipes.offered import LINKS, ODD_NAMES, assert_printed_as_shown, offered


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("link", LINKS)
def test_it_prints_the_figures_numbers(app, link, capsys):
    code, student = offered(app, link, "python")
    exec(code, {})
    assert_printed_as_shown(capsys.readouterr().out, student)


def test_names_stay_text(app, capsys):
    exec(offered(app, f"strata?{ODD_NAMES}", "python")[0], {})
    assert capsys.readouterr().out.startswith('=1+1 "a" \\ {x}: 0.00%')
    rows = offered(app, f"strata?{ODD_NAMES}", "sheet")[0].split("\n")
    assert [row[:5] for row in rows[1:3]] == ["'=1+1", "'@é')"]


def test_it_follows_the_numbers_and_goes_while_one_is_bad(app):
    student, take_r = Student(app, "narrowing"), ("press", "take", "r")
    assert not student.text("[data-recipe]")
    assert "wilson(7, 100)" in student.do(take_r).type("k", "7").text("[data-recipe]")
    assert student.do(("press", "copied", "narrowing-recipe")).text("[data-copies]") == "Copied"
    assert student.type("k", "8").text("[data-copies]") == "Copy"
    assert not student.type("k", "x").text("[data-recipe], [data-copies]")
    assert not student.type("k", "9").do(take_r).text("[data-recipe]")
