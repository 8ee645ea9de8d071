"""Whether a row under suspicion behaves as a total does, beside the table's other rows."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from math import fsum
from statistics import fmean, median

from pycore.results.read.table import UNCALCULATED, Column
from pycore.results.read.values import FLAGS, label_key
from pycore.text.numbers import is_number, to_float


class Evidence:
    def __init__(self, columns: list[Column], suspects: set[int]) -> None:
        self.rows = [row for row in range(len(columns[0].codes)) if row not in suspects]
        self.columns = [_Values(column, self.rows) for column in columns]
        self._summaries = cache(self._summarise)
        self._alike = cache(self._rows_by_value)

    def is_misfit(self, row: int) -> bool:
        return any(each.is_misfit(row) for each in self.columns)

    def is_total(self, label_column: str, row: int) -> bool | None:
        """None where it may be either: it has only numbers, and they prove nothing."""
        others = [each for each in self.columns if each.column.name != label_column]
        is_bare = others[1:] and not any(each.column.text(row) for each in others)
        if is_bare or self.is_misfit(row):
            return True
        if self.sums_up(label_column, row):
            # A 3 among scores of 1 to 5 is their mean by chance.
            numbers = [each for each in others if each.number(row) is not None]
            return not all(each.is_ordinary(row) for each in numbers) or None
        is_a_case = all(e.is_ordinary(row) and e.is_flags for e in others if not e.is_ids)
        has_an_answer = any(each.is_ordinary(row) and each.is_words for each in others)
        has_numbers = any(each.tells(row) for each in others)
        return False if is_a_case or (has_an_answer and not has_numbers) else None

    def sums_up(self, label_column: str, row: int) -> bool:
        """Whether most of its numbers are a sum, a mean or a median, to the digits shown."""
        telling = [e for e in self.columns if e.column.name != label_column and e.tells(row)]
        for group in self._groups(row) if telling else ():
            matches = sum(each.matches(row, self._summaries(each, group)) for each in telling)
            if 2 * matches > len(telling):
                return True
        return False

    def _groups(self, row: int) -> Iterator[range | tuple[_Values, int]]:
        """What it could sum up: all rows, the run above or below it, or those of its own model."""
        yield range(len(self.rows))
        place = bisect_left(self.rows, row)
        yield from (self._runs[each] for each in (place - 1, place) if 0 <= each < len(self.rows))
        for each in self.columns:
            if each.is_words and each.is_ordinary(row):
                yield each, each.column.codes[row]

    @cached_property
    def _runs(self) -> list[range]:
        """For each ordinary row, the unbroken run of them that it is in."""
        rows = self.rows
        starts = [0, *(i for i in range(1, len(rows)) if rows[i] > rows[i - 1] + 1), len(rows)]
        return [run for run in map(range, starts, starts[1:], strict=False) for _ in run]

    def _rows_by_value(self, values: _Values) -> dict[int, list[int]]:
        found = defaultdict(list)
        for row in self.rows:
            found[values.column.codes[row]].append(row)
        return found

    def _summarise(self, values: _Values, group: range | tuple[_Values, int]) -> list[float]:
        rows = (
            self.rows[group.start : group.stop]
            if isinstance(group, range)
            else self._alike(group[0]).get(group[1], [])
        )
        numbers = [number for number in map(values.number, rows) if number is not None]
        return [fsum(numbers), fmean(numbers), median(numbers)] if numbers[1:] else []


class _Values:
    """One column, with what its ordinary rows hold."""

    def __init__(self, column: Column, rows: Sequence[int]) -> None:
        self.column, self.numbers = column, list(map(as_number, column.values))
        codes = set(map(column.codes.__getitem__, rows))
        self.texts = {column.values[code] for code in codes} - {""}
        found = {self.numbers[code] for code in codes} - {None}
        self.is_words, self.is_varied = bool(self.texts) and not found, len(found) > 1
        self.is_flags = all(label_key(text) in FLAGS for text in self.texts)
        self.is_ids = self.is_words and len(codes) == len(rows)
        self.is_many_flags = self.is_flags and bool(found) and len(rows) > 4

    def number(self, row: int) -> float | None:
        return self.numbers[self.column.codes[row]]

    def is_ordinary(self, row: int) -> bool:
        return self.column.text(row) in self.texts

    def is_misfit(self, row: int) -> bool:
        """A formula, or a number, where no other row has one; or a count among true and false."""
        text = self.column.text(row)
        if text in self.texts:
            return False
        if self.number(row) is None:
            return text == UNCALCULATED
        return self.is_words or (self.is_many_flags and label_key(text) not in FLAGS)

    def tells(self, row: int) -> bool:
        """A 1 among 0s and 1s, or a value that every row has, is no evidence either way."""
        is_commonplace = self.is_ordinary(row) and (self.is_flags or not self.is_varied)
        return self.number(row) is not None and not is_commonplace

    def matches(self, row: int, summaries: list[float]) -> bool:
        text, value = self.column.text(row), self.number(row) or 0
        decimals = len(text.rstrip("% ").replace(",", ".").partition(".")[2])
        slack = 0.5001 * 10.0**-decimals if decimals or not self.is_ordinary(row) else 0
        scales = (1, 100) if text.endswith("%") else (1,)
        return any(abs(value - scale * each) <= slack for each in summaries for scale in scales)


def as_number(text: str) -> float | None:
    number = to_float(text) if is_number(text) else None
    return number if number is not None and abs(number) < 1e100 else None
