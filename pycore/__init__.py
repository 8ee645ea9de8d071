"""The lesson's Python: the same code runs at build time and in the browser."""

from pycore.stats.denominators import Counts
from pycore.stats.estimate import Diagnostic, Estimate, Interval, Method
from pycore.stats.formatting import format_rate
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.wilson import estimate_rate, wilson

__all__ = [
    "ConfusionMatrix",
    "Counts",
    "Diagnostic",
    "Estimate",
    "Interval",
    "Method",
    "estimate_rate",
    "format_rate",
    "wilson",
]
