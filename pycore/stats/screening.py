"""A made-up screening test, whose alarm can be made more or less eager."""

from fractions import Fraction
from statistics import NormalDist

from pycore.stats.formatting import round_half_up
from pycore.stats.matrix import ConfusionMatrix

CLASSES = ("Sick", "Well")
# At one setting, the test is right about this share of the sick, and of the well too.
EVEN_RECALL = 0.9


def screening_matrix(hits: int, misses: int, false_alarms: int, cleared: int) -> ConfusionMatrix:
    return ConfusionMatrix(CLASSES, ((hits, misses, 0), (false_alarms, cleared, 0)))


def screened(people: int, sick: int, caught: Fraction | int) -> ConfusionMatrix:
    """The average result, to the nearest person, when the alarm catches this percent of the sick.

    Readings follow one bell curve for the sick and one for the well, and the alarm is a cutoff.
    """
    bell, recall, well = NormalDist(), Fraction(caught) / 100, people - sick
    false_share = float(recall)
    if 0 < recall < 1:
        false_share = bell.cdf(bell.inv_cdf(float(recall)) - 2 * bell.inv_cdf(EVEN_RECALL))
    hits = round_half_up(sick * recall.numerator, recall.denominator)
    false_alarms = int(well * round(false_share, 12) + 0.5)
    return screening_matrix(hits, sick - hits, false_alarms, well - false_alarms)
