"""Small screens, both colour schemes, touch, the keyboard and screen readers."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from accuracy_lesson.build.node import node_modules
from tests.activities.student import LABS
from tests.browser.test_results import choose
from tests.results.kinds import KINDS

BILLION = 10**9
STATES = [
    "explore/start",
    "cases?case4=wrong&denominator=valid",
    "luck?rate=85",
    f"luck?k={BILLION - 1}&n={BILLION}",
    "denominators?valid=240&correct=240&denominator=valid",
    "denominators?valid=240&unknown=1",
    f"denominators?assigned={BILLION}&valid={BILLION - 1}&correct={BILLION // 3}",
    "ranking?denominator=valid&system=cautious",
    "explore/matrix",
    f"matrix?r1c1=x&r2c2={BILLION}",
    f"matrix?r2c2={BILLION}&row=2",
    "narrowing?k=270&n=300",
    f"narrowing?k={BILLION - 1}&n={BILLION}&margin=0.01",
    "repeated-samples?samples=20000",
    "left-out?leaked=30",
    "explore/check",
    "explore/summary",
    "wald?k=1&n=29&rate=2",
    f"wald?k={BILLION - 1}&n={BILLION}&size=1",
    "replicates?replicates=20",
    "replicates?items=2&replicates=1&rate=100",
    f"strata?k1={BILLION - 1}&n1={BILLION}&name1={'W' * 40}&cells=100",
    "strata?name3=Long+cases&k3=1",
    "explore/scores",
    "labs",
    "explore/compare",
    f"compare?n={BILLION}&first={BILLION - 1}&second={BILLION // 2}&neither=1",
    "compare?neither=50",
    "explore/precision",
    f"precision?tp=0&fp=0&fn={BILLION}&tn={BILLION}",
    "python?exercise=wilson",
    "practice?topic=compare",
    "scores?scores=-999999.5+999999&low=-1000000&high=1000000",
    "scores?scores=4,5&summary=median",
    "threshold?k=3&n=3",
    "matrix?classes=" + "|".join(f"A+class+with+a+long+name+{i}" for i in range(10)),
    "results",
    "practice?topic=matrices",
    "worksheets?show=key&variants=1",
    "worksheets?variants=1",
    "make-it-mine?story=yes",
    *("hand-in", "problems", "report"),
    "matrix?v=1&r1c1=7",
    f"threshold?k={BILLION - 1}&n={BILLION}&required=99.9999",
]
AUDIT = """async () => {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  // axe would walk through every hidden step first.
  const hidden = [...document.querySelectorAll(":is(.step, .current .part):not(.current)")];
  const contents = hidden.map((step) => [...step.children]);
  for (const step of hidden) step.replaceChildren();
  const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
  hidden.forEach((step, index) => step.append(...contents[index]));
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}"""


@pytest.mark.parametrize(
    ("width", "scheme"), [(360, "light"), (360, "dark"), (1366, "light"), (1920, "dark")]
)
def test_no_violation_and_no_sideways_scroll(visit, width, scheme):
    lesson = visit(viewport={"width": width, "height": 900}, color_scheme=scheme).open().ready()
    page = lesson.page
    page.add_script_tag(path=node_modules(Path(__file__).parent) / "axe-core/axe.min.js")
    # What is pinned lies over whatever has been scrolled under it, which axe takes for a fault.
    page.add_style_tag(
        content=".pinned, .editor-bar { position: static } .teaser { display: none }"
    )
    lesson.go("explore/check").type("q1", "x").field("q1").press("Enter")
    lesson.press("0%").press("Sampling error is small.")
    lesson.go("results").press("Try an example")

    def audit(state):
        page.evaluate(
            "document.querySelectorAll('.part details').forEach(each => each.open = true)"
        )
        assert page.evaluate(AUDIT) == [], state
        assert page.evaluate("document.documentElement.scrollWidth") <= width, state

    for state in STATES:
        lesson.go(state)
        audit(state)
    for kind in ("answers in sentences", "Inspect's zip", "promptfoo"):
        choose(lesson.go("results"), KINDS[kind].content, kind)
        audit(kind)


def test_by_keyboard_alone(visit):
    lesson = visit().open("#explore/denominators").ready()
    keyboard = lesson.page.keyboard

    lesson.tab_to(lesson.field("valid"))
    keyboard.type("240")
    lesson.tab_to(lesson.find(".problem button"))
    keyboard.press("Enter")
    expect(lesson.field("correct")).to_be_focused()
    expect(lesson.page.locator("#announcer")).to_contain_text("Primary accuracy 80.00%")
    keyboard.press("Tab")
    keyboard.press("ArrowLeft")
    expect(lesson.field("correct")).to_have_value("239")
    lesson.tab_to(lesson.find("[rel=next]"))
    keyboard.press("Enter")
    lesson.tab_to(lesson.part.get_by_text("Show everything"))
    keyboard.press("Enter")
    lesson.tab_to(lesson.find("[value=assigned]"))
    keyboard.press("ArrowRight")
    expect(lesson.find(".standings .name b").first).to_have_text("Cautious")
    keyboard.press("Tab")
    keyboard.press("ArrowUp")
    expect(lesson.find(".figure-title")).to_contain_text("Cautious")
    expect(lesson.find("[value=cautious]")).to_be_focused()


def test_by_touch(visit):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    lesson = visit("file", **phone).open().ready()
    lesson.go("denominators").part.get_by_text("Show everything").tap()
    lesson.find("[data-slides=valid]").tap(position={"x": 2, "y": 20})
    expect(lesson.rate("conditional_accuracy")).to_contain_text("undefined")


@pytest.mark.parametrize("size", [(360, 740), (1366, 768)])
def test_feedback_is_in_view_and_moves_no_control(visit, size):
    lesson = visit(viewport={"width": size[0], "height": size[1]}).open("#explore/matrix").ready()
    preset = lesson.press("Higher").find("button:text-is('Always Hold')")
    preset.evaluate("button => button.scrollIntoView({ block: 'center' })")
    before = preset.bounding_box()
    lesson.press("Always Hold")
    expect(lesson.find(".teaser" if size[0] < 1000 else ".finding")).to_be_in_viewport(ratio=1)
    assert preset.bounding_box()["y"] == pytest.approx(before["y"], abs=3)

    lesson.go("explore/left-out").find(".pager").scroll_into_view_if_needed()
    stage, below = lesson.find(".stage").bounding_box(), lesson.find(".more").first.bounding_box()
    assert stage["y"] + stage["height"] <= below["y"]


@pytest.mark.parametrize("width", [360, 800, 1366])
def test_every_interval_lines_up_with_its_axis(visit, width):
    lesson = visit(viewport={"width": width, "height": 900}).open().ready()
    measured = set()
    for state in STATES:
        axes = lesson.go(state).find(".track, :not(.heads) > .ticks")
        spans = axes.evaluate_all("all => all.map(axis => axis.getBoundingClientRect().toJSON())")
        for span in spans:
            assert span["x"] == pytest.approx(spans[0]["x"], abs=1), state
            assert span["width"] == pytest.approx(spans[0]["width"], abs=1), state
            assert span["width"] > 100, state
        measured |= {state.split("?")[0].removeprefix("explore/")} if spans[1:] else set()
    assert measured == {
        *LABS,
        *("compare", "precision"),
        "denominators",
        "ranking",
        "matrix",
        "narrowing",
        "left-out",
        "summary",
    }


def test_on_a_phone_feedback_waits_as_one_line(visit):
    lesson = (
        visit(viewport={"width": 360, "height": 740}).open("#explore/wald").ready().press("0 of 40")
    )
    lesson.field("n").evaluate("field => field.scrollIntoView({ block: 'end' })")
    assert lesson.find(".teaser").bounding_box()["height"] < 60
    expect(lesson.find(".finding").get_by_text("rule of three")).to_be_visible()
    lesson.press("See what it shows")
    expect(lesson.find(".finding").get_by_text("rule of three")).to_be_in_viewport(ratio=1)
    expect(lesson.find(".finding")).to_be_focused()


def test_on_a_phone_neither_feedback_nor_the_screens_edge_hides_a_field(visit):
    lesson = visit(viewport={"width": 360, "height": 740}).open("#denominators?correct=240")
    lesson.ready().settle().field("valid").evaluate("field => field.scrollIntoView(false)")
    lesson.field("valid").evaluate("field => field.select()")
    lesson.page.keyboard.insert_text("240")
    expect(lesson.find(".teaser")).to_be_visible()
    field, bar = lesson.field("valid").bounding_box(), lesson.find(".teaser").bounding_box()
    assert field["y"] + field["height"] <= bar["y"]
    lesson.type("valid", "0").field("valid").press("Enter")
    expect(lesson.find(".problem")).to_be_in_viewport(ratio=0.99)


def test_a_slider_stays_put_when_feedback_above_it_changes(visit):
    lesson = visit().open("#explore/replicates").ready().type("agreement", "100")
    slider = lesson.find("#replicates-agreement-capture")
    slider.evaluate("slider => slider.scrollIntoView({ block: 'center' })")
    before = slider.bounding_box()["y"]
    slider.press("Home")
    expect(lesson.find(".finding")).to_have_count(2)
    assert slider.bounding_box()["y"] == pytest.approx(before, abs=1)
