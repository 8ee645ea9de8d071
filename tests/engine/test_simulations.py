"""Long work comes in slices: it shows progress, gives way to input, and ends the same."""

import json

import pytest

from accuracy_lesson.authoring.lesson_folder import bundled_folder, read_lesson
from tests.activities.student import Student

LONG = [
    ("wald", "size=300", "size=7"),
    ("replicates", "agreement=50", "agreement=10&items=20"),
    ("strata", "cells=50", "cells=2"),
    ("scores", "resamples=9000", "resamples=100&seed=3"),
]


def progress(student):
    bar = student.page.select_one("progress")
    return int(bar["value"]) / int(bar["max"]) if bar else 1


@pytest.mark.parametrize(("lab", "query", "_"), LONG)
def test_it_fills_in_with_progress(app, lab, query, _):
    student = Student(app, lab).open(query)
    shares = [progress(student)]
    while student.answer["more"]:
        shares.append(progress(student.do()))
    assert 0 < shares[0] < 0.2
    assert shares == sorted(set(shares))
    assert shares[-1] == 1


@pytest.mark.parametrize(("lab", "old", "new"), LONG)
def test_a_newer_input_leaves_no_trace_of_the_older(app, lab, old, new):
    interrupted = Student(app, lab).open(old).do().open(new).wait()
    assert interrupted.answer == Student(app, lab).open(new).wait().answer


@pytest.mark.parametrize(("lab", "query", "_"), LONG)
def test_a_restarted_worker_carries_on(app, lab, query, _):
    student = Student(app, lab).open(query).do().do()
    restarted = read_lesson(bundled_folder()).app()
    assert json.loads(restarted.answer(student.request)) == student.reply


def test_other_inputs_do_not_start_it_again(app):
    student = Student(app, "replicates").wait().type("replicates", "10").press("200")
    assert not student.answer["more"]


def test_bad_input_pauses_it(app):
    student = Student(app, "replicates").do().do()
    before = progress(student)
    assert not student.do(("edit", "items", "")).answer["more"]
    assert student.do(("edit", "items", "200")).answer["more"]
    assert progress(student) == before


def test_a_task_waits_for_final_numbers_and_for_the_drag_to_end(app):
    student = Student(app, "replicates").do(("slide", "agreement", "0"))
    assert student.wait().done == []
    assert student.do(("commit", "agreement", "")).done == ["independent"]

    student = Student(app, "replicates").type("agreement", "0")
    assert student.done == []
    assert "of 2,000" in student.wait().text(".finding")


def test_no_bounds_are_shown_from_part_of_the_resamples(app):
    student = Student(app, "scores").open("resamples=9000")
    assert student.text("[data-interval=bca] .reading") == "resampling…"
    assert not student.page.select("[data-interval=bca] .bar, [data-interval=percentile] .bar")
