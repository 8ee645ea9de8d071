"""Stored progress, when the lesson has changed under it or another tab has written it."""

import json
from itertools import count

import pytest
from bs4 import BeautifulSoup

from accuracy_lesson.authoring.lesson_folder import read_lesson
from accuracy_lesson.commands.cli import main
from pycore.engine.page import document
from tests.activities.student import Student
from tests.authoring.test_lesson_folder import edit
from tests.releases.test_18f4072 import HERE as RELEASED

NEW_QUESTION = """[[questions]]
ask = "Is this new?"
options = [{ text = "No", why = "It is." }, { text = "Yes", why = "So it is.", right = true }]

"""


def rebuilt(lessons, file, old, new):
    edit(lessons / file, old, new)
    return read_lesson(lessons).app()


def test_other_starting_counts_change_nothing_that_was_done(app, lessons):
    student = Student(app, "denominators").press("Primary").type("valid", "240")
    student.type("correct", "240")
    start = "correct = 250, valid = 250, assigned = 300"
    later = rebuilt(lessons, "lesson.toml", start, "correct = 5, valid = 9, assigned = 20")
    again = student.reloaded(later)
    assert (again.done, again.stale, again.value("assigned")) == (["target"], False, "300")
    assert again.text(".verdict").startswith("As you predicted")
    assert student.press("Reset").reloaded(later).value("assigned") == "20"


def test_a_task_stays_done_while_its_words_do(app, lessons):
    matrix = Student(app, "matrix").press("Always Hold")
    target = Student(app, "denominators").open("valid=240&correct=240")
    edit(lessons / "lesson.toml", "correct = 240, valid = 240", "correct = 150, valid = 150")
    start = "start = [[9, 1, 0, 0], [0, 20, 0, 0], [0, 0, 10, 0]]\nalways ="
    later = rebuilt(lessons, "lesson.toml", "always =", start)
    assert "50.00% (20 of 40;" in matrix.reloaded(later).text(".finding")
    assert target.reloaded(later).done == []


def test_a_system_that_has_gone_is_no_error(app, lessons):
    student = Student(app, "ranking").type("system", "cautious")
    assert not student.reloaded(rebuilt(lessons, "lesson.toml", ".cautious]", ".shy]")).stale


def verdicts(student):
    cards = student.page.select(".question:has(.verdict)")
    return {card.select_one(".ask").get_text()[:24]: card.select(".verdict")[0] for card in cards}


@pytest.mark.parametrize("has_ids", [True, False])
def test_an_inserted_question_moves_no_answer(lessons, has_ids):
    check = lessons / "steps/check.md"
    lines = (RELEASED / "lessons/steps/check.md").read_text("utf-8").splitlines(keepends=True)
    ids = (f'id = "q{number}"\n' * has_ids for number in count(1))
    check.write_text(
        "".join(x + next(ids) if x == "[[questions]]\n" else x for x in lines), "utf-8"
    )
    student = Student(read_lesson(lessons).app(), "check").type("q1", "80").press("Check")
    student.press("Its coverage is high").press("Undefined")
    later = rebuilt(lessons, "steps/check.md", "[[questions]]", f"{NEW_QUESTION}[[questions]]")
    assert verdicts(student.reloaded(later)) == verdicts(student)
    assert len(verdicts(student)) == 3


def test_a_changed_question_loses_only_its_own_answer(app, lessons):
    student = Student(app, "check").type("q1", "80").press("Check").press("Undefined")
    edit(lessons / "steps/check.md", "It is 0 out of 0.", "A better explanation.")
    again = student.reloaded(rebuilt(lessons, "steps/check.md", "valid = 240", "valid = 210"))
    assert (again.value("q1"), again.text(".score b")) == ("", "1 of 13")


def merge(student, other):
    return student.do(("merge", "", json.dumps(other.answer["progress"])))


def test_a_tab_takes_in_the_others_work_and_keeps_its_own_inputs(app):
    other = Student(app, "denominators").open("valid=240&correct=240")
    own = merge(Student(app, "denominators").type("correct", "7"), other)
    assert (own.value("correct"), own.done, own.answer["progress"]) == ("7", ["target"], None)
    assert merge(Student(app, "denominators"), other).value("correct") == "240"


def test_no_tab_loses_its_inputs_to_another(app):
    other = Student(app, "denominators").type("correct", "50")
    stored = json.dumps(Student(app, "denominators").type("correct", "7").answer["progress"])
    assert merge(Student(app, "denominators").open("correct=250"), other).value("correct") == "250"
    reloaded = Student(app, "denominators").do(("restore", "own", stored))
    assert merge(reloaded, other).value("correct") == "7"
    onlooker = merge(Student(app, "denominators").do(("restore", "", stored)), other)
    assert (onlooker.value("correct"), onlooker.press("Undo").value("correct")) == ("50", "7")


def test_the_editor_has_one_draft(app):
    stale, newer = (Student(app, "make-it-mine").type("class1", name) for name in ("Old", "New"))
    assert merge(stale, newer).state["typed"]["class1"] == "New"


def identity(folder):
    return read_lesson(folder).lesson.id


def test_a_lesson_keeps_its_id_as_it_is_edited_and_a_new_one_has_another(tmp_path):
    for name in ("first", "second"):
        assert main(["new", str(tmp_path / name)]) == 0
    before = identity(tmp_path / "first")
    edit(tmp_path / "first/lesson.toml", "Accuracy and uncertainty", "Week 3")
    assert identity(tmp_path / "first") == before != identity(tmp_path / "second")


def saved(instructor):
    body = BeautifulSoup(instructor.press("Save a copy").answer["copy"]["text"], "html.parser").body
    return body["data-lesson"], body["data-edits"]


def test_a_copy_is_another_lesson_and_stays_it_when_saved_again(app):
    instructor = Student(app, "make-it-mine").type("class1", "Pass")
    first, edits = saved(instructor)
    assert saved(instructor.reloaded().type("class1", "Go"))[0] == first
    assert saved(Student(app, "make-it-mine", edits).type("class2", "Wait"))[0] == first
    bookmarked = instructor.type("class2", "Stay").reloaded().open(instructor.answer["link"])
    assert saved(bookmarked)[0] == first
    afresh = Student(app, "make-it-mine", edits).press("Undo all")
    assert saved(afresh.type("class1", "Benign"))[0] != first
    assert saved(instructor.press("Undo all").type("class1", "Other"))[0] != first
    assert f'data-lesson="{first}"' not in document(app.original, str, "", hosted=False)
