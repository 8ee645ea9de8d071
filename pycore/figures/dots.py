"""Cases as countable dots, in columns of ten."""

from math import ceil
from typing import NamedTuple

from pycore.figures.axis import round_up
from pycore.figures.board import GLYPHS, ROWS, WIDTH, Grid
from pycore.stats.denominators import Counts

MOST_DOTS = ROWS * WIDTH
# In hundredths of a dot, as the glyphs are.
GRID = Grid(ROWS, 100)


class Group(NamedTuple):
    kind: str
    cases: int
    percent_of_width: int
    # Filled with a pattern of one dot, which is far quicker to draw than each dot.
    region: str
    glyph: str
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
    while sum(dots) > MOST_DOTS:
        dots[dots.index(max(dots))] -= 1
    return dots


def cases_per_dot(cases: int) -> int:
    return round(round_up(max(1, ceil(cases / MOST_DOTS))))


def dots(counts: Counts, denominator: str) -> Dots:
    cases = [counts.correct, counts.wrong, counts.invalid]
    per_dot = cases_per_dot(counts.assigned)
    sizes = dot_counts(cases, per_dot)
    groups, first, over_valid = [], 0, denominator == "valid"
    for (kind, glyph), size, total in zip(GLYPHS.items(), sizes, cases, strict=True):
        # The inner outline cuts the earlier groups out.
        region = GRID.outline(first + size) + GRID.outline(first) if size else ""
        is_outside = over_valid and kind == "invalid"
        groups.append(Group(kind, total, 100 * size // MOST_DOTS, region, glyph, is_outside))
        first += size
    kinds_inside = 3 - over_valid
    outline = GRID.outline(sum(sizes[:kinds_inside]))
    inside = sum(cases[:kinds_inside])
    return Dots(groups, per_dot, outline, inside, over_valid, counts.assigned > 9999)
