"""The labs through real Pyodide."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.activities.student import LESSON, Student


def expect_complete(lesson, lab):
    expect(lesson.page.locator(f"[data-step-link={lab}]")).to_have_class(re.compile("complete"))


def reading(lesson, key):
    return lesson.find(f"[data-interval={key}] .reading")


def answer(lesson, option):
    lesson.find("button[name=q1]").nth(option).click()


def test_the_labs_follow_the_summary_by_their_questions_and_are_in_the_contents(lesson):
    lesson.go("summary/review").find("[data-next]").click()
    groups = lesson.find(".lab-groups > div")
    expect(groups).to_have_count(4)
    expect(groups.first).to_contain_text(re.compile("Is it better.*A against B.*Threshold", re.S))
    groups.first.get_by_role("link").first.click()
    expect(lesson.part).to_have_id("compare/overlap")
    lesson.go("compare/report").find("[data-next]").click()
    expect(lesson.part).to_have_id("explore/labs")
    links = lesson.click("Contents").page.get_by_role("dialog").get_by_role("link")
    expect(links).to_have_count(26)
    links.first.click()
    expect(lesson.find(".kicker")).to_have_text(f"About {LESSON.minutes} minutes")


def test_wald(lesson):
    lesson.go("explore/wald").press("No width").press("0 of 40")
    expect(lesson.find(".finding")).to_contain_text("As you predicted")
    expect(reading(lesson.press("1 of 29"), "wald")).to_have_text("−3.19 to 10.09%")
    expect(lesson.type("rate", "2").find("[data-capture] .large")).to_have_text(
        ["55.31%", "95.43%"]
    )
    answer(lesson, 1)
    expect_complete(lesson, "wald")


def test_replicates(lesson):
    lesson.go("explore/replicates").type("agreement", "100")
    expect(lesson.find("[data-effective]")).to_have_text("200")
    lesson.find("#replicates-agreement-capture").press("Home")
    expect(lesson.settle().field("agreement")).to_have_value("0")
    lesson.type("agreement", "33").find("#replicates-replicates-budget").press("End")
    answer(lesson, 2)
    expect_complete(lesson, "replicates")


def test_strata(lesson):
    lesson.go("explore/strata").type("n2", "30900").type("k2", "2410")
    lesson.type("nunset", "500").type("kunset", "25")
    expect(lesson.find("[data-metric=overall]")).to_contain_text("35,082 cases, 2,435 correct")
    lesson.press("Add a group").page.keyboard.type("<b>x")
    lesson.type("n3", "40").press("Remove group 1")
    expect(lesson.field("name2")).to_have_value("<b>x")
    expect(lesson.find("[data-metric=worst]")).to_contain_text("Worst: <b>x")
    lesson.type("missing", "10,000").type("cells", "1").type("q1", "75%").press("Check")
    expect_complete(lesson, "strata")


def test_scores(lesson):
    lesson.go("explore/scores").press("Ceiling-heavy")
    expect(reading(lesson, "bca")).to_have_text("3.75 to 4.70")
    lesson.press("Constant").type("scores", "\nScore\n4,5\n3\n1,5")
    expect(lesson.field("scores")).to_have_value("\nScore\n4,5\n3\n1,5")
    expect(lesson.find("[data-point]")).to_have_text("mean 3.00")
    lesson.press("Symmetric").find("[value=min]").check()
    expect(lesson.settle().find("[data-no-interval]")).to_be_visible()
    answer(lesson, 1)
    expect_complete(lesson, "scores")


def test_threshold(lesson):
    lesson.go("explore/threshold").press("3 of 3")
    expect(lesson.find("[data-verdict] .large")).to_have_text(["Clears", "Not enough evidence"])
    lesson.press("Try 16 of 16").press("Copy the record")
    expect(lesson.find("[data-figure=record]")).to_contain_text("Copied")
    lesson.press("78 of 100").press("82 of 100")
    answer(lesson, 2)
    expect_complete(lesson, "threshold")

    lesson.go("explore/scores").field("scores").select_text()
    lesson.page.keyboard.press("ControlOrMeta+V")
    record = json.loads(lesson.settle().field("scores").input_value())
    assert (record["k"], record["diagnostics"][0]["code"]) == (16, "rule_of_three")
    assert record["interval"]["lower"] == pytest.approx(16 / (16 + 1.96**2))


def test_typing_cancels_a_long_simulation(lesson):
    lesson.go("explore/scores").press("Reset").field("scores").fill("1 2 3 4 5 " * 200)
    lesson.settle().field("resamples").fill("20000")
    expect(lesson.find(".progress")).to_contain_text("of 20,000")
    expect(lesson.page.locator("[data-activity=scores]")).to_have_attribute("aria-busy", "true")
    lesson.field("scores").select_text()
    lesson.page.keyboard.type("2 2 5 1 4 4 3", delay=15)
    expect(lesson.settle().field("scores")).to_have_value("2 2 5 1 4 4 3")
    expect(lesson.find("[data-point]")).to_have_text("mean 3.00")
    expect(lesson.find(".progress")).to_have_text("20,000 resamples")


@pytest.mark.parametrize("seed", [0, 7, 10**9])
@pytest.mark.parametrize(
    "link",
    [
        "scores?low=0&high=1&scores=" + "+".join(str((i * 37 % 101 / 101) ** 3) for i in range(40)),
        "replicates?items=60&agreement=45&rate=83",
        "strata?cells=7&rate=35",
    ],
    ids=lambda link: link.split("?")[0],
)
def test_a_seed_gives_cpythons_results(lesson, app, link, seed):
    lab, query = f"{link}&seed={seed}".split("?")
    student = Student(app, lab).open(query).wait()
    shown = "[data-interval] .reading, [data-corrections], .series text, [data-capture] .large"
    in_browser = lesson.go(f"{lab}?{query}").find(shown).all_text_contents()
    assert " ".join(in_browser) == student.text(shown) != ""
