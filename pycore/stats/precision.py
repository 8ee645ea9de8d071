"""Reading a class's column: precision, and F1. Both assume one row an item."""

from pycore.stats import wilson
from pycore.stats.estimate import Estimate, Interval, Method
from pycore.stats.wilson import LEVEL, Z

REFERENCE = f"{wilson.REFERENCE}, on J = TP/(TP + FP + FN), with F1 = 2J/(1 + J)"


def estimate_f1(hits: int, false_alarms: int, misses: int, metric: str = "f1") -> Estimate:
    """F1 is no count out of n, but it rises with one that is: the hits out of all three.

    So Wilson's bounds on that share, put through the same formula, are its bounds.
    """
    involved = hits + false_alarms + misses
    point = interval = None
    if involved:
        share = wilson.wilson(hits, involved)
        bounds = (2 * end / (1 + end) for end in (share.lower, share.upper))
        point, interval = 2 * hits / (hits + involved), Interval(Method.WILSON_F1, LEVEL, *bounds)
    return Estimate(
        metric=metric,
        k=None,
        n=involved,
        n_effective=involved,
        point=point,
        interval=interval,
        parameters={"z": Z, "tp": hits, "fp": false_alarms, "fn": misses},
        reference=REFERENCE,
    )
