"""The accuracy-lesson command."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from accuracy_lesson.errors import BuildError
from accuracy_lesson.generator import SINGLE_FILE, generate
from accuracy_lesson.lesson_folder import bundled_folder
from accuracy_lesson.output import write_site
from accuracy_lesson.server import listen, serve


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (BuildError, OSError) as error:
        print(f"accuracy-lesson: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0 if options.run is _serve else 130
    return 0


def _build(options: argparse.Namespace) -> None:
    write_site(generate(options.lessons), options.out)
    print(f"For a web host: the folder {options.out}")
    print(f"To open with a double click: {options.out / SINGLE_FILE}")


def _serve(options: argparse.Namespace) -> None:
    with listen(options.host, options.port) as listener, TemporaryDirectory() as site:
        print("Building the lesson...", flush=True)
        write_site(generate(options.lessons), Path(site))
        serve(Path(site), listener)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="accuracy-lesson", description="An interactive lesson on accuracy and uncertainty."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    building = commands.add_parser("build", help="write the static site and the offline file")
    building.add_argument(
        "--out",
        type=Path,
        default=Path("dist"),
        metavar="DIR",
        help="where to write (default: dist)",
    )
    building.set_defaults(run=_build)

    serving = commands.add_parser("serve", help="build the lesson and serve it")
    serving.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serving.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    serving.set_defaults(run=_serve)

    for command in (building, serving):
        command.add_argument(
            "--lessons",
            type=Path,
            default=bundled_folder(),
            metavar="DIR",
            help="a lesson folder to use instead of the built-in one",
        )
    return parser
