"""The names of the inputs for a matrix's cells."""

from functools import cache
from itertools import chain

from pycore.content.lesson import Rows


@cache
def cell_names(classes: int) -> list[list[str]]:
    numbers = range(1, classes + 1)
    return [[*(f"r{r}c{c}" for c in numbers), f"r{r}invalid"] for r in numbers]


def cells_by_name(rows: Rows) -> dict[str, int]:
    return dict(zip(chain(*cell_names(len(rows))), chain(*rows), strict=True))
