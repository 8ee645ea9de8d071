"""Axes with round ends, which stay still while a value moves inside them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil, floor, log10
from typing import NamedTuple

from pycore.stats.estimate import Estimate


class Axis(NamedTuple):
    low: float
    high: float
    steps: int

    def at(self, value: float) -> float:
        """How far along the axis a value lies, in percent."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    def inside(self, value: float) -> float:
        """The same, for a mark that may run past an end."""
        return min(100, max(0, self.at(value)))

    def extent(self, low: float, high: float) -> str:
        """The style of a mark from one value to another."""
        return f"left:{self.inside(low)}%;right:{100 - self.inside(high):.2f}%"

    def pole(self, value: float) -> str:
        """The style of an upright mark. Its label needs the place too, to stay inside the ends."""
        return f"left:{self.inside(value)}%;--at:{self.inside(value)}"

    @property
    def stops(self) -> list[float]:
        """Round values for a slider along it: at most a hundred steps."""
        return _stops(self.low, self.high)

    def down(self, value: float) -> float:
        """The same from the top, for an upright axis."""
        return round(100 - self.at(value), 2)

    @property
    def ticks(self) -> list[tuple[float, float]]:
        """Each tick's place in percent, and its value."""
        span = self.high - self.low
        return [
            (round(100 * step / self.steps, 2), self.low + span * step / self.steps)
            for step in range(self.steps + 1)
        ]


class Label(NamedTuple):
    """A place in percent of a plot, from its top left, and where its words go: in px, then em."""

    x: float
    y: float
    dx: float
    dy: float
    anchor: str = ""


WHOLE_RANGE = Axis(0, 1, 4)
UPPER_HALF = Axis(0.5, 1, 5)
LOWEST_TOP = 0.01


@lru_cache(maxsize=16)
def _stops(low: float, high: float) -> list[float]:
    count = round((high - low) / round_up((high - low) / 100))
    return [round(low + (high - low) * step / count, 14) for step in range(count + 1)]


def percent_of(part: float, whole: float) -> float:
    """The length of a bar."""
    return round(100 * part / whole, 1) if whole else 0


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, 20, … at any scale."""
    power = 10.0 ** floor(log10(value))
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power >= value * (1 - 1e-12))


def rate_axis(estimates: Iterable[Estimate], also: float = 1) -> Axis:
    """The upper half of the range where everything fits in it, else the whole."""
    lowest = min([also, *(e.interval.lower for e in estimates if e.interval)])
    return UPPER_HALF if lowest >= UPPER_HALF.low else WHOLE_RANGE


def axis_to_fit(estimates: Sequence[Estimate]) -> Axis:
    """As `rate_axis`, but low rates get an axis that stops soon after them."""
    highest = max([LOWEST_TOP, *(e.interval.upper for e in estimates if e.interval)])
    return rate_axis(estimates) if highest > 0.5 else Axis(0, round_up(highest), 5)


def axis_past_the_ends(lowest: float, highest: float) -> Axis:
    """An axis with room beyond 0 and 1, which closes in when everything is near one of them."""
    near_top = lowest + highest > 1
    low, high = (1 - highest, 1 - lowest) if near_top else (lowest, highest)
    step = round_up(max(high / 3, -low, LOWEST_TOP / 10))
    if step > 0.1:
        return Axis(-0.25, 1.25, 6)
    return Axis(1 - 3 * step, 1 + step, 4) if near_top else Axis(-step, 3 * step, 4)


def axis_around(low: float, high: float, estimates: Iterable[Estimate]) -> Axis:
    """An axis of rates that covers low to high, and any interval that reaches beyond."""
    intervals = [estimate.interval for estimate in estimates if estimate.interval]
    low = max(0, min([low, *(interval.lower for interval in intervals)]))
    high = min(1, max([high, *(interval.upper for interval in intervals)]))
    return round_axis(low, high)


def round_axis(low: float, high: float, most_steps: int = 7) -> Axis:
    step = round_up((high - low) / most_steps)
    first, last = floor(low / step + 1e-9), ceil(high / step - 1e-9)
    return Axis(first * step, last * step, last - first)
