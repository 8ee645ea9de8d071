"""Dots that keep their order from one arrangement to the next, so that CSS can move them.

Lengths are in units of a thirtieth of the board's width.
"""

from collections.abc import Iterable, Sequence
from math import ceil
from random import Random
from typing import NamedTuple

from markupsafe import Markup

WIDTH = 30
ROWS = 10
# So few dots stand large, in one row.
FEW = 7
FEW_SIZE = 6
MOST_MOVED_SINGLY = 40


class Dot(NamedTuple):
    style: str
    x: float
    y: float


class Board(NamedTuple):
    dots: Markup
    size: float
    height: float

    @property
    def is_crowd(self) -> bool:
        """Too many for CSS to move smoothly on a slow device."""
        return self.dots.count("<i") > MOST_MOVED_SINGLY


class Grid(NamedTuple):
    """Dots in columns, from the left."""

    rows: int
    size: float

    @property
    def height(self) -> float:
        return self.rows * self.size

    def place(self, index: int) -> tuple[float, float]:
        column, row = divmod(index, self.rows)
        return column * self.size, row * self.size

    def outline(self, count: int) -> str:
        """A path round the first dots."""
        columns, rest = divmod(count, self.rows)
        size, right = self.size, columns * self.size
        last_column = f"h{size:g}v{rest * size:g}h-{size:g}" if rest else ""
        full_columns = f"V{self.height:g}H0" if columns else ""
        return f"M0 0H{right:g}{last_column}{full_columns}Z" if count else ""


def board(dots: Iterable[Dot], size: float, height: float) -> Board:
    """A dot is placed in its own widths, and the board is scaled, so each has one thing to move."""
    # Joined here, and tersely: a template would take several times as long over 300 of them.
    scale = 100 / size
    marks = (
        f"<i{_class(style)} style=translate:{x * scale:.0f}cqw{y * scale:+.0f}cqw></i>"
        for style, x, y in dots
    )
    return Board(Markup("".join(marks)), round(size, 4), round(height, 2))


def _class(style: str) -> str:
    """Most dots are correct, so that kind goes unsaid."""
    return "" if style == "correct" else f' class="{style}"'


def grid_for(count: int) -> Grid:
    if count <= FEW:
        return Grid(1, min(FEW_SIZE, WIDTH / max(1, count)))
    rows = next((rows for rows in (2, 5) if ceil(count / rows) * ROWS / rows <= WIDTH), ROWS)
    return Grid(rows, ROWS / rows)


def size_to_fit(count: int, width: float, height: float, largest: float = 1) -> float:
    """The largest dots of which so many fit in a box."""
    across = max(1, int(width / largest))
    while ceil(count / across) * width / across > height:
        across += 1
    return min(largest, width / across)


def in_box(index: int, size: float, left: float, top: float, width: float) -> tuple[float, float]:
    row, column = divmod(index, int(width / size + 1e-9))
    return left + column * size, top + row * size


def shuffled[Item](items: Sequence[Item], seed: int = 0) -> list[Item]:
    """The same in every Python, which `Random.shuffle` does not promise."""
    uniform = Random(seed).random
    return sorted(items, key=lambda _: uniform())
