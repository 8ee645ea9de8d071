"""Every scene in a real browser: its limits, its motion, its addresses, and its start."""

import re
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from accuracy_lesson.build.node import node_modules
from tests.activities.student import CORE_SCENES, LAB_SCENES, LESSON, SCENES
from tests.browser.readme_picture import HOLD, hold_motion
from tests.browser.test_access_and_layout import AUDIT

FIRST_OF_A_LAB = {f"{lab.name}/{lab.scenes[0].id}" for lab in LESSON.labs if lab.scenes}
# Whatever a sighted student has before them, the masthead and the ways on included.
MEASURE = """() => {
  const scene = document.querySelector(".current .part.current");
  const shown = (each) => each.checkVisibility() && !each.closest(".unseen, .python");
  const texts = [];
  for (const root of [document.querySelector(".masthead"), scene]) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const parent = walker.currentNode.parentElement;
      const isShown = parent.matches("option") ? parent.selected : shown(parent);
      if (isShown) texts.push(walker.currentNode.data);
    }
  }
  const controls = [...scene.querySelectorAll("button:not([hidden]), input, select, textarea")]
    .map((each) => each.closest(".options, [role=radiogroup]") ?? each);
  const box = (selector) => scene.querySelector(selector)?.getBoundingClientRect().toJSON();
  return {
    words: texts.join(" ").match(/\\p{L}[\\p{L}’-]*/gu).length,
    numbers: texts.join(" ").match(/\\d[\\d,.]*/g).length,
    controls: new Set(controls).size,
    headings: [...document.querySelectorAll("h1")].filter(shown).length,
    width: document.documentElement.scrollWidth,
    figure: box("[data-figure]"),
    action: box("[data-action]"),
    feedback: box(".feedback"),
    nav: box(".scene-nav"),
  };
}"""


def states(lesson, addresses):
    """Each scene as it opens, after a try, and done, going on by its own Next."""
    for address in addresses:
        if address in FIRST_OF_A_LAB:
            lesson.go("labs").find(f"[data-done-mark={address.split('/')[0]}]").click()
        expect(lesson.part).to_have_id(address)
        yield address
        tries = lesson.settle().find(".options button, [data-action] button.strong")
        if tries.count():
            tries.last.click()
            yield lesson.settle() and f"{address}, tried"
        if lesson.find("[data-reveals]").count():
            while lesson.find("[data-reveals]").count():
                lesson.find("[data-reveals]").dispatch_event("click")
                lesson.settle()
            yield f"{address}, done"
        lesson.find("[data-next]").click()


def overlaps(one, other):
    return all(
        one[a] < other[b] - 1 and other[a] < one[b] - 1
        for a, b in (("left", "right"), ("top", "bottom"))
    )


@pytest.mark.parametrize("scenes", [CORE_SCENES, LAB_SCENES], ids=["core", "labs"])
@pytest.mark.parametrize(("width", "height"), [(390, 664), (1366, 768), (1366, 625), (320, 844)])
def test_every_scene_keeps_to_its_limits(visit, width, height, scenes):
    lesson = visit("file", viewport={"width": width, "height": height}).open().ready()
    for state in states(lesson, scenes):
        seen = lesson.page.evaluate(MEASURE)
        assert seen["words"] <= 110, state
        assert seen["numbers"] <= 25, state
        assert seen["controls"] <= 4, state
        assert (seen["headings"], seen["width"]) == (1, width), state
        boxes = [seen[key] for key in ("figure", "action", "feedback") if seen[key]]
        for box in boxes:
            assert box["top"] >= 0, state
            assert box["bottom"] <= min(height, seen["nav"]["top"]) + 1, state
        assert not seen["feedback"] or not any(overlaps(seen["feedback"], b) for b in boxes[:-1]), (
            state
        )
    steps = {"start", *(address.split("/")[0] for address in scenes)}
    expect(lesson.page.locator("[data-step-link].complete")).to_have_count(len(steps))


