"""The ABC interval of a mean: the limit that BCa tends to, found without resampling."""

from collections.abc import Mapping
from math import fsum, sqrt

from pycore.stats.diagnostics import no_spread
from pycore.stats.estimate import Estimate, Interval, Method
from pycore.stats.scores import score_estimate
from pycore.stats.wilson import LEVEL, Z

REFERENCE = "DiCiccio and Efron 1992, Biometrika 79(2), 231-245"
# Past this, a few extreme scores decide the interval, and only resampling follows them.
MOST_ACCELERATION = 0.075


def estimate_abc(items_by_score: Mapping[float, int]) -> Estimate | None:
    """From how many items have each score. None where the scores are too lopsided for it."""
    size, least, most = sum(items_by_score.values()), min(items_by_score), max(items_by_score)
    tally = items_by_score.items()
    point = min(most, max(least, fsum([score * items for score, items in tally]) / size))
    squares = fsum([(score - point) ** 2 * items for score, items in tally])
    scale = 6 * squares * sqrt(squares)
    skew = fsum([(score - point) ** 3 * items for score, items in tally]) / scale if scale else 0.0
    if abs(skew) > MOST_ACCELERATION:
        return None
    error = sqrt(squares) / size
    bounds = (point + error * (skew + z) / (1 - skew * (skew + z)) ** 2 for z in (-Z, Z))
    interval = Interval(Method.ABC, LEVEL, *(min(most, max(least, each)) for each in bounds))
    parameters = {"z": Z, "acceleration": skew, "standard_error": error}
    notes = no_spread(size) if least == most else ()
    return score_estimate(size, point, interval, parameters, REFERENCE, notes)
