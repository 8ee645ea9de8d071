"""An author's own lesson folder: their numbers flow through, and their mistakes are named."""

import re

import pytest
from bs4 import BeautifulSoup

from accuracy_lesson.authoring.checks import check_lesson
from accuracy_lesson.authoring.lesson_folder import read_lesson
from accuracy_lesson.authoring.markdown import split_at_headings, to_template
from accuracy_lesson.build.page import source_passages
from accuracy_lesson.errors import BuildError
from pycore.engine.page import lesson_html
from tests.activities.student import Student


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def checked_app(lessons):
    source = read_lesson(lessons)
    check_lesson(source)
    return source.app()


def test_prose_and_tasks_follow_the_data(lessons):
    edit(lessons / "lesson.toml", "correct = 240, valid = 240", "correct = 150, valid = 150")
    student = Student(checked_app(lessons), "denominators")
    assert "set Correct to 150" in student.text(".tasks")
    assert "50.00%" in student.open("valid=150&correct=150").text(".finding")


def test_classes_come_from_the_data_and_stay_text(lessons):
    data = lessons / "lesson.toml"
    edit(data, "Allow = 89, Hold = 111, Deny = 100", '"<i>Yes" = 200, "{{ 7 * 7 }}" = 100')
    text = re.sub(
        r'illustrative = .*always = "Hold"',
        'illustrative = [[170, 5, 25], [2, 90, 8]]\nrare = [[9,1,0],[1,1,0]]\nalways = "<i>Yes"',
        data.read_text("utf-8"),
        flags=re.DOTALL,
    )
    data.write_text(text, "utf-8")
    student = Student(checked_app(lessons), "matrix").press("Always <i>Yes")
    assert student.text("tbody th") == "<i>Yes {{ 7 * 7 }}"
    assert student.rate("balanced_accuracy").startswith("50.00%")
    assert not student.page.select("i")


def test_a_lab_follows_its_own_data(lessons):
    edit(lessons / "steps/threshold.md", "required = 80", "required = 90")
    edit(lessons / "steps/threshold.md", "k = 78", "k = 88")
    edit(lessons / "steps/threshold.md", "k = 82", "k = 92")
    edit(lessons / "steps/threshold.md", "correct = 45", "correct = 47")
    student = Student(checked_app(lessons), "threshold").press("3 of 3")
    # The lower bound of n out of n is n / (n + 3.8416), which passes 90% at 34.6.
    assert "takes 35 cases to show 90%" in student.text(".finding")


def test_addresses_become_links(lessons):
    edit(lessons / "lesson.toml", 'paper = ""', "paper = \"https://example.org/a?b=1&c='2'\"")
    edit(lessons / "lesson.toml", 'next = ""', 'next = "../lesson 8/"')
    source = read_lesson(lessons)
    source.passages.update(source_passages(source.app().original))
    page = BeautifulSoup(lesson_html(source.app().original), "html.parser")
    assert {link["href"]: link.get_text() for link in page.select("a:not([href^='#'])")} == {
        "https://example.org/a?b=1&c='2'": "Read the study’s paper",
        "../lesson 8/": "Next: Lesson 8",
    }


def test_labs_are_optional(lessons):
    data = lessons / "lesson.toml"
    data.write_text(re.sub(r"\nlabs = \[[^]]*]", "", data.read_text("utf-8")), "utf-8")
    lesson = checked_app(lessons).original.lesson
    assert lesson.pages == lesson.steps + lesson.tools


