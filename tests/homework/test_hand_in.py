"""The hand-in page and its file. Expected points are counted from the moves in each test."""

import json
from pathlib import Path

import pytest

from tests.activities.student import SCENES, random_use
from tests.homework.device import EVERYTHING, Device, edits

RELEASES = Path(__file__).parents[1] / "releases"


def begun(app, typed=None):
    """One question right at once, one at the second try, one wrong, and one shown."""
    device = Device(app, edits(typed) if typed else "")
    device.at("check/q3").press("Undefined")
    device.at("check/q1").enter("100%").enter("80%")
    device.at("check/q6").press("Yes")
    device.at("check/q11").enter("1/2").enter("1/3").press("Show me the answer")
    return device


def points(device):
    return device.at("hand-in").text("[data-points]")


@pytest.mark.parametrize(("scored", "expected"), [("final", 2), ("first", 1)])
def test_a_point_is_for_the_final_answer_or_the_first(app, scored, expected):
    assert points(begun(app, {"homework.scored": scored})) == f"{expected} of 13 points"


def test_the_student_sees_exactly_what_the_file_holds(app):
    device = begun(app)
    device.at("cases/score").press("3 out of 4")
    file = json.loads(device.hand_in("  Student\tÄ "))
    assert [*file] == [
        *("format", "version", "lesson", "assignment", "id", "name", "saved"),
        *("problem_set", "answers"),
    ]
    assert (file["version"], file["name"], file["saved"]) == (
        1,
        "Student Ä",
        "2027-01-06T10:00:00Z",
    )
    check = {
        key: (it.get("first"), it.get("final")) for key, it in file["answers"]["check"].items()
    }
    assert check == {
        "q1": ("100%", "80%"),
        "q3": ("2", "2"),
        "q11": ("1/2", "1/3"),
        "q6": ("0", "0"),
    }
    rows = device.at("hand-in").page.select("details tbody tr")
    shown = [[cell.get_text().strip() for cell in row.select("th, td")] for row in rows]
    assert [row for row in shown if row[2]] == [
        ["Give it a score", "3 out of 4", "3 out of 4"],
        ["A test report", "100%", "80%"],
        ["A plant-naming app", "Undefined", "Undefined"],
        ["A spam filter", "1/2", "Asked to be shown. 1/3"],
        ["A bigger survey", "Yes", "Yes"],
    ]


@pytest.mark.parametrize(("name", "cause"), [(" ", "Type your name"), ("x" * 101, "too long")])
def test_a_file_needs_a_name(app, name, cause):
    tab = Device(app).at("hand-in").type("name", name).press("Save my file")
    assert cause in tab.text(".problem")
    assert "download" not in tab.answer
    assert tab.value("name") == name


def test_the_name_is_in_no_link_and_a_later_answer_asks_for_another_save(app):
    device = begun(app)
    device.hand_in("Student A")
    assert "Student" not in device.at("hand-in").answer["link"]
    assert "Saved as accuracy-Student-A.json" in device.at("hand-in").text(".saved")
    device.at("check/q6").press("No")
    assert "Save it again" in device.at("hand-in").text(".signing")


def test_the_student_is_told_which_answer_counts(app):
    first = begun(app, {"homework.scored": "first"})
    assert "First try counts" in first.at("check/q2").text(".kicker")
    assert first.at("hand-in").text("details .unearned") == "100% 1/2 Yes"
    assert "for no point" in Device(app).at("check/q1").enter("1%").enter("2%").text(".help")


def test_another_name_on_saved_work_is_warned_of(app):
    device = begun(app)
    device.hand_in("Student A")
    assert not device.at("hand-in").text(".notice")
    assert "saved as Student A’s" in device.at("hand-in").type("name", "Student B").text(".notice")


def test_the_whole_lesson_goes_to_another_device(app):
    first, second = Device(app, edits(EVERYTHING)).finish(), Device(app, edits(EVERYTHING))
    earned, _, total, _ = points(first).split()
    assert earned == total
    file = first.hand_in("Student A")
    assert "Brought in" in second.open(file).text(".saved")
    assert second.outcomes() == first.outcomes()
    assert second.at("wald").done == first.at("wald").done != []
    assert second.at("python/rates").text("textarea").startswith("secret")
    assert json.loads(second.hand_in("Student A")) == json.loads(file)


