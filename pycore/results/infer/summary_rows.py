"""Rows of totals and averages. A label makes one a suspect, and only evidence drops it."""

import re
from collections.abc import Iterator
from functools import cached_property
from math import fsum
from statistics import median

from pycore.results.infer.draft import Draft
from pycore.results.messages import Question, choice, listed, quoted
from pycore.results.read.stacking import FILE_COLUMN
from pycore.results.read.table import UNCALCULATED, Column, Table
from pycore.results.read.values import FLAGS, is_number, label_key
from pycore.stats.formatting import counted

SUMMARY = re.compile(
    r"(\w+ ){0,2}((sub)?totals?|sum|mean|average|avg|overall|accuracy|median|points possible"
    r"|summe|gesamt|mittelwert|durchschnitt|moyenne|somme|promedio|suma|totale)"
    r"( score| mark| points)?[ :.]*|all",
    re.IGNORECASE,
)
# These can also be names, so they count only in the run of rows that ends the table.
COMPANION = re.compile(r"(max|min)(imum)?\W*|(sd|std|stdev|count|n)\W*", re.IGNORECASE)
LONGEST_LABEL = 40
LABEL_COLUMNS = 3
NEAR_THE_END = 10
# A label that more rows than this have is a model or a class.
MOST_SUSPECTS = 500


def drop_totals(draft: Draft) -> None:
    table, said = draft.table, draft.options.totals
    if said == "keep":
        draft.notes.append("Every row is counted as a result, even if it looks like a total.")
        return
    suspects, footer, last = _suspects(table), _footer(table), table.rows - 1
    is_last_known = any(last in rows for rows in suspects.values())
    is_last_suspect = not is_last_known and _could_sum_up(table)
    if not (suspects or footer or is_last_suspect):
        return
    aside = {row for rows in suspects.values() for row in rows}
    evidence = _Evidence(
        table, aside | _companions(table, aside) | {*footer, *[last] * is_last_suspect}
    )
    dropped = set(footer) if all(map(evidence.is_misfit, footer)) else set()
    doubts = {}
    for (name, label), rows in suspects.items():
        verdicts = [evidence.is_total(name, row) for row in rows]
        if all(verdicts):
            dropped.update(rows)
        elif verdicts == [None]:
            doubts[rows[0]] = f"is labelled {quoted(label)}"
    if is_last_suspect and evidence.sums_up(_own_columns(table)[0].name, last):
        doubts[last] = "sums up the rows above it"
    for row in doubts.keys() - dropped:
        if said != "drop":
            raise Question(
                f"{table.place(row).capitalize()} {doubts[row]}. Is it a total, or a result?",
                choice("A total: leave it out", "totals", "drop"),
                choice("A result: count it", "totals", "keep"),
            )
        dropped.add(row)
    if dropped:
        dropped |= _companions(table, dropped)
        labels = dict.fromkeys(_label(table, row) or "no name" for row in sorted(dropped))
        draft.notes.append(
            f"Left out {counted(len(dropped), 'row')} of totals ({listed(labels, 3)}), "
            f"from {table.place(min(dropped))}."
        )
        draft.dropped_totals = True
        draft.replace(table.taking([row for row in range(table.rows) if row not in dropped]))


def _own_columns(table: Table) -> list[Column]:
    return [column for name, column in table.columns.items() if name != FILE_COLUMN]


def _label(table: Table, row: int) -> str:
    return next(filter(None, (column.text(row) for column in _own_columns(table))), "")


