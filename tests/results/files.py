"""Small results files, and the command as the tests call it."""

import json
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, StringIO

from openpyxl import Workbook

from accuracy_lesson.cli import main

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


def workbook(**sheets):
    book, saved = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


class Command:
    def __init__(self, folder):
        self.path = folder / "results.dat"

    def run(self, content, *options):
        self.path.write_bytes(content.encode() if isinstance(content, str) else content)
        with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as error:
            status = main(["estimate", str(self.path), *options])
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

    def refusal(self, content, *options):
        status, out, error = self.run(content, *options)
        assert (status, out, error.count("\n")) == (1, "", 1), error
        return error