@pytest.mark.parametrize("seed", range(2))
def test_any_use_of_any_scene_has_the_same_outcome_on_another_device(app, seed):
    first, second = Device(app, audience=""), Device(app, audience="")
    for address in SCENES:
        step = address.partition("/")[0]
        *_, student = random_use(app, address, seed, moves=2 + 3 * seed)
        if progress := student.answer["progress"]:
            own = json.loads(first.stored.setdefault(step, json.dumps(progress)))
            own["work"]["answers"] |= progress["work"]["answers"]
            first.stored[step] = json.dumps(own)
    second.open(first.hand_in("Student A"))
    there, here = first.outcomes(), second.outcomes()
    assert len(there) > 30
    # Cards that were only partly sorted start again, and an undone demonstration has no outcome.
    assert {key: here.get(key) for key in there if there[key] != "missed"} == {
        key: each for key, each in there.items() if each != "missed"
    }


def test_a_file_of_the_same_work_is_joined_and_a_first_try_stays_the_first(app):
    home = begun(app)
    school = Device(app)
    school.open(home.hand_in("Student A"))
    school.at("check/q6").press("No")
    home.at("check/q7").press("Yes, if it skips no case")
    assert "Brought in 4 answers" in home.open(school.hand_in("Student A")).text(".saved")
    assert points(home) == "4 of 13 points"
    assert home.outcomes()["check/q6"] == "retried"


@pytest.mark.parametrize(("choice", "expected"), [("Yes", 3), ("No", 2), ("Cancel", 1)])
def test_other_work_on_the_device_is_asked_about(app, choice, expected):
    shared = Device(app)
    shared.at("check/q7").press("Yes, if it skips no case")
    tab = shared.open(begun(app).hand_in("Student A"))
    assert points(shared) == "1 of 13 points"
    tab.press(choice)
    assert points(shared) == f"{expected} of 13 points"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer version"),
        (lambda text: text.replace('"final": "2"', '"final": 2'), "damaged"),
        (lambda text: text.replace('"stamp": "', '"stamp": "x'), "another edition"),
        (lambda text: "name,score", "not a hand-in file"),
        (lambda text: "[" * 100_000, "not a hand-in file"),
        (lambda text: "", "empty"),
    ],
)
def test_a_bad_file_changes_nothing(app, change, cause):
    device = Device(app)
    assert cause in device.open(change(begun(app).hand_in("Student A"))).text(".problem")
    assert device.outcomes() == {}


def test_own_problems_differ_and_are_not_those_of_practice(app):
    asks = set()
    for moment in ("a", "b", "c"):
        tab = Device(app, edits({"homework.problems": "2"})).at("problems")
        seed = tab.do(("press", "begin", moment)).state["memory"]["seed"]
        asks |= {
            tab.text(".ask"),
            Device(app).at("practice").open(f"seed={seed % 10**9}").text(".ask"),
        }
    assert len(asks) == 6


def test_a_problem_whose_working_was_shown_earns_nothing(app):
    device = Device(app, edits({"homework.problems": "1", "count.check": ""}))
    tab = device.at("problems").do(("press", "begin", "a"))
    tab.enter("0.1%").enter("0.2%").press("Show the working")
    tab.enter(tab.text(".worked b").split()[-1])
    assert tab.text(".verdict").startswith("Right")
    assert points(device) == "0 of 1 point"


def test_answers_stored_by_the_last_release_are_handed_in(app):
    saved = json.loads((RELEASES / "18f4072/progress.json").read_text("utf-8"))["original check"]
    first, second = Device(app), Device(app)
    first.stored["check"] = json.dumps(saved["saved"])
    second.open(first.hand_in("Student A"))
    assert second.outcomes() == {"check/q1": "retried", "check/q3": "right", "check/q10": "missed"}


def test_a_file_of_version_1_opens(app):
    device = Device(app)
    device.open((RELEASES / "hand-in-1.json").read_text("utf-8"))
    assert points(device) == "2 of 13 points"
