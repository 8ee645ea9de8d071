"""A file's bytes in, a Table out. The content decides the format, and the name does not."""

import re
from math import inf

from charset_normalizer import from_bytes

from pycore.file_limits import MAX_BYTES
from pycore.results.read.delimited import read_delimited
from pycore.results.read.json_records import read_json
from pycore.results.read.table import Table
from pycore.results.work import Progress, ResultsError, Work

# In order of preference: text that is valid UTF-8 is hardly ever meant as anything else.
ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]
FORMATS = "CSV, TSV, xlsx, JSON Lines or a JSON array"
# After any comment lines, or the fence of a block copied from Markdown.
JSON_START = re.compile(r'(?P<preamble>(\s*(```|//|#).*\n){0,20})(?=\s*(\{\s*["}]|\[\s*[\[{\]]))')
OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF": "a PDF",
    b"PAR1": "a Parquet file",
}


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ResultsError(f"The file is over the limit of {MAX_BYTES // 10**6:,} MB.")


def read_table(data: bytes, sheet: str = "", header: bool | None = None) -> Work[Table]:
    """With `header` as None, the rows themselves say whether there is one."""
    check_bytes(len(data))
    yield Progress("Reading", 0)
    if data.startswith(b"PK\x03\x04"):
        from pycore.results.read.workbook import read_workbook  # openpyxl is slow to import.

        return (yield from read_workbook(data, sheet, header))
    text = _decode(data)
    del data
    if start := JSON_START.match(text):
        if start["preamble"].strip():  # Blanked, so that the lines keep their numbers.
            blank_lines = "\n" * start["preamble"].count("\n")
            text = blank_lines + text[start.end() :].rstrip().removesuffix("```")
        return (yield from read_json(text))
    return (yield from read_delimited(text, header))


def _decode(data: bytes) -> str:
    for signature, kind in OTHER_FORMATS.items():
        if data.startswith(signature):
            raise ResultsError(f"The file is {kind}. Save it as {FORMATS}.")
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min(matches, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    text = str(best).removeprefix("\ufeff")
    if best is None or "\0" in text:
        line = text.count("\n", 0, text.find("\0")) + 1
        sign = "" if best is None else f" (line {line:,} has a zero byte)"
        raise ResultsError(
            f"The file is not text in UTF-8, UTF-16 or Windows-1252{sign}. Save it as {FORMATS}."
        )
    if not text or text.isspace():
        raise ResultsError("The file is empty.")
    return text
