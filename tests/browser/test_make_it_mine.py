"""An instructor's own edition: tried in the page, saved as a copy, and saved again."""

import pytest
from playwright.sync_api import expect

from tests.browser.lesson_page import LessonPage


def saved_copy(lesson, path):
    with lesson.page.expect_download() as download:
        lesson.press("Save a copy")
    download.value.save_as(path)
    return path


@pytest.mark.parametrize("way", ["hosted", "file"])
def test_a_copy_opens_offline_holds_no_answers_and_can_be_saved_again(
    visit, browser, tmp_path, way
):
    lesson = visit(way).open("#explore/check").ready().type("q1", "my-answer")
    lesson.go("results").find("[type=file]").set_input_files(
        {"name": "my-results.csv", "mimeType": "text/csv", "buffer": b"outcome\ntrue\nfalse\n"}
    )
    lesson.settle().go("explore/denominators").type("correct", "123")
    lesson.edit("Steps and links").field("show.wald").uncheck()
    lesson.press("Matrix").type("class2", "</script><b>Wait")
    first = saved_copy(lesson, tmp_path / "first.html")
    for private in ("my-answer", "my-results", 'value="123"'):
        assert private not in first.read_text("utf-8")

    copy = LessonPage(browser, first.as_uri()).open("#explore/matrix").ready()
    copy.press("Always </script><b>Wait")
    expect(copy.find(".finding")).to_contain_text("37.00%")
    expect(copy.page.locator("#wald")).to_have_count(0)
    copy.go("results").press("Try an example")
    expect(copy.find(".analysis").first).to_contain_text("</script><b>Wait")
    copy.edit("Steps and links").field("show.wald").check()
    copy.press("Denominators").type("denominators.start.correct", "150")
    second = saved_copy(copy, tmp_path / "second.html")
    copy.close()

    unscripted = LessonPage(browser, second.as_uri(), java_script_enabled=False).open()
    expect(unscripted.page.locator("#denominators .value").first).to_contain_text("50.00%")
    expect(unscripted.page.locator("#matrix tbody")).to_contain_text("</script><b>Wait")
    expect(unscripted.page.locator("#wald pre")).to_contain_text("def wald")
    unscripted.close()
    again = LessonPage(browser, second.as_uri()).open("#explore/denominators").ready()
    expect(again.type("correct", "75").rate("primary_accuracy")).to_contain_text("25.00%")
    again.close()
    assert second.stat().st_size == pytest.approx(first.stat().st_size, rel=0.02)


def test_changes_can_be_tried_and_keep_their_own_progress(visit):
    lesson = visit().open("#explore/denominators").ready().type("correct", "123")
    lesson.edit("Denominators").type("denominators.start.correct", "150")
    lesson.press("Try it here")
    expect(lesson.page.locator("#start")).to_be_visible()
    expect(lesson.page.locator("#trying")).to_be_visible()
    expect(lesson.go("explore/denominators").field("correct")).to_have_value("150")
    lesson.type("correct", "75").reload()
    expect(lesson.rate("primary_accuracy")).to_contain_text("25.00%")
    expect(lesson.press("Reset").field("correct")).to_have_value("150")
    expect(lesson.click("Stop trying").field("correct")).to_have_value("123")
    expect(lesson.go("make-it-mine").field("denominators.start.correct")).to_have_value("150")


def test_saving_with_a_problem_goes_to_it(visit):
    lesson = visit().open("#make-it-mine?narrowing.start.k=80").ready().settle()
    lesson.press("Save a copy")
    expect(lesson.field("narrowing.target.n")).to_be_focused()
    expect(lesson.find(".problem")).to_contain_text("such as 240 of 300")


def test_no_copy_is_saved_from_a_damaged_download(visit):
    lesson = visit().open("#make-it-mine").ready().settle()
    lesson.context.route("**/editor.*", lambda route: route.fulfill(body="<h1>Sign in</h1>"))
    lesson.page.on("download", lesson.faults.append)
    expect(lesson.press("Save a copy").page.locator("#not-saved")).to_be_visible()
