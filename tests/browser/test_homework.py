"""From an empty browser to a gradebook, with no server."""

import csv
import zipfile

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.lesson_page import LessonPage
from tests.editing.test_own_story import STORIES
from tests.homework.device import EVERYTHING, Device, class_files, edits
from tests.homework.test_course_site import OWN_QUESTIONS


def saved(lesson, label, folder):
    with lesson.page.expect_download() as download:
        lesson.press(label)
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def choose(lesson, *paths):
    lesson.find("[type=file]").set_input_files(paths)
    return lesson


def test_story_homework_hand_in_and_gradebook(visit, browser, tmp_path):
    instructor = visit("hosted").open("#make-it-mine").ready().press(STORIES[1])
    instructor.type("story.setting", "Our **clinic** tests {system}.").press("Homework")
    instructor.type("homework.problems", "1").press("Hand it out")
    copy = saved(instructor, "Save the students’ copy", tmp_path)

    student = LessonPage(browser, copy.as_uri()).open("#present/start").ready().settle()
    expect(student.find(".prose")).to_contain_text("Our clinic tests ScanCheck.")
    assert student.page.locator("html").get_attribute("data-view") != "present"
    student.go("check/q3").press("0%").press("Undefined").go("problems").press("Get my 1 problem")
    student.type("p1", "1%").press("Check")
    student.page.get_by_role("navigation").get_by_role("link", name="Hand in").click()
    expect(student.find("[data-points]")).to_have_text("1 of 14 points")
    file = saved(student.type("name", "Student Ä"), "Save my file", tmp_path)
    assert file.name == "accuracy-Student-Ä.json"
    student.close()

    other = LessonPage(browser, copy.as_uri()).open("#hand-in").ready().settle()
    other.find("#hand-in-carry summary").click()
    expect(choose(other, file).find("[data-points]")).to_have_text("1 of 14 points")
    expect(other.reload().go("check/q3").find(".feedback")).to_contain_text("Right")
    other.close()

    with zipfile.ZipFile(submissions := tmp_path / "submissions.zip", "w") as archive:
        archive.write(file, f"student_1_2_{file.name}")
    expect(choose(instructor.go("report"), submissions).find(".notice")).to_contain_text(
        "another copy"
    )
    expect(choose(instructor, copy).find("[data-read]")).to_contain_text(
        "1 student, marked against"
    )
    with instructor.context.expect_page() as shown:
        instructor.part.get_by_role("link", name="Present its scene").first.click()
    expect(shown.value.locator("html")).to_have_attribute("data-view", "present")
    expect(shown.value.locator(".part.current h1")).to_have_text("It answers nothing")
    expect(shown.value.locator(".brand")).to_contain_text("screening test")
    assert "tried" not in instructor.page.evaluate("Object.keys(localStorage).join()")
    with saved(instructor, "Save the gradebook", tmp_path).open(encoding="utf-8-sig") as gradebook:
        (row,) = csv.DictReader(gradebook)
    assert (row["Name"], row["Points"], row["Out of"]) == ("Student Ä", "1", "14")
    assert "Student" not in instructor.page.evaluate(
        "JSON.stringify([localStorage, history.state])"
    )


def test_a_class_in_many_files_is_paged(visit, app, tmp_path):
    for name, text in class_files(app.original, 120).items():
        (tmp_path / name).write_text(text, "utf-8")
    lesson = choose(visit("file").open("#report").ready(), *tmp_path.glob("*.json"))
    expect(lesson.find("[data-read]")).to_have_text("120 students.")
    expect(lesson.press("Next").press("Next").find(".students tbody tr")).to_have_count(20)
    expect(lesson.press("Clear").find(".students")).to_have_count(0)


def test_answers_given_before_python_starts_are_in_the_file(visit, tmp_path):
    lesson = visit("hosted")
    with lesson.page.expect_download() as download, lesson.python_held_back():
        lesson.open("#check/q3").part.get_by_role("button", name="Undefined").click()
        lesson.page.evaluate("location.hash = 'hand-in'")
        lesson.field("name").fill("Student A")
        expect(lesson.find("[data-points]")).to_be_hidden()
        lesson.part.get_by_role("button", name="Save my file").click()
    assert '"q3"' in download.value.path().read_text("utf-8")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_longest_record_is_one_page(visit, app, tmp_path, paper):
    typed = EVERYTHING | OWN_QUESTIONS
    (file := tmp_path / "a.json").write_text(
        Device(app, edits(typed)).finish().hand_in("Student A")
    )
    lesson = visit("file").open("#make-it-mine?" + "&".join(map("=".join, typed.items()))).ready()
    lesson.settle().press("Try it here")
    expect(lesson.page.locator("#start.current")).to_be_visible()
    lesson.go("hand-in").find("#hand-in-carry summary").click()
    expect(choose(lesson, file).find("#hand-in-news")).to_be_visible()
    lesson.settle().page.pdf(path=tmp_path / "record.pdf", format=paper)
    (page,) = PdfReader(tmp_path / "record.pdf").pages
    assert all(each in page.extract_text() for each in ("Student A", "Problem 12", "question 12"))


def test_with_no_script_the_page_says_to_download_it(visit):
    page = visit("hosted").open("assets/").page
    page.set_content(
        f'<iframe sandbox src="{page.url.removesuffix("assets/")}accuracy-lesson.html"></iframe>'
    )
    expect(page.frame_locator("iframe").locator(".banners")).to_contain_text(
        "download this file", use_inner_text=True
    )


def test_offline_the_licences_are_saved_and_a_download_says_why_not(visit):
    lesson = visit("hosted", service_workers="allow").open().ready()
    expect(lesson.page.locator("#works-offline")).to_be_visible()
    lesson.context.set_offline(True)
    with lesson.page.expect_download() as download:
        lesson.page.get_by_role("link", name="Licences").click()
    assert download.value.suggested_filename == "licences.txt"
    assert "markdown-it-py" in download.value.path().read_text("utf-8")
    lesson.page.get_by_role("link", name="Download for offline use").click()
    expect(lesson.page.locator("#not-saved")).to_contain_text("Check your connection")


def test_the_editor_says_when_its_code_cannot_be_loaded(visit):
    lesson = visit("hosted").open().ready()
    lesson.context.route("**/file-library.*", lambda route: route.abort())
    lesson.page.evaluate("location.hash = 'make-it-mine'")
    lesson.field("lesson.title").fill("Mine")
    expect(lesson.page.locator("#failure")).to_contain_text("could not be loaded")
    lesson.context.unroute("**/file-library.*")
    lesson.page.get_by_role("button", name="Try again").click()
    expect(lesson.ready().settle().find("#editor-status")).to_have_text("Your changes fit.")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("worksheets?show=key", "It opens the answer key"),
        ("make-it-mine", "not for students"),
        ("explore/matrix", "holds no answers"),
    ],
)
def test_copy_link_says_what_the_link_holds(lesson, link, words):
    dialog = lesson.go(link).press("Copy link").page.locator("#share")
    expect(dialog).to_contain_text(words)
    assert ("no answers" in dialog.inner_text()) == ("no answers" in words)
    lesson.click("Done")