@pytest.mark.parametrize(("width", "scheme"), [(390, "light"), (1366, "dark")])
def test_no_scene_has_a_violation(visit, width, scheme):
    lesson = visit("file", viewport={"width": width, "height": 900}, color_scheme=scheme).open()
    lesson.ready().page.add_script_tag(
        path=node_modules(Path(__file__).parent) / "axe-core/axe.min.js"
    )
    for state in states(lesson, SCENES):
        if ("tried" in state) == (scheme == "dark") and not re.match(r"check/q[^1]", state):
            assert lesson.page.evaluate(AUDIT) == [], state


def test_the_addresses_of_a_step(lesson):
    expect(lesson.go("matrix").part).to_have_attribute("data-scene", "classes")
    expect(lesson.go("matrix/recall").go("luck").go("matrix").part).to_have_id("matrix/recall")
    expect(lesson.page).to_have_url(re.compile("#matrix/recall$"))
    lesson.part.get_by_text("Show everything").click()
    expect(lesson.find("table.matrix")).to_be_visible()
    expect(lesson.settle().page).to_have_url(re.compile("#explore/matrix$"))
    lesson.part.get_by_text("Back to the scenes").click()
    expect(lesson.part).to_have_id("matrix/recall")
    expect(lesson.go("matrix?r1c1=5").field("r1c1")).to_have_value("5")
    expect(lesson.go("explore/wald").find("[data-task]").first).to_be_visible()
    lesson.go("luck/sample").find("[rel=prev]").click()
    expect(lesson.part).to_have_id("matrix/rare")


def test_a_term_opens_in_place_and_is_in_the_glossary(lesson):
    term = lesson.go("denominators/primary").part.get_by_role("link", name="invalid")
    term.click()
    definition = lesson.page.locator("#definition")
    expect(definition).to_contain_text("not one of the allowed decisions")
    assert 0 < definition.bounding_box()["y"] - term.bounding_box()["y"] < 50
    lesson.page.keyboard.press("Escape")
    expect(term).to_be_focused()
    expect(lesson.click("Glossary").page.locator("#term-invalid")).to_be_visible()
    lesson.page.mouse.click(5, 5)
    lesson.click("Contents").page.locator("[data-step-link=luck]").click()
    expect(lesson.page.locator("dialog[open]")).to_have_count(0)
    expect(lesson.find("h1")).to_be_focused()


def test_a_wrong_answer_goes_to_its_scene_and_back_and_the_review_remembers(lesson):
    lesson.go("check/q3").press("0%").find("[data-reviews]").click()
    expect(lesson.part).to_have_id("denominators/undefined")
    lesson.page.get_by_text("Back to the question").click()
    expect(lesson.part).to_have_id("check/q3")
    expect(lesson.page.locator("#reviewing")).to_be_hidden()
    link = lesson.go("summary/review").find(".revisit a")
    expect(link).to_have_attribute("href", "#denominators/undefined")


def test_by_keyboard_with_each_change_spoken(lesson):
    keyboard, announcer = lesson.page.keyboard, lesson.page.locator("#announcer")

    lesson.tab_to(lesson.go("denominators/primary").field("primary:top"))
    for text, key in (("250", "Tab"), ("300", "Enter")):
        keyboard.type(text)
        keyboard.press(key)
    expect(announcer).to_contain_text(re.compile("^Right.*outline.*250 of 300: 83.33%"))
    lesson.tab_to(lesson.find("[data-next]"))
    keyboard.press("Enter")
    lesson.tab_to(lesson.find("[type=range]"))
    keyboard.press("ArrowRight")
    expect(lesson.find("[type=range]")).to_have_attribute("aria-valuetext", "51%")
    keyboard.press("Enter")
    expect(lesson.find(".feedback")).to_be_focused()
    expect(announcer).to_contain_text("You guessed 51%")

    lesson.tab_to(lesson.go("matrix/find").find("[value=r0c0]"))
    for _ in range(9):
        keyboard.press("ArrowRight")
    expect(announcer).to_contain_text("Right. It has 2 cases")


