"""The projector view, with a clicker's two keys."""

import pytest
from playwright.sync_api import expect

from pycore.content.lesson import ADDED_SYSTEMS
from tests.activities.student import LESSON, SCENES

FITS = """() => { const part = document.querySelector(".current .part.current");
  return [part.id, part.getBoundingClientRect().height + part.offsetTop <= innerHeight + 1,
    document.documentElement.scrollWidth <= innerWidth]; }"""


def click_on(lesson, key="PageDown"):
    lesson.page.keyboard.press(key)
    lesson.page.evaluate("new Promise(done => setTimeout(done, 10))")
    return lesson.settle()


def test_a_scene_waits_for_the_class_and_a_students_work_is_left_alone(visit):
    lesson = visit("file").open("#denominators/coverage").ready().press("Both")
    expect(lesson.click("Present").find(".feedback")).to_have_count(0)
    expect(click_on(lesson, "2").find(".feedback")).to_contain_text("stays at 100%")
    lesson.page.wait_for_timeout(400)  # The address is written a few times a second.
    expect(lesson.reload().find("[aria-pressed=true]")).to_have_text("Conditional")
    expect(click_on(lesson, "PageUp").find(".feedback")).to_have_count(0)
    expect(click_on(lesson).find(".right")).to_have_text("Primary")
    expect(click_on(lesson).part).to_have_id("denominators/perfect")
    expect(click_on(lesson, "PageUp").find(".feedback")).to_be_visible()

    expect(click_on(lesson.go("cases/mark")).find(".case-card")).to_contain_text("kettle")
    expect(click_on(lesson, "PageUp").find(".case-card")).to_contain_text("Shoes")

    lesson.go("present/denominators/coverage")
    expect(lesson.find(".feedback")).to_have_count(0)
    expect(click_on(lesson, "Escape").find("[aria-pressed=true]")).to_have_text("Both")


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768)])
def test_a_clicker_plays_every_scene_and_each_fits_in_large_type(visit, width, height):
    lesson = visit(viewport={"width": width, "height": height}).open("#present/start").ready()
    size = lesson.find(".prose").evaluate("prose => parseFloat(getComputedStyle(prose).fontSize)")
    assert size >= height / 40
    seen = []
    for first in ["start", *(lab.name for lab in LESSON.labs if lab.scenes)]:
        lesson.go(first)
        while (fit := lesson.settle().page.evaluate(FITS))[0] in SCENES:
            assert fit[1:] == [True, True], fit
            seen.append(fit[0])
            assert len(seen) < 400
            click_on(lesson)
        assert fit[0] == "explore/labs"
    assert [*dict.fromkeys(seen)] == SCENES
    expect(lesson.page.locator("[data-step-link].complete")).to_have_count(19)


def test_in_a_lab_each_task_builds_on_the_one_before(lesson):
    click_on(click_on(click_on(lesson.go("present/explore/strata"))))
    expect(lesson.find(".finding")).to_have_count(3)
    for name, text in {"n2": "30900", "nunset": "500", "missing": "10000"}.items():
        expect(lesson.field(name)).to_have_value(text)
    expect(click_on(lesson).find("[data-task]:not(.done)")).to_have_count(0)
    for _ in range(2):
        click_on(lesson)
    expect(lesson.part).to_have_id("explore/labs")
    click_on(lesson, "Escape")


@pytest.mark.parametrize("step", ["worksheets", "make-it-mine", "explore/start"])
def test_present_starts_from_any_page(lesson, step):
    lesson.go(step).click("Present")
    expect(lesson.part).to_have_id("start/question")
    expect(lesson.page.locator("html")).to_have_attribute("data-view", "present")
    click_on(lesson, "Escape")


def test_page_down_skips_nothing_while_python_loads(visit):
    lesson = visit()
    with lesson.python_held_back():
        lesson.open("#present/ranking")
        for _ in range(3):
            lesson.page.keyboard.press("PageDown")
        expect(lesson.find(".acknowledged")).to_be_visible()
    expect(lesson.find(".right")).to_have_text("Cautious")


def test_eight_added_systems_fit_on_the_screen(visit):
    lesson = visit(viewport={"width": 1024, "height": 768})
    counts = "&".join(
        f"{key}.name=System+{key}&{key}.correct={k}&{key}.valid=290&{key}.assigned=300"
        for k, key in enumerate(ADDED_SYSTEMS, 200)
    )
    lesson.open(f"#make-it-mine?systems=8&{counts}").ready().settle().press("Try it here")
    lesson.page.wait_for_url("**/*#start*")
    expect(click_on(lesson.go("present/ranking")).find("[data-place]")).to_have_count(11)
    assert lesson.page.evaluate(FITS) == ["ranking/flip", True, True]
