"""The Python lab's scenes and its whole page, given what the sandbox reports."""

import json
import re

import pytest
from scipy.stats import binom

from pycore.exercises import sandbox
from tests.activities.student import Student
from tests.exercises.written import BALANCED, RATES, WALD, WILSON
from tests.scenes.test_playing import Player


def run(student, code, exercise=""):
    """As the page does: the code is typed, and its run comes back from the other worker."""
    name = f"{student.scene}:code" if student.scene else exercise
    result = sandbox.answer(json.dumps({"exercise": exercise or student.scene, "code": code}))
    return student.do(("edit", name, code), ("run", name, result))


def test_a_failure_shows_its_call_and_stays_while_it_is_mended(app):
    player = run(Player(app, "python/rates"), RATES.replace("None", "0"))
    assert player.text(".call-card") == "rates(0, 0, 1) should give 0, 0, None yours gave 0, 0, 0"
    assert player.feedback.startswith("Not quite. 0 ÷ 0")
    assert player.do(("edit", "rates:code", RATES)).feedback.startswith("Before your change: 0 ÷ 0")
    assert player.page.select(".earlier-run")
    assert run(player, RATES).is_done
    assert player.outcome == "retried"
    assert not player.do(("edit", "rates:code", "pass")).feedback


def test_the_worked_answer_leaves_the_students_code_alone(app):
    player = run(run(Player(app, "python/wilson"), WALD), WALD).press("Show me")
    assert "centre = (k + z**2/2)" in player.text(".call-card")
    assert player.page.textarea.get_text() == f"\n{WALD}"
    assert (player.outcome, "Right" in player.feedback) == ("shown", False)


def test_code_is_kept_with_progress_and_is_only_ever_text(app):
    code = "print('</textarea><b id=x>{{ 7 * 7 }}')\nraise ValueError('<b id=x>')"
    player = run(Player(app, "python/rates"), code).reloaded()
    assert player.page.textarea.get_text() == f"\n{code}"
    assert player.text(".printed") == "</textarea><b id=x>{{ 7 * 7 }}"
    assert (player.page.textarea["data-line"], player.page.find(id="x")) == ("2", None)


def test_an_emptied_box_can_have_the_start_back(app):
    player = Player(app, "python/rates").do(("edit", "rates:code", " "))
    assert "coverage = ..." in player.press("Bring back").text("textarea")


# Of 40 cases at 95%, these are the counts whose interval contains the truth.
@pytest.mark.parametrize(("code", "holding"), [(WALD, range(34, 40)), (WILSON, range(36, 41))])
def test_the_students_own_function_earns_the_capture_rate(app, code, holding):
    player = run(Player(app, "python/wilson"), code)
    player.scene = "capture"
    earned = float(re.search(r"of ([\d.]+)%", player.do().press("Run 1,000").feedback)[1])
    assert earned == pytest.approx(100 * binom.pmf(holding, 40, 0.95).sum(), abs=2)
    assert "Your function" in player.text("[data-figure]")
    whole = run(Student(app, "python").type("exercise", "wilson"), code, "wilson")
    assert f"{earned:.2f}%" in whole.text("[data-captured]")
    assert not whole.do(("edit", "wilson", "pass")).text("[data-captured]")


def test_with_no_function_the_figure_says_that_it_is_ours(app):
    assert "Our function" in Player(app, "python/capture").text("[data-figure]")
    player = run(Player(app, "python/wilson"), WALD).do(("edit", "wilson:code", "not yet run"))
    player.scene = "capture"
    assert "Our function" in player.do().text("[data-figure]")


def test_a_link_brings_code_that_has_not_run_and_leaves_the_scenes_code(app):
    student = run(Player(app, "python/rates"), RATES)
    student.scene = ""
    assert student.open("rates=print(1)").text("textarea") == "print(1)"
    assert not student.text(".feedback, .printed")
    student.type("rates", "mine").press("Use my code")
    assert student.page.textarea.get_text() == f"\n{RATES}"
    assert student.press("Bring back my earlier").text("textarea") == "mine"


def test_a_link_and_reset_take_only_their_own_exercise_and_that_can_be_had_back(app):
    link = Student(app, "python").type("rates", "theirs").answer["link"]
    student = Student(app, "python").type("rates", "mine").type("wilson", "long work").open(link)
    assert student.type("rates", "theirs!").state["typed"]["wilson"] == "long work"
    assert student.reloaded().press("Bring back my earlier").text("textarea") == "mine"
    student.type("exercise", "wilson").press("Reset").type("rate", "90")
    assert ("centre = ..." in student.text("textarea"), student.state["typed"]["rates"]) == (
        True,
        "theirs!",
    )
    assert student.press("Bring back my earlier").text("textarea") == "long work"


def test_the_lab_is_done_when_all_three_pass(app):
    student = run(run(Student(app, "python"), RATES, "rates"), BALANCED, "balanced")
    assert not student.answer["complete"]
    assert run(student, WILSON, "wilson").reloaded().answer["complete"]
