"""The classes of the matrix as one input, and the names of its cells' inputs."""

from itertools import chain

from pycore.content.lesson import Rows
from pycore.text.numbers import MAX_LENGTH, InputError

MAX_CLASSES = 10
SEPARATOR = "|"


def cell_names(classes: int) -> list[list[str]]:
    numbers = range(1, classes + 1)
    return [[*(f"r{r}c{c}" for c in numbers), f"r{r}invalid"] for r in numbers]


def cells_by_name(rows: Rows) -> dict[str, int]:
    return dict(zip(chain(*cell_names(len(rows))), chain(*rows), strict=True))


def read_classes(text: str) -> tuple[str, ...]:
    """`Yes|No`. With no text, there are none, and the lesson's own apply."""
    names = tuple(name.strip() for name in text.split(SEPARATOR, MAX_CLASSES)) if text else ()
    usable = {name for name in names if 0 < len(name) <= MAX_LENGTH}
    if names and not 2 <= len(usable) == len(names) <= MAX_CLASSES:
        raise InputError(
            f"The link must name 2 to {MAX_CLASSES} different classes, with {SEPARATOR} between "
            f"them and at most {MAX_LENGTH} characters each. Press Reset, or a preset."
        )
    return names
