"""Exact capture-rate curves as SVG paths, a piece at a time."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest

from pycore.figures.axis import UPPER_HALF
from pycore.stats.capture_curve import CaptureCurve
from pycore.stats.sampling import Formula

CAPTURE_AXIS = UPPER_HALF
_curve = lru_cache(maxsize=4)(CaptureCurve)


def piece_count(n: int, formulas: Sequence[Formula]) -> int:
    return max(len(_curve(n, formula).truths) for formula in formulas)


def curve_pieces(n: int, formulas: Sequence[Formula]) -> Iterator[tuple[str, ...]]:
    """The next piece of each formula's path, across the left half of a 100 by 100 box."""
    return zip_longest(*(_path(_curve(n, formula)) for formula in formulas), fillvalue="")


def _path(curve: CaptureCurve) -> Iterator[str]:
    for truth, before, after in curve:
        start, end = (f"{CAPTURE_AXIS.down(rate):.1f}" for rate in (before, after))
        yield f"{'L' if truth else 'M'}{100 * truth:.2f} {start}V{end}"
