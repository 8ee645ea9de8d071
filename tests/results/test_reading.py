"""Files as people save them give the clean file's result, or a message that names the cause."""

import csv
import json
from datetime import date
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.results import limits
from pycore.results.messages import ResultsError
from tests.results.files import (
    CLEAN,
    as_records,
    as_strict,
    delimited,
    json_lines,
    old_workbook,
    open_workbook,
    read_table,
    workbook,
)

TEXT, RECORDS = delimited(), as_records()
COLUMNS = {name: cells for name, *cells in zip(*CLEAN, strict=True)}
GERMAN = delimited(separator=";").replace("0.", "0,")
SAME = {
    "tabs": delimited(separator="\t"),
    "semicolons and decimal commas": GERMAN,
    "quoted decimal commas": TEXT.replace(",0.", ',"0,').replace("5\n", '5"\n'),
    "Excel's hint": "sep=;\n" + GERMAN,
    "Windows line ends": delimited(end="\r\n"),
    "old Mac line ends": delimited(end="\r"),
    "stray spaces": delimited(separator=" , "),
    "trailing separators": delimited(end=",,\n"),
    "a byte order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": delimited(separator="\t").encode("utf-16"),
    "big-endian UTF-16": f"\ufeff{TEXT}".encode("utf-16-be"),
    "Windows-1252": TEXT.encode("cp1252"),
    "letter case": TEXT.replace("id,reference", "ID,REFERENCE").replace("Hold,Hold", "Hold,HOLD."),
    "a title": "Results, week 3\n\n" + GERMAN,
    "a padded title": "Scores for the spring test,,,\nExported by:,me,,\n,,,\n" + TEXT,
    "empty rows": TEXT.replace("\nb", "\n\n,,,\nb") + "\n,,,\n",
    "a row of units": TEXT.replace("\na", "\n-,-,-,(points)\na"),
    "a row of means": TEXT + "Mean,,,0.625\n",
    "several summaries": TEXT + "Class average,,,0.625\nMax,,,1\nSumme,,,2.5\n",
    "a repeated header": TEXT.replace("\nc", "\n" + delimited(CLEAN[:1]) + "c"),
    "Markdown": "```\n|" + delimited(separator="|", end="|\n|").replace("|a", "|--|--|---|--|\n|a"),
    "JSON Lines": json_lines(RECORDS),
    "JSON Lines with gaps": "\n" + json_lines(RECORDS).replace("\n", "\r\n\r\n"),
    "a JSON array": json.dumps(RECORDS),
    "an indented array": json.dumps(RECORDS, indent=2).encode("utf-16"),
    "a fenced array": f"```json\n{json.dumps(RECORDS)}\n```\n",
    "a wrapped array": json.dumps({"name": "run", "results": RECORDS}, indent=1),
    "indented records": "".join(json.dumps(record, indent=1) for record in RECORDS),
    "a list for each column": json.dumps(COLUMNS),
    "pandas' default JSON": json.dumps({name: dict(enumerate(c)) for name, c in COLUMNS.items()}),
    "pandas' split JSON": json.dumps(
        {"columns": CLEAN[0], "index": [0, 1, 2, 3], "data": CLEAN[1:]}
    ),
    "records by key": json.dumps({f"case {record['id']}": record for record in RECORDS}),
    "an array further in": json.dumps({"run": {"tags": [{"k": 1}], "rows": RECORDS}}),
    "xlsx with dates": workbook(
        Data=[[*CLEAN[0], "day"], *([*row, date(2026, 5, 1)] for row in CLEAN[1:])]
    ),
    "xls": old_workbook(CLEAN),
    "ods": open_workbook(CLEAN),
    "strict xlsx": as_strict(workbook(Data=CLEAN)),
    "xlsx with a hidden sheet": workbook(hidden=["Old"], Old=CLEAN[:2], Data=CLEAN),
    "xls with a margin": old_workbook([[], [], *([None, *row] for row in CLEAN)]),
    "ods with a margin": open_workbook([[], [], *([None, *row] for row in CLEAN)]),
    "xlsx with an uncalculated mean": workbook(
        Data=[*CLEAN, ["Mean", None, None, "=AVERAGE(D2:D5)"]]
    ),
    "xlsx": workbook(Data=CLEAN),
    "xlsx with notes": workbook(Notes=[["Read me"]], Blank=[], Data=[["Title"], [], *CLEAN]),
    "xlsx with a remark": workbook(Data=[*CLEAN[:2], [*CLEAN[2], "check"], *CLEAN[3:]]),
    "xlsx with a margin": workbook(Data=[[], *([None, *row] for row in CLEAN)]),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_results_in_another_form(command, form):
    assert command.counts(TEXT) == (2, 3, 4)
    found = command.estimates(SAME[form])
    assert found == command.estimates(TEXT)
    assert found["score"]["point"] == 0.625


@pytest.mark.parametrize(
    "form", [delimited(CLEAN[1:]), workbook(Data=CLEAN[1:])], ids=["csv", "xlsx"]
)
def test_without_a_header_columns_go_by_number(command, form):
    assert "--reference 2" in command.refusal(form)
    assert command.counts(form, "--reference", "2", "--decision", "3") == (2, 3, 4)


def test_the_header_can_be_declared(command):
    options = ("--reference", "1", "--decision", "2")
    assert command.counts("x,y\nA,A\n", *options) == (1, 1, 1)
    assert command.counts("x,y\nA,A\n", *options, "--no-header") == (1, 1, 2)
    assert command.counts("A,B\nA,A\n", *options) == (1, 1, 2)
    assert command.counts("A,B\nA,A\n", *options, "--header") == (1, 1, 1)


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("q1,correct,0.5\nq2,wrong,0.7\nq3,wrong,0.1\n", 3),
        ("q1,correct\nq2,wrong\n", 2),
        ("cat,cat\ndog,bird\ndog,dog\n", 3),
        ("Frage,Soll,Ist,A\nq1,A,A,x\nq2,B,A,y\n", 2),
        ("name,correct\nAnn,1\nMax,0\n", 2),
        ("Name,Klasse,Wert\nAnn,Group A,ja\nBo,Group B,nein\n", 2),
        ("Ann,Group A,yes\nBo,Group A,no\nCy,Group B,yes\n", 3),
        ("Date,Monday\ngold,pred\nA,A\nB,A\n", 2),
    ],
)
def test_a_header_is_told_from_a_row(content, rows):
    assert read_table(content.encode()).rows == rows


