"""The main path, the instructor's tools and a file import, hosted and from a file."""

import json
import time
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader
from selenium.webdriver import ActionChains, Keys

from tests.activities.student import ACTIVITIES, CORE_SCENES, LAB_SCENES, random_use
from tests.browser.engines.conftest import Visitor
from tests.browser.hosting import hosted
from tests.browser.readme_picture import HOLD
from tests.exercises.written import RATES
from tests.results.files import CLEAN, delimited, workbook, write
from tests.results.kinds import KINDS

PRIMARY = "[data-metric=primary_accuracy] .value"
# Takes the place of the browser's download.
CATCH_SAVES = """window.eval(`HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (blob) => void blob.text().then((text) => (window.saved = text))`)"""
# Firefox runs a driver's script apart from the page's own names.
ASK = "window.eval(`python.ask(${arguments[0]}, true).then(JSON.stringify)`).then(arguments[1])"


def test_the_main_path(lesson):
    lesson.go("explore/denominators").type("correct", "240").type("valid", "240")
    assert "80.00%" in lesson.text(PRIMARY)
    assert "Task (a) done" in lesson.until("return document.querySelector('.finding')?.innerText")
    lesson.find("[data-slides=correct]").send_keys(Keys.LEFT)
    assert "79.67%" in lesson.settle().text(PRIMARY)
    lesson.type("correct", "x")
    assert lesson.find(".problem").is_displayed()

    lesson.go("ranking?denominator=valid")
    assert lesson.text(".standings .name b") == "Cautious"
    assert "33.33%" in lesson.go("explore/matrix").press("Always Hold").text(".stage")
    assert "86.08–92.91%" in lesson.go("explore/narrowing").type("n", "300").text(".stage")
    assert "of 1,000" in lesson.go("explore/repeated-samples").type("samples", "1000").text(
        ".stage"
    )
    assert "misses the truth" in lesson.go("explore/left-out").type("leaked", "30").text(".stage")
    assert "1 of 13" in lesson.go("explore/check").press("Undefined").text(".score")

    lesson.driver.refresh()
    assert "1 of 13" in lesson.settle().text(".score")
    assert lesson.go("explore/denominators").find("[name=correct]").get_attribute("value") == "x"


def test_every_activity_answers_as_cpython_does(lesson, app):
    lesson.go("start")
    for activity in set(ACTIVITIES) - {"results"}:
        for student in random_use(app, activity, seed=3, moves=8):
            answer = lesson.driver.execute_async_script(
                ASK,
                student.request,
            )
            assert json.loads(answer) == student.reply


