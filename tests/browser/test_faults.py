"""A worker that dies, input at random, and the policy that keeps the page to itself."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.activities.student import TEXTS, Student
from tests.browser.hosting import hosted
from tests.browser.test_results import COUNTS, choose
from tests.results.files import delimited

DEATHS = {
    "with an error": "setTimeout(() => { throw new Error('Out of memory') })",
    "in silence": "setTimeout(close)",
}
PLAIN_TEXTS = [text for text in TEXTS if text.isprintable()]


def with_a_clock(lesson, link):
    lesson.page.clock.install()
    return lesson.open(link).ready().settle()


def run_out_of_patience(lesson):
    failure = lesson.page.locator("#failure")
    for _ in range(100):
        lesson.page.clock.fast_forward(6000)
        if failure.is_visible():
            return failure.inner_text()
    pytest.fail("The page never said that Python had stopped")


@pytest.mark.parametrize("death", DEATHS)
@pytest.mark.parametrize("remedy", ["retry", "reload"])
def test_a_worker_that_dies_in_mid_simulation_loses_nothing(visit, app, death, remedy):
    lesson = with_a_clock(visit(), "#explore/replicates")
    lesson.field("items").fill("2000")
    expect(lesson.find(".progress:not(.finished)")).to_be_attached()
    lesson.page.workers[0].evaluate(DEATHS[death])
    lesson.field("items").fill("60")
    run_out_of_patience(lesson)
    expect(lesson.find(".waiting").first).to_be_visible()
    expect(lesson.find(".result b:not(.name b)").first).to_have_css(
        "text-decoration-line", "line-through"
    )
    if remedy == "retry":
        lesson.click("Try again")
    else:
        lesson.reload()
    expect(lesson.ready().settle().field("items")).to_have_value("60")
    expected = Student(app, "replicates").type("items", "60").wait().text(".value")
    assert " ".join(" ".join(lesson.find(".value").all_text_contents()).split()) == expected
    expect(lesson.page.locator("#failure")).to_be_hidden()


def test_a_file_given_to_a_dead_worker_is_read_after_a_retry(visit):
    lesson = with_a_clock(visit(), "#results")
    lesson.page.workers[0].evaluate(DEATHS["in silence"])
    choose(lesson, delimited(), wait=False)
    run_out_of_patience(lesson)
    lesson.page.get_by_role("button", name="Try again").click()
    expect(lesson.find("[data-counts]")).to_contain_text(COUNTS)


def test_a_slow_answer_is_waited_for(visit):
    lesson = with_a_clock(visit(), "#explore/denominators")
    busy = "setTimeout(() => { for (const end = Date.now() + 1500; Date.now() < end;); })"
    lesson.page.workers[0].evaluate(busy)
    lesson.field("correct").fill("150")
    assert "very busy" in run_out_of_patience(lesson)
    expect(lesson.rate("primary_accuracy")).to_contain_text("50.00%")
    expect(lesson.page.locator("#failure")).to_be_hidden()


def test_random_text_in_every_field_is_kept_and_answered(visit):
    lesson, rng = visit("file").open().ready(), random.Random(0)
    steps = lesson.page.eval_on_selector_all(
        "[data-activity]", "all => all.map(f => f.dataset.activity)"
    )
    for step in steps:
        fields = lesson.go(f"explore/{step}").find(
            "input[name]:not([type]):visible, textarea[name]:visible"
        )
        for name in fields.evaluate_all("all => all.map(field => field.name)"):
            field, text = lesson.field(name), rng.choice(PLAIN_TEXTS)
            before = field.input_value()
            field.fill(text)
            lesson.settle()
            expect(field).to_have_value(text)
            if field.get_attribute("aria-invalid"):
                expect(
                    lesson.find(f"[id='{field.get_attribute('aria-describedby')}']")
                ).to_be_visible()
            shown = " ".join(lesson.find(".result").all_inner_texts())
            assert not re.search(r"\b(NaN|nan%|inf|None%|Traceback)\b", shown), (step, name, text)
            field.fill(before)
    lesson.ready()


@pytest.mark.parametrize("way", ["hosted", "file"])
def test_the_policy_blocks_every_kind_of_outside_request(visit, tmp_path, way):
    (tmp_path / "index.html").write_text("")
    with hosted(tmp_path) as elsewhere:
        lesson = visit(way).open().ready()
        lesson.other_sites.append(elsewhere)
        blocked = lesson.page.evaluate(
            """address => new Promise(done => {
                const seen = new Set();
                addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
                    if (seen.add(effectiveDirective).size === 4) done([...seen].sort());
                });
                setTimeout(() => done([...seen]), 10000);
                fetch(address).catch(() => {});
                for (const tag of ["img", "script", "iframe"]) {
                    document.body.appendChild(document.createElement(tag)).src = address;
                }
            })""",
            elsewhere,
        )
        assert blocked == ["connect-src", "frame-src", "img-src", "script-src-elem"]
        in_worker = """address => new Promise(done => {
            addEventListener("securitypolicyviolation", (event) => done(event.effectiveDirective));
            setTimeout(done, 10000);
            WorkerGlobalScope.prototype.fetch.call(self, address).catch(() => {});
        })"""
        assert lesson.page.workers[0].evaluate(in_worker, elsewhere) == "connect-src"
