"""A file's rows, stored by column. Each distinct value is kept, and later read, only once."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from pycore.results.limits import MAX_COLUMNS, MAX_ROWS, MAX_VALUES
from pycore.results.messages import ResultsError, listed, quoted
from pycore.results.read.column_names import short_name
from pycore.results.roles import Names, Roles

# A verdict on a response that nobody could mark. It is outside the denominator.
NOT_SCORED = "(not scored)"
# Stands for a workbook's formula that has no saved value.
UNCALCULATED = "#UNCALCULATED"


class Column(NamedTuple):
    name: str
    # The distinct values in order of first use, trimmed. A blank is "".
    values: list[str]
    # For each row, the position of its value.
    codes: array[int]

    @classmethod
    def of(cls, name: str, cells: Iterable[Hashable]) -> Column:
        distinct: defaultdict[Hashable, int] = defaultdict(count().__next__)
        codes = array("I", map(distinct.__getitem__, cells))
        return cls(name, list(map(as_text, distinct)), codes)

    def text(self, row: int) -> str:
        return self.values[self.codes[row]]

    def texts(self) -> Iterable[str]:
        return map(self.values.__getitem__, self.codes)

    def uses(self) -> Counter[str]:
        found: Counter[str] = Counter()
        for code, rows in Counter(self.codes).items():
            found[self.values[code]] += rows
        return found


class ToolFigure(NamedTuple):
    """A figure that the tool which wrote the file reports, and why ours may differ from it."""

    column: str
    says: str
    value: float
    reason: str
    # The row on which its results begin.
    row: int = 0


class Schema(NamedTuple):
    """What a known tool's format says of its own columns, so that nothing is guessed."""

    tool: str
    roles: Roles
    figures: tuple[ToolFigure, ...] = ()


class Part(NamedTuple):
    """One of several files or sheets that were put together."""

    name: str
    unit: str
    columns: frozenset[str]


class Table(NamedTuple):
    columns: dict[str, Column]
    # Where each row begins in the file, counted in `unit`s from 1.
    places: array[int]
    unit: str
    empty_rows: int = 0
    # What was skipped or assumed, in sentences.
    notes: tuple[str, ...] = ()
    # None where the format always names its fields.
    has_header: bool | None = None
    # The names by which columns are numbered, with any that were too many to keep.
    header: Names = ()
    commas_are_decimal: bool = False
    # What its text was read as, and what else it could be.
    encoding: str = ""
    encodings: Names = ()
    sheets: Names = ()
    sheet: Names = ()
    schema: Schema | None = None
    # The columns that held JSON lists. A list of one value is stored as that value.
    lists: frozenset[str] = frozenset()
    parts: tuple[Part, ...] = ()
    # For each row, the position of its part.
    part_codes: Sequence[int] = ()

    @property
    def rows(self) -> int:
        return len(self.places)

    def noting(self, *notes: str) -> Table:
        return self._replace(notes=self.notes + notes)

    def adding(self, *columns: Column) -> Table:
        return self._replace(columns=self.columns | {column.name: column for column in columns})

    def unused_name(self, name: str) -> str:
        return self.unused_name(f"{name}_") if name in self.columns else name

    def taking(self, rows: Sequence[int]) -> Table:
        """These rows, in this order. One can be taken several times."""
        columns = {
            name: Column.of(name, map(column.text, rows)) for name, column in self.columns.items()
        }
        places = array("I", map(self.places.__getitem__, rows))
        parts = array("I", map(self.part_codes.__getitem__, rows if self.parts else ()))
        return self._replace(columns=columns, places=places, part_codes=parts)

    def place(self, row: int) -> str:
        if not self.parts:
            return f"{self.unit} {self.places[row]:,}"
        part = self.parts[self.part_codes[row]]
        return f"{part.unit} {self.places[row]:,} of {quoted(part.name)}"

    def fault(self, column: Column, code: int, what: str) -> ResultsError:
        """An error at the first row that has this value."""
        return self.fault_at(column.codes.index(code), column.name, what)

    def fault_at(self, row: int, name: str, what: str) -> ResultsError:
        place = self.place(row)
        error = ResultsError(f"{place[0].upper()}{place[1:]}, column {quoted(name)}: {what}")
        error.column = name
        return error

    def find(self, wanted: str) -> str:
        """A column by its name, the last part of its dotted name, or its number."""
        if wanted in self.columns:
            return wanted
        key = name_key(wanted)
        for part in (str, short_name, lambda name: name.rpartition(".")[2]):
            found = [name for name in self.columns if name_key(part(name)) == key]
            if found[1:]:
                raise ResultsError(
                    f"{quoted(wanted)} could be any of {listed(found)}. Name it in full."
                )
            if found:
                return found[0]
        numbered = {str(number): name for number, name in enumerate(self.header, 1)}
        if numbered.get(key) in self.columns:
            return numbered[key]
        raise ResultsError(
            f"No column is called {quoted(wanted)}. There are {listed(self.columns)}."
        )


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


def check_size(rows: int, columns: int) -> None:
    for size, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_VALUES, "values (rows times columns)"),
    ):
        if size > limit:
            raise ResultsError(f"The file is over the limit of {limit:,} {what}.")


def table_of(cells: Mapping[str, Sequence[Hashable]], unit: str, schema: Schema) -> Table:
    rows = len(next(iter(cells.values())))
    check_size(rows, len(cells))
    columns = {name: Column.of(name, values) for name, values in cells.items()}
    return Table(columns, array("I", range(1, rows + 1)), unit, schema=schema)


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    # pandas writes a missing value as NaN, the one value that differs from itself.
    return "" if value is None or value != value else str(value)
