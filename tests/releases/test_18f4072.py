"""A lesson folder, a browser's progress and a saved copy's edits, as that release wrote them."""

import json
import shutil
from pathlib import Path

import pytest

from accuracy_lesson.authoring.checks import check_lesson
from accuracy_lesson.authoring.lesson_folder import read_lesson
from tests.activities.student import Student

HERE = Path(__file__).with_name("18f4072")
PROGRESS = json.loads((HERE / "progress.json").read_text("utf-8"))
EDITS = (HERE / "edits.json").read_text("utf-8")
# What each step showed when it was stored: a field, the tasks done, and some words.
SHOWN = {
    "denominators": ("correct", "2x", ["target"], "You predicted: Conditional"),
    "ranking": ("", "", ["over_valid", "least_coverage"], "You predicted: Eager"),
    "matrix": ("r3c3", "2", ["always"], "37.00%"),
    "narrowing": ("k", "270", ["target"], "86.08–92.91%"),
    "check": ("q1", "80", [], " 2 of {questions} solved, 1 at the first try"),
    "strata": ("name3", "Mine", ["unlabelled"], "7,312 cases, 276 correct"),
    "scores": ("", "", ["ceiling"], "Resample 2"),
    "threshold": ("n", "3", ["three"], "43.85 to 100.00%"),
    "practice": ("seed", "3", [], "1 of 2 right at the first try"),
    "results": ("", "", [], "Your last file was closed"),
    "make-it-mine": ("added1.name", "New system 1", [], "Your changes fit"),
}


@pytest.fixture(scope="module")
def old_app():
    source = read_lesson(HERE / "lessons")
    check_lesson(source)
    return source.app()


@pytest.mark.parametrize("lesson", ["app", "old_app"])
@pytest.mark.parametrize("step", SHOWN)
def test_its_progress_opens_whole_and_stays_so_in_the_new_format(request, lesson, step):
    field, text, done, words = SHOWN[step]
    student = Student(request.getfixturevalue(lesson), step)
    student.restore(PROGRESS[f"original {step}"]["saved"])
    assert student.answer["progress"]["version"] == 2
    for each in (student, student.reloaded()):
        assert (field and each.value(field), each.done, each.state["notices"]) == (text, done, [])
        assert words.format(questions=len(each.page.select(".question"))) in " ".join(
            each.page.get_text().split()
        )


def test_the_editors_undo_is_kept(app):
    student = Student(app, "make-it-mine").restore(PROGRESS["original make-it-mine"]["saved"])
    assert student.press("Undo").value("added2.name") == "New system 2"


def test_its_edits_open(app):
    matrix = Student(app, "matrix", EDITS)
    assert matrix.text("tbody th") == "Allow Wait Deny Class 4"
    assert Student(app, "denominators", EDITS).value("correct") == "150"
    assert "New system 1" in Student(app, "ranking", EDITS).text(".standings")
    saved_again = Student(app, "make-it-mine", EDITS).press("Try it here").answer["edits"]
    assert json.loads(saved_again) == json.loads(EDITS)


def test_two_of_its_folders_with_one_title_are_two_lessons(tmp_path):
    other = read_lesson(shutil.copytree(HERE / "lessons", tmp_path / "section b")).lesson
    assert (
        other.id == "section b Accuracy and uncertainty" != read_lesson(HERE / "lessons").lesson.id
    )


def test_its_answers_to_check_are_in_the_scenes(app):
    saved = PROGRESS["original check"]["saved"]
    outcomes = Student(app, "check").restore(saved).answer["outcomes"]
    assert {key: each for key, each in outcomes.items() if each} == {
        "check/q1": "retried",
        "check/q3": "right",
        "check/q10": "missed",
    }


def test_its_folder_has_no_scenes_and_opens_on_its_whole_figures(old_app):
    assert not any(step.scenes for step in old_app.original.lesson.pages)
    assert Student(old_app, "denominators").page.select("[data-task]")
