"""Every note that an Estimate can carry. Programs read the code, and people the message."""

from math import floor, log10

from pycore.stats.estimate import Diagnostic

FEW_ITEMS = 5
FEW_ITEMS_CODE = "low_reliability_small_n"

SINGLE_ITEM = Diagnostic(
    "single_item",
    "One item shows nothing of how items differ, so its uncertainty is unknown, not zero.",
)
NO_SPREAD = Diagnostic(
    "no_spread",
    "Every score is the same, so the interval has no width. That is not certainty.",
)
ONE_SIDED_RESAMPLES = Diagnostic(
    "one_sided_resamples",
    "Every resample fell on one side of the mean, so the bounds are only their full range.",
)
UNEQUAL_REPLICATES = Diagnostic(
    "unequal_replicates",
    "Items have unequal numbers of rows here. Each item counts once, so this is the mean of their "
    "scores, and differs from the fraction of rows.",
)
WHY_NO_INTERVAL = {
    "min": "Further items can only lower a minimum, and no resample can go below this one.",
    "max": "Further items can only raise a maximum, and no resample can go above this one.",
    "median": "Resampled medians jump between a few values, and these methods are made for means.",
}


def unseen_rate_bound(n: int) -> float:
    """The rule of three: how common an outcome may be that never showed in n cases."""
    return min(1, 3 / n)


def rule_of_three(n: int, unit: str = "case") -> Diagnostic:
    percent = 100 * unseen_rate_bound(n)
    digits = f"{percent:.{max(0, 1 - floor(log10(percent)))}f}"
    reach = f"in up to about {digits}% of cases" if n > 3 else "at any rate up to 100%"
    return Diagnostic(
        "rule_of_three",
        f"Every outcome was alike, on {n:,} {unit}{'s' * (n > 1)}. By the rule of three, another "
        f"may still occur {reach}.",
    )


def no_spread(items: int) -> tuple[Diagnostic, ...]:
    return NO_SPREAD, rule_of_three(items, "item")


def few_items(items: int) -> tuple[Diagnostic, ...]:
    message = f"A mean of fewer than {FEW_ITEMS} items is unreliable, and so is its interval."
    return (Diagnostic(FEW_ITEMS_CODE, message),) if 0 < items < FEW_ITEMS else ()


def no_interval(aggregation: str) -> Diagnostic:
    return Diagnostic("no_interval_for_aggregation", WHY_NO_INTERVAL[aggregation])


def class_left_out(name: str) -> Diagnostic:
    return Diagnostic("class_left_out", f"{name} has no cases, so it is left out of the mean.")


def never_measured(rows: int) -> Diagnostic:
    return Diagnostic("never_measured", f"Never measured, so outside the denominator: {rows:,}.")


def worst_of(cells: int) -> Diagnostic:
    return Diagnostic(
        "worst_of_several",
        f"This is the lowest of {cells:,} groups, so its interval is widened for the pick.",
    )
