"""A table of named cells whose rows can be added and removed. An empty row is unused."""

from collections.abc import Mapping
from typing import NamedTuple

from pycore.forms.inputs import Input, Problem, Problems, Texts, Values, count
from pycore.forms.ordered_counts import K_OF_N, out_of_order
from pycore.stats.strata import UNSET
from pycore.text.names import read_name
from pycore.text.numbers import read_count

MAX_CELLS = 20


class Row(NamedTuple):
    """The names of one row's inputs."""

    name: str
    k: str
    n: str


ROWS = [Row(f"name{number}", f"k{number}", f"n{number}") for number in range(1, MAX_CELLS + 1)]
UNSET_ROW = Row("", "kunset", "nunset")


def cell_inputs() -> list[Input]:
    inputs = []
    for number, row in enumerate(ROWS, 1):
        inputs += [
            Input(row.name, f"Name of group {number}", "", _read_optional_name, keyboard="text"),
            Input(row.k, f"Correct in group {number}", "", _read_optional_count),
            Input(row.n, f"Cases in group {number}", "", _read_optional_count),
        ]
    return [
        *inputs,
        count(UNSET_ROW.k, f"Correct in {UNSET}", 0),
        count(UNSET_ROW.n, f"Cases in {UNSET}", 0),
    ]


def used_rows(table: Mapping[str, object]) -> list[Row]:
    """From the inputs as typed, or as read."""
    return [row for row in ROWS if (table[row.name], table[row.k], table[row.n]) != ("", "", "")]


def cell_problems(values: Values) -> Problems:
    problems, names = {}, set()
    for row in used_rows(values):
        name = values[row.name].casefold()
        if name in ("", UNSET):
            problems[row.name] = Problem(f"Name it. Cases with no label go in the {UNSET} row.")
        elif name in names:
            problems[row.name] = Problem("Another group has this name. Rename one, or add them up.")
        names.add(name)
        for key in (row.k, row.n):
            if values[key] == "":
                problems[key] = Problem("This is empty. Type a whole number.")
    for row in () if problems else (*used_rows(values), UNSET_ROW):
        problems |= out_of_order({row.k: K_OF_N["k"], row.n: K_OF_N["n"]}, values)
    return problems


def edited_rows(typed: Texts, button: str, row_name: str) -> Texts:
    """Handle the table's buttons. A new row goes last."""
    rows = [[typed[key] for key in row] for row in used_rows(typed) if row.name != row_name]
    if button == "add" and len(rows) < MAX_CELLS:
        taken = {name.strip().casefold() for name, _, _ in rows}
        numbers = range(len(rows) + 1, 2 * MAX_CELLS + 1)
        rows.append([next(f"Group {n}" for n in numbers if f"group {n}" not in taken), "0", "0"])
    filled = zip(ROWS, rows + [["", "", ""]] * MAX_CELLS, strict=False)
    return {key: text for row, texts in filled for key, text in zip(row, texts, strict=True)}


def _read_optional_name(text: str) -> str:
    return text and read_name(text)


def _read_optional_count(text: str) -> int | str:
    return read_count(text) if text else ""