def test_a_first_row_with_no_answer_is_no_title(command):
    rows = "A,\nA,A\nB,B\n"
    assert command.counts(rows, "--reference", "1", "--decision", "2") == (2, 2, 3)


def test_several_sheets_are_asked_about(command):
    book = workbook(Monday=CLEAN, Tuesday=CLEAN[:2])
    assert "--sheet Monday or --sheet Tuesday or --sheet Monday --sheet Tuesday" in command.refusal(
        book
    )
    assert "no sheet called “Friday”" in command.refusal(book, "--sheet", "Friday")
    assert command.counts(book, "--sheet", "tuesday") == (1, 1, 1)


@pytest.mark.parametrize(
    ("scores", "mean"),
    [
        ("score\n0,5\n0,25\n3", 1.25),
        ('score\n"1,200.5"\n"1,000"', 1100.25),
        ("id;score\na;1.200,5\nb;0,5", 600.5),
        ("score\n−1\n2e0\nNA\n-", 0.5),
        ("score\n50%\n100 %", 75),
    ],
)
def test_scores_as_people_write_them(command, scores, mean):
    assert command.estimates(scores)["score"]["point"] == mean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        (delimited(CLEAN[:1]), "no rows"),
        (TEXT.replace("0.25", "n.d."), "Line 4, column “score”: “n.d.” is not a number"),
        ("Title\n\n" + TEXT.replace("0.25", "inf"), "Line 6, column “score”"),
        (TEXT.replace("b,", '"b\nb",').replace("0.25", "?"), "Line 5, column “score”"),
        ('id,score\na,"1,200"\nb,900\n', "Line 2, column “score”: “1,200” could have a decimal"),
        ("score\n50%\n0.5\n", "Line 3, column “score”: “0.5”: only some"),
        ("id,passed\n1,true\n2,maybe\n", "Line 3, column “passed”: “maybe” is neither"),
        (TEXT.replace("Hold,1", "Hold, or not,1"), "Line 3, column 5: “1” is past the table"),
        (TEXT.replace("b,", '"b,'), "Line 3: a value opens with a quotation mark"),
        (json_lines(RECORDS).replace('"c",', '"c"'), "Line 3, column 12: this is not valid JSON"),
        (json_lines(RECORDS)[:-9], "Line 4, column"),
        (json.dumps(RECORDS)[:-1], "not valid JSON"),
        (json.dumps(RECORDS).replace("0.25", '"x"'), "Record 3, column “score”"),
        (json.dumps(RECORDS, indent=1).replace("0.25", '"x"'), "Line 14, column “score”"),
        (json_lines([*RECORDS, 7]), "Line 5: each result must be a JSON object"),
        (
            json.dumps({"a": RECORDS, "b": RECORDS}),
            "several lists. Which holds the results? Pass --sheet a",
        ),
        ("name,score\nAnn,8\nA Total,8\nBo,6\n", "Line 3 is labelled “A Total”. Is it a total"),
        ("name,score\nAnn,8\nBo,6\n,14\n", "Line 4 sums up the other rows"),
        ("id;score\n1;950\n2;1.200\n", "Line 3, column “score”: “1.200” could have"),
        ("id,score\n1,0,5\n2,0,25\n", "Line 2, column 3: “5” is past the table"),
        ("gold,pred\n1,0.93\n0,0.12\n1,0.71\n", "not among the reference’s classes"),
        ('{"a":' * 100_000, "nested too deeply"),
        (workbook(Data=[*CLEAN, ["e", "Hold", "Hold", "#DIV/0!"]]), "Row 6, column “score”"),
        (workbook(Data=CLEAN)[:900], "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_an_error_names_its_place(command, content, message):
    assert message in command.refusal(content)


def test_lines_are_counted_across_batches(command):
    records = [{"id": i, "padding": "x" * 100, "passed": True} for i in range(5000)]
    assert "Line 4,322, column “passed”" in command.refusal(
        json_lines(records[:4321]) + '{"passed": "?"}\n' + json_lines(records[4321:])
    )
    assert "Line 5,001, column 1" in command.refusal(json_lines(records) + "oops")


def test_a_field_that_appears_late_is_blank_before(command):
    early = [{"id": i, "padding": "x" * 100, "outcome": {"a": True}} for i in range(5000)]
    found = command.estimates(json_lines([*early, {"id": -1, "outcome": {"b": False}}]))
    assert [(found[m]["k"], found[m]["n"]) for m in "ab"] == [(5000, 5000), (0, 1)]


def test_limits(command):
    assert "limit of 1,000 columns" in command.refusal("a," * 1000 + "a\n" + "1," * 1000 + "1")
    assert "limit of 1,000 columns" in command.refusal(json_lines({i: 1} for i in range(2000)))
    assert "limit of 2,000,000 rows" in command.refusal("passed\n" + "1\n" * 2_000_010)


def test_a_workbook_that_unpacks_too_large_is_not_opened(command):
    saved = BytesIO()
    with (
        ZipFile(saved, "w", ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("x", "w") as part,
    ):
        for _ in range(limits.MAX_UNPACKED_BYTES // 10**7 + 1):
            part.write(bytes(10**7))
    assert "Unpacked, the file is over the limit of 500 MB" in command.refusal(saved.getvalue())


cells = st.text("ab ,;\t\"\n'é|1", max_size=6).map(lambda text: f"v{text}v")


@given(st.lists(st.tuples(cells, cells), min_size=1, max_size=8), st.sampled_from(",;\t"))
def test_whatever_the_csv_module_writes_comes_back(rows, separator):
    text = StringIO()
    csv.writer(text, delimiter=separator).writerows([("reference", "decision"), *rows])
    table = read_table(text.getvalue().encode())
    assert list(table.columns) == ["reference", "decision"]
    assert [tuple(c.text(i) for c in table.columns.values()) for i in range(table.rows)] == rows


@given(st.text('a1,;\t"\n\r{}[]:. -#`|', max_size=30).map(str.encode) | st.binary(max_size=30))
def test_any_bytes_give_a_table_or_a_message(data):
    try:
        table = read_table(data)
    except ResultsError as error:
        message = str(error)
        assert message.endswith((".", "?"))
    else:
        assert all(len(column.codes) == table.rows > 0 for column in table.columns.values())


def test_an_unnamed_corner_does_not_take_a_numbered_classs_name(command):
    as_pandas_writes_it = ",0,1,2\n0,50,0,3\n1,2,70,0\n2,0,4,9\n"
    assert command.counts(as_pandas_writes_it, "--rows", "reference") == (129, 138, 138)


def test_a_matrixs_totals_need_no_name(command):
    text = "actual,A,B,\nA,50,3,53\nB,4,60,64\n"
    assert command.counts(text) == (110, 117, 117)
    assert command.counts(text.replace("B,\n", "B,Invalid\n")) == (110, 117, 234)


def test_a_corner_that_points_along_the_top_is_asked_about(command):
    assert "--rows reference" in command.ways("Predicted →,A,B\nA,50,3\nB,4,60\n")
