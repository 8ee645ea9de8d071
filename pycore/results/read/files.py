"""One file, several, or a folder's, as one Table. Content decides a format, and not the name."""

import re
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from pycore.results.given import File
from pycore.results.limits import MAX_BYTES, MAX_FILES, SUFFIXES
from pycore.results.messages import NoTableError, ResultsError, listed, quoted
from pycore.results.options import Reading
from pycore.results.read.decoding import FORMATS, decode, fitting
from pycore.results.read.delimited import read_delimited
from pycore.results.read.harness import SAMPLES_FILE, as_harness_samples
from pycore.results.read.json_documents import read_json
from pycore.results.read.stacking import stack
from pycore.results.read.table import Table
from pycore.results.work import Progress, Sliced

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# After any comment lines, or the fence of a block copied from Markdown.
JSON_START = re.compile(
    r"(?P<preamble>(\s*(```|//|#).*\n){0,20})"
    r"""(?=\s*(\{\s*(["'}]|\w+\s*:)|\[\s*([\[{\]"']|-?[\d.]+\s*,|true\s*,|false\s*,)))"""
)
MARKUP_START = re.compile(r"\s*<(\?xml|!doctype|html|table)", re.IGNORECASE)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ResultsError(f"It is over the limit of {MAX_BYTES // 10**6:,} MB.")


def read_files(
    files: Sequence[File], reading: Reading, named: Collection[str] = ()
) -> Sliced[Table]:
    """`named` are the columns that the user has named."""
    files = sorted(files, key=lambda file: file.path if file.in_folder else "")
    wanted = [f for f in files if not f.in_folder or f.path.lower().endswith(SUFFIXES)]
    if len(wanted) > MAX_FILES:
        raise ResultsError(f"There are {len(wanted):,} files, and the limit is {MAX_FILES:,}.")
    check_bytes(sum(file.size for file in wanted))
    read: list[tuple[File, Table]] = []
    for done, file in enumerate(wanted):
        try:
            tables = yield from _as_share(_read_tables(file, reading, named), done, len(wanted))
        except ResultsError as error:
            if file.in_folder and isinstance(error, NoTableError):
                continue
            raise (
                error.within(quoted(_name(file))) if files[1:] or file.in_folder else error
            ) from None
        read += [(file, as_harness_samples(table, _name(file))) for table in tables]
    if any(table.schema for _, table in read):  # A tool keeps its own lists beside its logs.
        read = [(file, table) for file, table in read if table.schema or not file.in_folder]
    if not read:
        raise NoTableError("The folder holds no file with a table of results.")
    table, *others = tables = [table for _, table in read]
    if others:
        names = _names(read)
        table = stack(names, tables, _harness_models(read) or names)
    paths = {file.path for file, _ in read}
    if passed_over := [_name(file) for file in files if file.path not in paths]:
        return table.noting(f"Passed over {listed(passed_over, 5)}, and read the rest.")
    return table


def _read_tables(file: File, reading: Reading, named: Collection[str]) -> Sliced[list[Table]]:
    """One table, or one for each sheet that was asked for."""
    data = file.read()
    check_bytes(len(data))  # A pipe states no size.
    yield Progress("Reading", 0)
    if data.startswith((ZIP, OLD_OFFICE)):
        return (yield from _read_binary(data, reading, named))
    text, encoding = decode(data, reading.encoding)
    choices = fitting(data)
    del data
    if MARKUP_START.match(text):
        raise NoTableError(
            f"It is HTML or XML, and no table that can be read. Save it as {FORMATS}."
        )
    if start := JSON_START.match(text):
        if start["preamble"].strip():  # Blanked, so that the lines keep their numbers.
            blank_lines = "\n" * start["preamble"].count("\n")
            text = blank_lines + text[start.end() :].rstrip().removesuffix("```")
        tables = yield from read_json(text, reading.sheet, named)
    else:
        tables = [(yield from read_delimited(text, reading.header, named))]
    return [table._replace(encoding=encoding, encodings=choices) for table in tables]


def _read_binary(data: bytes, reading: Reading, named: Collection[str]) -> Sliced[list[Table]]:
    # Imported here, so that a text file does not wait for the unpackers.
    from pycore.results.read.archive import Archive
    from pycore.results.read.inspect_archive import is_inspect_archive, read_inspect_archive
    from pycore.results.read.workbook import read_workbook

    archive = Archive(data) if data.startswith(ZIP) else None
    if archive and is_inspect_archive(archive):
        return [(yield from read_inspect_archive(archive))]
    return (yield from read_workbook(data, archive, reading, named))


def _as_share(work: Sliced[list[Table]], done: int, files: int) -> Sliced[list[Table]]:
    """One file's progress as a share of all."""
    while True:
        try:
            doing, share = next(work)
        except StopIteration as stop:
            tables: list[Table] = stop.value
            return tables
        yield Progress(doing, (done + share) / files)


def _name(file: File) -> str:
    return PurePosixPath(file.path).name


def _names(read: list[tuple[File, Table]]) -> list[str]:
    """The least of each path that tells it from the others."""
    paths = [PurePosixPath(file.path) for file, _ in read]
    if len(set(paths)) == 1 and len({table.sheet for _, table in read}) == len(read):
        return [table.sheet[0] for _, table in read]
    has_sheets = len(set(paths)) < len(paths)
    sheets = ["".join(f" {s}" for s in table.sheet if has_sheets) for _, table in read]
    for form in ("{stem}", "{folder}", "{folder}/{stem}", "{name}", "{path}", "{path} ({number})"):
        names = [
            form.format(stem=p.stem, folder=p.parent.name, name=p.name, path=p, number=number)
            + sheet
            for number, (p, sheet) in enumerate(zip(paths, sheets, strict=True), 1)
        ]
        if all(names) and len({name.casefold() for name in names}) == len(names):
            break
    return names


def _harness_models(read: list[tuple[File, Table]]) -> list[str]:
    """The harness gives each model a folder, and each task a file in it."""
    paths = [PurePosixPath(file.path) for file, _ in read]
    runs = {
        (path.parent.name, named["task"])
        for path in paths
        if path.parent.name and (named := SAMPLES_FILE.fullmatch(path.name))
    }
    return [path.parent.name for path in paths] if len(runs) == len(paths) else []
