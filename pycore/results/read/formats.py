"""One file's bytes in, its tables out. The content decides the format, and the name does not."""

import re
from collections.abc import Collection

from pycore.results.messages import NoTableError
from pycore.results.options import Reading
from pycore.results.read.decoding import FORMATS, decode, fitting
from pycore.results.read.delimited import read_delimited
from pycore.results.read.json_documents import read_json
from pycore.results.read.table import Table
from pycore.results.work import Progress, Work

ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# After any comment lines, or the fence of a block copied from Markdown.
JSON_START = re.compile(
    r"(?P<preamble>(\s*(```|//|#).*\n){0,20})"
    r"""(?=\s*(\{\s*(["'}]|\w+\s*:)|\[\s*([\[{\]"']|-?[\d.]+\s*,|true\s*,|false\s*,)))"""
)
MARKUP_START = re.compile(r"\s*<(\?xml|!doctype|html|table)", re.IGNORECASE)


def read_tables(data: bytes, reading: Reading, named: Collection[str]) -> Work[list[Table]]:
    """One table, or one for each sheet that was asked for."""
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


def _read_binary(data: bytes, reading: Reading, named: Collection[str]) -> Work[list[Table]]:
    # Imported here, so that a text file does not wait for the unpackers.
    from pycore.results.read.archive import Archive
    from pycore.results.read.inspect_archive import is_inspect_archive, read_inspect_archive
    from pycore.results.read.workbook import read_workbook

    archive = Archive(data) if data.startswith(ZIP) else None
    if archive and is_inspect_archive(archive):
        return [(yield from read_inspect_archive(archive))]
    return (yield from read_workbook(data, archive, reading, named))
