"""CSV and TSV, with whichever separator the file uses."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from pycore.file_limits import MAX_BYTES
from pycore.results.read.grid import Row, read_grid
from pycore.results.read.lines import Lines
from pycore.results.read.table import Table
from pycore.results.work import ResultsError, Work

# Of two that fit equally, the earlier wins: a comma may be a decimal mark.
SEPARATORS = "\t;,|"
NO_SEPARATOR = "\0"
SAMPLE_ROWS = 100
DECIMAL_COMMA = re.compile(r"\s*(-?\d+(,\d+)?%?)?\s*")
# Excel's hint, and the fence around a table copied from Markdown.
NOT_A_ROW = re.compile(r"\"?sep=.\"?\s*|```\w*\s*")


def read_delimited(text: str, header: bool | None) -> Work[Table]:
    csv.field_size_limit(MAX_BYTES)
    separator, lines = _separator(next(Lines(text).batches())), Lines(text)
    table = yield from read_grid(_rows(lines, separator), lambda _: lines.share, "line", header)
    return table._replace(commas_are_decimal=separator in (";", NO_SEPARATOR))


def _separator(lines: list[str]) -> str:
    """The one that splits the most rows alike."""
    lines = [line for line in lines if not NOT_A_ROW.fullmatch(line)]

    def rows_alike(separator: str) -> int:
        rows = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), SAMPLE_ROWS)
        return max(Counter(len(row) for row in rows if row[1:]).values(), default=0)

    if lines and re.match(r'"[^",;\t]*" "', lines[0]):  # As R's write.table quotes its names.
        return " "
    best = max(SEPARATORS, key=rows_alike)
    name, *values = [line for line in lines if line.strip()] or [""]
    is_one_column = "," not in name and all(map(DECIMAL_COMMA.fullmatch, values))
    return NO_SEPARATOR if is_one_column or not rows_alike(best) else best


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
            'end. Close it, and write any mark inside it twice ("").'
        ) from None
