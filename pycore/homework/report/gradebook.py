"""Each student's row, for a spreadsheet or a course site."""

import csv
from io import StringIO

from markupsafe import Markup

from pycore.homework.report.marking import Marked
from pycore.text.spreadsheets import as_spreadsheet_name

GRADEBOOK_NAME = "gradebook.csv"
HEADINGS = (
    *("Name", "Score (%)", "Points", "Out of", "Done", "Right at first try", "Questions"),
    *("Saved (UTC)", "File", "Note"),
)


def gradebook(report: Marked) -> str:
    """It starts with a byte order mark, without which Excel garbles accents."""
    assignment, writer = report.assignment, csv.writer(text := StringIO())
    items = assignment.counted()
    titles = (
        f"{assignment.steps[each.step].label}: {Markup(each.title).unescape()}" for each in items
    )
    questions = sum(each.has_right_answer for each in items)
    writer.writerow([*HEADINGS, *map(as_spreadsheet_name, titles)])
    for each in report.students:
        counts = each.score, each.points, len(items), each.done, each.right_first_time, questions
        saved = each.saved.replace("T", " ").removesuffix("Z")
        about = saved, as_spreadsheet_name(each.path), each.note
        points = (int(mark.has_point) if mark.attempt else "" for mark in each.marks)
        writer.writerow([as_spreadsheet_name(each.name), *counts, *about, *points])
    return "\N{ZERO WIDTH NO-BREAK SPACE}" + text.getvalue()
