"""The class report, as the command gives it. Expected counts are those of the moves made."""

import csv
import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accuracy_lesson.commands.cli import main
from pycore.homework.report import files as report_files
from pycore.homework.report.findings import findings
from pycore.homework.report.marking import marked
from pycore.results.work import finish
from tests.activities.student import Student
from tests.homework.device import EVERYTHING, Device, class_files, edits


def student(app, name, q1, q6, typed=None):
    device = Device(app, edits(typed) if typed else "")
    for text in q1:
        device.at("check/q1").enter(text)
    for label in q6:
        device.at("check/q6").press(label)
    return device.hand_in(name, f"2027-01-06T10:00:00.000Z {name}")


@pytest.fixture(scope="module")
def three(app):
    return {
        "a.json": student(app, "Student A", ["100%", "80%"], ["No"]),
        "b.json": student(app, "Student B", ["1", "20%"], ["Yes", "No"]),
        "c.json": student(app, "Student C", ["240/300"], []),
    }


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.fixture
def report(tmp_path, capsys, monkeypatch):
    def run(files, *arguments, status=0):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        monkeypatch.chdir(tmp_path)
        tops = dict.fromkeys(name.partition("/")[0] for name in files)
        assert main(["report", *tops, *arguments]) == status
        return capsys.readouterr()

    return run


def rows(printed):
    return list(csv.DictReader(io.StringIO(printed.out.removeprefix("\ufeff"))))


def scores(printed):
    return {row["Name"]: row["Points"] for row in rows(printed)}


THREE = {"Student A": "2", "Student B": "1", "Student C": "1"}


def test_it_leads_with_the_commonest_misreading(report, three):
    lines = report(three).out.splitlines()
    assert lines[:4] == [
        *("3 students, out of 13 points.", "", "What to teach again"),
        "  2 of 3  Check: A test report",
    ]
    assert "conditional accuracy" in lines[6]
    assert lines[7] == "    Present it: #present/denominators/primary"
    assert "  1 of 3  Check: A test report" in lines
    assert "  1 of 2  Check: A bigger survey" in lines


def test_the_gradebook(report, three):
    first = rows(report(three, "--csv"))[0]
    assert [*first.values()][:9] == [
        *("Student A", "15.38", "2", "13", "2", "1", "13", "2027-01-06 10:00:00", "a.json")
    ]
    assert (first["Check: A test report"], first["Check: A homework app"]) == ("1", "")


@pytest.mark.parametrize(
    "arranged",
    [
        lambda files: {f"class/week 1/{name}": text for name, text in files.items()},
        # As Canvas, Moodle and a Mac make them.
        lambda files: {"s.zip": zipped({f"x_LATE_1_2_{n}": text for n, text in files.items()})},
        lambda files: {
            "m.zip": zipped({f"{n}_assignsubmission_file/w.json": t for n, t in files.items()})
        },
        lambda files: {"a.ZIP": zipped(files | {"__MACOSX/._a.json": "x", ".DS_Store": "x"})},
        lambda files: {"s.zip": zipped({f"{n}.zip": zipped({n: t}) for n, t in files.items()})},
        lambda files: {f"{name}.txt": text.encode("utf-16") for name, text in files.items()},
        lambda files: {n: "\ufeff" + text.replace("\n", "\r\n") for n, text in files.items()},
    ],
)
def test_files_as_they_really_come(report, three, arranged):
    printed = report(arranged(three), "--csv")
    assert (scores(printed), printed.err) == (THREE, "")


def test_what_cannot_count_is_named_and_the_rest_still_do(report, three, app):
    earlier = student(app, "Student A", ["100%"], []).replace("T10", "T09")
    odd = {
        "again.json": three["c.json"],
        "cut.json": three["a.json"][:300],
        "earlier.json": earlier,
        "essay.docx": b"PK\x03\x04",
        "lesson.html": "<html>",
        "old.json": student(app, "Student D", ["80%"], [], {"lesson.title": "Another"}),
        "broken.zip": "PK",
    }
    printed = report({f"class/{name}": text for name, text in (three | odd).items()}, "--csv")
    assert scores(printed) == THREE
    reasons = dict(line.strip().split(": ", 1) for line in printed.err.splitlines() if ": " in line)
    expected = {"c.json": "duplicate", "cut.json": "damaged", "earlier.json": "earlier file"}
    expected |= {"essay.docx": "not a hand-in", "lesson.html": "the lesson itself"}
    expected |= {"old.json": "another edition", "broken.zip": "could not be opened"}
    assert len(reasons) == len(expected)
    assert all(words in reasons[f"class/{name}"] for name, words in expected.items())


