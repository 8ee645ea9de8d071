"""An author reorders, drops and writes scenes, with no Python."""

import re
from pathlib import Path

import pytest

from accuracy_lesson.errors import BuildError
from tests.authoring.test_lesson_folder import checked_app, edit
from tests.scenes.test_playing import Player

MANUAL = Path(__file__).parents[2] / "docs/scenes.md"


def test_the_manuals_scene_works_as_a_step_of_its_own(lessons):
    scene = re.search(r"(?s)````markdown\n(.*?)````", MANUAL.read_text("utf-8"))[1]
    (lessons / "steps/mine.md").write_text(
        f"+++\nactivity = false\n+++\n# Mine\n\n{scene}", "utf-8"
    )
    edit(lessons / "lesson.toml", '"ranking",', '"mine", "ranking",')
    player = Player(checked_app(lessons), "mine/half")
    assert "still above" in player.drag("skipped", "10").feedback
    assert player.drag("skipped", "40").gauge("primary") == "40 of 80: 50%"
    assert player.is_done
    assert player.page.select_one("[data-next]")["href"] == "#ranking/flip"
    assert checked_app(lessons).original.places["mine"].step.minutes == 1


def test_scenes_can_be_reordered_and_dropped_and_answers_stay_with_them(app, lessons):
    done = Player(app, "narrowing/three").press("100%")
    path = lessons / "steps/narrowing.md"
    head, more, _, three, rest = re.split(r"(?m)^(?=## )", path.read_text("utf-8"))
    path.write_text(head + three + more + rest, "utf-8")
    again = done.reloaded(checked_app(lessons))
    assert again.text(".kicker").endswith("1/2")
    assert again.page.select_one("[data-next]")["href"] == "#narrowing/more"
    assert again.text(".feedback").startswith("Not quite")


def test_a_scene_whose_numbers_change_loses_its_answer(app, lessons):
    done = Player(app, "denominators/conditional").press("Drop")
    edit(lessons / "lesson.toml", "correct = 250, valid = 250", "correct = 200, valid = 250")
    assert not done.reloaded(checked_app(lessons)).page.select(".done")


def test_a_dropped_scene_that_check_reviews_leaves_a_link_to_its_step(lessons):
    edit(lessons / "steps/denominators.md", "Scene `primary`", "Scene `first`")
    player = Player(checked_app(lessons), "check/q1").enter(answer="1")
    assert player.page.select_one("[data-reviews]")["href"] == "#denominators"


@pytest.mark.parametrize(
    ("step", "old", "new", "message"),
    [
        ("cases", "`score`", "`mark`", "scenes.mark: give it an id of its own"),
        ("cases", "`score`", "`My score`", "scenes.My score: give it an id"),
        ("cases", 'figure = "dots"', 'figure = "dot"', "scenes.score: figure “dot” is not one of"),
        ("cases", 'figure = "dots"\n', "", "scenes.score: figure: this key is missing"),
        ("cases", 'figure = "dots"', "figure = dots", "scenes.score: not valid TOML"),
        ("cases", 'bin = "wrong"', 'bin = "bad"', "bin “bad” is not one of: correct"),
        ("cases", "show = { counts", "show = { count", "scenes.score: show.*counts, over"),
        ("cases", '{ over = "valid" }', '{ over = "vaild" }', "scenes.score: .*over"),
        ("cases", '"{{ five }}"', '"{{ fiev }}"', "scenes.score.*fiev"),
        (
            "cases",
            "[case](term:)",
            "[kase](term:)",
            "scenes.mark: “kase” has no heading in glossary",
        ),
        ("cases", "Counts(3, 4, 5)", "Counts(4, 3, 5)", "cases.md: let: counts must satisfy"),
        ("cases", 'button = "Show', 'buton = "Show', "scenes.study: buton: no such key"),
        ("luck", "{ tests = 5 }", "{ tests = 4 }", "scenes.sample: its solution does not meet"),
        ("luck", "{ tests = 5 }", "{ test = 5 }", "no control called test"),
        ("luck", 'kind = "counter"', 'kind = "dial"', "controls.tests.kind"),
        ("luck", "solution = { tests = 5 }", "", "a goal needs controls and a solution"),
        (
            "luck",
            "figure.in_guess < 900",
            "figure.in_gues < 900",
            "scenes.pile.hints.1.when.*in_gues",
        ),
        ("check", "right = true", "", "scenes.q1: mark an option with right = true"),
        (
            "check",
            "denominators/primary",
            "denominator/primary",
            "scenes.q1: review “denominator/primary”",
        ),
    ],
)
def test_a_mistake_in_a_scene_names_its_place(lessons, step, old, new, message):
    edit(lessons / f"steps/{step}.md", old, new)
    with pytest.raises(BuildError, match=f"(?s){message}"):
        checked_app(lessons)


def test_a_no_break_space_in_a_heading_hides_no_scene(lessons):
    edit(lessons / "steps/cases.md", "## Scene `score`", "##\xa0Scene\xa0`score`")
    assert [*checked_app(lessons).original.activity("cases").scripts] == ["mark", "score", "study"]
