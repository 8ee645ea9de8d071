"""A student's own Python: a real editor, and a real second Pyodide."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.browser.lesson_page import BOTH_WAYS
from tests.exercises.written import BALANCED, RATES, WALD, WILSON


def write(lesson, code):
    lesson.find(".cm-content").click()
    lesson.page.keyboard.press("ControlOrMeta+A")
    lesson.page.keyboard.insert_text(code)
    return lesson


def run(lesson, code):
    return write(lesson, code).press("Run").find(".feedback")


@BOTH_WAYS
def test_the_three_exercises_and_the_students_own_intervals(lesson):
    expect(run(lesson.go("python/rates"), RATES.replace("c / a", "c / v"))).to_contain_text(
        "dividing by valid"
    )
    expect(lesson.find(".call")).to_have_text("rates(1, 1, 2)")
    expect(run(lesson, RATES)).to_contain_text("Right")
    expect(run(lesson.go("python/balanced"), BALANCED)).to_contain_text("Right")
    expect(run(lesson.go("python/wilson"), WALD)).to_contain_text("Wald’s formula")
    earned = lesson.go("python/capture").press("Run 1,000 tests").find(".feedback")
    expect(earned).to_contain_text(re.compile(r"capture rate of 8\d"))
    expect(run(lesson.go("python/wilson"), WILSON)).to_contain_text("Right")
    expect(lesson.go("python/capture").find(".feedback")).to_contain_text(re.compile(r"of 9[456]"))
    expect(lesson.go("python/rates").reload().find(".cm-content")).to_contain_text("if v else None")
    expect(lesson.page.locator("[data-done-mark=python]")).to_have_class("complete")


@BOTH_WAYS
def test_stop_ends_an_endless_loop_while_the_lesson_goes_on(lesson):
    run(lesson.go("explore/python"), "pass")
    write(lesson, "print('hi')\nwhile True: pass").find("[data-runs]").click()
    lesson.page.evaluate("location.hash = 'narrowing?k=3&n=3'")
    expect(lesson.find(".rate.chosen")).to_contain_text("43.85")
    lesson.page.evaluate("location.hash = 'explore/python'")
    expect(lesson.press("Stop").find(".feedback")).to_contain_text("You stopped it")
    expect(lesson.find("[data-runs]")).to_be_focused()
    expect(lesson.find(".printed")).to_have_text("hi")
    lesson.find("[data-runs]").click()
    lesson.find("[value=balanced]").check()
    expect(run(lesson.settle(), BALANCED)).to_contain_text("Right")
    lesson.find("[value=rates]").check()


def test_the_four_modules_work_and_others_say_that_they_are_missing(lesson):
    code = """import math, statistics, fractions, random
random.seed("words")
print(math.comb(5, 2), statistics.mode([1, 1, 2]), statistics.stdev([1, 3, 5]))
print(f"{fractions.Fraction('1/8'):.2%}", round(statistics.NormalDist().inv_cdf(0.975), 2))
print(len(random.sample(range(9), 3)), statistics.median([random.binomialvariate(4, 1)]))
import numpy"""
    expect(run(lesson.go("explore/python"), code)).to_contain_text("Line 6: numpy is not available")
    expect(lesson.find(".printed")).to_have_text("10 1 2.0\n12.50% 1.96\n3 4")
    expect(lesson.find(".cm-at-fault")).to_have_text("import numpy")
    expect(run(lesson, "def rates(*a): return rates(*a)")).to_contain_text("keeps calling itself")


def test_code_from_a_link_waits_for_run(visit):
    lesson = visit("file").open("#python?" + urlencode({"rates": "print('ran', 6 * 7)"})).ready()
    expect(lesson.settle().find(".cm-content")).to_have_text("print('ran', 6 * 7)")
    expect(lesson.reload().find(".cm-content")).to_have_text("print('ran', 6 * 7)")
    expect(lesson.find(".printed, .feedback")).to_have_count(0)
    expect(lesson.press("Run").find(".printed")).to_have_text("ran 42")


def test_it_all_loads_on_demand_and_its_worker_has_no_origin(visit):
    lesson, asked = visit(), []
    lesson.context.on("request", lambda request: asked.append(request.url))
    lesson.open().ready().go("compare")
    assert (len(lesson.page.workers), [url for url in asked if "editor" in url]) == (1, [])
    expect(run(lesson.go("python/rates"), RATES)).to_contain_text("Right")
    assert lesson.page.workers[1].evaluate("origin") == "null"


def test_the_plain_box_serves_if_the_editor_cannot_be_loaded(visit):
    lesson = visit()
    lesson.context.route("**/editor*", lambda route: route.abort())
    lesson.open("#python/rates").ready().field("rates:code").fill(RATES)
    expect(lesson.press("Run").find(".feedback")).to_contain_text("Right")


def test_a_run_that_cannot_start_says_so_and_can_be_tried_again(visit):
    lesson = visit().open().ready()
    lesson.context.route("**/library.zip*", lambda route: route.abort())
    expect(run(lesson.go("python/rates"), RATES)).to_contain_text("could not start")
    lesson.context.unroute("**/library.zip*")
    expect(lesson.press("Run").find(".feedback")).to_contain_text("Right")


@pytest.mark.parametrize("view", ["", "present/"])
def test_by_keyboard_alone(visit, view):
    lesson = visit("file").open(f"#{view}python/rates").ready().settle()
    keyboard, editor = lesson.page.keyboard, lesson.find(".cm-content")
    expect(editor).to_be_visible()
    lesson.tab_to(editor)
    keyboard.press("ControlOrMeta+A")
    keyboard.type("def rates(c, v, a):\nif v:\nreturn c / a, v / a, c / v\n")
    keyboard.press("ControlOrMeta+Enter")
    expect(lesson.find(".feedback")).to_contain_text("must give back 3 values")
    keyboard.press("Shift+Tab")
    keyboard.press("Shift+Tab")
    keyboard.press("Tab")
    keyboard.type("return 0, 0, None")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(lesson.find("[data-runs]")).to_be_focused()
    keyboard.press("Enter")
    expect(lesson.page.locator("#announcer")).to_contain_text("Right. It agrees")


def test_on_a_tablet_and_after_printing_and_starting_over(visit):
    lesson = visit("file", viewport={"width": 820, "height": 1100}, has_touch=True, is_mobile=True)
    lesson.open("#python/rates").ready().find(".cm-line").last.tap()
    lesson.page.keyboard.press("End")
    lesson.page.keyboard.type("  # mine")
    lesson.find("[data-runs]").tap()
    expect(lesson.find(".feedback")).to_contain_text("Replace each")
    lesson.settle().page.pdf()
    expect(lesson.find(".cm-content")).to_contain_text("# mine")
    expect(run(lesson, RATES)).to_contain_text("Right")
    lesson.click("Start over").click("Erase it all").go("python/rates")
    expect(lesson.find(".cm-content")).to_contain_text("coverage = ...")
    expect(lesson.find(".feedback")).to_have_count(0)
