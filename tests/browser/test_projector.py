"""The projector view, with a clicker's two keys."""

import pytest
from playwright.sync_api import expect


def click_on(lesson, key="PageDown"):
    lesson.page.keyboard.press(key)
    lesson.page.evaluate("new Promise(done => setTimeout(done, 30))")
    return lesson.settle()


def test_results_wait_for_the_prediction_and_a_students_work_is_left_alone(visit):
    lesson = visit("file").open("#denominators?valid=240&correct=240").ready().settle()
    lesson.click("Present")
    expect(lesson.find(".predict")).to_be_visible()
    expect(lesson.find(".stage")).to_be_hidden()
    expect(lesson.find(".right")).to_have_count(0)
    click_on(click_on(lesson, "2"))
    expect(lesson.rate("primary_accuracy")).to_contain_text("83.33%")
    expect(click_on(lesson).find(".finding")).to_contain_text("You predicted: Conditional")
    lesson.page.wait_for_url("**/*correct=240*")
    expect(lesson.reload().find(".finding")).to_be_visible()
    expect(click_on(lesson, "PageUp").rate("primary_accuracy")).to_contain_text("83.33%")
    expect(click_on(lesson, "PageUp").find(".stage")).to_be_hidden()
    expect(click_on(lesson, "PageUp").page.locator("#start")).to_be_visible()
    click_on(lesson, "Escape").go("denominators")
    expect(lesson.find(".finding")).to_be_visible()
    expect(lesson.find(".predict [aria-pressed=true]")).to_have_count(0)


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1024, 768)])
def test_a_clicker_does_every_task_and_each_slide_fits_in_large_type(visit, width, height):
    lesson = visit(viewport={"width": width, "height": height}).open("#present/start").ready()
    for _ in range(120):
        expect(lesson.page.locator("[data-slide]:visible")).to_have_count(1)
        size, bottom, right, step = lesson.page.evaluate(
            """async () => { const root = document.documentElement;
            await document.fonts.ready;
            await new Promise(done => setTimeout(done));
            return [parseFloat(root.style.fontSize), root.scrollHeight, root.scrollWidth,
                    document.querySelector(".current").id]; }"""
        )
        assert bottom <= height, step
        assert right <= width, step
        assert size >= height / 50, step
        if step == "results":
            break
        click_on(lesson)
    assert step == "results"
    expect(lesson.page.locator("[data-task]:not(.done)")).to_have_count(0)