def test_marks_are_dragged_on_the_figure_and_cells_are_tapped(visit):
    phone = {"viewport": {"width": 390, "height": 664}, "has_touch": True}
    lesson = visit(**phone).open("#narrowing/more").ready().settle()
    bar, mouse = lesson.find(".guess-span").bounding_box(), lesson.page.mouse
    ticks = {
        tick: lesson.part.get_by_text(tick, exact=True).bounding_box() for tick in ("85%", "90%")
    }
    for start, tick in ((bar["x"], "85%"), (bar["x"] + bar["width"], "90%")):
        mouse.move(start, bar["y"] + 5)
        mouse.down()
        mouse.move(ticks[tick]["x"] + ticks[tick]["width"] / 2, bar["y"] + 5, steps=3)
        mouse.up()
    expect(lesson.find(".guess-lane")).to_contain_text("85–90%")
    lesson.go("matrix/find").find("[for$=r2c1]").tap()
    expect(lesson.find(".feedback")).to_contain_text("Right")


# Where each dot is, across and down, in widths of its board: as laid out, and as drawn on the way.
PLACES = """() => {
  const board = document.querySelector(".current .current [data-figure] .dot-board");
  const { x, y, width } = board.getBoundingClientRect();
  const groups = [...board.querySelectorAll("g > :first-child")].map((path) =>
    [...path.getAttribute("d").matchAll(/M(\\S+) (\\d+)/g)].map(([, across, down]) =>
      new DOMPoint(across - 50, down - 50).matrixTransform(path.getScreenCTM())));
  return [...board.querySelector("[data-crowd]").dataset.crowd]
    .map((letter) => groups[letter.charCodeAt(0) - 97].shift())
    .flatMap((corner) => [(corner.x - x) / width, (corner.y - y) / width]);
}"""
HAS_INK = """(canvas) =>
  canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean)"""
DRAWN = """async () => {
  const found = [];
  OffscreenCanvasRenderingContext2D.prototype.drawImage = function (image, x, y) {
    found.at(-1).push(x / this.canvas.width, y / this.canvas.width);
  };
  for (self.held of [0, 450, 900]) {
    found.push([]);
    await new Promise(requestAnimationFrame);
  }
  return found;
}"""


@pytest.mark.parametrize("way", ["hosted", "file"])
def test_the_same_dots_travel(visit, way):
    lesson = visit(way, reduced_motion="no-preference").open().ready()
    painter = hold_motion(lesson.go("matrix/classes"))
    for move in (partial(lesson.press, "Sort by right answer"), partial(lesson.go, "matrix/find")):
        before = lesson.page.evaluate(PLACES)
        move()
        expect(lesson.find("[data-crowd]")).to_be_hidden()
        after, (start, middle, end) = lesson.page.evaluate(PLACES), painter.evaluate(DRAWN)
        assert start == pytest.approx(before, abs=0.002)
        assert end == pytest.approx(after, abs=0.002)
        assert len(middle) == 600
        assert sum(a != b != c for a, b, c in zip(start, middle, end, strict=True)) > 400
        lesson.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        expect(lesson.find("canvas")).to_have_count(0)
        expect(lesson.find("[data-crowd]")).to_be_visible()


def test_the_page_shows_the_dots_until_the_painter_does(visit):
    lesson = visit(reduced_motion="no-preference").open().ready()
    hold_motion(lesson.go("matrix/classes")).evaluate("self.onmessage = null")
    assert lesson.press("Sort by right answer").find("canvas").first.evaluate(HAS_INK)


def test_dots_beside_changing_numbers_never_lag_behind(visit):
    lesson = visit(reduced_motion="no-preference").open().ready()
    hold_motion(lesson.go("matrix/classes"))
    assert lesson.go("explore/compare").type("neither", "3").find("canvas").count() == 0
    lesson.go("luck/interval").find("[type=range]").press("Home")
    assert lesson.settle().find("canvas").count() == 0


