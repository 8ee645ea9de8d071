"""An exception costs only the event that met it."""

import json

import pytest

from accuracy_lesson.authoring.lesson_folder import bundled_folder, read_lesson
from pycore.activities import replicates
from pycore.activities.denominators import Denominators
from tests.activities.student import ACTIVITIES, Student


@pytest.fixture
def app():
    return read_lesson(bundled_folder()).app()


def break_at_13(monkeypatch, method):
    """Whenever the method meets the count 13."""
    real = getattr(Denominators, method)

    def broken(self, *arguments):
        if "'correct': 13," in repr(arguments) or "'correct': '13'" in repr(arguments):
            raise ZeroDivisionError
        return real(self, *arguments)

    monkeypatch.setattr(Denominators, method, broken)


@pytest.mark.parametrize("method", ["react", "conflicts", "goals", "view", "effects", "link_texts"])
def test_only_the_faulty_event_of_a_batch_is_dropped(app, monkeypatch, method):
    break_at_13(monkeypatch, method)
    student = Student(app, "denominators").type("correct", "240")
    events = [("link", "", "valid=240&correct=240"), ("link", "", "correct=13")]
    student.do(*events, fault=True)
    assert "ZeroDivisionError" in student.answer["fault"]
    assert (student.value("correct"), student.done) == ("240", ["target"])
    assert "Error" not in student.answer["html"]
    assert student.reloaded().value("valid") == "240"
    assert student.type("correct", "60").rate("primary_accuracy").startswith("20.00%")


def test_the_events_after_a_fault_still_count(app, monkeypatch):
    break_at_13(monkeypatch, "react")
    events = [("edit", "correct", "13"), ("edit", "assigned", "500")]
    student = Student(app, "denominators").do(*events, fault=True)
    assert student.rate("primary_accuracy").startswith("50.00%")


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_every_activity_outlives_a_fault(app, monkeypatch, activity):
    student, kind = Student(app, activity).wait(), app.original.activity_class(activity)
    before = student.answer["html"], student.state
    with monkeypatch.context() as patch:
        patch.setattr(kind, "react", lambda *_: 1 / 0)
        student.do(("press", "reset", ""), fault=True)
    assert (student.answer["html"], student.state) == before
    assert student.do(("press", "reset", "")).wait().answer["html"] == before[0]


def test_progress_that_meets_a_fault_is_not_written_over(app, monkeypatch):
    progress = Student(app, "denominators").type("correct", "13").answer["progress"]
    break_at_13(monkeypatch, "view")
    student = Student(app, "denominators").do(("restore", "", json.dumps(progress)), fault=True)
    assert (student.value("correct"), student.answer["progress"]) == ("250", None)


def test_a_simulation_that_fails_stops_and_the_next_one_runs(app, monkeypatch):
    real = replicates.endless_tests

    def failing(population, items, *rest):
        for number, outcome in enumerate(real(population, items, *rest)):
            assert items != 60 or number < 300
            yield outcome

    monkeypatch.setattr(replicates, "endless_tests", failing)
    student = Student(app, "replicates").type("items", "60").do(fault=True)
    assert not student.answer["more"]
    assert student.type("items", "40").wait().text(".progress") == "2,000 simulated tests each"


def test_a_reply_depends_on_the_request_alone(app):
    student = Student(app, "strata").press("Add a group").type("n3", "40").wait().press("×")
    fresh = read_lesson(bundled_folder()).app()
    assert json.loads(fresh.answer(student.request)) == student.reply
