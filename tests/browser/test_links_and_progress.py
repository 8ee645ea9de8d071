"""Copy link, reloads, Start over, and frames."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import hosted

STORAGE = {
    "allowed": "",
    "denied": """Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("denied", "SecurityError"); } });""",
    "full": """for (let size = 2 ** 22; size >= 1; size /= 2) {
        try { localStorage.setItem(`other ${size}`, "x".repeat(size)); } catch {} }""",
}


@pytest.mark.parametrize(
    ("way", "storage"), [("file", "allowed"), *(("hosted", each) for each in STORAGE)]
)
def test_a_reload_loses_nothing_and_start_over_erases_all(visit, way, storage):
    lesson = visit(way)
    lesson.page.add_init_script(STORAGE[storage])
    lesson.open("#explore/ranking").ready().press("Eager").find("[value=valid]").check()
    lesson.find("[value=cautious]").check()
    lesson.go("explore/check").type("q1", "80").press("Undefined")
    lesson.go("explore/denominators").type("correct", "1x")
    lesson.page.wait_for_url(re.compile("correct=1x"))
    lesson.reload()
    expect(lesson.field("correct")).to_have_value("1x")
    expect(lesson.page.locator("[data-step-link=ranking]")).to_have_class("complete")
    expect(lesson.page.locator("#tab-only")).to_be_visible(visible=storage != "allowed")
    expect(lesson.go("explore/ranking").find(".verdict")).to_contain_text("You predicted: Eager")
    expect(lesson.go("explore/check").field("q1")).to_have_value("80")
    expect(lesson.find(".score")).to_contain_text("1 of 13")

    lesson.click("Start over").click("Keep my work")
    expect(lesson.field("q1")).to_have_value("80")
    lesson.click("Start over").click("Erase it all")
    for _ in range(2):
        expect(lesson.go("explore/check").field("q1")).to_have_value("")
        expect(lesson.go("explore/ranking").find(".finding")).to_have_count(0)
        expect(lesson.go("explore/denominators").field("correct")).to_have_value("250")
        expect(lesson.page.locator(".complete:not([data-step-link=start])")).to_have_count(0)
        lesson.reload()


def test_progress_is_there_in_a_new_tab_and_a_link_overrides_only_inputs(visit):
    lesson = visit().open("#denominators?valid=240&correct=240").ready().settle()
    lesson.page = lesson.context.new_page()
    lesson.open("#denominators?correct=30").ready().settle()
    expect(lesson.rate("primary_accuracy")).to_contain_text("10.00%")
    expect(lesson.find(".finding")).to_contain_text("80.00%")


def test_two_tabs_keep_each_others_work(visit):
    lesson = visit().open("#explore/check").ready().settle()
    first, lesson.page = lesson.page, lesson.context.new_page()
    lesson.open("#explore/check").ready().press("Undefined")
    lesson.page = first
    first.evaluate("dispatchEvent(new Event('focus'))")
    lesson.settle().press("Sampling error is small.").reload()
    expect(lesson.find(".score")).to_contain_text("2 of 13")


def test_what_is_typed_before_python_starts_outlives_a_reload(visit):
    lesson = visit()
    lesson.context.route("**/library.zip.*", lambda route: route.abort())
    lesson.open("#explore/denominators").ready("failed").field("correct").fill("150")
    lesson.page.reload()
    expect(lesson.ready("failed").field("correct")).to_have_value("150")
    lesson.context.unroute("**/library.zip.*")
    expect(lesson.reload().rate("primary_accuracy")).to_contain_text("50.00%")


def test_copy_link_needs_no_clipboard_api(visit, room):
    lesson = visit()
    lesson.address = f"http://127.0.0.1:{room}/"
    # As on a room's plain HTTP.
    lesson.page.add_init_script(
        "delete Navigator.prototype.clipboard; delete Navigator.prototype.serviceWorker"
    )
    lesson.open("#explore/narrowing").ready().type("n", "300").press("Copy link")
    expect(lesson.page.get_by_text("Link copied")).to_be_visible()
    lesson.click("Done").field("margin").select_text()
    lesson.page.keyboard.press("ControlOrMeta+V")
    link = lesson.field("margin").input_value()
    assert link == f"{lesson.address}#narrowing?v=1&n=300&k=270&rate=locked&margin=4&end"
    other = visit()
    other.address = lesson.address
    other.page.goto(link[:-20])
    expect(other.ready().find(".notice")).to_contain_text("cut short")


@pytest.mark.parametrize(
    ("file", "sandbox"), [("", ""), ("accuracy-lesson.html", 'sandbox="allow-scripts"')]
)
def test_one_activity_in_a_frame_on_another_site(visit, tmp_path, file, sandbox):
    lesson = visit()
    lesson.open(f"{file}#denominators?correct=150").ready().press("Copy link")
    embedding = lesson.page.locator("#share-frame").input_value()
    (tmp_path / "index.html").write_text(embedding.replace("<iframe", f"<iframe {sandbox}"))
    with hosted(tmp_path) as course:
        course = course.replace("127.0.0.1", "localhost")
        lesson.other_sites.append(course)
        lesson.page.goto(course)
        frame = lesson.page.frame_locator("iframe")
        expect(frame.locator("#denominators .value").first).to_contain_text("50.00%")
        expect(frame.locator(".masthead")).to_be_hidden()
        frame.locator("#denominators-correct").fill("75")
        expect(frame.locator("#denominators .value").first).to_contain_text("25.00%")
        inner = lesson.page.frames[1]
        inner.wait_for_url(re.compile("#embed/denominators.*correct=75"))
        with inner.expect_navigation():
            inner.evaluate("location.reload()")
        expect(frame.locator("#denominators .value").first).to_contain_text("25.00%")
