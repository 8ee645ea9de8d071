"""An exercise: a function to write, ours to hold it to, and the mistakes that it recognises."""

from collections.abc import Callable
from typing import Any, NamedTuple

# Counts of which none limits another, so that any smaller ones are an input too.
Sizes = tuple[int, ...]
Parts = tuple[float | None, ...]


class Mistake(NamedTuple):
    # What it makes of the arguments: one of the parts, or with no `part`, all of them.
    gives: Callable[..., Any]
    words: str
    part: int | None = None


class Exercise(NamedTuple):
    name: str
    label: str
    starter: str
    solution: str
    # The names of what it returns.
    parts: tuple[str, ...]
    ours: Callable[..., Parts]
    arguments: Callable[[Sizes], tuple[Any, ...]]
    # The first is the example.
    chosen: tuple[Sizes, ...]
    mistakes: tuple[Mistake, ...]
    on_dividing_by_zero: str
    # Whether it gives an interval for k of n, which a figure can draw.
    draws: bool = False

    def call(self, sizes: Sizes) -> str:
        return f"{self.name}({', '.join(map(repr, self.arguments(sizes)))})"

    def expected(self, sizes: Sizes) -> Parts:
        return self.ours(*self.arguments(sizes))


def in_digits(parts: Parts) -> str:
    return ", ".join("None" if each is None else f"{round(each, 4):z.10g}" for each in parts)
