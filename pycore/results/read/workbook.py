"""The sheets of an xlsx, xls, xlsb or ods workbook."""

from collections.abc import Collection, Iterator, Sequence
from io import BytesIO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from pycore.results.messages import NoTableError, ResultsError, quoted
from pycore.results.options import Reading
from pycore.results.read.archive import Archive, damage_reported
from pycore.results.read.grid import Row, read_grid
from pycore.results.read.sheet_markup import Range, ods_merges, uncalculated_cells
from pycore.results.read.sheets import choose_sheets
from pycore.results.read.table import UNCALCULATED, Table, check_size
from pycore.results.work import Progress, Sliced

# A sheet with only one value in each of this many rows holds notes, if another holds a table.
ROWS_LOOKED_AT = 200


def read_workbook(
    data: bytes, archive: Archive | None, reading: Reading, named: Collection[str]
) -> Sliced[list[Table]]:
    if archive:
        archive.check_size(list(archive.sizes))
    book = _Workbook(data, archive)
    widths: dict[str, int] = {}
    # With sheets asked for by name, the others need not be opened.
    is_settled = reading.sheet and set(reading.sheet) <= set(book.names)
    for name in () if is_settled else book.visible:
        yield Progress("Opening the workbook", len(widths) / len(book.visible))
        widths[name] = book.width(name)
    filled = tuple(name for name in book.visible if widths.get(name, 1))
    if not (filled or set(reading.sheet) & set(book.names)):
        raise NoTableError("The workbook is empty, or all of its results are in hidden sheets.")
    likely = [name for name in filled if widths.get(name, 0) > 1] or filled
    tables = []
    for name in choose_sheets(reading.sheet, book.names, likely, filled, "sheet"):
        try:
            table = yield from book.read(name, reading.header, named)
        except ResultsError as error:
            error.sheets = filled
            raise error.within(f"the sheet {quoted(name)}") from None
        tables.append(table._replace(sheets=filled, sheet=(name,)))
    return tables


class _Workbook:
    def __init__(self, data: bytes, archive: Archive | None) -> None:
        with damage_reported():
            try:
                self.book = load_workbook(BytesIO(data))
            except PasswordError:
                raise ResultsError(
                    "The workbook has a password. Save a copy without one."
                ) from None
        sheets = [each for each in self.book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        self.names = [each.name for each in sheets]
        self.visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        self.archive = archive
        self.is_ods = bool(archive and "content.xml" in archive.sizes)
        self.opened: dict[str, CalamineSheet] = {}

    def sheet(self, name: str) -> CalamineSheet:
        if name not in self.opened:
            with damage_reported():
                try:
                    sheet = self.book.get_sheet_by_name(name, load_merged_cells=not self.is_ods)
                except CalamineError as error:
                    raise ResultsError(
                        f"The sheet {quoted(name)} cannot be read: {error}."
                    ) from None
            self.opened[name] = sheet
        return self.opened[name]

    def width(self, name: str) -> int:
        sheet = self.sheet(name)
        rows = sheet.to_python(nrows=ROWS_LOOKED_AT) if sheet.start else []
        return max((len(row) - row.count("") for row in rows), default=0)

    def read(self, name: str, header: bool | None, named: Collection[str]) -> Sliced[Table]:
        sheet, archive = self.sheet(name), self.archive
        height = sheet.end[0] + 1 if sheet.end else 1
        check_size(height, 1)
        with damage_reported():
            merges = ods_merges(archive, name) if archive and self.is_ods else None
            formulas = uncalculated_cells(archive, name) if archive else {}
        rows = _mended(
            _rows(sheet), formulas, sheet.merged_cell_ranges if merges is None else merges
        )
        return (yield from read_grid(rows, lambda row: row / height, "row", header, named))


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None or sheet.end is None:
        return
    margin, width = [""] * sheet.start[1], sheet.width
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for number, cells in zip(range(1, sheet.end[0] + 2), rows, strict=True):
        yield number, margin + [c if type(c) is str else _text(c) for c in cells[-width:]]


def _text(value: object) -> str:
    if type(value) is float:  # Fifteen digits, as the spreadsheet itself shows.
        return f"{value:.15g}" if abs(value) < 1e15 else f"{value:.0f}"
    return value.value if isinstance(value, CellError) else str(value)


def _mended(
    rows: Iterator[Row], formulas: dict[int, list[int]], merges: list[Range]
) -> Iterator[Row]:
    """A merged cell's value covers its range, unless it is a title with the row to itself."""
    if not (formulas or merges):
        yield from rows
        return
    waiting = sorted(merges, reverse=True)
    covering: list[tuple[int, int, int, str]] = []
    for number, cells in rows:
        for column in formulas.get(number, ()):
            cells += [""] * (column + 1 - len(cells))
            cells[column] = UNCALCULATED
        is_title = sum(map(bool, cells)) == 1
        while waiting and waiting[-1][0][0] < number:
            (_, left), (bottom, right) = waiting.pop()
            if left < len(cells):
                right = left if is_title else min(right, len(cells) - 1)
                covering.append((bottom, left, right, cells[left]))
        covering = [each for each in covering if each[0] >= number - 1]
        for _, left, right, value in reversed(covering):
            cells[left : right + 1] = [cell or value for cell in cells[left : right + 1]]
        yield number, cells
