"""The estimate command: results files in, readable lines or JSON out."""

import argparse
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from accuracy_lesson.commands.shell import print_lines, shell_word
from pycore.results.analyse.analysis import analyse
from pycore.results.export.estimates import as_json
from pycore.results.export.sentences import how_it_was_read, roles_in_words, what_was_read
from pycore.results.export.text import remark_lines, report_lines
from pycore.results.given import File
from pycore.results.infer.draft import Draft
from pycore.results.infer.proposal import propose
from pycore.results.limits import MAX_BYTES
from pycore.results.messages import Choice, Question, ResultsError, Setting
from pycore.results.options import Options, Reading
from pycore.results.read.files import read_files
from pycore.results.read.grouping import Groups
from pycore.results.read.stacking import FILE_COLUMN
from pycore.results.read.table import Table
from pycore.results.roles import ROLE_OF_OPTION, Roles
from pycore.results.work import finish

CHOICES_LISTED = 40
EXPLAINED = ("extract", "as-read", "fill", "answers", "rows")
SWITCHES = ("as-read",)


def estimate(arguments: argparse.Namespace) -> int:
    try:
        _estimate(arguments)
    except BrokenPipeError:
        return 1
    except OSError as error:
        print_lines([f"accuracy-lesson: {error.filename}: {error.strerror}."], sys.stderr)
        return 1
    except ResultsError as error:
        place = "" if arguments.paths[1:] else f"{arguments.paths[0]}: "
        ways = _ways(error.choices) if isinstance(error, Question) else ""
        print_lines([f"accuracy-lesson: {place}{error}{ways}"], sys.stderr)
        return 1
    return 0


def _estimate(arguments: argparse.Namespace) -> None:
    files = [file for path in arguments.paths for file in _files(path)]
    reading = Reading(tuple(arguments.sheet), arguments.header, arguments.encoding)
    named = [
        name
        for option in ROLE_OF_OPTION
        if option != "ignore"
        for name in getattr(arguments, option)
    ]
    table = finish(read_files(files, reading, named))
    draft = Draft(Groups(table), _options(arguments, table))
    report = finish(analyse(finish(propose(draft)), draft.options))
    preamble = [
        what_was_read(draft, report),
        *how_it_was_read(table),
        *roles_in_words(table, draft.file_roles),
        *draft.notes,
        *["To count them as results, pass --totals keep."] * draft.dropped_totals,
        *report.notes,
    ]
    if arguments.json:
        sys.stdout.write(as_json(report))
        print_lines([*preamble, *remark_lines(report)], sys.stderr)
    else:
        print_lines([*preamble, *report_lines(report)], sys.stdout)


def _files(path: Path) -> Iterator[File]:
    if not path.is_dir():
        yield File(path.absolute().as_posix(), path.stat().st_size, partial(_read, path))
    for folder, folders, names in os.walk(path):
        # Hidden things, and the lock that Excel keeps beside an open workbook.
        folders[:] = [name for name in folders if not name.startswith(".")]
        for each in (Path(folder, name) for name in names if not name.startswith((".", "~$"))):
            if each.is_file():
                yield File(
                    each.absolute().as_posix(), each.stat().st_size, partial(_read, each), True
                )


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _options(arguments: argparse.Namespace, table: Table) -> Options:
    def columns(option: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(table.find, getattr(arguments, option))))

    roles = Roles(**{role: columns(option) for option, role in ROLE_OF_OPTION.items()})
    labels = tuple(arguments.labels.split(",")) if arguments.labels else ()
    as_typed = ("totals", "rows", "columns", "answers", "extract", "cutoff", "positive", "as_read")
    return Options(
        roles=roles,
        only_these=bool(roles.measured),
        fill=columns("fill"),
        labels=labels,
        only_labels=bool(labels),
        unscored=tuple(arguments.unscored),
        compare=tuple(arguments.compare),
        **{name: getattr(arguments, name) for name in (*as_typed, "seed", "resamples")},
    )


def _ways(choices: tuple[Choice, ...]) -> str:
    """Each choice as options. Those that do not explain themselves come with their labels first."""
    listed = choices[:CHOICES_LISTED]
    ways = [" ".join(map(_as_typed, each.settings)) for each in listed]
    meanings = [
        f" [{way}] {each.label}. {each.preview}".rstrip()
        for way, each in zip(ways, listed, strict=True)
        if each.settings[0][0] in EXPLAINED or each.settings[0][1] == FILE_COLUMN
    ]
    more = " or the like for another column" * bool(choices[CHOICES_LISTED:])
    return f"{''.join(meanings)} Pass {' or '.join(ways)}{more}."


def _as_typed(setting: Setting) -> str:
    option, value = setting
    if option in SWITCHES:
        return f"--{option}"
    return f"--{option}{'=' if value.startswith('-') else ' '}{shell_word(value)}"
