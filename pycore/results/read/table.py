"""A file's rows, stored by column. Each distinct value is kept, and later read, only once."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import count, repeat
from typing import NamedTuple

from pycore.file_limits import MAX_COLUMNS, MAX_ROWS, MAX_VALUES
from pycore.results.work import ResultsError, quoted

CHUNK_ROWS = 2_000


class Column(NamedTuple):
    name: str
    # The distinct values in order of first use, trimmed. A blank is "".
    values: list[str]
    # For each row, the position of its value.
    codes: "array[int]"

    def text(self, row: int) -> str:
        return self.values[self.codes[row]]


class Table(NamedTuple):
    columns: dict[str, Column]
    # Where each row begins in the file, counted in `unit`s from 1.
    places: "array[int]"
    unit: str
    empty_rows: int
    # What was skipped or assumed, in sentences.
    notes: tuple[str, ...] = ()
    # None where the format always names its fields.
    has_header: bool | None = None
    commas_are_decimal: bool = False
    sheets: tuple[str, ...] = ()
    sheet: str = ""

    @property
    def rows(self) -> int:
        return len(self.places)

    def place(self, row: int) -> str:
        return f"{self.unit} {self.places[row]:,}"

    def fault(self, column: Column, code: int, what: str) -> ResultsError:
        """An error at the first row that has this value."""
        return self.fault_at(column.codes.index(code), column.name, what)

    def fault_at(self, row: int, name: str, what: str) -> ResultsError:
        return ResultsError(f"{self.place(row).capitalize()}, column {quoted(name)}: {what}")


class TableBuilder:
    def __init__(self, unit: str) -> None:
        self.unit = unit
        self.places = array("I")
        self.empty_rows = 0
        self.codes: dict[str, array[int]] = {}
        self.distinct: dict[str, defaultdict[Hashable, int]] = {}

    def add(self, places: Sequence[int], columns: Mapping[str, Iterable[Hashable]]) -> None:
        """Some more rows. A column that they lack is blank in them."""
        new = [name for name in columns if name not in self.codes]
        check_size(len(self.places) + len(places), len(self.codes) + len(new))
        for name in new:
            self.distinct[name] = defaultdict(count().__next__)
            self.codes[name] = array("I")
            self._extend(name, repeat(None, len(self.places)))
        for name in self.codes:
            self._extend(name, columns[name] if name in columns else repeat(None, len(places)))
        self.places.extend(places)

    def table(self) -> Table:
        if not self.places:
            raise ResultsError("The file has no rows of results.")
        columns = {
            name: Column(name, list(map(as_text, self.distinct[name])), codes)
            for name, codes in self.codes.items()
        }
        return Table(columns, self.places, self.unit, self.empty_rows)

    def _extend(self, name: str, values: Iterable[Hashable]) -> None:
        self.codes[name].fromlist(list(map(self.distinct[name].__getitem__, values)))


def check_size(rows: int, columns: int) -> None:
    for size, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_VALUES, "values (rows times columns)"),
    ):
        if size > limit:
            raise ResultsError(f"The file is over the limit of {limit:,} {what}.")


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    # pandas writes a missing value as NaN, the one value that differs from itself.
    return "" if value is None or value != value else str(value)
