"""The same dots in one block, in a row for each class, and in the cells of a confusion matrix."""

from collections import Counter
from itertools import chain
from typing import Literal, NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.board import (
    KINDS,
    WIDTH,
    Board,
    Dot,
    board,
    grid_for,
    in_box,
    shuffled,
    size_to_fit,
)
from pycore.figures.dots import cases_per_dot, dot_counts
from pycore.figures.matrix_table import MatrixTable, matrix_table
from pycore.scenes.figures.gauges import Gauge, RateName, gauges
from pycore.scenes.figures.setting import Setting
from pycore.stats.estimate import Estimate
from pycore.stats.matrix import ConfusionMatrix

# The room for the rows' names, for all the rows, and inside a cell, in the board's units.
GUTTERS = (5.2, 10.0)
LETTER_WIDTH = 0.62
HEIGHTS = {"rows": 13.2, "cells": 19.5}
LOWEST_ROW = 2.0
PADDING = 0.3
COUNT_HEIGHT = 1.25
ROOMY = 4
LONGEST_HEADING = 8


class Show(NamedTuple):
    matrix: ConfusionMatrix
    layout: Literal["block", "rows", "cells"] = "cells"
    # The matrix whose dots these are, if this is another system on the same cases.
    cases_of: ConfusionMatrix | None = None
    # Before any response.
    blank: bool = False
    # What stands out: a row, counted from 0, or a cell, such as r0c1.
    row: int | None = None
    cell: str | None = None
    picks: bool = False
    recalls: bool = False
    rates: tuple[RateName, ...] = ()
    before: ConfusionMatrix | None = None
    unnamed: str = ""
    hidden: bool = False
    guess: float | None = None


class View(NamedTuple):
    show: Show
    table: MatrixTable
    recalls: list[Estimate]
    board: Board
    per_dot: int
    is_crowded: bool
    gauges: list[Gauge]
    provenance: Provenance
    gutter: float
    # The columns go by the rows' numbers, where their names would not fit.
    is_numbered: bool


class Case(NamedTuple):
    row: int
    column: int


def view(show: Show, setting: Setting) -> View:
    matrix, classes = show.matrix, len(show.matrix.classes)
    per_dot = cases_per_dot(matrix.counts.assigned)
    cases = _cases(show.cases_of or matrix, per_dot)
    if show.cases_of:
        cases = _decided_again(cases, matrix)
    kinds = ["blank" if show.blank else _kind(case, classes) for case in cases]
    styles = [
        kind + " outside" * (show.row not in (None, case.row))
        for kind, case in zip(kinds, cases, strict=True)
    ]
    longest = max(map(len, matrix.classes))
    is_numbered = classes > ROOMY or longest > LONGEST_HEADING
    letters = max(longest + 3 * is_numbered, len(f"{max(matrix.row_totals):,}"))
    gutter = min(GUTTERS[1], max(GUTTERS[0], round(letters * LETTER_WIDTH, 1)))
    places, size, height = _placed(cases, classes, show.layout, gutter)
    dots = (Dot(style, *place) for style, place in zip(styles, places, strict=True))
    provenance = setting.lesson.provenance_of(matrix)
    if provenance == Provenance.ILLUSTRATIVE and show.layout == "block":
        provenance = Provenance.RECORDED  # Only its totals show.
    return View(
        show,
        matrix_table(matrix.classes, matrix.rows),
        list(map(matrix.recall, range(classes))),
        board(dots, size, height),
        per_dot,
        classes > ROOMY,
        gauges(show.rates, matrix, show.before, show.unnamed, show.guess, show.hidden),
        provenance,
        gutter,
        is_numbered,
    )


def _kind(case: Case, classes: int) -> str:
    return (
        "correct" if case.row == case.column else "invalid" if case.column == classes else "wrong"
    )


def _cases(matrix: ConfusionMatrix, per_dot: int) -> list[Case]:
    """In the order of the dots figure, with the classes mixed."""
    classes = len(matrix.classes)
    sizes = dot_counts(list(chain(*matrix.rows)), per_dot)
    cases = [
        Case(*divmod(cell, classes + 1)) for cell, size in enumerate(sizes) for _ in range(size)
    ]
    return sorted(shuffled(cases), key=lambda case: KINDS.index(_kind(case, classes)))


def _decided_again(cases: list[Case], matrix: ConfusionMatrix) -> list[Case]:
    """Each dot keeps its row, and takes a column of the other matrix, the diagonal first."""
    sizes, columns = Counter(case.row for case in cases), {}
    for row, cells in enumerate(matrix.rows):
        order = sorted(range(len(cells)), key=lambda column: column != row)
        ends = [
            round(sizes[row] * sum(cells[c] for c in order[: i + 1]) / (sum(cells) or 1))
            for i in range(len(order))
        ]
        columns[row] = iter(
            [
                c
                for c, start, end in zip(order, [0, *ends], ends, strict=False)
                for _ in range(end - start)
            ]
        )
    return [Case(case.row, next(columns[case.row], case.column)) for case in cases]


def _placed(
    cases: list[Case], classes: int, layout: str, gutter: float
) -> tuple[list[tuple[float, float]], float, float]:
    if layout == "block":
        grid = grid_for(len(cases))
        return list(map(grid.place, range(len(cases)))), grid.size, grid.height
    has_cells = layout == "cells"
    boxes = cases if has_cells else [Case(case.row, 0) for case in cases]
    width = (WIDTH - gutter) / (classes + 1 if has_cells else 1)
    height = max(LOWEST_ROW, HEIGHTS[layout] / classes)
    room = (
        width - 2 * PADDING,
        height - 2 * PADDING - COUNT_HEIGHT * (has_cells and classes <= ROOMY),
    )
    size = size_to_fit(max(Counter(boxes).values()), *room)
    filled: Counter[Case] = Counter()
    places = []
    for box in boxes:
        left, top = gutter + box.column * width + PADDING, box.row * height + PADDING
        places.append(in_box(filled[box], size, left, top, room[0]))
        filled[box] += 1
    return places, size, height * classes
