"""Tasks are judged on settled values, and a slider never overwrites what it is mending."""

import pytest

from tests.activities.student import Student

PASSED_THROUGH = [
    ("left-out", "leaked", "10", "100"),
    ("narrowing", "margin", "2", "2.5"),
    ("wald", "rate", "2", "25"),
    ("strata", "cells", "1", "15"),
]


@pytest.mark.parametrize(("step", "name", "goal", "typed"), PASSED_THROUGH)
def test_a_value_that_is_typed_through_earns_nothing(app, step, name, goal, typed):
    student = Student(app, step).do(("edit", name, goal)).wait()
    assert student.done == []
    assert student.type(name, typed).wait().done == []
    assert len(student.type(name, goal).wait().done) == 1


@pytest.mark.parametrize(("step", "name", "goal", "typed"), PASSED_THROUGH)
def test_a_pause_counts_unless_the_number_goes_on(app, step, name, goal, typed):
    student = Student(app, step).do(("edit", name, goal), ("pause", name, "")).wait()
    assert len(student.done) == 1
    assert student.do(("edit", name, typed)).done == []
    assert not student.text(".finding")


def test_a_task_done_at_a_pause_stays_when_another_number_is_typed(app):
    student = Student(app, "left-out").do(("edit", "leaked", "30"), ("pause", "leaked", ""))
    assert student.type("leaked", "10").done == ["large_leak", "small_leak"]


def test_a_late_commit_of_another_field_does_not_settle_a_drag(app):
    events = [("edit", "rate", "80"), ("slide", "leaked", "5"), ("commit", "rate", "")]
    assert Student(app, "left-out").do(*events).done == []


def counts(student):
    return [int(student.value(name)) for name in ("correct", "valid", "assigned")]


def test_a_slider_mends_within_the_typed_count(app):
    student = Student(app, "denominators").type("assigned", "100")
    assert student.page.select_one("[data-slides=valid]")["max"] == "100"
    assert counts(student.slide("correct", 236, 70)) == [70, 250, 100]
    assert counts(student.slide("valid", 236, 90)) == [70, 90, 100]
    assert not student.stale


def test_a_slider_on_its_way_to_a_typed_count_leaves_it(app):
    student = Student(app, "denominators").type("correct", "280")
    assert counts(student.slide("valid", 251, 279, 285)) == [280, 285, 300]
    student = Student(app, "threshold").type("k", "150").slide("n", 32)
    assert (student.value("k"), student.value("n"), student.stale) == ("150", "200", False)


def test_locked_holds_when_a_finger_goes_straight_to_the_slider(app):
    student = Student(app, "narrowing").do(("edit", "k", "80")).slide("n", 12, 13)
    assert (student.value("k"), student.value("n")) == ("240", "300")


def test_a_drag_that_turns_back_lets_go(app):
    student = Student(app, "denominators").type("valid", "520").slide("assigned", 18, 16, 23)
    assert counts(student) == [250, 520, 800]
    assert counts(student.slide("valid", 10, 300)) == [250, 300, 800]
