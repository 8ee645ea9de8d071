"""Reloads, second tabs, renamed files, double clicks, pastes and faults, in a real browser."""

import shutil
from pathlib import Path
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from tests.browser.test_links_and_progress import STORAGE
from tests.releases.test_18f4072 import EDITS, PROGRESS


def second_tab(lesson, link):
    first, lesson.page = lesson.page, lesson.context.new_page()
    lesson.open(link).ready().settle()
    return first, lesson.page


def paste(lesson, name, text):
    lesson.page.evaluate(
        """text => {
            const box = document.body.appendChild(document.createElement("textarea"));
            box.value = text;
            box.select();
            document.execCommand("copy");
            box.remove();
        }""",
        text,
    )
    lesson.field(name).select_text()
    lesson.page.keyboard.press("ControlOrMeta+V")
    return lesson.settle()


def test_progress_follows_a_renamed_file(visit, tmp_path):
    lesson = visit("file").open("#explore/check").ready().press("Undefined")
    renamed = tmp_path / "lesson (1).html"
    shutil.copy(Path(url2pathname(lesson.address.removeprefix("file://"))), renamed)
    lesson.address = renamed.as_uri()
    expect(lesson.open("#explore/check").ready().find(".score")).to_contain_text("1 of 13")


def test_version_1_is_taken_over_from_its_path_and_start_over_ends_it(visit):
    lesson = visit()
    lesson.page.goto(f"{lesson.address}offline.js")
    lesson.page.evaluate(
        """records => Object.entries(records).forEach(([key, record]) => localStorage.setItem(
            `accuracy-lesson ${location.pathname.replace("offline.js", "")} ${key}`,
            JSON.stringify(record)))""",
        PROGRESS | {"original tried": EDITS},
    )
    expect(lesson.open("#explore/denominators").ready().field("correct")).to_have_value("150")
    expect(lesson.click("Stop trying").field("correct")).to_have_value("2x")
    expect(lesson.page.locator("[data-step-link=summary]")).to_have_class("complete")
    expect(lesson.go("explore/check").find(".score")).to_contain_text("2 of 13")
    lesson.click("Start over").click("Erase it all").reload()
    expect(lesson.go("explore/check").find(".score")).to_contain_text("0 of 13")


def test_a_second_tab_undoes_neither_start_over_nor_a_newer_draft(visit):
    lesson = visit().open("#explore/check").ready().press("Undefined")
    lesson.edit("Matrix").type("class1", "Old")
    lesson.page.wait_for_url("**/*class1=Old*")
    first, second = second_tab(lesson, "#make-it-mine")
    lesson.type("class1", "New").page = first
    expect(lesson.reload().field("class1")).to_have_value("New")

    lesson.go("denominators?valid=240&correct=240").page = second
    lesson.click("Start over").click("Erase it all").page = first
    expect(lesson.field("correct")).to_have_value("250")
    lesson.reload().go("explore/check").press("Sampling error is small.").page = second
    expect(lesson.go("explore/check").find(".score")).to_contain_text("1 of 13")
    expect(lesson.go("explore/denominators").find(".finding")).to_have_count(0)


@pytest.mark.parametrize("storage", ["allowed", "denied"])
def test_a_reload_at_once_keeps_the_last_key(visit, storage):
    lesson = visit()
    lesson.page.add_init_script(STORAGE[storage])
    field = lesson.open("#denominators?valid=240").ready().type("correct", "21").field("correct")
    with lesson.page.expect_navigation(wait_until="load", url=lambda _: True):
        field.evaluate(
            """field => {
                field.value = "240";
                field.dispatchEvent(new Event("input", { bubbles: true }));
                window.isOld = true;
                location.reload();
            }"""
        )
    lesson.page.wait_for_function("!window.isOld")
    expect(lesson.ready().rate("primary_accuracy")).to_contain_text("80.00%")
    expect(lesson.find(".finding")).to_have_count(1)


def test_a_double_click_removes_one_cell_and_undo_brings_it_back(lesson):
    lesson.go("explore/strata").find("[name=remove]").first.dblclick()
    expect(lesson.settle().field("name1")).to_have_value("Short cases")
    expect(lesson.press("Undo").field("name1")).to_have_value("Long cases")


def test_arrows_pass_a_goal_and_a_pause_settles_it(lesson):
    slider = lesson.go("explore/left-out").find("[data-slides=leaked]")
    slider.evaluate(
        """async slider => {
            for (let step = 1; step <= 6; step++) {
                const key = { key: "ArrowRight", bubbles: true };
                slider.dispatchEvent(new KeyboardEvent("keydown", key));
                slider.value = step;
                for (const type of ["input", "change"]) {
                    slider.dispatchEvent(new Event(type, { bubbles: true }));
                }
                await new Promise(done => setTimeout(done, 30));
            }
        }"""
    )
    expect(lesson.settle().field("leaked")).to_have_value("12")
    expect(lesson.find(".finding")).to_have_count(0)
    slider.press("ArrowLeft")
    expect(lesson.find(".finding")).to_have_count(1)
    expect(lesson.type("leaked", "30", finish=False).find(".finding")).to_have_count(2)


