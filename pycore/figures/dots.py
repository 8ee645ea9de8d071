"""Cases as countable dots, in columns of ten."""

from math import ceil
from typing import NamedTuple

from pycore.figures.axis import round_up
from pycore.figures.board import ROWS, WIDTH, Grid
from pycore.stats.denominators import Counts

PITCH = 10
# Each dot is a stroke of no length with round caps, so a whole group is one short path.
CENTRES = [
    f"M{column * PITCH + 5} {row * PITCH + 5}" for column in range(WIDTH) for row in range(ROWS)
]
GLYPHS = {
    "correct": "m-1.7.1 1.2 1.3 2.2-2.7",
    "wrong": "m-1.4-1.4 2.8 2.8m0-2.8-2.8 2.8",
    "invalid": "m-1.4 0h2.8",
}


class Group(NamedTuple):
    kind: str
    cases: int
    percent_of_width: int
    discs: str
    glyphs: str
    is_outside: bool


class Dots(NamedTuple):
    groups: list[Group]
    cases_per_dot: int
    # The outline of the dots inside the denominator.
    outline: str
    inside: int
    is_over_valid: bool
    has_long_counts: bool


def dot_counts(cases: list[int], per_dot: int) -> list[int]:
    """Share out the dots by rounding. A group that has any case keeps at least one."""
    dots = [max(min(size, 1), round(size / per_dot)) for size in cases]
    while sum(dots) > len(CENTRES):
        dots[dots.index(max(dots))] -= 1
    return dots


def cases_per_dot(cases: int) -> int:
    return round(round_up(max(1, ceil(cases / len(CENTRES)))))


def dots(counts: Counts, denominator: str) -> Dots:
    cases = [counts.correct, counts.wrong, counts.invalid]
    per_dot = cases_per_dot(counts.assigned)
    sizes = dot_counts(cases, per_dot)
    groups, first, over_valid = [], 0, denominator == "valid"
    for (kind, glyph), size, total in zip(GLYPHS.items(), sizes, cases, strict=True):
        centres, width = [*CENTRES[first : first + size], ""], 100 * size // len(CENTRES)
        paths = "h.01".join(centres), glyph.join(centres)
        groups.append(Group(kind, total, width, *paths, over_valid and kind == "invalid"))
        first += size
    outline, inside = (
        Grid(ROWS, PITCH).outline(sum(sizes[: 3 - over_valid])),
        sum(cases[: 3 - over_valid]),
    )
    return Dots(groups, per_dot, outline, inside, over_valid, counts.assigned > 9999)
