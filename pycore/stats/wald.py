"""The textbook shortcut. It is shown for comparison, and no Estimate ever carries it."""

from math import sqrt

from pycore.stats.estimate import Bounds
from pycore.stats.wilson import Z


def wald(k: int, n: int) -> Bounds:
    """The score, plus or minus a margin worked out as if the score were the true rate."""
    p = k / n
    margin = Z * sqrt(p * (1 - p) / n)
    return Bounds(p - margin, p + margin)