def test_with_motion_reduced_dots_cut_to_their_places(visit):
    lesson = visit().open("#matrix/classes").ready().settle()
    lesson.page.evaluate(HOLD)
    for move in (partial(lesson.press, "Sort by right answer"), partial(lesson.go, "matrix/find")):
        before = lesson.page.evaluate(PLACES)
        assert move().page.evaluate(PLACES) != before
        assert lesson.find("canvas").count() == 0
        expect(lesson.find("[data-crowd]")).to_be_visible()


def test_in_webkit_the_page_itself_draws_the_dots(visit):
    lesson = visit(reduced_motion="no-preference")
    lesson.context.add_init_script("Object.defineProperty(navigator, 'vendor', { value: 'Apple' })")
    lesson.open("#matrix/classes").ready().settle().page.evaluate(HOLD)
    assert lesson.press("Sort by right answer").find("canvas").evaluate(HAS_INK)
    assert len(lesson.page.workers) == 1


def test_scenes_are_read_and_a_press_is_acknowledged_before_python_is_ready(visit):
    lesson = visit()
    with lesson.python_held_back():
        lesson.open().find("[data-next]").click()
        lesson.part.get_by_role("button", name="Correct").click()
        expect(lesson.find(".acknowledged")).to_be_in_viewport()
        expect(lesson.page.locator("#announcer")).to_contain_text("Got it")
        lesson.find("[data-next]").click()
        lesson.part.get_by_role("button", name="3 out of 4").click()
    expect(lesson.find(".feedback")).to_contain_text("You left out")
    expect(lesson.find(".acknowledged")).to_be_hidden()
    expect(lesson.go("cases/mark").find(".case-card")).to_contain_text("kettle")
    expect(lesson.reload().find(".case-card")).to_contain_text("kettle")
    lesson.click("Start over").click("Erase it all")
    expect(lesson.go("cases").find(".case-card")).to_contain_text("Shoes")


def test_with_no_script_every_scene_reads_in_order_with_its_answer(visit):
    page = visit("file", java_script_enabled=False).open().page
    scenes = page.locator("[data-scene]:visible")
    assert [scene.get_attribute("id") for scene in scenes.all()] == SCENES
    primary = page.locator("[id='denominators/primary']")
    primary.locator("summary").click()
    expect(primary.locator("details")).to_contain_text("250/300. Correct responses out of all")
    expect(page.locator("[id='luck/interval'] .ending .found-end")).to_have_text(
        ["82.56%", "94.48%"]
    )
    expect(page.locator("#term-recall")).to_be_visible()


def test_a_double_click_on_next_skips_no_scene(lesson):
    box = lesson.go("matrix/balanced").find("[data-next]").bounding_box()
    lesson.page.mouse.move(box["x"] + box["width"] - 20, box["y"] + 20)
    for count in (1, 2):
        lesson.page.mouse.down(click_count=count)
        lesson.page.mouse.up(click_count=count)
        expect(lesson.part).to_have_id("matrix/rare")
    lesson.page.wait_for_timeout(100)
    expect(lesson.part).to_have_id("matrix/rare")


def test_long_names_stretch_nothing(visit):
    lesson = visit(viewport={"width": 320, "height": 844})
    names = (
        "eager.name=Meta-Llama-3.1-70B-Instruct-Turbo&class1=Iris-versicolor&class2=Iris-virginica"
    )
    lesson.open(f"#make-it-mine?{names}").ready().settle().press("Try it here")
    lesson.page.wait_for_url("**/*#start*")
    widths = (
        lesson.go("ranking/flip").find(".shares").evaluate_all("all => all.map(a => a.offsetWidth)")
    )
    assert len(set(widths)) == 1
    for scene in ("ranking/choose", "cases/mark", "matrix/find", "matrix/rare", "check/q4"):
        assert lesson.go(scene).page.evaluate("document.documentElement.scrollWidth") == 320, scene
