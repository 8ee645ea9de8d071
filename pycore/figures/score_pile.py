"""Scores as dots that pile up over an axis."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import accumulate
from math import ceil, sqrt

from pycore.figures.axis import Axis
from pycore.figures.board import WIDTH, Board, Dot, board
from pycore.stats.sampling import binomial_chances

PILE_DOTS = 100
MOST_COLUMNS = 41
LARGEST_DOT = 1.2
# Beyond this the counts are too many to add up in a frame, and the bell is within a dot of them.
LARGEST_VARIANCE = 400


def score_pile(
    counts: Sequence[int], n: int, axis: Axis, height: float, style: Callable[[int], str]
) -> Board:
    """Each count out of n lands on those before it. A tall pile is pressed together."""
    span = (axis.high - axis.low) * n
    per_column = ceil(span / MOST_COLUMNS)
    size = min(LARGEST_DOT, WIDTH * per_column / span)
    columns = [round(k / per_column) for k in counts]
    pitch = min(size, (height - size) / max(1, max(Counter(columns).values(), default=1) - 1))
    below: Counter[int] = Counter()
    dots = []
    for k, column in zip(counts, columns, strict=True):
        x = WIDTH * axis.inside(column * per_column / n) / 100 - size / 2
        dots.append(Dot(style(k), x, height - size - below[column] * pitch))
        below[column] += 1
    return board(dots, size, height)


def thinned[Score: float](scores: Sequence[Score]) -> tuple[list[Score], int]:
    """At most a pile's worth, and how many each stands for. A few keep their order."""
    per_dot = ceil(len(scores) / PILE_DOTS) or 1
    return (sorted(scores)[per_dot // 2 :: per_dot] if per_dot > 1 else [*scores]), per_dot


def typical_counts(n: int, rate: float) -> list[int]:
    """A hundred counts in order, each standing for an equal share of all samples."""
    shares = [(index + 0.5) / PILE_DOTS for index in range(PILE_DOTS)]
    if (variance := n * rate * (1 - rate)) > LARGEST_VARIANCE:
        from statistics import NormalDist  # Slow to import, and seldom needed.

        return list(map(round, map(NormalDist(n * rate, sqrt(variance)).inv_cdf, shares)))
    counts, chances = binomial_chances(n, rate)
    thresholds = list(accumulate(chances[:-1]))
    return [counts[bisect_left(thresholds, share)] for share in shares]
