"""Dots that keep their order from one arrangement to the next, so that the page can move them.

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
MOST_DRAWN_SINGLY = 40
# From a dot's centre. A very short line has round ends, which make the disc.
# A canvas draws none on a line of no length at all.
DISC = "h.1"
GLYPHS = {
    "correct": "m-19 1 14 15 25-30",
    "wrong": "m-16-16 32 32m0-32-32 32",
    "invalid": "m0-38a38 38 0 1 0 .1 0m-15 38h30",
}
KINDS = (*GLYPHS,)


class Dot(NamedTuple):
    style: str
    x: float
    y: float


class Group(NamedTuple):
    """The dots of one style in a crowd, as paths in hundredths of a dot's width."""

    style: str
    discs: str
    glyphs: str


class Board(NamedTuple):
    """A dot is placed in its own widths, and the board is scaled, so each has one thing to move."""

    # Each dot's style, and its place across and down, in hundredths of its width.
    places: list[tuple[str, int, int]]
    size: float
    height: float

    @property
    def is_crowd(self) -> bool:
        """Too many to be an element each: a slow device could not restyle or move them in time."""
        return len(self.places) > MOST_DRAWN_SINGLY

    @property
    def dots(self) -> Markup:
        # Most dots are correct, so that style goes unsaid.
        marks = (
            f'<i class="{style}" style=translate:{x}cqw{y:+}cqw></i>' for style, x, y in self.places
        )
        return Markup("".join(marks).replace(' class="correct"', ""))

    @property
    def groups(self) -> list[Group]:
        moves: dict[str, list[str]] = {}
        for style, x, y in self.places:
            moves.setdefault(style, []).append(f"M{x} {y}")
        return [
            Group(style, _at(each, DISC), _at(each, GLYPHS.get(style.split()[0], "")))
            for style, each in moves.items()
        ]

    @property
    def order(self) -> str:
        """Each dot's group, so that the page can tell which dot has gone where."""
        styles = [style for style, _, _ in self.places]
        letters = {style: chr(ord("a") + i) for i, style in enumerate(dict.fromkeys(styles))}
        return "".join(map(letters.__getitem__, styles))


def _at(moves: list[str], shape: str) -> str:
    return shape.join(moves) + shape if shape else ""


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
    scale = 100 / size
    places = [(style, round(x * scale), round(y * scale)) for style, x, y in dots]
    return Board(places, round(size, 4), round(height, 2))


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
