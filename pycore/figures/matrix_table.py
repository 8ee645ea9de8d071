"""A confusion matrix as a table: to edit, to read, or to save as a picture."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from pycore.content.lesson import Rows
from pycore.figures.axis import percent_of
from pycore.forms.matrix_cells import cell_names

LONGEST_HEADING = 12


class Cell(NamedTuple):
    # Of its input.
    name: str
    label: str
    kind: str
    size: int
    shade: float


class Row(NamedTuple):
    name: str
    cells: list[Cell]
    total: int
    percent_of_longest: float


class MatrixTable(NamedTuple):
    columns: list[str]
    rows: list[Row]


@lru_cache(maxsize=256)
def matrix_table(classes: tuple[str, ...], rows: Rows = (), prefix: str = "") -> MatrixTable:
    """With no rows, it is a grid of inputs alone."""
    rows = rows or ((0,) * (len(classes) + 1),) * len(classes)
    outcomes = [*(f"decided as {name}" for name in classes), "with an invalid response"]
    longest, drawn = max(map(sum, rows)), []
    for index, (name, keys) in enumerate(zip(classes, cell_names(len(classes)), strict=True)):
        kinds, total = ["wrong"] * len(classes) + ["invalid"], sum(rows[index])
        kinds[index] = "correct"
        cells = [
            Cell(prefix + key, f"{name} cases {outcome}", kind, size, _shade(size, total))
            for key, outcome, kind, size in zip(keys, outcomes, kinds, rows[index], strict=True)
        ]
        drawn.append(Row(name, cells, total, percent_of(total, longest)))
    return MatrixTable([*classes, "Invalid"], drawn)


def numbered_if_long(table: MatrixTable) -> MatrixTable:
    """Long names get numbers, which alone head the columns."""
    if all(len(name) <= LONGEST_HEADING for name in table.columns):
        return table
    rows = [row._replace(name=f"({i}) {row.name}") for i, row in enumerate(table.rows, 1)]
    return MatrixTable([*(f"({i})" for i in range(1, len(rows) + 1)), "Invalid"], rows)


def _shade(size: int, total: int) -> float:
    return round(sqrt(size / (total or 1)), 2)
