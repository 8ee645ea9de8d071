"""The estimate command: a results file in, readable lines or JSON out."""

import argparse
import re
import shlex
import sys
from collections.abc import Iterable
from typing import TextIO

from pycore.file_limits import MAX_BYTES
from pycore.results.analyse.analysis import Options, analyse
from pycore.results.export.estimates import as_json
from pycore.results.export.text import account, invalid_lines, report_lines, roles_in_words
from pycore.results.infer.proposal import propose
from pycore.results.read.formats import check_bytes, read_table
from pycore.results.read.grouping import Groups
from pycore.results.roles import NAMES_LISTED, Question, Roles, find_column
from pycore.results.work import ResultsError, SheetNeededError, finish

# A label must not move the cursor, or start a line of its own.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def estimate(options: argparse.Namespace) -> int:
    try:
        _estimate(options)
    except (ResultsError, OSError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else str(error)
        remedy = " Pass it with --sheet." if isinstance(error, SheetNeededError) else ""
        if not isinstance(error, BrokenPipeError):
            _print([f"accuracy-lesson: {options.file}: {cause}{remedy}"], sys.stderr)
        return 1
    return 0


def _estimate(options: argparse.Namespace) -> None:
    check_bytes(options.file.stat().st_size)
    with options.file.open("rb") as file:  # A pipe states no size.
        reading = read_table(file.read(MAX_BYTES + 1), options.sheet, options.header)
    table = finish(reading)
    asked = (getattr(options, role, ()) for role in Roles._fields)
    given = Roles(*(tuple(dict.fromkeys(find_column(table, c) for c in names)) for names in asked))
    groups = Groups(table)
    roles, question = propose(groups, given, measures_are_given=bool(given.measured))
    if question:
        raise ResultsError(_as_options(question))
    labels = tuple(options.labels.split(",")) if options.labels else ()
    settings = Options(labels, bool(labels), options.seed, options.resamples)
    report = finish(analyse(groups, roles, settings))
    preamble = [*account(table), *roles_in_words(table, roles), *report.notes]
    if options.json:
        sys.stdout.write(as_json(report.estimates()))
        _print([*preamble, *invalid_lines(report)], sys.stderr)
    else:
        _print([*preamble, *report_lines(report)], sys.stdout)


def _as_options(question: Question) -> str:
    ways = [
        " ".join(f"--{role} {shlex.quote(name)}" for name, role in choice)
        for choice in question.choices[:NAMES_LISTED]
    ]
    return f"{question.ask} Pass {' or '.join(ways) or '--reference, --outcome or --score'}."


def _print(lines: Iterable[str], stream: TextIO) -> None:
    text = "".join(CONTROL.sub(" ", line) + "\n" for line in lines)
    encoding = stream.encoding or "utf-8"
    stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
    stream.flush()
