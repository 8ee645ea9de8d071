"""Whatever replaces work at one press can be taken back."""

import pytest

from tests.activities.student import ACTIVITIES, HOMEWORK, Student, random_use


def work(student):
    return student.state["typed"], student.state["answers"]


@pytest.mark.parametrize("activity", [each for each in ACTIVITIES if each not in HOMEWORK])
def test_reset_can_be_undone_even_after_a_second_press(app, activity):
    undone = 0
    for student in random_use(app, activity, seed=3, moves=8):
        before, state = work(student), student.state
        if work(student.do(("press", "reset", ""), ("press", "reset", ""))) != before:
            assert student.page.select("[name=undo]")
            assert work(student.do(("press", "undo", ""))) == before
            undone += 1
        student.state = state
        student.do()
    assert undone or activity == "results"


def test_undo_outlives_a_reload_and_ends_with_the_next_change(app):
    student = Student(app, "check").press("Undefined").press("Reset")
    assert student.text(".score b") == "0 of 13"
    assert student.reloaded().press("Undo").text(".score b") == "1 of 13"
    assert not student.type("q1", "8").page.select("[name=undo]")


def test_removed_cells_come_back_one_by_one(app):
    student = Student(app, "strata").press("×").press("×")
    assert student.press("Undo").value("name1") == "Short cases"
    assert student.press("Undo").value("name1") == "Long cases"
    assert not student.page.select("[name=undo]")


def test_a_preset_offers_undo_only_over_typing(app):
    student = Student(app, "scores").press("Constant").press("Symmetric")
    assert not student.page.select("[name=undo]")
    student.type("scores", "1 2 5").press("Constant").press("Symmetric").press("Undo")
    assert student.text("textarea") == "1 2 5"


def test_looking_another_way_keeps_undo(app):
    student = Student(app, "matrix").type("r1c1", "777").press("A rare class").type("row", "2")
    assert student.press("Undo").value("r1c1") == "777"


def test_a_paste_and_a_fix_can_be_undone(app):
    student = Student(app, "scores").type("scores", "1 2").do(("paste", "scores", "4\nlate\n5"))
    assert student.press("Leave it out").press("Undo").text("textarea") == "4 late 5"
    assert student.press("Undo").text("textarea") == "1 2"
