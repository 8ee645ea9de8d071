"""The curve of an interval's width against the number of cases."""

from typing import NamedTuple

from pycore.figures.axis import Axis, Label, round_up
from pycore.stats.wilson import centre_and_half_width

CURVE_POINTS = 48
SHORTEST_AXIS = 1000


class WidthChart(NamedTuple):
    """Places are in percent of the plot, measured from its top left."""

    cases: Axis
    widths: Axis
    curve: str
    now: Label
    wanted: Label


def width_chart(p: float, n: int, needed: int, margin: float) -> WidthChart:
    def width(cases: float, rate: float = p) -> float:
        return 2 * centre_and_half_width(rate, cases)[1]

    cases = Axis(0, round_up(max(SHORTEST_AXIS, n, needed)), 5)
    # Scaled for a rate of one half, the widest, so that changing the rate leaves it still.
    tallest = max(width(cases.high / 10, 0.5), width(n), 2 * margin)
    widths = Axis(0, round_up(tallest), 5 if f"{round_up(tallest):e}"[0] == "5" else 4)

    def place(size: float, height: float) -> tuple[float, float]:
        return cases.at(size), widths.down(height)

    # The curve is steep on the left, so its points crowd there.
    sizes = [1 + (cases.high - 1) * (step / CURVE_POINTS) ** 3 for step in range(CURVE_POINTS + 1)]
    curve = " ".join("{},{}".format(*place(size, width(size))) for size in sizes)
    # The two labels take opposite sides of the curve, so they cannot collide.
    now, (x, y) = place(n, width(n)), place(needed, 2 * margin)
    wanted = Label(x, y, -7 if x > 20 else 7, 1.3 if y < 86 else -2, "end" if x > 20 else "")
    return WidthChart(cases, widths, curve, Label(*now, 4, -0.7, "end" * (now[0] > 85)), wanted)
