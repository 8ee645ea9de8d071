"""The report command: hand-in files in, readable lines or the gradebook out."""

import argparse
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from markupsafe import Markup

from accuracy_lesson.authoring.lesson_folder import bundled_folder, read_lesson
from accuracy_lesson.commands.shell import print_lines
from accuracy_lesson.errors import BuildError
from pycore.editing.reading import edition_of
from pycore.homework.report.files import ReportError
from pycore.homework.report.findings import findings
from pycore.homework.report.gradebook import gradebook
from pycore.homework.report.marking import Marked, marked
from pycore.results.given import File
from pycore.results.work import finish
from pycore.stats.formatting import counted


def report(arguments: argparse.Namespace) -> int:
    edition = read_lesson(arguments.lessons or bundled_folder()).app().original
    files = [file for path in arguments.paths for file in _files(path)]
    try:
        result = finish(marked(edition, files, partial(edition_of, edition)))
    except ReportError as error:
        raise BuildError(f"{error}") from None
    try:
        if result.students and arguments.csv:
            sys.stdout.buffer.write(gradebook(result).encode(errors="replace"))
        elif result.students:
            print_lines(_lines(result), sys.stdout)
        is_aside = arguments.csv or not result.students
        print_lines(_left_out(result), sys.stderr if is_aside else sys.stdout)
    except BrokenPipeError:
        return 1
    if not result.students:
        raise BuildError("there is no hand-in file to mark.")
    return 0


def _files(path: Path) -> Iterator[File]:
    is_folder = path.is_dir()
    for each in sorted(path.rglob("*")) if is_folder else [path]:
        if not is_folder or each.is_file():
            name = each.relative_to(path.parent).as_posix() if is_folder else str(each)
            yield File(name, each.stat().st_size, each.read_bytes, is_folder)


def _plain(html: str) -> str:
    return Markup(html).unescape()


def _lines(result: Marked) -> Iterator[str]:
    found, total = findings(result), len(result.students[0].marks)
    yield f"{counted(len(result.students), 'student')}, out of {counted(total, 'point')}."
    yield from ("", "What to teach again") if found.misreadings else ()
    for each in found.misreadings:
        item, label, _, tried = each.question
        yield f"  {each.students:,} of {tried:,}  {label}: {_plain(item.title)}"
        yield f"    {'One student’s version: ' * each.is_example}{_plain(each.ask)}"
        yield f"    First answer: {_plain(each.answer)}"
        yield from [f"    {_plain(each.why)}"] * bool(each.why)
        yield from [f"    Present it: #present/{each.address}"] * bool(each.address)
    yield from ("", "Right at the first try, of those who tried") if found.first_tries else ()
    for item, label, right, tried in found.first_tries:
        yield f"  {right:,} of {tried:,}  {label}: {_plain(item.title)}"
    yield from ("", "Students", "  Points  Done  First try  Name")
    for student in result.students:
        counts = f"{student.points:>6}  {student.done:>4}  {student.right_first_time:>9}"
        note = f"  ({student.note} From {student.path})" if student.note else ""
        yield f"  {counts}  {student.name}{note}"


def _left_out(result: Marked) -> Iterator[str]:
    yield from ("", "Left out") if result.left_out else ()
    yield from (f"  {path}: {reason}" for path, reason in result.left_out)
    if result.lacks_their_copy and result.copy:
        yield f"This is the report for {result.copy}. Run it again for each other edition."
    elif result.lacks_their_copy:
        yield "To mark another edition, also name the copy or the package that the class got."
