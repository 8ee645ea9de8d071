"""Before any role is proposed: totals come out, blanks are filled, and formulas are checked."""

from itertools import repeat

from pycore.results.infer.draft import Draft, heading
from pycore.results.infer.summary_rows import drop_totals
from pycore.results.messages import Question, choice
from pycore.results.read.table import UNCALCULATED, Column, Table


def tidy(draft: Draft) -> None:
    if not draft.table.schema:
        drop_totals(draft)
    if filled := [_filled(draft.table, name) for name in draft.options.fill]:
        draft.replace(draft.table.adding(*filled))
    _refuse_formulas(draft)


def _filled(table: Table, name: str) -> Column:
    """A blank takes the value above it, but not from another file."""
    rows = zip(table.part_codes or repeat(0), table.columns[name].texts(), strict=False)
    texts, above = [], (0, "")
    for row in rows:
        above = above if row == (above[0], "") else row
        texts.append(above[1])
    return Column.of(name, texts)


def _refuse_formulas(draft: Draft) -> None:
    table, given = draft.table, draft.given
    could_be_used = given.used if draft.options.only_these else table.columns
    for name in could_be_used if table.sheet else ():
        column = table.columns[name]
        if name not in given.ignore and UNCALCULATED in column.values:
            what = "its formulas were never calculated. Open the workbook and save it first."
            fault = table.fault(column, column.values.index(UNCALCULATED), what)
            if not draft.is_guessed(name):
                raise fault
            raise Question(str(fault), choice(f"Go on without {heading(name)}", "ignore", name))
