"""The accuracy-lesson command. Each subcommand imports its own libraries, to start quickly."""

import argparse
import sys
from collections.abc import Callable
from io import TextIOWrapper
from pathlib import Path
from typing import NoReturn

from accuracy_lesson.commands.shell import shell_word
from accuracy_lesson.errors import BuildError
from pycore.results.limits import LEAST_RESAMPLES, MAX_RESAMPLES
from pycore.stats.bootstrap import RESAMPLES, SEED
from pycore.text.numbers import MAX_COUNT, InputError, read_count

COLUMN_OPTIONS = {
    "reference": "the right answers",
    "decision": "a model's answers; several are several models",
    "verdict": "correct or wrong; anything else is invalid",
    "outcome": "true or false; a blank was never measured",
    "score": "a number",
    "item": "the item's id, or one part of it; rows that share an id are replicates",
    "replicate": "tells an item's replicates apart",
    "model": "names each row's model",
    "pack": "names each row's set of items, which are never pooled",
    "by": "a stratum; several are also crossed",
    "count": "how many cases each row stands for",
    "correct": "in a table of totals, the number correct",
    "total": "in a table of totals, the number assigned",
    "wrong": "in a table of totals, the number wrong",
    "valid": "in a table of totals, the number valid",
    "invalid": "in a table of totals, the number invalid",
    "ignore": "give this column no role",
    "fill": "a blank in this column repeats the value above",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def main(arguments: list[str] | None = None) -> int:
    # A console or a pipe may lack a character of a name or a label.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        status: int = options.run(options)
    except (BuildError, OSError) as error:
        print(f"accuracy-lesson: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0 if options.run is _serve else 130
    return status


def _generate(options: argparse.Namespace, *, scorm: bool = False) -> dict[str, bytes]:
    from accuracy_lesson.authoring.lesson_folder import bundled_folder
    from accuracy_lesson.build.generator import generate

    lessons = options.lessons or bundled_folder()
    return generate(lessons, scorm=scorm, for_students=options.for_students)


def _new(options: argparse.Namespace) -> int:
    from accuracy_lesson.authoring.lesson_folder import copy_bundled

    copy_bundled(options.folder)
    folder = shell_word(str(options.folder))
    print(
        f"The numbers are in {options.folder / 'lesson.toml'}, and the words in its steps folder."
    )
    print(f"To see it: accuracy-lesson serve --lessons {folder}")
    print(f"To build it: accuracy-lesson build --lessons {folder}")
    return 0


def _build(options: argparse.Namespace) -> int:
    from accuracy_lesson.build.output import write_site
    from accuracy_lesson.build.page import SINGLE_FILE
    from pycore.homework.package import PACKAGE_NAME

    write_site(_generate(options, scorm=options.scorm), options.out)
    print(f"For a web host: the folder {options.out}")
    print(f"To open with a double click: {options.out / SINGLE_FILE}")
    if options.scorm:
        print(f"For a course site: {options.out / PACKAGE_NAME}")
    return 0


def _serve(options: argparse.Namespace) -> int:
    from accuracy_lesson.commands.server import listen, serve

    with listen(options.host, options.port) as listener:
        print("Building the lesson...", flush=True)
        serve(_generate(options), listener)
    return 0


def _estimate(options: argparse.Namespace) -> int:
    from accuracy_lesson.commands.estimate import estimate

    return estimate(options)


def _report(options: argparse.Namespace) -> int:
    from accuracy_lesson.commands.report import report

    return report(options)


def _count(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            return read_count(text, least, most)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="accuracy-lesson", description="An interactive lesson on accuracy and uncertainty."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    starting = commands.add_parser("new", help="copy the lesson into a folder, to edit")
    starting.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    starting.set_defaults(run=_new)

    building = commands.add_parser("build", help="write the static site and the offline file")
    building.add_argument(
        "--out",
        type=Path,
        default=Path("dist"),
        metavar="DIR",
        help="where to write (default: dist)",
    )
    building.add_argument(
        "--scorm", action="store_true", help="also write a SCORM 1.2 package for a course site"
    )
    building.set_defaults(run=_build)

    serving = commands.add_parser("serve", help="build the lesson and serve it")
    serving.add_argument(
        "--host", default="127.0.0.1", help="0.0.0.0 serves a room (default: %(default)s)"
    )
    serving.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serving.set_defaults(run=_serve)

    reporting = commands.add_parser("report", help="mark a class's hand-in files")
    reporting.add_argument(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="hand-in files, a folder or a zip of them, and any saved copy that the class got",
    )
    reporting.add_argument("--csv", action="store_true", help="print the gradebook")
    reporting.set_defaults(run=_report)

    for command in (building, serving):
        command.add_argument(
            "--for-students",
            action="store_true",
            help="leave out the editor, the answer keys and the class report",
        )
    for command in (building, serving, reporting):
        command.add_argument(
            "--lessons",
            type=Path,
            metavar="DIR",
            help="a lesson folder to use instead of the built-in one",
        )
    _add_estimate(
        commands.add_parser(
            "estimate",
            help="rates and intervals from your own results",
            description="Roles that you leave out are proposed from the file, and printed. "
            "Name a column by its header, its dotted path in JSON, or its number from 1.",
        )
    )
    return parser


def _add_estimate(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="a file or a folder: CSV, TSV, JSON, a workbook, or an evaluation tool's log",
    )
    add("--json", action="store_true", help='print {"estimates": [...], "comparisons": [...]}')
    add("--compare", nargs=2, default=(), metavar=("A", "B"), help="two models, item by item")

    add = parser.add_argument_group("columns").add_argument
    for option, meaning in COLUMN_OPTIONS.items():
        add(f"--{option}", action="append", default=[], metavar="COL", help=meaning)

    add = parser.add_argument_group("the table").add_argument
    add("--sheet", action="append", default=[], metavar="NAME", help="a sheet, or a list in JSON")
    add("--header", action=argparse.BooleanOptionalAction, help="whether there is a header row")
    add("--encoding", default="", metavar="NAME", help="of the text (default: detected)")
    for name, choices, meaning in (
        ("totals", ("keep", "drop"), "rows that look like totals"),
        ("rows", ("reference", "decision"), "what the rows of a confusion matrix are"),
        ("columns", ("runs", "models"), "what several columns of responses are"),
    ):
        add(f"--{name}", choices=choices, default="", help=meaning)

    add = parser.add_argument_group("marking").add_argument
    add(
        "--answers",
        choices=("classes", "open", "one-of", "all-of"),
        default="",
        help="open: any answer is valid; one-of, all-of: the reference is a list",
    )
    add("--labels", metavar="A,B,C", help="the legal decisions (default: the reference's classes)")
    add("--unscored", action="append", default=[], metavar="LABEL", help="means no right answer")
    add("--extract", default="", metavar="PATTERN", help="finds the answer inside a response")
    add("--cutoff", default="", metavar="X", help="turns probabilities into decisions")
    add("--positive", default="", metavar="LABEL", help="the class that the probabilities are of")
    add("--as-read", action="store_true", help="show the result even if it looks misread")

    add = parser.add_argument_group("the intervals of scores").add_argument
    add("--seed", type=_count(0, MAX_COUNT), default=SEED, metavar="N", help="default: %(default)s")
    add(
        "--resamples",
        type=_count(LEAST_RESAMPLES, MAX_RESAMPLES),
        metavar="N",
        help=f"always use the bootstrap (default: ABC for many items, else {RESAMPLES} resamples)",
    )
    parser.set_defaults(run=_estimate)
