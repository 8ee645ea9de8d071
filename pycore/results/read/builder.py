"""Builds a Table batch by batch. Columns that can play no part make way for those that can."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import count, repeat

from pycore.results.limits import MAX_COLUMNS, MAX_VALUES
from pycore.results.messages import NoTableError, listed
from pycore.results.read.column_names import could_play_a_part
from pycore.results.read.table import Column, Table, as_text, check_size, name_key

CHUNK_ROWS = 2_000


class TableBuilder:
    def __init__(self, unit: str, named: Iterable[str]) -> None:
        """`named` are the columns that the user has named. They are always kept."""
        self.unit, self.named = unit, set(map(name_key, named))
        self.places = array("I")
        self.empty_rows = 0
        self.codes: dict[str, array[int]] = {}
        self.distinct: dict[str, defaultdict[Hashable, int]] = {}
        self.is_crowded = False
        self.left_out: dict[str, None] = {}

    def is_named(self, name: str) -> bool:
        return not self.named.isdisjoint((name_key(name), name_key(name.rpartition(".")[2])))

    def kept(self, names: Iterable[str]) -> list[str]:
        """Once the table has passed a limit, only a telling name earns a column its place."""
        if self.is_crowded:
            new = [name for name in names if name not in self.left_out]
            self.leave_out(n for n in new if not (self.is_named(n) or could_play_a_part(n)))
        return [name for name in names if name not in self.left_out]

    def crowd(self) -> None:
        self.is_crowded = True
        self.kept(list(self.codes))

    def leave_out(self, names: Iterable[str]) -> None:
        for name in list(names):
            self.left_out[name] = None
            self.codes.pop(name, None)
            self.distinct.pop(name, None)

    def add(self, places: Sequence[int], columns: Mapping[str, Iterable[Hashable]]) -> None:
        """Some more rows. A column that they lack is blank in them."""
        rows, width = len(self.places) + len(places), len(self.codes.keys() | columns.keys())
        if not self.is_crowded and (width > MAX_COLUMNS or rows * width > MAX_VALUES):
            self.crowd()
        new = self.kept([name for name in columns if name not in self.codes])
        check_size(rows, len(self.codes) + len(new))
        for name in new:
            self.distinct[name] = defaultdict(count().__next__)
            self.codes[name] = array("I")
            self._extend(name, repeat(None, len(self.places)))
        for name in self.codes:
            self._extend(name, columns[name] if name in columns else repeat(None, len(places)))
        self.places.extend(places)

    def table(self) -> Table:
        if not self.places:
            raise NoTableError("It has no rows of results.")
        if self.is_crowded and not self.codes:
            raise NoTableError(
                f"It is over the limit of {MAX_COLUMNS:,} columns or {MAX_VALUES:,} values, and no "
                "column’s name suggests results. Keep only the columns that hold them."
            )
        columns = {
            name: Column(name, list(map(as_text, self.distinct[name])), codes)
            for name, codes in self.codes.items()
        }
        table = Table(columns, self.places, self.unit, self.empty_rows)
        if self.left_out:
            return table.noting(
                f"There are too many columns, so left out {listed(self.left_out, 3)}."
            )
        return table

    def _extend(self, name: str, values: Iterable[Hashable]) -> None:
        self.codes[name].fromlist(list(map(self.distinct[name].__getitem__, values)))
