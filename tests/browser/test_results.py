"""Results files through real Pyodide, hosted and from a file with the network off."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.lesson_page import BOTH_WAYS
from tests.results.files import CLEAN, RECORDS, delimited, json_lines, workbook, write
from tests.results.kinds import KINDS, WORDS, headline_counts, in_encoding
from tests.results.test_reading import SAME

COUNTS = "2 correct, 3 valid, 4 assigned"
# The texts of an SVG that run into the next one on their line, or out of the picture.
CLASHES = """markup => {
    const holder = document.body.appendChild(document.createElement("div"));
    holder.innerHTML = markup;
    const width = holder.firstChild.viewBox.baseVal.width;
    const boxes = [...holder.querySelectorAll("text")].map(t => [t.textContent, t.getBBox()]);
    holder.remove();
    const meet = (a, b) => a !== b && Math.abs(a.y - b.y) < 6 && a.x <= b.x && b.x < a.x + a.width;
    return boxes.filter(([, a]) => a.x + a.width > width || boxes.some(([, b]) => meet(a, b)))
        .map(([text]) => text);
}"""


def choose(lesson, content, name="mine.csv", *, wait=True):
    data = content.encode() if isinstance(content, str) else content
    lesson.find("#results-file").set_input_files({"name": name, "mimeType": "", "buffer": data})
    if wait:
        expect(lesson.find(".file-name")).to_have_text(name)
        lesson.settle()
    return lesson


def drop(lesson, *paths):
    """As from the desktop, which no script in the page can imitate for a folder."""
    session = lesson.context.new_cdp_session(lesson.page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data})


def unfold(lesson):
    if not lesson.find("#results-columns[open]").count():
        lesson.find("#results-columns > summary").click()
    return lesson.find(".preview")


def saved(lesson, label):
    with lesson.page.expect_download() as download:
        lesson.press(label)
    return download.value.path().read_text("utf-8")


@BOTH_WAYS
def test_the_example_in_one_click(lesson, command):
    lesson.go("results").press("Reset").press("Try an example")
    expect(lesson.find("[data-figure=rates] .hypothetical")).to_be_visible()
    example = saved(lesson, "Save the example")
    ours, theirs = saved(lesson, "Save Estimates as JSON"), command.run(example, "--json")[1]
    # The platforms' logarithms can differ in the last bit.
    assert json.loads(ours, parse_float=rounded) == json.loads(theirs, parse_float=rounded)
    assert saved(lesson, "Save SVG of Confusion matrix").startswith("<svg")
    assert saved(lesson, "Save Estimates as CSV").count("\n") > 40
    lesson.find("#results-model").select_option(label="Careful")
    expect(lesson.find("#results-rates h2")).to_contain_text("Careful")


def rounded(text):
    return round(float(text), 12)


def test_every_form_of_file(lesson):
    lesson.go("results")
    for form, content in SAME.items():
        choose(lesson, content, form)
        expect(lesson.find("[data-earlier]"), form).to_have_count(0)
        expect(lesson.find("[data-counts]"), form).to_contain_text(COUNTS)
        expect(lesson.find("[data-figure=recalls]"), form).to_contain_text("Café")


def test_every_kind_gives_its_right_answer(lesson, tmp_path):
    lesson.go("results")
    for name, (content, answer, button, _) in KINDS.items():
        if isinstance(content, dict):
            drop(lesson.press("Reset"), write(tmp_path / "f", content))
            expect(lesson.find(".file-name")).to_have_text("runs")
            lesson.settle()
        else:
            choose(lesson, content, name)
        if isinstance(answer, str):
            expect(lesson.find("[data-error], [data-question]").first, name).to_contain_text(answer)
            continue
        if button:
            lesson.find("[data-question] button").filter(has_text=button).first.click()
        expect(lesson.settle().find("[data-read]"), name).to_be_visible()
        estimates = json.loads(saved(lesson, "Save Estimates as JSON"))["estimates"]
        assert headline_counts(estimates) == answer, name


def test_every_encoding_is_found_as_the_command_finds_it(lesson):
    for encoding, (word, _) in WORDS.items():
        choose(lesson.go("results"), in_encoding(encoding), encoding)
        expect(lesson.find("[data-figure=recalls]")).to_contain_text(word)


@BOTH_WAYS
def test_a_folder_or_several_files_in_one_drop(lesson, tmp_path):
    folder = write(tmp_path / "f", KINDS["a folder of runs"].content)
    for paths in ([folder], [folder / "first.csv", folder / "second.tsv"]):
        drop(lesson.go("results").press("Reset"), *paths)
        expect(lesson.find("[data-read]")).to_contain_text("2 models, 12 cases each")
        expect(lesson.find("[data-difference]")).to_contain_text("41.7 points")


def test_a_dropped_folder_where_there_are_no_handles(visit, tmp_path):
    lesson = visit().open("#results").ready().settle()
    lesson.page.evaluate("delete DataTransferItem.prototype.getAsFileSystemHandle")
    drop(lesson, write(tmp_path / "f", KINDS["a folder for each model"].content))
    expect(lesson.find("[data-read]")).to_contain_text("2 models, 4 cases each")


def test_the_focus_follows_an_answer(lesson):
    choose(lesson.go("results"), KINDS["probabilities"].content, "chances.csv").type(
        "cutoff", "0.6"
    )
    lesson.page.keyboard.press("Enter")
    expect(lesson.find("[data-read]")).to_be_visible()
    expect(lesson.find("#results-status")).to_be_focused()
    expect(lesson.press("See the results ↓").find("#results-analysis")).to_be_focused()


def test_a_pattern_that_python_warns_of(lesson):
    choose(lesson.go("results"), KINDS["answers in sentences"].content, "words.csv")
    lesson.type("extract", r"is ([[a-z]+)").page.keyboard.press("Enter")
    expect(lesson.find("[data-counts]")).to_contain_text("2 correct, 3 valid, 4 assigned")


def test_a_double_click_marks_a_value_legal_once(lesson):
    choose(lesson.go("results"), "gold,pred\nA,A\nB,E\n", "stray.csv")
    lesson.find("[data-invalid] button").hover()
    for count in (1, 2):
        lesson.page.mouse.down(click_count=count)
        lesson.page.mouse.up(click_count=count)
        lesson.settle()
    expect(lesson.find("[data-counts]")).to_contain_text("2 valid")


def test_no_text_overlaps_in_a_saved_figure(lesson):
    names = ["WWWWWWWWWWWW", "MAMMOGRAMMEN", "自動的に承認された申請書", "W" * 60]
    for some in (names[:3], names):
        rows = [["model", "gold", "pred"], *(["W" * 40, name, name] for name in some * 3)]
        choose(lesson.go("results"), delimited(rows), f"{len(some)}.csv")
        for figure in ("Confusion matrix", "Recall by class"):
            assert lesson.page.evaluate(CLASHES, saved(lesson, f"Save SVG of {figure}")) == []


def test_pasting_and_dropping(lesson):
    lesson.go("results").press("Reset").find(".paste summary").click()
    lesson.find("[data-paste]").fill(delimited(separator="\t"))
    expect(lesson.press("Read these rows").find("[data-counts]")).to_contain_text(COUNTS)
    expect(lesson.find("[data-paste]")).to_have_value(delimited(separator="\t"))
    dropped = lesson.page.evaluate_handle(
        """text => {
            const data = new DataTransfer();
            data.items.add(new File([text], "dropped.jsonl"));
            return data;
        }""",
        json_lines(RECORDS),
    )
    lesson.page.dispatch_event("footer", "drop", {"dataTransfer": dropped})
    expect(lesson.find("[data-figure=metric-1-1]")).to_contain_text("66.67%")


def test_an_error_then_a_change_of_role_then_into_the_lesson(lesson):
    choose(lesson.go("results"), delimited([*CLEAN, ["e", "Hold", "Wait", "?"]]), "bad.csv")
    expect(lesson.find("[data-error]")).to_contain_text("Line 6, column “score”")
    unfold(lesson).get_by_label("score").select_option(label="Not used")
    lesson.settle().press("Mark legal: Wait").press("Use these counts in the lesson")
    expect(lesson.page).to_have_url(re.compile("#denominators"))
    expect(lesson.field("valid")).to_have_value("4")
    expect(lesson.go("explore/matrix").find("tbody th")).to_have_text(["Café", "Hold", "Wait"])


def test_progress_and_cancel(lesson):
    choose(lesson.go("results"), delimited(), "small.csv")
    choose(lesson, "id,passed\n" + "".join(f"{i},1\n" for i in range(900_000)), wait=False)
    expect(lesson.find("progress")).to_be_visible()
    lesson.press("Cancel")
    expect(lesson.find(".file-name")).to_have_text("small.csv")
    expect(lesson.find("[data-counts]")).to_contain_text(COUNTS)


@pytest.mark.parametrize("way", ["hosted", "file"])
def test_a_restarted_worker_gets_the_file_again(visit, way):
    lesson = choose(visit(way).open("#results").ready(), workbook(Data=CLEAN), "book.xlsx")
    lesson.page.evaluate("python.start('default')")
    unfold(lesson.ready()).get_by_label("score").select_option(label="Not used")
    expect(lesson.settle().find("[data-figure=metric-1-1]")).to_have_count(0)
    expect(lesson.find("[data-counts]")).to_contain_text(COUNTS)


def test_only_the_file_libraries_are_fetched_and_only_for_a_file(visit):
    lesson = visit()
    requests = []
    lesson.context.on("request", lambda request: requests.append(request))
    lesson.open("#results").ready().settle()
    assert not any("file-library" in request.url for request in requests)

    lesson.context.route("**/file-library*", lambda route: route.abort())
    expect(choose(lesson, delimited(), wait=False).find(".problem")).to_contain_text("be loaded")
    lesson.context.unroute("**/file-library*")
    requests.clear()
    expect(choose(lesson, delimited()).find("[data-counts]")).to_contain_text(COUNTS)
    fetched = [(r.method, r.url.split("/")[-1][:12]) for r in requests if "woff2" not in r.url]
    assert fetched == [("GET", "file-library")]
    assert lesson.page.url.endswith("#results")