def test_one_name_twice_and_one_work_twice_both_keep_their_rows(report, three):
    renamed = {"d.json": three["c.json"].replace("Student C", "Student D")}
    renamed["e.json"] = (
        three["b.json"].replace("Student B", "student a").replace('"id": "', '"id": "0')
    )
    notes = [row["Note"] for row in rows(report(three | renamed, "--csv"))]
    assert notes == [
        *("Another row has this name.", "Another row has this name.", ""),
        *("Shares work with Student D.", "Shares work with Student C."),
    ]


def test_no_stored_score_is_trusted(report, three):
    file = json.loads(three["b.json"]) | {"score": 100, "points": 13}
    file["answers"]["check"]["q1"] |= {"solved": True, "right_first_time": True}
    assert scores(report({"b.json": json.dumps(file)}, "--csv")) == {"Student B": "1"}


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "007", "1/2", "true"])
def test_a_name_stays_text(report, app, name):
    assert [*scores(report({"a.json": student(app, name, [], [])}, "--csv"))] == [f"'{name}"]


def test_the_classs_copy_gives_the_edition(report, app):
    editor = Student(app, "make-it-mine").press("A spam filter").do(("press", "save", "students"))
    record = editor.press("Try it here").answer["edits"]
    page = editor.do(("press", "save", "students")).answer["copy"]["text"]
    device = Device(app, record)
    device.at("check/q3").press("Undefined")
    files = {"a.json": device.hand_in("Student A")}
    assert "also name the copy" in report(files, status=1).err
    assert scores(report(files | {"copy.html": page}, "--csv")) == {"Student A": "1"}
    package = zipped({"imsmanifest.xml": "", "index.html": page})
    assert scores(report(files | {"package.zip": package}, "--csv")) == {"Student A": "1"}
    other = page.replace('data-lesson="', 'data-lesson="0')
    assert "another lesson folder" in report(files | {"copy.html": other}, status=1).err


def in_memory(edition, files):
    given = [report_files.File(name, len(text), text.encode) for name, text in files.items()]
    return finish(marked(edition, given, None))


def test_a_changed_question_is_not_marked_as_if_unanswered(app):
    files = class_files(app.edition(edits({}), None), 2)
    result = in_memory(app.edition(edits({"check.given.valid": "210"}), None), files)
    assert (result.students, result.lacks_their_copy) == ([], True)


def test_one_mistake_in_own_problems_is_one_misreading(app):
    edition = app.edition(edits({"homework.problems": "1", "count.check": ""}), None)
    found = findings(in_memory(edition, class_files(edition, 60, skill=0)))
    ((_, _, right, tried),) = found.first_tries
    assert sum(each.students for each in found.misreadings) == tried - right > 20
    assert {each.address for each in found.misreadings} == {"denominators"}


def test_too_many_files_are_refused(report, monkeypatch, three):
    monkeypatch.setattr(report_files, "MAX_FILES", 2)
    assert "over the limit of 2 files" in report({"all.zip": zipped(three)}, status=1).err


ODD = st.sampled_from(
    ["", "?", "-1", "99", "0 0", "x=1", "²", "1/0", "1/2/3", "\ud800", "9" * 5000]
)


@settings(max_examples=25)
@given(ODD, ODD, st.booleans(), st.sampled_from([0, -1, 10**30]))
def test_any_text_as_any_answer_is_marked(app, first, final, shown, problem_set):
    edition = app.edition(edits(EVERYTHING), None)
    (text,) = class_files(edition, 1).values()
    file = json.loads(text) | {"problem_set": problem_set}
    for attempts in file["answers"].values():
        for attempt in attempts.values():
            attempt |= {"first": first, "final": final, "shown": shown}
    result = in_memory(edition, {"a.json": json.dumps(file)})
    assert result.students[0].points < len(result.students[0].marks)
    assert len(findings(result).misreadings) <= 5
    assert Device(app, edits(EVERYTHING)).open(json.dumps(file)).text(".saved")