def _suspects(table: Table) -> dict[tuple[str, str], list[int]]:
    """The rows that have each telling label, by column and label."""
    columns, found = _own_columns(table), {}
    for column in columns[:LABEL_COLUMNS]:
        # Ids are nearly all of a large table's values, and nearly all end in a digit.
        labels = {
            code: text
            for code, text in enumerate(column.values)
            if text[-1:] > "9" or text.endswith(".")
            if len(text) <= LONGEST_LABEL and SUMMARY.fullmatch(text)
        }
        rows: dict[int, list[int]] = {code: [] for code in labels}
        for row, code in enumerate(column.codes if labels else ()):
            if code in rows:
                rows[code].append(row)
        for code, each in rows.items():
            if len(each) <= min(MOST_SUSPECTS, table.rows // 2):
                found[column.name, labels[code]] = each
    return found


def _could_sum_up(table: Table) -> bool:
    """Whether the last row has no name, or a number as large as those above it put together."""
    (first, *others), last = _own_columns(table), table.rows - 1
    if not others or last < 2 or first.codes.count(first.codes[last]) > 1:
        return False
    larger = 0
    for column in others:
        *above, own = (_number(column.values[code]) for code in column.codes[-NEAR_THE_END:])
        numbers = [each for each in above if each]
        larger += bool(own and numbers[1:] and own >= 0.999 * fsum(map(abs, numbers)))
    # Among three rows, one number is often the sum of the others by chance.
    return not first.text(last) or larger > (last == 2)


def _footer(table: Table) -> range:
    """The few rows that an empty one sets apart from the rest."""
    for row in range(table.rows - 1, max(table.rows // 2, table.rows - NEAR_THE_END), -1):
        if table.empty_rows and not table.parts and table.places[row] > table.places[row - 1] + 1:
            return range(row, table.rows)
    return range(0)


def _companions(table: Table, dropped: set[int]) -> set[int]:
    rows = []
    for row in reversed(range(table.rows)):
        if not (row in dropped or COMPANION.fullmatch(_label(table, row))):
            break
        rows.append(row)
    first = min(dropped.intersection(rows), default=table.rows)
    return {row for row in rows if row > first}


class _Evidence:
    def __init__(self, table: Table, aside: set[int]) -> None:
        self.table, self.aside = table, aside

    @cached_property
    def columns(self) -> list["_Values"]:
        return [_Values(column, self.aside) for column in _own_columns(self.table)]

    def is_misfit(self, row: int) -> bool:
        return any(each.is_misfit(row) for each in self.columns)

    def _sums(self, label_column: str, row: int) -> list[bool]:
        others = (each for each in self.columns if each.column.name != label_column)
        return [found for each in others if (found := each.sums_up(row)) is not None]

    def sums_up(self, label_column: str, row: int) -> bool:
        sums = self._sums(label_column, row)
        return bool(sums) and 2 * sum(sums) >= len(sums)

    def is_total(self, label_column: str, row: int) -> bool | None:
        """None where it has only numbers, which do not add up: it may be either."""
        others = [each for each in self.columns if each.column.name != label_column]
        is_bare = others[1:] and not any(each.column.text(row) for each in others)
        if is_bare or self.is_misfit(row) or self.sums_up(label_column, row):
            return True
        has_an_answer = any(each.is_ordinary(row) and each.is_words for each in others)
        is_a_case = all(e.is_ordinary(row) and e.is_flags for e in others if not e.is_ids)
        return False if is_a_case or (has_an_answer and not self._sums(label_column, row)) else None


class _Values:
    """One column's ordinary rows, to hold a suspect against."""

    def __init__(self, column: Column, aside: set[int]) -> None:
        self.column, self.aside = column, aside
        codes = {code for row, code in enumerate(column.codes) if row not in aside}
        self.texts = {column.values[code] for code in codes}
        self.numbers = list(map(_number, column.values))
        self.is_words = any(self.texts) and all(self.numbers[code] is None for code in codes)
        self.is_flags = all(label_key(text) in FLAGS for text in self.texts - {""})
        self.is_ids = self.is_words and len(codes) == len(column.codes) - len(aside)
        self.all = self._between(0, len(column.codes))
        self.is_varied = len(set(self.all)) > 1

    def is_ordinary(self, row: int) -> bool:
        return self.column.text(row) in self.texts - {""}

    def is_misfit(self, row: int) -> bool:
        """A formula, or a number, where no other row has one; or a count among true and false."""
        text = self.column.text(row)
        if text in self.texts or (text != UNCALCULATED and _number(text) is None):
            return False
        is_many_flags = self.is_flags and len(self.all) > 4 and label_key(text) not in FLAGS
        return text == UNCALCULATED or self.is_words or is_many_flags

    def sums_up(self, row: int) -> bool | None:
        """Whether it is a sum, mean or median of the other rows, to the digits that it shows."""
        text, value = self.column.text(row), self.numbers[self.column.codes[row]]
        if value is None or not self.all[1:]:
            return None
        if self.is_ordinary(row) and (self.is_flags or not self.is_varied):
            return None
        decimals = len(re.search(r"[.,](\d*)|$", text)[1] or "")  # type: ignore[index]
        slack = 0.5001 * 10.0**-decimals if decimals or not self.is_ordinary(row) else 0
        scales = (1, 100) if text.endswith("%") else (1,)
        return any(abs(value - s * each) <= slack for each in self._summaries(row) for s in scales)

    @cached_property
    def _of_all(self) -> list[float]:
        return _summaries(self.all)

    def _summaries(self, row: int) -> Iterator[float]:
        yield from self._of_all
        end = row
        while end - 1 in self.aside:
            end -= 1
        start = max((each + 1 for each in self.aside if each < end), default=0)
        yield from _summaries(self._between(start, end))

    def _between(self, start: int, end: int) -> list[float]:
        rows = enumerate(self.column.codes[start:end], start)
        return [
            n
            for row, code in rows
            if row not in self.aside and (n := self.numbers[code]) is not None
        ]


def _summaries(numbers: list[float]) -> list[float]:
    return [fsum(numbers), fsum(numbers) / len(numbers), median(numbers)] if numbers[1:] else []


def _number(text: str) -> float | None:
    number = float(text.rstrip("% ").replace(",", ".")) if is_number(text) else None
    return number if number is not None and abs(number) < 1e100 else None
