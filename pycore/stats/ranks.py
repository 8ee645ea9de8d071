"""Systems in the order of their accuracy."""

from collections.abc import Mapping
from fractions import Fraction

from pycore.stats.denominators import Counts


def ranks(systems: Mapping[str, Counts], denominator: str) -> dict[str, int | None]:
    """Best first. Ties share a rank, and an undefined accuracy has none."""
    sizes = {key: c.valid if denominator == "valid" else c.assigned for key, c in systems.items()}
    exact = {key: Fraction(systems[key].correct, size) for key, size in sizes.items() if size}
    rank = {key: 1 + sum(other > own for other in exact.values()) for key, own in exact.items()}
    order = sorted(systems, key=lambda key: rank.get(key, len(systems) + 1))
    return {key: rank.get(key) for key in order}
