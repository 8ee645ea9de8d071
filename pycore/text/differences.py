"""A difference between two systems in digits, and its verdict in words."""

from pycore.stats.formatting import honest_digits, score_decimals
from pycore.stats.paired import Difference, Lead, lead_of

VERDICTS = {
    Lead.UNMEASURED: "The gap is the same on every shared {noun}, so its uncertainty is unknown.",
    Lead.UNSETTLED: "These {noun}s cannot tell which is higher. There may still be a real gap.",
    Lead.THIN: "{ahead} seems higher, but so few {noun}s differ that luck may explain it.",
    Lead.CLEAR: "{ahead} is higher, and luck is an unlikely reason.",
}


def difference_digits(found: Difference, is_rate: bool = True) -> list[str]:
    """The point, between its bounds if it has any. Rates are in points, and only 0 reads as 0."""
    interval = found.interval
    values = [interval.lower, found.point, interval.upper] if interval else [found.point]
    decimals = 1 if is_rate else score_decimals(found.point, interval)
    return honest_digits(values, decimals, [0], 100 if is_rate else 1)[0]


def verdict_words(found: Difference, first: str, second: str, noun: str = "case") -> str:
    return VERDICTS[lead_of(found)].format(ahead=first if found.point > 0 else second, noun=noun)
