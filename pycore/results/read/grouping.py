"""Rows grouped by what they hold in some columns."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from pycore.results.read.table import Table
from pycore.results.read.values import labels


class Grouping(NamedTuple):
    # For each row, the number of its group. Groups are numbered in order of first use.
    codes: Sequence[int]
    # For each group, its value in each column.
    names: list[tuple[str, ...]]


class Groups:
    """Spellings of one label fall in one group. Each grouping is worked out once."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._counts: dict[frozenset[str], int] = {}
        self._known: dict[tuple[str, ...], Grouping] = {}

    def by(self, *names: str) -> Grouping:
        if names not in self._known:
            self._known[names] = self._one(*names) if len(names) == 1 else self._several(names)
        return self._known[names]

    def count(self, *names: str) -> int:
        """How many groups there are, without keeping them."""
        if len(names) < 2 or names in self._known:
            return len(self.by(*names).names)
        if (key := frozenset(names)) not in self._counts:
            self._counts[key] = len(set(self._rows(names)))
        return self._counts[key]

    def _one(self, name: str) -> Grouping:
        column = self.table.columns[name]
        keys, shown = labels(column)
        numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        codes = column.codes
        if len(numbers) < len(keys):
            codes = array("I", map([numbers[key] for key in keys].__getitem__, codes))
        return Grouping(codes, [(shown[key],) for key in numbers])

    def _several(self, names: tuple[str, ...]) -> Grouping:
        if not names:
            return Grouping(bytes(self.table.rows), [()])
        numbers: defaultdict[tuple[int, ...], int] = defaultdict(count().__next__)
        codes = array("I", map(numbers.__getitem__, self._rows(names)))
        parts = [
            [self.by(name).names[code][0] for code in column]
            for name, column in zip(names, zip(*numbers, strict=True), strict=True)
        ]
        return Grouping(codes, list(zip(*parts, strict=True)))

    def _rows(self, names: Sequence[str]) -> Iterable[tuple[int, ...]]:
        return zip(*(self.by(name).codes for name in names), strict=True)
