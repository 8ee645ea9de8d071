"""The results step, driven through the call that the browser makes."""

import csv
import json
import random
from io import StringIO
from itertools import count
from xml.etree import ElementTree

import pytest

from accuracy_lesson.authoring.lesson_folder import bundled_folder, read_lesson
from pycore.activities.results import Results, jobs
from tests.activities.student import Student
from tests.results.files import CLEAN, RECORDS, delimited, json_lines, workbook, write
from tests.results.kinds import KINDS, SENTENCES, headline_counts, in_encoding

MARKUP = (
    'reference,decision,group\n<b id=x>,<b id=x>,=2+2\n=1+1,{{ 7*7 }},"</svg>\x01"\n=1+1,,=2+2\n'
)
IDS = count()
LAYOUTS = (
    "totals for each model",
    "a wide matrix with totals",
    "runs as columns",
    "a folder of runs",
    "probabilities",
    "Inspect's zip",
)


@pytest.fixture
def user(app, tmp_path, monkeypatch):
    monkeypatch.setattr(Results, "folder", tmp_path)
    app.original.drop_caches("results")
    return User(app, "results")


class User(Student):
    def drop(self, content, name="mine.csv", size=None):
        """One file's content, or a folder's by path."""
        is_folder, listed = isinstance(content, dict), []
        for path, each in content.items() if is_folder else [(name, content)]:
            file = write(Results.folder / str(next(IDS)), each)
            listed.append(
                [
                    file.name,
                    size or file.stat().st_size,
                    f"runs/{path}" if is_folder else path,
                    is_folder,
                ]
            )
        return self.do(("file", "", json.dumps(listed)))

    def give(self, column, role):
        menu = next(
            label["for"] for label in self.page.select("th label") if label.string == column
        )
        return self.do(("edit", menu.removeprefix("results-"), role)).wait()

    def save(self, what):
        return self.do(("press", "download", what)).answer["download"]

    @property
    def counts(self):
        return self.text("[data-counts] b")


def test_the_example_is_labelled_and_matches_the_command(user, command):
    user.press("Try an example").wait()
    assert all(stage.select(".hypothetical") for stage in user.page.select("[data-figure]"))
    saved = user.save("json")
    assert saved["name"] == "hypothetical-example-estimates.json"
    assert saved["text"] == command.run(user.save("example")["text"], "--json")[1]
    assert user.answer["complete"]


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_gives_its_right_answer(user, name):
    content, answer, button, _ = KINDS[name]
    user.drop(content).wait()
    if button or isinstance(answer, str):
        assert not user.page.select(".analysis, [data-read]")
    if isinstance(answer, str):
        assert answer in user.text("[data-error], [data-question]")
        return
    if button:
        user.press(button).wait()
    assert " case" in user.text("[data-read]")
    assert headline_counts(json.loads(user.save("json")["text"])["estimates"]) == answer


def test_arrowing_through_a_menu_leaves_no_trace(user):
    user.drop("x,z,kind\nA,A,u\nB,A,v\n").wait().give("x", "reference")
    assert user.counts == "1 correct, 2 valid, 2 assigned"
    for role in [each["value"] for each in user.page.select("#results-role2 option")][1:]:
        user.give("kind", role)
    user.give("kind", "by")
    assert [each["value"] for each in user.page.select(".preview [selected]")] == [
        "reference",
        "decision",
        "by",
    ]
    assert not user.page.select("[data-earlier]")


def test_marking_legal_twice_and_after_a_bad_file(user):
    user.drop("gold,answer\nA,A\nB,E\n").wait().drop('a\n"', "bad.csv").wait()
    press = ("press", "legal", "E")
    assert user.do(press, press).wait().counts == "1 correct, 2 valid, 2 assigned"
    assert not user.page.select("[data-error], [data-earlier]")


def test_a_pattern_of_ones_own(user):
    user.drop(SENTENCES).wait()
    assert "Finds an answer in 3 of 4 tried" in user.text("[data-question] button")
    user.do(("edit", "extract", "is ("), ("enter", "extract", "")).wait()
    assert "not a regular expression" in user.text("[data-question] .problem")
    assert user.value("extract") == "is ("
    user.do(("edit", "extract", r"is (\w+)")).press("Use it").wait()
    assert user.counts == "2 correct, 3 valid, 4 assigned"
    assert "gives “yes”" in user.text("[data-preview]")
    assert "is (" not in json.dumps([user.answer["progress"], user.answer["link"]])
    assert user.press("Undo my choices").wait().page.select("[data-question]")


