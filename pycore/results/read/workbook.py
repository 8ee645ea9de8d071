"""One sheet of an xlsx workbook."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from pycore.file_limits import MAX_ROWS, MAX_UNPACKED_BYTES
from pycore.results.read.grid import Row, read_grid
from pycore.results.read.table import Table, as_text, check_size
from pycore.results.work import ResultsError, SheetNeededError, Work, quoted

# A sheet with nothing in this many rows, or with only one value in each, holds no table.
ROWS_LOOKED_AT = 200


def read_workbook(data: bytes, wanted: str, header: bool | None) -> Work[Table]:
    with _damage_reported():
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**6
            raise ResultsError(f"Unpacked, the workbook is over the limit of {limit:,} MB.")
        with warnings.catch_warnings(action="ignore"):  # About styles and the like.
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        heights = {name: sheet.max_row or MAX_ROWS for name, sheet in sheets.items()}
        for sheet in sheets.values():
            sheet.reset_dimensions()  # Some writers state too few rows.
        widths = {name: _width(sheet) for name, sheet in sheets.items()}
    filled = tuple(name for name in widths if widths[name])
    name = _choose(widths, filled, wanted)
    rows = _rows(sheets[name])
    try:
        table = yield from read_grid(rows, lambda row: min(1, row / heights[name]), "row", header)
    except ResultsError as error:
        cause = str(error).replace("The file", "It")
        in_sheet = ResultsError(f"In the sheet {quoted(name)}: {cause}")
        in_sheet.sheets = filled
        raise in_sheet from None
    notes = table.notes
    if not all(any(column.values) for column in table.columns.values()):
        notes += ("A column is blank. If it holds formulas, open and save the workbook first.",)
    return table._replace(sheets=filled, sheet=name, notes=notes)


def _width(sheet: Any) -> int:
    rows = islice(sheet.iter_rows(values_only=True), ROWS_LOOKED_AT)
    return max((sum(value is not None for value in row) for row in rows), default=0)


def _choose(widths: dict[str, int], filled: tuple[str, ...], wanted: str) -> str:
    if not filled:
        raise ResultsError("The workbook is empty.")
    if wanted:
        named = [name for name in widths if name.strip().casefold() == wanted.strip().casefold()]
        if not named:
            raise SheetNeededError(f"The workbook has no sheet called {quoted(wanted)}.", filled)
        return named[0]
    tables = [name for name in filled if widths[name] > 1] or filled
    if tables[1:]:
        raise SheetNeededError("Several sheets could hold the results.", filled)
    return tables[0]


def _rows(sheet: Any) -> Iterator[Row]:
    with _damage_reported():
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            check_size(number, 1)
            yield number, list(map(as_text, values))


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except ResultsError:
        raise
    except Exception:  # A damaged archive can raise nearly anything inside openpyxl.
        raise ResultsError(
            "The file is damaged, or is an archive but no xlsx workbook. Save it as xlsx or CSV."
        ) from None
