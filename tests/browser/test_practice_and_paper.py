"""Practice on screen, and what reaches paper."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from accuracy_lesson.commands.cli import main
from tests.browser.lesson_page import LessonPage
from tests.releases.test_18f4072 import HERE as RELEASED


def printed(lesson, paper):
    pages = PdfReader(io.BytesIO(lesson.page.pdf(format=paper))).pages
    return [" ".join(page.extract_text().split()) for page in pages]


def test_feedback_names_the_mistake(lesson):
    ask = lesson.go("practice?topic=denominators&seed=3").find(".ask").inner_text()
    assert re.fullmatch(r"Of 80 cases.* 14 get a garbled.* 18 wrong.*primary accuracy\?", ask)
    assigned, valid, correct = 80, 66, 48
    answer = lesson.find("#practice-answer")
    answer.fill(f"{correct}/{valid}")
    expect(lesson.press("Check").find(".verdict")).to_contain_text("That is correct ÷ valid")
    answer.fill(f"{100 * correct / assigned:.1f}")
    expect(lesson.press("Check").find(".verdict")).to_contain_text("Right")
    expect(lesson.press("Next problem").find("#practice-problem")).to_have_text("Problem 2")
    expect(lesson.find(".verdict")).to_have_count(0)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_worksheet_and_each_key_is_one_page(lesson, paper):
    sheets = printed(lesson.go("worksheets?variants=3&show=sheets"), paper)
    keys = printed(lesson.go("worksheets?variants=3&show=key"), paper)
    assert [page[:20] for page in sheets] == [f"Worksheet, variant {n}" for n in (1, 2, 3)]
    assert [page[:21] for page in keys] == [f"Answer key, variant {n}" for n in (1, 2, 3)]
    assert [page.count("Answer:") for page in sheets + keys] == [0, 0, 0, 6, 6, 6]


def test_a_worksheets_second_page_has_its_variant_and_a_name_line(lesson):
    pages = printed(lesson.go("worksheets?variants=2&problems=12&show=sheets"), "A4")
    assert len(pages) >= 4
    for page in pages:
        assert re.search(r"Worksheet, variant [12].*Name", page)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_handout_is_every_scene_unanswered_whatever_was_done(lesson, paper):
    fresh = printed(lesson.click("Start over").click("Erase it all"), paper)
    lesson.go("ranking/flip").press("GLM").go("check/q1").type("q1:answer", "77.7").press("Check")
    assert printed(lesson, paper) == fresh
    expect(lesson.field("q1:answer")).to_have_value("77.7")
    expect(lesson.find(".feedback")).to_be_visible()
    text = " ".join(fresh)
    assert re.search("Who wins.*Who does the rest.*A huge survey.*Glossary", text)
    assert "A book, with a receipt" in text
    for clutter in ("Copy link", "Skip", "Show everything", "Make it mine", "Answer", "your guess"):
        assert clutter not in text


def test_a_whole_figure_prints_alone_with_its_numbers_and_no_answers(lesson):
    lesson.go("denominators?assigned=50&valid=45&correct=41").press("Neither")
    lesson.go("denominators?valid=240&correct=240").go(
        "denominators?assigned=50&valid=45&correct=41"
    )
    (page,) = printed(lesson, "A4")
    assert "82.00%" in page
    assert "You predicted" not in page


def test_a_lesson_with_no_scenes_prints_a_page_for_each_step(browser, tmp_path):
    assert main(["build", "--lessons", str(RELEASED / "lessons"), "--out", str(tmp_path)]) == 0
    lesson = (
        LessonPage(browser, (tmp_path / "accuracy-lesson.html").as_uri()).open("#check").ready()
    )
    lesson.type("q1", "77.7").go("ranking?denominator=valid").press("Eager")
    pages = printed(lesson.go("denominators?assigned=50&valid=45&correct=41"), "A4")
    lesson.close()
    assert "82.00%" in pages[1]
    assert re.search("Cautious.*GLM.*Eager.*Always Hold", pages[2].partition("Select a system")[2])
    for number in range(1, 8):
        assert pages[number].startswith(f"{number + 1} Step {number} of 8")
    for clutter in ("Copy link", "Reset", "Optional lab", "You predicted", "77.7"):
        assert clutter not in " ".join(pages)