def test_a_cutoff_can_be_changed(user):
    user.drop("truth,prob\n1,0.9\n0,0.6\n").wait().press("prob, with").wait()
    assert (user.value("cutoff"), user.counts) == ("0.5", "1 correct, 2 valid, 2 assigned")
    user.do(("edit", "cutoff", "0,7"), ("enter", "cutoff", "")).wait()
    assert user.counts == "2 correct, 2 valid, 2 assigned"
    assert "Not used yet" in user.do(("edit", "cutoff", "0.95")).text("#results-cutoff-field")
    assert user.do(("commit", "cutoff", "")).wait().counts == "1 correct, 2 valid, 2 assigned"
    assert "between 0 and 1" in user.type("cutoff", "50").wait().text("[data-question]")
    assert user.value("cutoff") == "50"


def test_totals_can_be_put_back_and_the_encoding_changed(user):
    user.drop("name,score\nAnn,8\nBo,6\nAverage,7\n").wait()
    assert "Left out 1 row of totals" in user.text("[data-notes]")
    assert (
        user.press("Put the totals back").wait().text("[data-read]").startswith("1 model, 3 cases")
    )
    user.drop(in_encoding("cp1251")).wait().do(("edit", "encoding", "cp1252")).wait()
    assert "Windows-1252" in user.text("[data-how-read]")
    assert "Ïðèíÿòî" in user.text("[data-figure=recalls]")


def test_a_pair_is_picked_from_three_models(user):
    user.drop("gold,p,q,r\n" + "A,A,B,A\nB,B,A,A\n" * 5).wait()
    assert not user.do(("edit", "first", "q")).wait().page.select("[data-difference]")
    assert "p is higher" in user.do(("edit", "second", "p")).wait().text("[data-difference]")
    assert "−100.0 points" in user.text("[data-difference]")


def test_the_outcome_that_goes_into_the_lesson_is_named_and_chosen(user):
    user.drop("passed,solved\n1,0\n1,1\n1,0\n").wait()
    assert "(3 of 3 in passed)" in user.text("#results-handover")
    links = user.do(("edit", "carried", "1")).press("Use these").answer["links"]
    assert links["narrowing"] == "k=1&n=3&origin=mine.csv%2C+solved"


def test_each_models_figure_has_its_own_name(user):
    user.drop("model,gold,pred\na/b,A,A\na:b,A,A\nc,A,A\n").wait()
    names = [user.do(("edit", "model", str(i))).save("matrix")["name"] for i in range(3)]
    assert names == ["mine-a-b-1-matrix.svg", "mine-a-b-2-matrix.svg", "mine-c-matrix.svg"]


def test_the_saved_example_holds_no_formula(user, monkeypatch):
    user.press("Try an example").wait()
    monkeypatch.setattr(
        user.app.original.activity("results").analyst(), "classes", ("=1+1", "Hold")
    )
    cells = {cell for row in csv.reader(StringIO(user.save("example")["text"])) for cell in row}
    assert "'=1+1" in cells
    assert "=1+1" not in cells


def test_marking_a_value_legal_and_undoing_it(user):
    user.drop("gold,answer\nA,A\nA,E\nB,\nB,e\n").wait()
    assert user.text("[data-invalid]") == "“E” 2 Mark legal a blank 1"
    assert user.press("Mark legal").wait().counts == "1 correct, 3 valid, 4 assigned"
    assert user.text("[data-invalid]") == "“E” marked legal 2 Undo a blank 1"
    assert user.press("Undo").wait().counts == "1 correct, 1 valid, 4 assigned"


def test_a_question_is_answered_with_one_press(user):
    user.drop("true_a,true_b,pred_a,pred_b\nx,p,x,q\ny,q,y,q\n").wait()
    assert not user.page.select(".analysis")
    assert user.press("true_b").wait().counts == "1 correct, 2 valid, 2 assigned"
    assert user.give("true_a", "reference").counts == "2 correct, 2 valid, 2 assigned"


def test_roles_can_be_changed(user):
    user.drop("truth,pred,other,kind\nA,A,B,u\nB,B,B,v\n").wait()
    user.give("other", "decision").give("kind", "by")
    assert user.text("#results-model") == "predother"
    assert user.do(("edit", "model", "1")).counts == "1 correct, 2 valid, 2 assigned"
    assert "by kind" in user.text("[data-figure=strata-1]")
    assert not user.give("pred", "ignore").page.select("#results-model")