@pytest.mark.parametrize(
    ("name", "content"),
    [("mine.csv", delimited(separator=";").encode("cp1252")), ("mine.xlsx", workbook(Data=CLEAN))],
    ids=["csv", "xlsx"],
)
def test_a_file_is_read(lesson, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    lesson.go("results").find("#results-file").send_keys(str(tmp_path / name))
    lesson.until("return document.querySelector('.file-name')?.textContent === arguments[0]", name)
    assert "2 correct, 3 valid, 4 assigned" in lesson.settle().text("[data-counts]")
    assert "Café" in lesson.text("[data-figure=recalls]")


@pytest.mark.parametrize(
    ("kind", "shown"), [("Inspect's zip", "7 correct, 10 valid"), ("very deep JSON", "too deeply")]
)
def test_a_zstd_log_and_deep_json(lesson, tmp_path, kind, shown):
    lesson.go("results").find("#results-file").send_keys(
        str(write(tmp_path / kind, KINDS[kind].content))
    )
    lesson.until("return document.querySelector('.file-name')?.textContent === arguments[0]", kind)
    assert shown in lesson.settle().text("[data-error], [data-counts]")


def test_the_projector_plays_every_scene(lesson):
    lesson.go("start").driver.execute_script("document.querySelector('[data-presents]').click()")
    seen, on_show = [], "return document.querySelector('.current .part.current').id"
    while (address := lesson.settle().driver.execute_script(on_show)) in CORE_SCENES:
        seen.append(address)
        assert len(seen) < 200
        ActionChains(lesson.driver).send_keys(Keys.PAGE_DOWN).pause(0.05).perform()
    assert [*dict.fromkeys(seen)] == CORE_SCENES
    assert (
        lesson.driver.execute_script("return document.querySelectorAll('.complete').length") == 11
    )
    ActionChains(lesson.driver).send_keys(Keys.ESCAPE).perform()
    lesson.until("return document.documentElement.dataset.view === ''")


def test_every_lab_scene_can_be_finished(lesson):
    reveal = "document.querySelector('.current .part.current [data-reveals]')"
    for address in LAB_SCENES:
        while lesson.go(address).settle().driver.execute_script(f"return Boolean({reveal})"):
            lesson.driver.execute_script(f"{reveal}.click()")
        assert lesson.find(".scene.done"), address


def test_a_students_code_is_typed_run_and_stopped(lesson):
    def run(code):
        lesson.until("return document.querySelector('.current .part.current .cm-content')")
        lesson.find(".cm-content").click()
        keys = (
            ActionChains(lesson.driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL)
        )
        keys.send_keys(code).perform()
        lesson.find("[data-runs]").click()
        return lesson

    lesson.go("explore/python")
    assert "Right" in run(RATES.replace("\n    ", " ")).settle().text(".feedback")
    run("while True: pass").find("[data-stops]").click()
    assert "You stopped it" in lesson.settle().text(".feedback")
    assert "42" in run("print(6 * 7)").settle().text(".printed")


def test_the_dots_fill_their_outline_and_terms_are_underlined(lesson):
    edges = lesson.go("denominators/conditional").driver.execute_script(
        """const part = document.querySelector(".current .part.current");
        document.getAnimations().forEach((each) => each.finish());
        const last = part.querySelector(".dots g:last-child path");
        const { x, width } = last.getBBox();
        const edge = new DOMPoint(x + width + 50, 0).matrixTransform(last.getScreenCTM());
        return [edge.x, part.querySelector(".outline").getBoundingClientRect().right]"""
    )
    assert edges[0] == pytest.approx(edges[1], abs=1.5)
    assert lesson.find("p [data-term]").value_of_css_property("text-decoration-style") == "dotted"


def test_a_crowd_is_painted_on_its_way(lesson):
    lesson.go("matrix/columns").driver.execute_script(f"window.eval(`{HOLD}`)")
    time.sleep(1)  # The painter starts unseen.
    board = lesson.press("Sort by response").find(".dot-board")
    lesson.until("return arguments[0].shadowRoot.querySelectorAll('canvas').length === 1", board)
    colours = Image.open(BytesIO(board.screenshot_as_png)).convert("RGB").get_flattened_data()
    lesson.driver.get("about:blank")
    assert sum(green > red + 50 for red, green, _ in colours) > len(colours) / 30


def test_dragging_finds_wilsons_interval(lesson):
    for key in (Keys.HOME, Keys.END):
        lesson.go("luck/interval").find("[type=range]").send_keys(key)
    assert "82.56%" in lesson.settle().text("[data-figure]")
    assert "94.48%" in lesson.text("[data-figure]")


def test_a_saved_copy_opens(lesson, tmp_path):
    lesson.go("make-it-mine?show.ranking=").driver.execute_script(CATCH_SAVES)
    copy = tmp_path / "copy.html"
    copy.write_text(lesson.press("Save a copy").until("return window.saved"), "utf-8")
    lesson.driver.get(f"{copy.as_uri()}#denominators?correct=150")
    assert "50.00%" in lesson.settle().text(PRIMARY)
    assert not lesson.driver.find_elements("id", "ranking")


def test_work_is_handed_in_and_marked(lesson, tmp_path):
    lesson.driver.get("about:blank")
    lesson.go("check/q6").click("button[value='1']").go("hand-in").type("name", "Student A")
    points = lesson.text("[data-points]").split()[0]
    lesson.driver.execute_script(CATCH_SAVES)
    file = tmp_path / "work.json"
    file.write_text(lesson.press("Save my file").until("return window.saved"), "utf-8")
    lesson.go("report").find("#report-file").send_keys(str(file))
    lesson.until("return document.querySelector('.students')")
    assert lesson.text(".students tbody th") == "Student A"
    assert lesson.text(".students tbody td") == points != "0"


def test_the_handout_has_every_scene(lesson):
    lesson.driver.get("about:blank")
    lesson.go("start")
    if lesson.driver.name != "firefox":
        # WebKitGTK's driver cannot print, so only the page's own part in printing is run.
        lesson.driver.execute_script("dispatchEvent(new Event('beforeprint'))")
        assert len(lesson.driver.find_elements("css selector", ".core .scene")) == len(CORE_SCENES)
        return
    pages = PdfReader(BytesIO(b64decode(lesson.driver.print_page()))).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    # Firefox prints bold type as shapes, so these are from the scenes' prose.
    assert all(words in text for words in ("who gets a refund", "a million of our visitors"))


def test_the_hosted_lesson_reloads_with_its_host_gone(engine, site):
    with engine() as driver:
        with hosted(site) as address:
            lesson = Visitor(driver, address).go("explore/denominators")
            lesson.until("return !document.getElementById('works-offline').hidden")
        # The driver's own refresh is a forced one, which passes a service worker by.
        driver.get("about:blank")
        assert "80.00%" in lesson.go("explore/denominators").type("correct", "240").text(PRIMARY)