def test_pastes_keep_their_lines(lesson):
    paste(lesson.go("explore/scores"), "scores", "Rater 1\n5\n4\n5\n4\n5\n")
    expect(lesson.find("[data-point]")).to_have_text("mean 4.60")
    lesson.edit("Matrix")
    paste(lesson, "start.r1c1", "\tA\tB\tC\nA\t1 250\t\t3\nB\t2\t70\t\nC\t\t4\t9\n")
    expect(lesson.field("start.r1c1")).to_have_value("1250")
    expect(lesson.field("start.r3c2")).to_have_value("4")
    paste(lesson.press("Scores"), "scores.start.scores", "Rater 1\n5\n4\n5\n4\n5\n")
    lesson.press("Try it here").page.wait_for_url("**/*#start")
    expect(lesson.go("explore/scores").find("[data-point]")).to_have_text("mean 4.60")
    lesson.click("Stop trying")


def test_a_linked_set_never_shows_another_first(visit):
    lesson = visit()
    lesson.context.route("**/library.zip.*", lambda route: route.abort())
    expect(lesson.open("#practice?seed=7").ready("failed").find(".waiting")).to_be_visible()
    expect(lesson.find(".ask")).to_be_hidden()
    lesson.context.unroute("**/library.zip.*")
    expect(lesson.click("Try again").ready().settle().find(".ask")).to_be_visible()
    expect(lesson.field("seed")).to_have_value("7")


# A position that is no number fails inside the engine, and an unknown kind before it.
@pytest.mark.parametrize("event", [["slide", "correct", "x"], ["unknown", "", ""]])
def test_a_fault_says_so_and_is_not_replayed(visit, event):
    lesson = visit().open("#explore/denominators").ready().type("correct", "150")
    lesson.page.evaluate(
        """event => {
            const key = Object.keys(localStorage).find(key => key.endsWith(" denominators"));
            const record = { ...JSON.parse(localStorage[key]), unanswered: [event] };
            localStorage[key] = JSON.stringify(record);
        }""",
        event,
    )
    expect(lesson.reload().page.locator(".current .fault")).to_be_visible()
    expect(lesson.page.locator("#failure")).to_be_hidden()
    assert len(lesson.faults) == 1
    lesson.faults.clear()
    expect(lesson.go("explore/check").press("Undefined").find(".score")).to_contain_text("1 of 13")
    expect(lesson.go("explore/denominators").field("correct")).to_have_value("150")
    expect(lesson.reload().page.locator(".current .fault")).to_be_hidden()
    expect(lesson.type("correct", "75").rate("primary_accuracy")).to_contain_text("25.00%")


def test_an_edit_before_python_starts_builds_on_the_stored_text(visit):
    lesson = visit().open("#explore/scores").ready().type("scores", "1 2 5")
    lesson.context.route("**/library.zip.*", lambda route: route.abort())
    lesson.page.reload()
    lesson.ready("failed").field("scores").press("End")
    lesson.page.keyboard.type(" 4")
    lesson.context.unroute("**/library.zip.*")
    expect(lesson.click("Try again").ready().find("[data-point]")).to_have_text("mean 3.00")


def test_presenting_leaves_an_opened_file_open(lesson):
    lesson.go("results").press("Try an example").click("Present").page.keyboard.press("Escape")
    expect(lesson.settle().page.locator("html")).to_have_attribute("data-view", "")
    expect(lesson.find("[data-read]")).to_be_visible()
    lesson.click("Start over").click("Erase it all")
    expect(lesson.go("results").find("[data-read]")).to_have_count(0)


def test_a_figure_that_is_scrolled_into_sight_is_drawn_without_waiting(visit):
    lesson = visit().open("#explore/threshold").ready().settle()
    lesson.page.evaluate("""() => {
        const real = setTimeout;
        window.setTimeout = (act, wait, ...rest) => (wait >= 100 ? 0 : real(act, wait, ...rest));
    }""")
    lesson.field("k").fill("61")
    expect(lesson.find("[data-bench=cases]")).to_contain_text("Now: 61 of 100")
    assert '"k": 90' in lesson.find(".record").inner_text()
    lesson.field("k").evaluate("""field => {
        document.querySelector(".current .record").scrollIntoView();
        field.value = "62";
        field.dispatchEvent(new Event("input", { bubbles: true }));
    }""")
    expect(lesson.find(".record")).to_contain_text('"k": 62')


def test_with_no_storage_an_answer_between_two_reloads_is_kept(visit):
    lesson = visit()
    lesson.context.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    lesson.open("#check/q3").ready().settle().reload().press("Undefined")
    lesson.page.wait_for_timeout(600)
    expect(lesson.reload().find(".feedback")).to_contain_text("Right")
