"""A screening test's people as dots, in the four cells of its confusion matrix."""

from typing import Literal, NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.board import Board, Dot, board, grid_for, in_box, size_to_fit
from pycore.figures.dots import cases_per_dot, dot_counts
from pycore.scenes.figures.gauges import Gauge, RateName, gauges
from pycore.scenes.figures.setting import Setting
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.screening import screened

# Each column's left and width, and each row's top and height, in the board's units. Most people
# are well and get no alarm, so that cell is the largest.
COLUMNS = ((3.6, 9.4), (13.0, 17.0))
ROWS = ((0.0, 5.6), (5.6, 7.2))
PADDING = 0.3
COUNT_HEIGHT = 1.5
LARGEST_DOT = 0.55
NAMES = (
    (("hit", "hits"), ("miss", "misses")),
    (("false alarm", "false alarms"), ("all clear",) * 2),
)
# As rows and columns, with the correct ones first.
CELLS = ((0, 0), (1, 1), (0, 1), (1, 0))


class Show(NamedTuple):
    people: int
    sick: int
    # In percent of the sick.
    caught: int = 90
    layout: Literal["block", "cells", "none"] = "cells"
    lit: Literal["", "row", "column"] = ""
    # Of the sick.
    rates: tuple[RateName, ...] = ()
    unnamed: str = ""
    hidden: bool = False
    guess: float | None = None
    # On the last rate.
    target: float | None = None


class Box(NamedTuple):
    people: int
    name: str
    is_dim: bool


class View(NamedTuple):
    matrix: ConfusionMatrix
    has_cells: bool
    lit: str
    boxes: list[list[Box]]
    board: Board | None
    per_dot: int
    gauges: list[Gauge]
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    matrix = screened(show.people, show.sick, show.caught)
    rates = gauges(show.rates, matrix, None, show.unnamed, show.guess, show.hidden)
    rates[-1:] = [each._replace(target=show.target) for each in rates[-1:]]
    if show.layout == "none":
        return View(matrix, False, "", [], None, 1, rates)
    return of_matrix(matrix, show.layout == "cells", show.lit)._replace(gauges=rates)


def of_matrix(matrix: ConfusionMatrix, has_cells: bool = True, lit: str = "") -> View:
    per_dot = cases_per_dot(matrix.counts.assigned)
    sizes = dot_counts([matrix.rows[row][column] for row, column in CELLS], per_dot)
    boxes = [
        [
            Box(
                matrix.rows[r][c],
                NAMES[r][c][matrix.rows[r][c] != 1],
                bool(lit and (r if lit == "row" else c)),
            )
            for c in (0, 1)
        ]
        for r in (0, 1)
    ]
    rooms = [
        (COLUMNS[column][1] - 2 * PADDING, ROWS[row][1] - 2 * PADDING - COUNT_HEIGHT)
        for row, column in CELLS
    ]
    fits = (size_to_fit(n, *room, LARGEST_DOT) for n, room in zip(sizes, rooms, strict=True))
    grid, dots = grid_for(sum(sizes)), list[Dot]()
    size = min(fits) if has_cells else grid.size
    for (row, column), count, (width, _) in zip(CELLS, sizes, rooms, strict=True):
        style = ("correct" if row == column else "wrong") + " outside" * boxes[row][column].is_dim
        corner = COLUMNS[column][0] + PADDING, ROWS[row][0] + PADDING
        for index in range(count):
            place = in_box(index, size, *corner, width) if has_cells else grid.place(len(dots))
            dots.append(Dot(style, *place))
    height = sum(ROWS[1]) if has_cells else grid.height
    return View(matrix, has_cells, lit, boxes, board(dots, size, height), per_dot, [])
