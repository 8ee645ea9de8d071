"""Rows of totals and averages. A label makes one a suspect, and only evidence drops it."""

import re
from collections.abc import Container
from itertools import dropwhile, takewhile
from math import fsum

from pycore.results.infer.draft import Draft
from pycore.results.infer.row_evidence import Evidence, as_number
from pycore.results.messages import Question, choice, listed, quoted
from pycore.results.read.stacking import FILE_COLUMN
from pycore.results.read.table import Column, Table
from pycore.results.read.values import COMPANION, SUMMARY, is_quantities
from pycore.stats.formatting import counted
from pycore.text.numbers import is_number

# Unlike "average", these are hardly ever a level or a model.
SUM = re.compile("total|sum|overall|gesamt", re.IGNORECASE)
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
    suspects, footer, spare = _suspects(table), _footer(table), _spare_rows(table)
    labelled = {row: label for (_, label), rows in suspects.items() for row in rows}
    ends = [row for row in {0, table.rows - 1} if row not in labelled and _could_sum_up(table, row)]
    extremes = _extremes(table)
    if not (suspects or footer or ends or spare or extremes):
        return
    columns = _own_columns(table)
    evidence = Evidence(columns, {*labelled, *_companions(table, labelled), *footer, *ends, *spare})
    dropped = {*spare, *(footer if all(map(evidence.is_misfit, footer)) else ())}
    doubts = [
        ([row], "sums up the other rows") for row in ends if evidence.sums_up(columns[0].name, row)
    ]
    for (name, label), rows in suspects.items():
        verdicts = [evidence.is_total(name, row) for row in rows]
        # In the middle of a table, a lone "average" is as likely a model as a mean.
        is_inside = evidence.rows and evidence.rows[0] < rows[0] < evidence.rows[-1]
        is_placed = rows[1:] or SUM.search(label) or not is_inside
        if all(verdicts) and is_placed:
            dropped.update(rows)
        elif False not in verdicts and (not rows[1:] or any(verdicts) or SUM.search(label)):
            doubts.append((rows, f"is labelled {quoted(label)}"))
    dropped |= _companions(table, dropped)
    if extremes:
        doubts.append((extremes, f"is labelled {quoted(_label(table, extremes[0]))}"))
    for rows, doubt in doubts:
        if said != "drop" and not dropped.issuperset(rows):
            raise Question(
                "Is it a total, or a result?",
                choice("A total: leave it out", "totals", "drop"),
                choice("A result: count it", "totals", "keep"),
                evidence=f"{table.place(rows[0]).capitalize()} {doubt}.",
            )
        dropped.update(rows)
    if dropped:
        dropped |= _companions(table, dropped)
        labels = dict.fromkeys(
            labelled.get(row) or _label(table, row) or "no name" for row in sorted(dropped)
        )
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


def _could_sum_up(table: Table, end: int) -> bool:
    """Whether the first or last row has no name, or a number as large as its neighbours' sum."""
    first, *others = _own_columns(table)
    if not others or table.rows < 3 or first.codes.count(first.codes[end]) > 1:
        return False
    if is_number(first.text(end)):  # An id.
        return False
    larger = 0
    for column in others:
        near = column.codes[: -NEAR_THE_END - 1 : -1] if end else column.codes[:NEAR_THE_END]
        own, *rest = (as_number(column.values[code]) for code in near)
        numbers = [each for each in rest if each]
        larger += bool(own and numbers[1:] and own >= 0.999 * fsum(map(abs, numbers)))
    # Among three rows, one number is often the sum of the others by chance.
    return not first.text(end) or larger > (table.rows == 3)


def _spare_rows(table: Table) -> range:
    """Where a sheet's formula was filled down past its data: alike, and blank but for that."""
    columns, end = _own_columns(table), table.rows
    last = [column.text(end - 1) for column in columns]
    if table.unit != "row" or last[0] or 2 * last.count("") <= len(last):
        return range(0)
    while end and [column.text(end - 1) for column in columns] == last:
        end -= 1
    is_filled_above = end and all(columns[0].text(row) for row in range(end))
    return range(end, table.rows) if is_filled_above and end < table.rows - 1 else range(0)


def _footer(table: Table) -> range:
    """The few rows that an empty one sets apart from the rest."""
    for row in range(table.rows - 1, max(table.rows // 2, table.rows - NEAR_THE_END), -1):
        if table.empty_rows and not table.parts and table.places[row] > table.places[row - 1] + 1:
            return range(row, table.rows)
    return range(0)


def _last_rows(table: Table, totals: Container[int]) -> list[int]:
    """The run of totals and their companions that ends the table."""

    def belongs(row: int) -> bool:
        return row in totals or bool(COMPANION.fullmatch(_label(table, row)))

    return [*takewhile(belongs, reversed(range(table.rows)))][::-1]


def _companions(table: Table, totals: Container[int]) -> set[int]:
    return set(dropwhile(lambda row: row not in totals, _last_rows(table, totals)))


def _extremes(table: Table) -> list[int]:
    """Last rows such as Max, over scores. With no total beside them, they may be people."""
    rows, (first, *others) = _last_rows(table, set()), _own_columns(table)
    has_scores = rows and any(map(is_quantities, others))
    is_once = all(first.codes.count(first.codes[row]) == 1 for row in rows[:NEAR_THE_END])
    return rows if has_scores and is_once and len(rows) < table.rows else []
