"""Before Python starts, without it, and when it fails."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lesson_page import WASM


@pytest.mark.parametrize("way", ["hosted", "file"])
def test_the_lesson_reads_whole_without_javascript(visit, way):
    page = visit(way, java_script_enabled=False).open().page
    expect(page.locator(".step:visible")).to_have_count(27)
    expect(page.locator("#denominators [data-metric=primary_accuracy]")).to_contain_text("83.33%")
    expect(page.locator("#denominators-valid")).to_be_disabled()
    page.locator("#check-q1 summary").click()
    expect(page.locator("#check-q1 details p")).to_be_visible()


@pytest.mark.parametrize("way", ["hosted", "file"])
def test_a_link_is_answered_and_survives_a_reload(visit, way):
    lesson = visit(way).open("#denominators?assigned=300&valid=240&correct=240").ready()
    expect(lesson.rate("primary_accuracy")).to_contain_text("80.00%")
    lesson.type("correct", "150")
    expect(lesson.page).to_have_url(re.compile("correct=150"))
    lesson.page.reload()
    expect(lesson.rate("primary_accuracy")).to_contain_text("50.00%")


def test_the_first_step_shows_before_the_rest_of_the_page_has_come(visit, site):
    lesson, page = visit(), (site / "index.html").read_text("utf-8")
    first_part = page[: page.index('id="ranking"')]
    lesson.context.route(
        lesson.address, lambda route: route.fulfill(body=first_part, content_type="text/html")
    )
    expect(lesson.open().page.locator(".part:visible")).to_contain_text("An AI system takes")


def test_input_during_start_up_is_kept_and_answered(visit):
    lesson = visit()
    with lesson.python_held_back():
        lesson.open("#denominators?assigned=400").field("correct").fill("100")
        expect(lesson.find(".waiting")).to_be_visible()
    expect(lesson.rate("primary_accuracy")).to_contain_text("25.00%")
    expect(lesson.field("correct")).to_be_focused()
    expect(lesson.find(".waiting")).to_be_hidden()


@pytest.mark.parametrize(
    ("file", "fault", "reason"),
    [
        (WASM, lambda route: route.fulfill(status=404), "could not be loaded .*404"),
        (WASM, lambda route: route.abort(), "could not be loaded .*no connection"),
        (WASM, lambda route: route.fulfill(body=route.fetch().body()[:99999]), "damaged"),
        ("**/zstddec.*", lambda route: route.fulfill(body=route.fetch().body()[:-9]), "damaged"),
        ("**/pyodide.asm.mjs.*", lambda route: route.fulfill(status=404), "could not be loaded"),
        ("**/library.zip.*", lambda route: route.fulfill(body="<h1>Sign in</h1>"), "damaged"),
    ],
)
def test_a_failed_start_says_why_and_can_be_retried(visit, file, fault, reason):
    lesson = visit()
    lesson.context.route(file, fault)
    lesson.open("#explore/denominators").ready("failed").field("correct").fill("150")
    expect(lesson.page.locator("#failure")).to_contain_text(re.compile(reason))
    expect(lesson.find(".waiting")).to_be_visible()
    lesson.context.unroute(file)
    lesson.page.get_by_role("button", name="Try again").click()
    expect(lesson.rate("primary_accuracy")).to_contain_text("50.00%")
    expect(lesson.page.locator("#failure")).to_be_hidden()


def test_a_stalled_download_offers_a_retry(visit):
    lesson, held = visit(), []
    lesson.page.clock.install()
    lesson.context.route(WASM, lambda route: route.continue_() if held else held.append(route))
    lesson.open()
    while not held:
        lesson.page.wait_for_timeout(20)
    lesson.page.clock.fast_forward(31_000)
    expect(lesson.page.locator("#failure")).to_contain_text("still loading")
    lesson.page.get_by_role("button", name="Try again").click()
    expect(lesson.ready().page.locator("#failure")).to_be_hidden()


def test_a_browser_without_webassembly_is_told(visit):
    lesson = visit("file")
    lesson.page.add_init_script("delete window.WebAssembly")
    expect(lesson.open().page.locator(".too-old")).to_be_visible()
    expect(lesson.page.locator(".step:visible")).to_have_count(27)
    expect(lesson.page.locator("#denominators-valid")).to_be_disabled()


def test_the_hosted_page_opened_as_a_file_points_to_the_single_file(visit, site):
    lesson = visit("file")
    lesson.address = site.as_uri()
    expect(lesson.open("/index.html").page.locator("#failure")).to_contain_text(
        "accuracy-lesson.html"
    )
