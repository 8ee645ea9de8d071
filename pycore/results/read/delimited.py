"""CSV and TSV, with whichever separator the file uses."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, dropwhile, islice

from pycore.results.limits import MAX_BYTES
from pycore.results.messages import ResultsError
from pycore.results.read.grid import Row, read_grid
from pycore.results.read.lines import Lines
from pycore.results.read.table import Table
from pycore.results.work import Sliced

# Of two that fit equally, the earlier wins: a comma may be a decimal mark.
SEPARATORS = "\t;,|"
NO_SEPARATOR = "\0"
SAMPLE_ROWS = 100
DECIMAL_COMMA = re.compile(r"\s*(-?\d+(,\d+)?%?)?\s*")
QUOTED = re.compile(r' *"((?:[^"]|"")*)" *')
# Excel's hint, and the fence around a table copied from Markdown.
NOT_A_ROW = re.compile(r"\"?sep=.\"?\s*|```\w*\s*")


def read_delimited(text: str, header: bool | None, named: Collection[str]) -> Sliced[Table]:
    csv.field_size_limit(MAX_BYTES)
    separator, lines = _separator(next(Lines(text).batches())), Lines(text)
    is_plain = separator == "\t" and '"' in text and _has_a_row_on_every_line(text)
    rows = _plain_rows(lines) if is_plain else _rows(lines, separator)
    table = yield from read_grid(rows, lambda _: lines.share, "line", header, named)
    return table._replace(commas_are_decimal=separator in (";", NO_SEPARATOR))


def split_rows(text: str) -> list[list[str]]:
    """The cells as they stand, with no header or title looked for."""
    rows = _rows(Lines(text), "\t" if "\t" in text else _separator(text.splitlines(keepends=True)))
    return [[cell.strip() for cell in cells] for _, cells in rows if cells] or [[""]]


def _separator(lines: list[str]) -> str:
    """The one that splits the most rows alike."""
    lines = [line for line in lines if not NOT_A_ROW.fullmatch(line)]
    is_plain = _has_a_row_on_every_line("".join(lines))

    def rows_alike(separator: str) -> int:
        is_split = separator == "\t" and is_plain
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = (line.split("\t") for line in lines) if is_split else reader
        sizes = Counter(len(row) for row in islice(rows, SAMPLE_ROWS) if row[1:])
        return max(sizes.values(), default=0)

    if lines and re.match(r'"[^",;\t]*" "', lines[0]):  # As R's write.table quotes its names.
        return " "
    best = max(SEPARATORS, key=rows_alike)
    name, *values = [line for line in lines if line.strip()] or [""]
    is_one_column = "," not in name and all(map(DECIMAL_COMMA.fullmatch, values))
    return NO_SEPARATOR if is_one_column or not rows_alike(best) else best


def _has_a_row_on_every_line(text: str) -> bool:
    """Then no value goes on over a line's end, and a lone quotation mark is only text."""
    lines = (line for batch in Lines(text).batches() for line in batch if line.strip())
    tabs = dropwhile(lambda count: count == 0, (line.count("\t") for line in lines))
    first = next(tabs, 0)
    return first > 1 and all(count == first for count in tabs)


def _plain_rows(lines: Lines) -> Iterator[Row]:
    for number, line in enumerate(chain.from_iterable(lines.batches()), 1):
        cells = line.removesuffix("\n").split("\t")
        if '"' in line:
            cells = [m[1].replace('""', '"') if (m := QUOTED.fullmatch(c)) else c for c in cells]
        if cells[1:] or not NOT_A_ROW.fullmatch(line):
            yield number, cells


def _rows(lines: Lines, separator: str) -> Iterator[Row]:
    every_line = chain.from_iterable(lines.batches())
    # Strict, because an unclosed quote would otherwise swallow the rows after it.
    reader = csv.reader(every_line, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if len(cells) > 2 or not NOT_A_ROW.fullmatch(separator.join(cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise ResultsError(
            f'Line {line:,}: a value opens with a quotation mark (") that does not close at its '
            'end. Close it, and write any mark inside it twice (""). Or is the file no table?'
        ) from None