def test_the_header_and_the_sheet_can_be_changed(user):
    user.drop(workbook(One=CLEAN, Two=CLEAN[:2], Notes=[["Read me"]])).wait()
    assert "“Notes”: It has no rows" in user.press("Notes").wait().text("[data-error]")
    assert user.press("Two").wait().counts == "1 correct, 1 valid, 1 assigned"
    assert "Read 2 rows" in user.do(("edit", "header", "no")).wait().text("[data-how-read]")


@pytest.mark.parametrize(
    ("content", "size", "message"),
    [
        ('a,b\n"1,2\n', None, "Line 2: a value opens"),
        ("id,score\n1,2\n2,x\n", None, "Line 3, column “score”"),
        ("", 10**10, "over the limit of 200 MB"),
    ],
)
def test_an_error_leaves_the_last_good_analysis(user, content, size, message):
    user.drop(delimited(), "good.csv").wait().drop(content, "bad.csv", size).wait()
    assert message in user.text("[data-error]")
    assert user.counts == "2 correct, 3 valid, 4 assigned"
    assert "from good.csv" in user.text("[data-earlier]")
    assert len(user.answer["files"]) == 2
    assert not user.press("Go back to them").wait().page.select("[data-error], [data-earlier]")
    assert len(set(user.answer["files"])) == 1


def test_free_text_as_the_reference_is_explained(user):
    rows = [["essay", "truth", "pred"], *([f"Text {i}", "A", "A"] for i in range(500))]
    user.drop(delimited(rows)).wait().give("essay", "reference")
    assert "“A” is marked against “Text 0”" in user.text("[data-question]")
    assert user.counts.startswith("500 correct")


def test_cancelling(user, monkeypatch):
    monkeypatch.setattr(jobs, "SECONDS_A_SLICE", 0)
    user.drop(delimited(), "first.csv").wait().drop(json_lines(RECORDS))
    assert user.page.select("progress")
    assert user.press("Cancel").text(".file-name") == "first.csv"
    assert not user.answer["more"]

    user.drop(json_lines(RECORDS))
    while "resampling…" not in user.text(".analysis"):
        user.do()
    assert user.page.select_one("[name=download][value=json]").has_attr("disabled")
    assert "stopped" in user.press("Cancel").text("[data-figure=metric-2-1]")
    assert not user.answer["more"]
    assert "3.17" in user.press("Carry on").wait().text("[data-figure=metric-2-1]")


def test_a_restarted_worker_works_it_out_again(user):
    shown = user.drop(json_lines(RECORDS)).wait().give("stratum.tier", "ignore").answer["html"]
    user.app = read_lesson(bundled_folder()).app()
    assert user.do().wait().answer["html"] == shown


def test_labels_stay_text_everywhere(user):
    user.drop(MARKUP, "<i>.csv").wait()
    assert not user.page.select("#x, .file-name i")
    assert "{{ 7*7 }}" in user.text("[data-invalid]")
    for figure, label in (("matrix", "<b id=x>"), ("recalls", "=1+1 recall"), ("strata-1", "=2+2")):
        assert label in ElementTree.fromstring(user.save(figure)["text"]).itertext()
    user.give("group", "model")
    rows = list(csv.DictReader(StringIO(user.save("csv")["text"].removeprefix("\ufeff"))))
    assert rows[0]["model"] == "'=2+2"
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert json.loads(user.save("json")["text"])["estimates"][0]["model"] == "=2+2"
    assert user.answer["query"] == ""


def test_the_counts_go_into_the_lesson(user, app):
    rows = ["Yes|No,Yes|No,a"] * 5 + ["Yes|No,Maybe,a", "Maybe,?,b", "Maybe,Maybe,"]
    links = (
        user.drop("truth,pred,group\n" + "\n".join(rows)).wait().press("Use these").answer["links"]
    )
    steps = {name: Student(app, name).open(query) for name, query in links.items()}
    assert not any(step.stale or step.page.select(".stage .notice") for step in steps.values())
    assert [steps["denominators"].value(key) for key in ("correct", "valid", "assigned")] == list(
        "678"
    )
    assert all(step.text(".stage-labels").startswith("Your results") for step in steps.values())
    assert "mine.csv" not in steps["denominators"].answer["query"]
    assert steps["denominators"].type("correct", "5").text(".stage-labels") == "Hypothetical"
    assert steps["matrix"].text("tbody th") == "Maybe Yes/No"
    assert steps["matrix"].rate("balanced_accuracy").startswith("66.67%")
    assert steps["matrix"].press("GLM").text("tbody th") == "Allow Hold Deny"
    assert "8 cases, 6 correct" in steps["strata"].text("[data-metric=overall]")
    assert all(steps[name].value("k") == "6" for name in ("narrowing", "wald", "threshold"))


