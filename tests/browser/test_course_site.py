"""The SCORM package, in a frame of scorm-again."""

import pytest
from playwright.sync_api import expect

from accuracy_lesson.commands.cli import main
from tests.browser.course_site import Course, install
from tests.browser.hosting import hosted
from tests.browser.lesson_page import LessonPage


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    out, folder = tmp_path_factory.mktemp("out"), tmp_path_factory.mktemp("course")
    assert main(["build", "--scorm", "--out", str(out)]) == 0
    install(out / "accuracy-lesson-scorm.zip", folder)
    with hosted(folder) as address:
        yield address


@pytest.fixture
def computer(browser, address):
    visitors = []

    def new_computer(at=address):
        visitors.append(LessonPage(browser, at))
        return Course(visitors[-1])

    yield new_computer
    for visitor in visitors:
        visitor.close()


def test_the_site_gets_each_answer_and_the_student_resumes_elsewhere(computer):
    home = computer().launch("s1").go("check/q3").press("0%").press("Undefined")
    cmi = home.committed
    core = cmi["core"]
    assert (core["lesson_status"], core["score"]["raw"], core["exit"]) == (
        "incomplete",
        "7.69",
        "suspend",
    )
    answers = [
        (it["id"], it["student_response"], it["result"]) for it in cmi["interactions"].values()
    ]
    assert answers == [("check_q3", "a", "wrong"), ("check_q3", "c", "correct")]
    expect(home.frame.locator("footer")).to_contain_text("sent to your course site")

    school = computer().launch("s1", cmi)
    expect(school.frame.locator(".part.current .feedback")).to_contain_text("It is 0 out of 0")
    school.go("check/q6").press("No")
    assert school.committed["core"]["score"]["raw"] == "15.38"
    assert len(school.committed["interactions"]) == 3


def test_two_students_on_one_computer(computer):
    course = computer().launch("s1").go("check/q3").press("Undefined")
    first = course.committed
    assert course.launch("s2").points == "0 of 13 points"
    assert course.committed["core"]["score"]["raw"] == ""
    assert course.launch("s1", first).points == "1 of 13 points"


def test_a_failed_save_says_so_and_offers_the_file(computer):
    course = computer().launch("s1")
    before = course.committed
    course.page.evaluate("isDown = true")
    failure = course.go("check/q3").press("Undefined").frame.locator("#course-failure")
    failure.get_by_role("link", name="save it as a file").click()
    course.frame.get_by_label("Your name").fill("Student A")
    with course.page.expect_download() as saved:
        course.press("Save my file")
    assert '"q3"' in saved.value.path().read_text("utf-8")
    course.page.evaluate("isDown = false")
    course.press("Try again")
    expect(failure).to_be_hidden()
    assert course.committed["core"]["score"]["raw"] == "7.69"
    # Had it never arrived, the next visit on this computer would send it.
    assert course.launch("s1", before).committed["core"]["score"]["raw"] == "7.69"


def test_outside_a_course_site_it_says_so_and_keeps_nothing_for_the_next_person(browser, address):
    lesson = LessonPage(browser, f"{address}package/").open("#check/q3").ready().press("Undefined")
    expect(lesson.page.locator("#course-failure")).to_be_visible()
    assert lesson.page.evaluate("localStorage.length") == 0
    lesson.close()


def test_from_the_editor_to_a_score(visit, computer, tmp_path):
    editor = (
        visit("hosted").open("#make-it-mine").ready().press("A spam filter").press("Hand it out")
    )
    with editor.page.expect_download() as saved:
        editor.press("Save the course-site package")
    install(saved.value.path(), tmp_path)
    with hosted(tmp_path) as address:
        course = computer(address).launch("s1").go("cases/mark")
        expect(course.frame.locator(".part.current")).to_contain_text("Your sister sends a photo")
        assert course.go("check/q3").press("Undefined").committed["core"]["score"]["raw"] == "7.69"
