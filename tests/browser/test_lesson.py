"""Every activity through real Pyodide. The intervals expected here are statsmodels', rounded."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.lesson_page import BOTH_WAYS

pytestmark = BOTH_WAYS


def expect_complete(lesson, step):
    expect(lesson.page.locator(f"[data-step-link={step}]")).to_have_class(re.compile("complete"))


def test_denominators(lesson):
    lesson.go("explore/denominators").press("Reset").press("Primary")
    lesson.type("valid", "240").type("correct", "240")
    expect(lesson.rate("primary_accuracy")).to_contain_text("80.00% 95% interval 75.11–84.13%")
    expect(lesson.rate("conditional_accuracy")).to_contain_text("100.00%")
    expect(lesson.find(".verdict")).to_contain_text("As you predicted")

    lesson.find("[data-slides=valid]").press("Home")
    expect(lesson.rate("conditional_accuracy")).to_contain_text("undefined")
    expect(lesson.field("correct")).to_have_value("0")

    lesson.press("Load GLM’s counts").find("[value=valid]").check()
    expect(lesson.rate("conditional_accuracy")).to_contain_text("97.38% 95% interval 94.69–98.72%")
    expect(lesson.find(".stage-labels")).to_have_text("Recorded")
    expect(lesson.find("[fill*=invalid]")).to_have_css("opacity", "0.25")
    expect_complete(lesson, "denominators")


def test_ranking(lesson):
    names = lesson.go("explore/ranking").find(".standings .name b")
    expect(names).to_have_text(["Eager", "GLM", "Cautious", "Always Hold"])
    lesson.find("[value=valid]").check()
    expect(names).to_have_text(["Cautious", "GLM", "Eager", "Always Hold"])
    names.first.click()
    expect(lesson.find(".groups .invalid")).to_have_text("120 invalid")
    expect_complete(lesson, "ranking")


def test_matrix(lesson):
    lesson.go("explore/matrix").press("Always Hold")
    expect(lesson.rate("primary_accuracy")).to_contain_text("37.00% 95% interval 31.73–42.60%")
    expect(lesson.rate("balanced_accuracy")).to_contain_text("33.33%")
    lesson.press("A rare class").find("#matrix-row-3").check()
    expect(lesson.find(".equation")).to_contain_text("3 + 5 + 2 + 0")
    lesson.type("r3c1", "0").type("r3c2", "0").type("r3c3", "10")
    expect(lesson.rate("recall:Deny")).to_contain_text("100.00%")
    expect_complete(lesson, "matrix")


def test_narrowing(lesson):
    lesson.go("explore/narrowing").type("n", "300")
    expect(lesson.field("k")).to_have_value("270")
    expect(lesson.find(".history .value")).to_contain_text(["86.08–92.91%", "82.56–94.48%"])
    lesson.type("margin", "2")
    expect(lesson.find("[data-needed]")).to_contain_text("868 cases")
    expect_complete(lesson, "narrowing")


def test_repeated_samples(lesson):
    lesson.go("repeated-samples?rate=90&n=100&samples=0&seed=0").press("Draw 1")
    expect(lesson.find("figcaption")).to_contain_text("93 of 100")
    lesson.press("Draw 100").press("Draw 1000")
    expect(lesson.find("[data-tally]")).to_contain_text("of 1,101")
    expect(lesson.find("[data-exact]")).to_contain_text("93.64%")
    lesson.press("Reset").press("Draw 1000").type("level", "80")
    expect_complete(lesson, "repeated-samples")


def test_left_out(lesson):
    lesson.go("explore/left-out").type("leaked", "30")
    expect(lesson.find(".misses").last).to_contain_text("8,600 of 10,000")
    lesson.type("leaked", "10")
    expect_complete(lesson, "left-out")


def test_check(lesson):
    lesson.go("explore/check").type("q1", "100").field("q1").press("Enter")
    expect(lesson.find(".verdict")).to_contain_text("correct ÷ valid")
    lesson.type("q1", "0,8").find("button[name=q1]").click()
    lesson.type("q4", "1/2").field("q4").press("Enter")
    lesson.type("q11", "60").field("q11").press("Enter")
    for number, option in {2: 1, 3: 2, 5: 2, 6: 1, 7: 0, 8: 2, 9: 1, 10: 0, 12: 2, 13: 1}.items():
        lesson.find(f"button[name=q{number}]").nth(option).click()
    expect(lesson.find(".score")).to_contain_text("13 of 13 solved, 12 at the first try")
    expect_complete(lesson, "check")
    lesson.press("Reset")
    expect(lesson.field("q1")).to_have_value("")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("correct", "251", "more than valid"),
        ("valid", "301", "more than assigned"),
        ("valid", "-1", "negative"),
        ("valid", "2.5", "whole number"),
        ("valid", "", "empty"),
        ("valid", "<img src=x>", "not a whole number"),
        ("assigned", "1000000001", "limit"),
    ],
)
@pytest.mark.parametrize("way", ["field", "link"])
def test_bad_input(lesson, way, name, text, cause):
    lesson.go("explore/denominators").press("Reset")
    if way == "field":
        lesson.type(name, text)
    else:
        lesson.go(f"denominators?{name}={text}")
    expect(lesson.field(name)).to_have_value(text)
    expect(lesson.field(name)).to_have_accessible_description(re.compile(cause))
    expect(lesson.find(".outdated")).to_be_visible()
    expect(lesson.rate("coverage").locator("b")).to_have_css("text-decoration-line", "line-through")
    lesson.press("Reset")
    expect(lesson.find(".outdated")).to_be_hidden()


def test_grouped_and_padded_counts_are_ordinary(lesson):
    lesson.go("explore/denominators").type("assigned", "1,000").type("valid", "1 000").type(
        "correct", " 240 "
    )
    expect(lesson.rate("primary_accuracy")).to_contain_text("24.00%")
    expect(lesson.field("correct")).to_have_value(" 240 ")


def test_back_and_next_agree_with_the_history(lesson):
    page = lesson.go("denominators?valid=260").page
    lesson.type("correct", "130").find("[rel=next]").click()
    expect(lesson.find("h1")).to_be_focused()
    expect(page.locator("[aria-current=step]")).to_contain_text("Ranking")
    page.go_back()
    expect(lesson.field("correct")).to_have_value("130")
    expect(page).to_have_url(re.compile(r"#denominators\?v=1&assigned=300&valid=260&correct=130"))
    page.go_forward()
    lesson.find("[rel=prev]").click()
    expect(page.locator("#denominators")).to_be_visible()
    expect(page.locator("#ranking")).to_be_hidden()


def test_an_unknown_step_says_so(lesson):
    expect(lesson.go("nowhere").page.locator("#unknown-step")).to_contain_text("“nowhere”")
    expect(lesson.page.locator("#start")).to_be_visible()
    expect(lesson.go("luck/gone").page.locator("#unknown-step")).to_contain_text("“gone”")
    expect(lesson.page.locator("#luck")).to_be_visible()


def test_focus_caret_and_fold_outs_survive_updates(lesson):
    lesson.go("narrowing?k=10&n=50&rate=free").find(".more summary").first.click()
    lesson.field("n").press("Home")
    for key in "123":
        lesson.page.keyboard.press(key)
        lesson.settle()
    expect(lesson.field("n")).to_have_value("12350")
    expect(lesson.field("n")).to_be_focused()
    expect(lesson.find("mn:text-is('12,350')").first).to_be_visible()


def test_a_burst_of_input_ends_on_its_last_value(lesson):
    lesson.go("explore/denominators").press("Reset").find("[data-slides=correct]").evaluate(
        """async slider => {
            for (let value = 0; value <= 150; value++) {
                slider.value = value;
                slider.dispatchEvent(new Event("input", { bubbles: true }));
                if (value % 5 === 0) await new Promise(done => setTimeout(done));
            }
        }"""
    )
    lesson.settle()
    assert lesson.field("correct").input_value() == "150"
    assert lesson.rate("primary_accuracy").inner_text().startswith("50.00%")


# What a fold-out holds at the moment that the figure first shows each typed value.
WORKED_WHEN_SHOWN = """async (value) => {
  const part = document.querySelector(".current .part.current");
  const field = part.querySelector("[name=correct]");
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  while (field.defaultValue !== value) {
    await new Promise((done) => new MutationObserver(done).observe(field, { attributes: true }));
  }
  return [part.querySelector(".more details").textContent, part.closest("form").ariaBusy];
}"""


def test_numbers_out_of_sight_follow_the_figure_and_those_in_sight_keep_up_with_it(lesson):
    lesson.go("explore/denominators")
    worked, is_busy = lesson.page.evaluate(WORKED_WHEN_SHOWN, "173")
    assert ("173" in worked, is_busy) == (False, "true")
    assert "173" in lesson.settle().find(".more details").first.text_content()
    lesson.find(".more summary").first.click()
    assert "174" in lesson.settle().page.evaluate(WORKED_WHEN_SHOWN, "174")[0]
