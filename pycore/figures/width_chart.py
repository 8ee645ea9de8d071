"""The curve of an interval's width against the number of cases."""

from typing import NamedTuple

from pycore.figures.axis import Axis, round_up
from pycore.stats.wilson import centre_and_half_width

CURVE_POINTS = 48
SHORTEST_AXIS = 1000


class WidthChart(NamedTuple):
    """Places are in percent of the plot, measured from its top left."""

    cases: Axis
    widths: Axis
    curve: str
    now: tuple[float, float]
    wanted: tuple[float, float]


def width_chart(p: float, n: int, needed: int, margin: float) -> WidthChart:
    def width(cases: float, rate: float = p) -> float:
        return 2 * centre_and_half_width(rate, cases)[1]

    cases = Axis(0, round_up(max(SHORTEST_AXIS, n, needed)), 5)
    # Scaled for a rate of one half, the widest, so that changing the rate leaves it still.
    tallest = max(width(cases.high / 10, 0.5), width(n), 2 * margin)
    widths = Axis(0, round_up(tallest), 5 if f"{round_up(tallest):e}"[0] == "5" else 4)

    def place(size: float, height: float) -> tuple[float, float]:
        return cases.at(size), round(100 - widths.at(height), 2)

    # The curve is steep on the left, so its points crowd there.
    sizes = [1 + (cases.high - 1) * (step / CURVE_POINTS) ** 3 for step in range(CURVE_POINTS + 1)]
    curve = " ".join("{},{}".format(*place(size, width(size))) for size in sizes)
    return WidthChart(cases, widths, curve, place(n, width(n)), place(needed, 2 * margin))
