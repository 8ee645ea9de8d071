"""An instructor's own story, words and questions, and the copy for students."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from pycore.activities.make_it_mine.scenes import editable, words_fields
from pycore.engine.page import lesson_html
from tests.activities.student import SCENES, Student, random_use
from tests.homework.device import Device
from tests.scenes.test_playing import Player

STORIES = ("A spam filter", "A screening test")
STUDY = (
    r"\bGLM\b|\b[Ss]tudy\b|Recorded|Illustrative|\b(Allow|Hold|Deny)\b|refund|Lesson [78]|97\.38"
)
MARKUP = '<b id=x> "x" {{ 7 * 7 }} {% if %} ![x](http://x.test/x) [x](javascript:x)'


def editor(app, story=""):
    student = Student(app, "make-it-mine")
    return student.press(story) if story else student


def record(student):
    return student.press("Try it here").answer["edits"]


def text_of(html):
    page = BeautifulSoup(html, "html.parser")
    for code in page.select("pre"):
        code.decompose()
    labels = [each["aria-label"] for each in page.select("[aria-label]")]
    return " ".join([page.get_text(" "), *labels])


@pytest.mark.parametrize("story", STORIES)
def test_a_story_leaves_the_study_out_and_keeps_every_scene(app, story):
    edits = record(editor(app, story))
    edition = app.edition(edits, None, "students")
    assert not re.findall(STUDY, text_of(lesson_html(edition)))
    for address in SCENES:
        player = Player(app, address, edits)
        while player.page.select("[data-reveals]"):
            player.reveal()
        assert not re.findall(STUDY, text_of(player.answer["html"])), address


def test_the_lesson_follows_the_story(app):
    edits = record(editor(app, "A screening test"))
    marking = Player(app, "cases/mark", edits)
    assert "Each scan is one case" in marking.text(".prose")
    assert marking.text(".rule b") == "Benign Malignant"
    # 188 + 63 correct, of 300 with 22 + 11 invalid.
    assert "251 correct, 16 wrong and 33 invalid" in Player(app, "summary/sentence", edits).text(
        ".prose"
    )
    assert Student(app, "ranking", edits).text(".who b") == "Eager ScanCheck Always Benign Cautious"
    assert Player(app, "cases/study", edits).reveal().text(".tag") == "Hypothetical"


def test_real_results_are_labelled_supplied_and_only_they(app):
    edits = record(editor(app, "A spam filter").type("story.real", "yes"))
    assert Player(app, "cases/study", edits).reveal().text(".tag") == "Supplied"
    assert Student(app, "matrix", edits).text(".stage-labels") == "Supplied"
    assert Player(app, "denominators/primary", edits).text(".tag") == "Hypothetical"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"story.system": "glm"}, "the study’s system"),
        ({"story.system": "Eager"}, "Ranking"),
        ({"start.r1c1": "76\t2\t0\t11\n2\t94\t1\t14\n0\t2\t90\t8"}, "the study’s counts"),
        ({"story.setting": ""}, "blank"),
        ({"story.setting": "It has {cases}."}, "no blank called {cases}"),
        ({"story.setting": "A [thing](term:)."}, "glossary has no “thing”"),
        ({"story.setting": "x" * 2001}, "2,000"),
        ({"class2": "Inbox"}, "Another class"),
        ({"start.r1c1": "x"}, "whole number"),
        ({"case4.response": "spam"}, "Example cases"),
        ({"lesson.title": " "}, "blank"),
    ],
)
def test_what_would_mislead_is_refused(app, changes, cause):
    student = editor(app, "A spam filter").do(*(("paste", *each) for each in changes.items()))
    assert student.stale
    assert cause in student.text(".problem, .caution")


def test_removing_a_class_moves_the_examples_with_it(app):
    student = editor(app, "A spam filter").do(("press", "remove", "classes 1"))
    typed = student.state["typed"]
    assert [typed[f"rule{line}.decision"] for line in "123"] == ["1", "", "2"]
    assert "Pick one of the classes" in student.press("Example cases").text(".problem")


def test_the_study_comes_back_and_a_typed_story_can_be_undone(app):
    student = editor(app, "A spam filter").type("story.unit", "message").press("The study")
    assert student.text("#editor-status") == "No changes yet."
    assert student.press("Undo").value("story.unit") == "message"


@pytest.mark.parametrize("story", ["", STORIES[0]])
def test_every_passage_reads_the_same_when_typed_as_it_is_offered(app, story):
    edition = app.edition(record(editor(app, story)), None)
    count = 0
    for address in SCENES:
        step, scene = address.split("/")
        script = edition.activity(step).scripts[scene]
        assert [field.problem for field in words_fields(script, {}) if field.problem] == []
        words = {each.name: each.markdown + " " for each in editable(script)}
        typed = edition.edits.typed | {"words": json.dumps(words)}
        edits = json.dumps({"version": 1, "id": "x", "typed": typed})
        own, reworded = Player(app, address, record_of(edition)), Player(app, address, edits)
        for _ in range(2):
            assert reworded.answer["html"].split() == own.answer["html"].split(), address
            own.reveal(), reworded.reveal()
        count += len(words)
    assert count > 600


def record_of(edition):
    return json.dumps({"version": 1, "id": "x", "typed": edition.edits.typed})


def test_own_words_are_previewed_and_their_blanks_follow_the_numbers(app):
    student = editor(app).press("Any scene").do(("edit", "scene", "denominators/coverage"))
    student.type("words denominators/coverage title", "**{system}** drops {more}")
    assert student.text("[data-preview] h2") == "GLM drops 10"
    student.type("denominators.target.valid", "230").type("denominators.target.correct", "230")
    assert Player(app, "denominators/coverage", record(student)).text("h1") == "GLM drops 20"
    assert student.press("Put back").text("[data-preview] h2") == "It skips 20 more"


def test_bad_words_are_kept_and_saving_goes_back_to_them(app):
    student = editor(app).press("Any scene").do(("edit", "scene", "check/q1"))
    student.type("words check/q1 otherwise", "").do(("edit", "scene", "cases/mark"))
    assert "check/q1: This is blank" in student.text(".problem")
    student.press("Story").press("Save a copy")
    assert "copy" not in student.answer
    assert student.page.select_one("[aria-invalid]")["name"] == "words check/q1 otherwise"


def test_an_instructors_text_stays_text_in_every_scene(app):
    story = editor(app, STORIES[0])
    for name in ("story.unit", "story.system", "rule1.text", "case4.response", "lesson.title"):
        story.do(("edit", name, '<b id=x>"{{ 7 * 7 }}'))
    edition = app.edition(record(story.do(("edit", "story.setting", MARKUP))), None)
    scripts = [edition.activity(each.split("/")[0]).scripts[each.split("/")[1]] for each in SCENES]
    words = {
        each.name: f"{MARKUP} {number} *a* [b](https://b.test '\" id=\"x')"
        for script in scripts
        for number, each in enumerate(editable(script))
    }
    typed = edition.edits.typed | {"words": json.dumps(words)}
    edits = json.dumps({"version": 1, "id": "x", "typed": typed})
    pages = [lesson_html(app.edition(edits, None))]
    pages += [each.answer["html"] for it in SCENES for each in random_use(app, it, 0, 3, edits)]
    for page in (BeautifulSoup(html, "html.parser") for html in pages):
        assert not page.select("#x, img, [href^=javascript]")
        assert not [
            name
            for tag in page.find_all()
            for name in tag.attrs
            if not re.fullmatch(r"[\w-]+", name)
        ]
    assert "{{ 7 * 7 }}" in pages[0]


def asking(app, **fields):
    student = editor(app).press("Your own questions").press("Add a question")
    return student.do(*(("edit", f"question1.{key}", text) for key, text in fields.items()))


def test_an_own_choice_counts_with_check(app):
    student = asking(app, ask="Of {system cases}?", text1="A", why1="*No.*", text3="B", right="3")
    device = Device(app, record(student))
    tab = device.at("check/question1").press("A")
    assert (tab.text(".clipping"), tab.text(".feedback")) == ("Of 300?", "Not quite. No.")
    assert tab.press("B").text(".feedback") == "Right."
    assert device.at("hand-in").text("[data-points]") == "1 of 14 points"


@pytest.mark.parametrize(
    ("right", "accepted", "refused"),
    [
        ("1,200", ["1200", "1 200", "1200.0"], ["1201", "1.2", "-1200"]),
        ("86.7%", ["260/300", "86.67", "87%", "0,867"], ["86.5%", "88"]),
        ("-2.5", ["−2,5", "-5/2"], ["2.5", "-2.54"]),
        ("0.8", ["80%", "4/5", ".80"], ["0.84", "80"]),
        ("0.5%", ["1/200", "0.005"], ["1%", "0"]),
    ],
)
def test_an_own_number_is_marked_as_exactly_as_it_was_written(app, right, accepted, refused):
    edits = record(asking(app, ask="How many?", kind="number", text1=right))
    for text in (*accepted, *refused):
        said = Device(app, edits).at("check/question1").enter(text).text(".feedback")
        assert said.startswith("Right" if text in accepted else "Not quite"), text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ask": "Which?", "text1": "A", "text2": "B"}, "Mark the option that is right"),
        ({"ask": "Which?", "text1": "A", "right": "1"}, "Option 2: This is blank"),
        ({"ask": "Which?", "text1": "A", "text2": "a", "right": "1"}, "says the same"),
        ({"ask": "How many?", "kind": "number", "text1": "few"}, "not a number"),
        ({"ask": "How many?", "kind": "number", "text1": "80%", "text2": "4/5"}, "too near"),
    ],
)
def test_a_question_that_cannot_be_marked_is_refused(app, fields, cause):
    assert cause in asking(app, **fields).text(".problem")


def test_a_rate_given_for_a_plain_number_costs_no_try(app):
    device = Device(app, record(asking(app, ask="In percent?", kind="number", text1="68.33")))
    tab = device.at("check/question1")
    assert all("plain number" in tab.enter(text).text(".problem") for text in ("68.33%", "41/60"))
    assert tab.enter("68.33").answer["outcomes"]["check/question1"] == "right"


def test_examples_left_from_another_story_are_pointed_out(app):
    student = editor(app, STORIES[0]).type("class1", "Robin").press("Add a class").press("Example")
    assert "still from “A spam filter”" in student.text(".notice")
    assert len(student.page.select("select[name$='.decision']")) == 4


def test_a_students_copy_has_no_editor_keys_or_report(app):
    own, theirs = (
        BeautifulSoup(editor(app).do(("press", "save", who)).answer["copy"]["text"], "html.parser")
        for who in ("", "students")
    )
    for selector in (
        "#make-it-mine",
        "#report",
        "#worksheets",
        "details.without-python",
        "[data-presents]",
    ):
        assert (bool(own.select(selector)), theirs.select(selector)) == (True, []), selector
    assert theirs.select(".masthead [href='#hand-in']")
    ids = {each["id"] for each in theirs.select("[id]")}
    assert {link["href"][1:].partition("?")[0] for link in theirs.select("a[href^='#']")} <= ids
