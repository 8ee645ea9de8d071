"""Small results files, and the command as the tests call it."""

import json
import re
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

import xlwt
from odf import table
from odf.opendocument import OpenDocumentSpreadsheet
from odf.text import P
from openpyxl import Workbook

from accuracy_lesson.commands.cli import main
from pycore.results.given import File
from pycore.results.options import Reading
from pycore.results.read.files import read_files
from pycore.results.work import finish

# 2 correct, 3 valid, 4 assigned; the scores average 0.625.
CLEAN = [
    ["id", "reference", "decision", "score"],
    ["a", "Café", "Café", 0.5],
    ["b", "Hold", "Hold", 1],
    ["c", "Hold", "Café", 0.25],
    ["d", "Café", "", 0.75],
]
RECORDS = [
    {"item_id": "p", "stratum": {"tier": "1"}, "outcome": {"ok": True}, "score": {"mark": 4}},
    {"item_id": "p", "stratum": {"tier": "1"}, "outcome": {"ok": True}, "score": {"mark": 5}},
    {"item_id": "q", "stratum": {"tier": "2"}, "outcome": {"ok": False}, "score": {"mark": 2}},
    {"item_id": "r", "outcome": {"ok": True}},
    {"item_id": "s", "stratum": {"tier": "2"}, "score": {"mark": 3}},
]


def delimited(rows=CLEAN, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


def as_records(rows=CLEAN):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def workbook(hidden=(), merged=(), **sheets):
    book, saved = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


def old_workbook(rows, merged=()):
    """xls. A merge is its column, with its first and last row, from 0."""
    book, saved = xlwt.Workbook(), BytesIO()
    sheet = book.add_sheet("Data")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            if value not in (None, ""):
                sheet.write(number, column, value)
    for column, first, last in merged:
        sheet.merge(first, last, column, column)
    book.save(saved)
    return saved.getvalue()


def open_workbook(rows, merged=()):
    """ods, with merges as above."""
    book, sheet, saved = OpenDocumentSpreadsheet(), table.Table(name="Data"), BytesIO()
    spans = {(column, first): last + 1 - first for column, first, last in merged}
    for number, row in enumerate(rows):
        sheet.addElement(line := table.TableRow())
        for column, value in enumerate(row or [None]):
            if value in (None, ""):
                cell = table.TableCell()
            elif isinstance(value, str):
                cell = table.TableCell(valuetype="string")
                cell.addElement(P(text=value))
            else:
                cell = table.TableCell(valuetype="float", value=value)
            if (column, number) in spans:
                cell.setAttribute("numberrowsspanned", spans[column, number])
            line.addElement(cell)
    book.spreadsheet.addElement(sheet)
    book.write(saved)
    return saved.getvalue()


def as_strict(data):
    """The same workbook in the namespaces of ISO 29500 Strict."""
    saved, old = (
        BytesIO(),
        rb"http://schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/",
    )
    with ZipFile(BytesIO(data)) as source, ZipFile(saved, "w") as target:
        for name in source.namelist():
            target.writestr(
                name, re.sub(old, rb"http://purl.oclc.org/ooxml/\1/", source.read(name))
            )
    return saved.getvalue()


def read_table(data):
    return finish(read_files([File("mine", len(data), lambda: data)], Reading()))


def write(path, content):
    if isinstance(content, dict):
        path = Path(mkdtemp(dir=path.parent)) / "runs"
        for name, each in content.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            write(path / name, each)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


class Command:
    def __init__(self, folder):
        self.path = folder / "results.dat"

    def run(self, content, *options):
        """The content is one file's, or a folder's by path."""
        path = write(self.path, content)
        with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as error:
            status = main(["estimate", str(path), *options])
        return status, out.getvalue(), error.getvalue()

    def text(self, content, *options):
        status, out, error = self.run(content, *options)
        assert (status, error) == (0, "")
        return out

    def estimates(self, content, *options):
        """By metric, then any model, then any cell."""
        status, out, error = self.run(content, *options, "--json")
        assert status == 0, error
        records = json.loads(out)["estimates"]
        keys = [(e["metric"], e["model"], e["pack_id"], *e["stratum"].values()) for e in records]
        found = dict(zip((" ".join(filter(None, key)) for key in keys), records, strict=True))
        assert len(found) == len(records)
        return found

    def counts(self, content, *options, model=""):
        """Correct, valid, assigned."""
        found = self.estimates(content, *options)
        primary, coverage = (
            found[f"{m} {model}".strip()] for m in ("primary_accuracy", "coverage")
        )
        return primary["k"], coverage["k"], primary["n"]

    def ways(self, content, *options):
        """The options that a question offers."""
        return self.refusal(content, *options).strip()[:-1].rpartition(" Pass ")[2].split(" or ")

    def refusal(self, content, *options):
        status, out, error = self.run(content, *options)
        assert (status, out, error.count("\n")) == (1, "", 1), error
        return error
