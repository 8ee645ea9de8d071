"""All that the analysis needs. Nothing in it is still in doubt."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pycore.results.infer.marking import Marking
from pycore.results.read.grouping import Groups
from pycore.results.roles import Roles


class Plan(NamedTuple):
    groups: Groups
    roles: Roles
    # By the name of each decision or verdict column.
    markings: dict[str, Marking]
    # For each outcome and score, what each of its distinct values means.
    meanings: dict[str, list[float | None]]
    # For each row, how many cases it stands for. None if that is always one.
    weights: list[int] | None


def weighed[Key](keys: Iterable[Key], weights: Iterable[int] | None) -> Counter[Key]:
    """The cases that have each key, from the rows' keys. One with no cases is left out."""
    if weights is None:
        return Counter(keys)
    cases: Counter[Key] = Counter()
    for weight, key in zip(weights, keys, strict=True):
        cases[key] += weight
    return +cases
