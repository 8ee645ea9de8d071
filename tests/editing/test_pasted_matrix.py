"""A matrix as it leaves a spreadsheet, a notebook or a web page."""

from contextlib import suppress
from math import isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.results.infer.pasted_matrix import read_matrix
from pycore.results.read.score_list import read_scores
from pycore.text.numbers import InputError
from tests.activities.student import Student

CLASSES = ("Allow", "Hold", "Deny")
ROWS = ((1250, 0, 3, 0), (2, 70, 0, 0), (0, 4, 9, 0))
WITH_INVALID = ((1250, 0, 3, 7), (2, 70, 0, 0), (0, 4, 9, 1))


def sheet(*rows):
    return "".join(row.replace("|", "\t") + "\r\n" for row in rows)


@pytest.mark.parametrize(
    "text",
    [
        sheet("1250|0|3", "2|70|0", "0|4|9"),
        sheet("1 250||3", "2|70|", "|4|9"),
        sheet("1,250|-|3", "2|70|-", "-|4|9"),
        sheet("1250|0|3|1253", "2|70|0|72", "0|4|9|13"),
        sheet("1\u202f250||3|1 253", "2|70||72", "|4|9|13", "1 252|74|12|1 338"),
        sheet("|Allow|Hold|Deny", "Allow|1 250||3", "Hold|2|70|", "Deny||4|9"),
        sheet("|deny|allow|hold|Total", "Hold|0|2|70|72", "Allow|3|1250|0|1253", "Deny|9|0|4|13"),
        sheet("Run 3|||", "|A|B|C", "A|1250|0|3", "B|2|70|0", "C|0|4|9", "Total|1252|74|12"),
        sheet("Predicted → / Actual ↓|A|B|C", "A|1250|0|3", "B|2|70|0", "C|0|4|9"),
        sheet("|A|B|C", "A|1 250||3", "B|2|70|", "C||4|9"),
        sheet("|A|B|C|", "A|1250|0|3|1253", "B|2|70|0|72", "C|0|4|9|13", "|1252|74|12|1338"),
        sheet("|A|B|C|Cases", "A|1250|0|3|1253", "B|2|70|0|72", "C|0|4|9|13"),
        sheet("|0|1|2", "0|1250|0|3", "1|2|70|0", "2|0|4|9"),
        "1250;0;3\n2;70;0\n0;4;9",
        "1250,0,3\n2,70,0\n0,4,9",
        "[[1250, 0, 3], [2, 70, 0], [0, 4, 9]]",
        "array([[1250,    0,    3],\n       [   2,   70,    0],\n       [   0,    4,    9]])",
        "[[1250    0    3]\n [   2   70    0]\n [   0    4    9]]",
        "1250 0 3 2 70 0 0 4 9",
    ],
)
def test_every_form_gives_the_same_cells(text):
    assert read_matrix(text, CLASSES) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        sheet("1250|0|3|7", "2|70|0|", "0|4|9|1"),
        sheet("1250|0|3|7|1260", "2|70|0|0|72", "0|4|9|1|14"),
        sheet("|A|B|C|Invalid|Assigned", "A|1250|0|3|7|1260", "B|2|70|0|0|72", "C|0|4|9|1|14"),
    ],
)
def test_an_invalid_column(text):
    assert read_matrix(text, CLASSES) == WITH_INVALID


def test_a_blank_first_cell_is_zero():
    assert read_matrix(sheet("|5", "3|8"), "AB") == ((0, 5, 0), (3, 8, 0))
    assert read_matrix(sheet("5|", "|8"), "AB") == ((5, 0, 0), (0, 8, 0))


def test_a_textbooks_matrix():
    text = sheet(
        "n=165|Predicted: NO|Predicted: YES|",
        "Actual: NO|50|10|60",
        "Actual: YES|5|100|105",
        "|55|110|",
    )
    assert read_matrix(text, ("Yes", "No")) == ((100, 5, 0), (10, 50, 0))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sheet("5|1|6", "2|7|9", "7|8|15"), "2 rows of counts, and there are 3 classes"),
        (sheet("5|1", "2|7", "0|1"), "2 columns"),
        (sheet("5|1|0", "2|7", "0|1|4"), "not all of one length"),
        (sheet("76|2|0|89", "2|94|1|111", "0|2|90|100"), "Invalid, or totals"),
        (sheet("0.9|0.1|0", "0.2|0.8|0", "0|0.5|0.5"), "“0.8”. Type a whole number"),
        (sheet("|Hold|B|C", "Hold|5|1|0", "B|2|7|0", "C|0|4|9"), "those names"),
        (sheet("A|5|1|0", "B|2|7|0", "C|0|4|9"), "names both along the top and down the side"),
        ("1 250\t\t3 2\t70\t0 0\t4\t9", "own line"),
        (sheet("|cat|dog|foxes", "cat|5|1|0", "dog|2|7|0", "fox|0|4|9"), "“foxes” is no class"),
        (sheet("|A|B|C|Errors", "A|5|1|0|1", "B|2|7|0|2", "C|0|4|9|4"), "“errors” is no class"),
        (sheet("|A|B|C", "A|5|1|0", "B|2|6O|0", "C|0|4|9"), "“6O”"),
        (sheet("0|50|3|2", "1|4|60|1", "2|0|5|70"), "could number the classes"),
        (sheet("|5|1|0", "|2|7|0", "|0|4|9"), "first column is empty"),
        (sheet("predicted / actual|A|B|C", "A|5|1|0", "B|2|7|0", "C|0|4|9"), "along its top"),
        (sheet("Actual →|A|B|C", "A|5|1|0", "B|2|7|0", "C|0|4|9"), "along its top"),
        (sheet("|Gold standard||", "Test|A|B|C", "A|5|1|0", "B|2|7|0", "C|0|4|9"), "along its top"),
        ("5\t100\t200", "not 3 rows"),
        ("1\n" * 20_000, "too long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_does_not_fit_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_matrix(text, CLASSES)


def test_a_paste_that_does_not_fit_waits_in_its_cell_for_another_class(app):
    instructor = Student(app, "make-it-mine").press("Matrix")
    instructor.do(("paste", "start.r1c1", sheet("5|1", "2|7")))
    assert "2 rows of counts" in instructor.text(".problem")
    assert "fit" not in instructor.text("#editor-status")
    assert instructor.value("start.r2c2") == "94"
    assert instructor.do(("press", "remove", "classes 2")).value("start.r2c2") == "7"


def test_a_paste_can_be_undone(app):
    instructor = Student(app, "make-it-mine").press("Matrix").type("start.r1c1", "77")
    instructor.do(("paste", "start.r2c2", sheet("1 250||3", "2|70|", "|4|9")))
    assert [instructor.value(f"start.{cell}") for cell in ("r1c1", "r2c2")] == ["1250", "70"]
    assert instructor.press("Undo").value("start.r1c1") == "77"


@given(st.text('0159ab,;. \t\n"[]|-', max_size=40))
def test_any_paste_is_read_or_refused(text):
    with suppress(InputError):
        assert [len(row) for row in read_matrix(text, ("a", "b"))] == [3, 3]
    with suppress(InputError):
        assert all(map(isfinite, read_scores(text).scores))
