"""Seeded random use of the editor, of hand-in files and of the report."""

import json
import random
from itertools import count

import pytest

from pycore.activities.report import Report
from pycore.engine.page import lesson_html
from tests.activities.student import TEXTS, Student
from tests.homework.device import EVERYTHING, Device, class_files, edits
from tests.homework.test_report import zipped

WORDS = (
    "Robin",
    "Owl",
    "**{system}** has {system cases}",
    "{nothing}",
    "[case](term:)",
    "2",
    "80%",
)


def a_move(rng, student):
    """Mostly in the open part, and sometimes to another."""
    where = rng.choices([".stage", ".editor-parts", ".editor-bar"], (12, 3, 1))[0]
    found = student.page.select(f"{where} :is(input, textarea, select, button)[name]")
    control = rng.choice([each for each in found if each["name"] != "save"] or [None])
    if control is None:
        return []
    name = control["name"]
    if control.name == "button":
        return [("press", name, control.get("value", ""))]
    if control.name == "select":
        return [("edit", name, rng.choice(control.select("option"))["value"])]
    is_tick = control.get("type") in ("radio", "checkbox")
    text = rng.choice([control["value"], ""] if is_tick else WORDS * 5 + TEXTS)
    return [("edit", name, text), ("commit", name, "")]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_editor_accepts_makes_a_whole_lesson(app, seed):
    rng, drafts = random.Random(seed), set()
    student = Student(app, "make-it-mine").press(("A spam filter", "A screening test")[seed % 2])
    for _ in range(150):
        before = student.state
        student.do(*a_move(rng, student))
        assert not student.page.find(id="x")
        if student.stale:
            assert student.press("Try it here").page.select(".problem")
            assert "edits" not in student.answer
            student.state = before
            student.do()
        elif record := student.press("Try it here").answer["edits"]:
            drafts.add(record)
    assert student.reloaded().state["typed"] == student.state["typed"]
    assert len(drafts) > 10
    for record in sorted(drafts, key=len)[-2:]:
        assert 'id="x"' not in lesson_html(app.edition(record, None, "students"))


def damaged(rng, content):
    place = rng.randrange(len(content))
    noise = rng.choice([b"", b"0", b'"', b"null", b"[]", b"\xff", b"-", rng.randbytes(3)])
    return content[:place] + noise + content[place + rng.choice([0, 1, 5, 50, len(content)]) :]


def test_a_damaged_file_is_taken_in_or_refused_and_loses_nothing(app):
    rng, record = random.Random(0), edits({"homework.problems": "2"})
    (text,) = class_files(app.edition(record, None), 1).values()
    endings = set()
    for _ in range(60):
        device = Device(app, record)
        device.at("cases/score").press("3 out of 4")
        tab = device.open(damaged(rng, text.encode()).decode(errors="replace"))
        endings.add("refused" if tab.text(".problem") else tab.press("Yes").text(".saved")[:7])
        assert device.at("cases").answer["outcomes"]["cases/score"] == "right"
    assert endings == {"refused", "Brought"}


@pytest.mark.parametrize("seed", range(3))
def test_every_file_given_to_the_report_is_counted_or_listed(app, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(Report, "folder", tmp_path)
    rng, ids, record = random.Random(seed), count(), edits(EVERYTHING)
    app.edition(record, None, "").drop_caches("report")
    report, given = Student(app, "report", record), 0
    for name, text in class_files(app.edition(record, None), 40, seed).items():
        if rng.random() < 0.3:
            name, content = f"{name}.zip", zipped({name: text})
        else:
            content = text.encode()
        content = damaged(rng, content) if rng.random() < 0.6 else content
        (tmp_path / (key := str(next(ids)))).write_bytes(content)
        report.do(("file", "", json.dumps([[key, len(content), name, False]])))
        given += 1
    report.wait()
    assert len(report.page.select(".students tbody tr, .left-out li")) == given
    assert len(report.page.select(".students tbody tr")) > 10