def test_replicates_go_into_the_lesson_once(user):
    user.drop("id,truth,pred\n1,A,B\n1,A,A\n1,A,A\n2,B,B\n2,B,B\n").wait()
    assert user.press("Use these").answer["links"]["narrowing"].startswith("k=1&n=2&")


@pytest.mark.parametrize(
    "content",
    [MARKUP, json_lines(RECORDS), delimited(CLEAN[1:]), *(KINDS[name].content for name in LAYOUTS)],
    ids=len,
)
def test_any_choice_of_roles_gives_results_or_a_message(user, content):
    rng = random.Random(0)
    user.drop(content).wait().type("resamples", "100").wait()
    for turn in range(40):
        menu = rng.choice(user.page.select(".preview select"))
        user.do(("edit", menu["name"], rng.choice(menu.select("option"))["value"])).wait()
        is_current = user.page.select(".analysis") and not user.page.select("[data-earlier]")
        assert bool(is_current) != bool(user.page.select("[data-error], [data-question]"))
        for button in user.page.select("[name=download], [name=carry]")[:: 1 + turn % 7]:
            assert user.do(("press", button["name"], button.get("value", ""))).answer.keys() & {
                "download",
                "links",
            }


def test_reset_closes_the_file_and_undo_opens_it_again(user):
    (kept,) = set(user.drop(delimited()).wait().answer["files"])
    assert not user.press("Reset").page.select(".analysis")
    assert kept in user.answer["files"]
    assert "mine.csv" not in json.dumps(user.answer["progress"])
    assert user.press("Undo").wait().counts == "2 correct, 3 valid, 4 assigned"
    assert kept not in user.press("Reset").press("Try an example").answer["files"]


def test_the_paragraph_for_a_report(user):
    """The intervals are statsmodels', and Tango's by numerical likelihood."""
    rows = [["A", "A", "A"]] * 248 + [["A", "A", "B"]] * 12 + [["B", "A", "A"]] * 7
    user.drop(delimited([["gold", "p", "q"], *rows, *[["B", "", "A"]] * 33])).wait()
    text = user.text("#results-paragraph")
    assert text.startswith("p was tested on 300 items.")
    for words in (
        "86.7% (260 of 300; 95% confidence interval 82.4% to 90.1%)",
        "89.0% (267 of 300; 95% confidence interval 85.0% to 92.1%)",
        "4.0 points (95% interval 2.3 to 6.9, on 300 shared items, Tango’s interval)",
        "Wilson’s score interval",
        "They leave out cases unlike real use",
    ):
        assert words in text
    assert "260 over 267" in user.text("[data-figure=precision]")
    assert user.press("Copy this").text("[data-copies]") == "Copied"


def test_the_examples_paragraph_says_that_it_is_made_up_and_has_repeats(user):
    text = user.press("Try an example").wait().text("#results-paragraph")
    assert text.startswith("These are made-up results.")
    assert all(
        words in text for words in ("effective size", "2,000 resamples, seed 0", "Student’s t")
    )
    assert "one row for each item" in user.text("[data-no-precision]")


def test_a_wide_file_is_drawn_a_part_at_a_time_and_saved_whole(user):
    # Outcome N is true for the first 2 × N items.
    records = [
        {"item_id": f"q{item}", "stratum": {"topic": f"t{item % 4}"}}
        | {"outcome": {f"check{number:02}": item < 2 * number for number in range(45)}}
        for item in range(100)
    ]
    user.drop(json_lines(records), "wide.jsonl").wait().do(("edit", "measure", "44"))
    assert [each["data-figure"] for each in user.page.select("[data-figure]")] == ["metric-45-1"]
    assert "88.00%" in user.text("[data-figure] .ruled .value")
    user.do(("edit", "first-column", "40"))
    assert user.page.select_one(".preview select")["name"] == "role40"
    saved = json.loads(user.press("Save Estimates as JSON").answer["download"]["text"])
    assert len({each["metric"] for each in saved["estimates"]}) == 45


def test_a_long_figure_keeps_its_total_and_unfolds(user):
    rows = [[f"class {i % 130}", f"class {i % 130}"] for i in range(520)]
    user.drop(delimited([["reference", "decision"], *rows])).wait()
    lines = [each.get_text() for each in user.page.select("[data-figure=recalls] .name b")]
    assert (len(lines), lines[-1]) == (61, "Balanced accuracy")
    assert (
        len(user.do(("press", "unfold", "recalls")).page.select("[data-figure=recalls] .name b"))
        == 131
    )