def test_files_saved_on_windows_read_alike(lessons):
    before = read_lesson(lessons)
    for path in [lessons / "lesson.toml", *lessons.glob("steps/*.md")]:
        path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert read_lesson(lessons) == before


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("lesson.toml", "number = 7", "number 7", "lesson.toml: not valid TOML.*line 1"),
        ("lesson.toml", "valid = 267", "vaild = 267", "recorded.vaild: no such key"),
        (
            "lesson.toml",
            "correct = 270",
            "correct = 301",
            "systems.eager.counts: .*correct <= valid",
        ),
        ("lesson.toml", "[76, 2,", "[77, 1,", r"matrix.illustrative: .*261 correct.*\[recorded\]"),
        ("lesson.toml", '"Hold"', '"Wait"', "matrix.always: use one of Allow, Hold, Deny"),
        ("lesson.toml", "margin = 4", "margin = 40", "starting margin of narrowing: .*0.01 to 25"),
        ("lesson.toml", "k = 270", "k = 301", "lesson.toml: narrowing: .*k <= n"),
        ("lesson.toml", '"ranking"', '"rankings"', "rankings.md: No such file"),
        ("steps/start.md", "activity = false", "", "start.md: there is no activity called start"),
        ("steps/start.md", "+++", "", r"start.md: start with settings between two \+\+\+"),
        ("steps/start.md", "study.system", "study.name", "start.md: intro: .*'name'"),
        (
            "steps/matrix.md",
            "|rate }}",
            "|rat }}",
            "matrix.md: tasks.1.found: No filter named 'rat'",
        ),
        (
            "steps/matrix.md",
            "recalls|length",
            "recals|length",
            "tasks.1.found: 'recals' is undefined",
        ),
        ("steps/matrix.md", '"always"', '"never"', "matrix.md: goal “never” is not one of always"),
        ("steps/wald.md", 'id = "q1"', 'id = "first"', "id “first”: give each question its own"),
        ("lesson.toml", '"Eager"', '"glm"', "systems.eager.name: That name belongs"),
        ("lesson.toml", "[192,", "[1000000000,", "matrix.rare.1: This row has"),
        (
            "lesson.toml",
            "valid = 240, assigned = 300",
            "valid = 240, assigned = 2000000000",
            "assigned in a task of denominators",
        ),
        ("steps/wald.md", "right = true", "", "predict.ask: mark exactly one"),
        ("steps/check.md", '"1/2"', '"half"', "check.md: scenes.q4: This is not a number"),
        ("lesson.toml", '"wald",', '"wald", "check",', "list each step and lab once"),
        ("lesson.toml", "k = 270", "k = 280", "narrowing.target.n: .* such as 270 of 300"),
        ("lesson.toml", 'paper = ""', 'paper = "javascript:x"', "addresses.paper: Start it with"),
        (
            "lesson.toml",
            'always = "Hold"',
            'always = "A"\nclasses = ["A", "B"]',
            "add matrix.start",
        ),
        (
            "steps/denominators.md",
            'at = "lesson.denominators.start"',
            'at = "lesson.recorded"',
            "adjust.1: there is no",
        ),
        ("steps/threshold.md", "required = 80", "required = 90", "just_below.k: .* under 90%"),
        ("steps/wald.md", "k = 12, ", "", "wald.md: start.k: This is empty"),
        ("steps/wald.md", "k = 12", "k = 41", "wald.md: start.k: Correct cannot be more"),
        ("steps/wald.md", "k = 3,", "kk = 3,", "presets.all: “kk” is not one of n, k"),
        ("steps/wald.md", "k = 3,", "k = 4,", "presets.all.k: Correct cannot be more"),
        ("steps/wald.md", "`capture`", "`curves`", "figure “curves” is not one of: capture"),
        ("steps/wald.md", '= "capture"', '= "curves"', "no heading has a task’s figure"),
    ],
)
def test_a_mistake_names_its_place(lessons, file, old, new, message):
    edit(lessons / file, old, new)
    with pytest.raises(BuildError, match=f"(?i){message}"):
        checked_app(lessons)


def test_template_tags_survive_markdown_and_tex():
    template = to_template('{% if a %}\n\n*{{ a * b * "c" }}* $\\frac{ {{ k }} }{2}$', inline=False)
    assert template.startswith('{% if a %}\n<p><em>{{ a * b * "c" }}</em>')
    assert "<mfrac><mrow><mn>{{ k }}</mn></mrow>" in template


def test_only_markdowns_own_headings_start_sections():
    text = "+++\nlabel = 'x'\n+++\n\n# Title\n\n```\n## code\n```\n\n## One ##\nBody\n### Deeper"
    settings, parts = split_at_headings(text)
    assert settings == "\nlabel = 'x'"
    assert parts == [("Title", "\n```\n## code\n```\n\n"), ("One", "Body\n### Deeper\n")]
