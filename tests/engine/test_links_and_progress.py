"""What a link and saved progress bring back, and what they say when they cannot."""

import json

import pytest

from tests.activities.student import ACTIVITIES, Student, random_use

# Format 1, exactly as a browser holds it. Later versions must still read it.
STORED = """{"version": 1, "typed": {"valid": "240", "correct": "2x"},
"last_good": {"valid": "240", "correct": "24"},
"found_with": {"target": {"valid": "240", "correct": "240"}},
"prediction": "1", "answers": {}, "origin": null, "memory": {}}"""


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_a_link_and_a_reload_bring_everything_back(app, activity):
    for move, student in enumerate(random_use(app, activity, seed=5, moves=25)):
        if move % 6 or "\ud800" in "".join(student.state["typed"].values()):
            continue
        other = Student(app, activity).open(student.answer["link"])
        assert (other.state["typed"], other.state["notices"]) == (student.state["typed"], [])
        later = student.reloaded()
        assert later.state["notices"] == []
        for key in ("typed", "last_good", "answers", *["undo"] * (activity != "results")):
            assert later.state[key] == student.state[key]
        assert student.state["findings"].items() <= later.state["findings"].items()


def test_format_1_of_stored_progress(app):
    student = Student(app, "denominators").do(("restore", "", STORED))
    assert (student.value("correct"), student.stale, student.done) == ("2x", True, ["target"])
    assert "80.00%" in student.text(".finding")
    assert "You predicted: Conditional" in student.text(".verdict")


@pytest.mark.parametrize(
    "query",
    [
        "assigned=300&valid=240&correct=240",
        "v=1&assigned=300&valid=240&correct=240&denominator=assigned&end",
        "v=1&amp;valid=240&amp;correct=240&amp;end).",
    ],
)
def test_links_of_every_format(app, query):
    student = Student(app, "denominators").open(query)
    assert student.rate("primary_accuracy").startswith("80.00%")
    assert not student.text(".notice")


@pytest.mark.parametrize(
    ("query", "notice", "correct"),
    [
        ("v=1&valid=280&correct=27", "cut short at “correct”", "250"),
        ("v=1", "cut short at its start", "250"),
        ("v=2&correct=7&end", "format “2”", "250"),
        ("correct=7&correct=8", "“correct” twice", "7"),
        ("corect=7", "“corect”, which this step does not have", "250"),
    ],
)
def test_a_damaged_link_says_what_it_could_not_read(app, query, notice, correct):
    student = Student(app, "denominators").open(query)
    assert notice in student.text(".notice")
    assert student.value("correct") == correct


@pytest.mark.parametrize(
    "change",
    [
        {"version": 3},
        {"version": 2},
        {"typed": None},
        {"found_with": [1]},
        {"origin": 5},
        {"answers": {"q": 1}},
    ],
)
def test_damaged_progress_says_so_and_starts_afresh(app, change):
    text = json.dumps(json.loads(STORED) | change)
    student = Student(app, "denominators").do(("restore", "", text))
    assert "could not be read" in student.text(".notice")
    assert (student.value("correct"), student.done) == ("250", [])
    assert student.answer["progress"] is None


def test_stored_progress_cannot_claim_a_task_that_its_inputs_do_not_meet(app):
    text = STORED.replace('"correct": "240"', '"correct": "200"')
    assert Student(app, "denominators").do(("restore", "", text)).done == []


def test_nothing_of_a_results_file_is_stored(app):
    student = Student(app, "results").press("Try an example").wait()
    assert "example" not in json.dumps(student.answer["progress"])
    assert "never stored" in student.reloaded().text(".file-status")


def test_a_matrix_link_keeps_its_classes_in_a_lesson_with_others(app):
    instructor = Student(app, "make-it-mine").press("Matrix").press("Add a class")
    copy = Student(app, "matrix", instructor.press("Try it here").answer["edits"])
    opened = Student(app, "matrix").open(copy.answer["link"])
    assert opened.text("tbody th") == "Allow Hold Deny Class 4"
    assert opened.text(".total") == copy.text(".total") == "89 111 100 50"
    copy.open(Student(app, "matrix").answer["link"])
    assert copy.text("tbody th") == "Allow Hold Deny"


@pytest.mark.parametrize(
    ("query", "totals"),
    [
        ("r4c4=45&r4invalid=5", "89 111 100 50"),
        ("v=1&row=1&r1c1=5&r1c2=1&r1invalid=0&r2c1=2&r2c2=7&r2invalid=1&end", "6 10"),
    ],
)
def test_a_matrix_link_that_names_no_classes_keeps_its_size(app, query, totals):
    student = Student(app, "matrix").open(query)
    assert student.text(".total") == totals
    assert "they are numbered" in student.text(".notice")
