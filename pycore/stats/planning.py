"""How many cases a wanted precision takes."""

from bisect import bisect_left

from pycore.stats.wilson import Z, centre_and_half_width


def cases_for_margin(p: float, margin: float) -> int:
    """The fewest cases at which a rate of p has a half-width within the margin."""
    if not (0 <= p <= 1 and 0 < margin < 1):
        raise ValueError("p must lie in [0, 1] and the margin in (0, 1)")
    # The half-width shrinks with n, and is below z / (2 sqrt(n)) for every p.
    sizes = range(1, int((Z / (2 * margin)) ** 2) + 2)

    def is_enough(n: int) -> bool:
        return centre_and_half_width(p, n)[1] <= margin

    return sizes[bisect_left(sizes, True, key=is_enough)]
