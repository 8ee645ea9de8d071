"""Why Wilson: its interval beside the textbook shortcut, and how often each holds the truth."""

from fractions import Fraction
from typing import NamedTuple

from pycore.engine.activity import Activity
from pycore.engine.simulation import Run, Simulation
from pycore.engine.state import State
from pycore.figures.axis import WHOLE_RANGE, Axis, Label, axis_past_the_ends
from pycore.figures.capture_chart import CAPTURE_AXIS, curve_pieces, piece_count
from pycore.forms.inputs import SIZE_STOPS, Input, Values, count, percent
from pycore.forms.ordered_counts import K_OF_N
from pycore.recipes.rates import beside_wald
from pycore.recipes.recipe import Recipe
from pycore.stats.diagnostics import unseen_rate_bound
from pycore.stats.estimate import Bounds, Estimate
from pycore.stats.sampling import capture_rate
from pycore.stats.wald import wald
from pycore.stats.wilson import centre_and_half_width, estimate_rate, wilson
from pycore.text.wording import points

MAX_CURVE_CASES = 2_000
RATE_STOPS = (1, 2, 3, *range(5, 96, 5), 97, 98, 99)
FORMULAS = (wald, wilson)


class View(NamedTuple):
    k: int
    n: int
    current: Estimate
    wald: Bounds
    centre: float
    three: Bounds | None
    remarks: dict[str, str]
    axis: Axis
    size: int
    rate: Fraction
    truth: float
    run: Run
    curves: list[str]
    wald_label: Label
    wald_capture: float
    wilson_capture: float
    capture_axis: Axis = CAPTURE_AXIS
    rate_axis: Axis = WHOLE_RANGE


class Wald(Activity[None]):
    order = K_OF_N
    shown_code = (wald, centre_and_half_width, unseen_rate_bound, capture_rate)

    def declare(self) -> list[Input]:
        return [
            count("n", "Cases, n", least=1, stops=SIZE_STOPS),
            count("k", "Correct, k"),
            count("size", "Cases in each test", least=1, most=MAX_CURVE_CASES, stops=SIZE_STOPS),
            percent("rate", "True rate", stops=RATE_STOPS),
        ]

    def simulation(self, values: Values) -> Simulation:
        settings = (values["size"], FORMULAS)
        return Simulation(
            curve_pieces, settings, piece_count(*settings), 2000 / values["size"] ** 0.5
        )

    def view(self, values: Values, state: State[None]) -> View:
        k, n, size, truth = values["k"], values["n"], values["size"], float(values["rate"] / 100)
        shortcut, interval, unseen = wald(k, n), wilson(k, n), unseen_rate_bound(n)
        three = Bounds(0, unseen) if k == 0 else Bounds(1 - unseen, 1) if k == n else None
        lowers, uppers = zip(
            shortcut, (interval.lower, interval.upper), three or shortcut, strict=True
        )
        run = self.run(values, state)
        return View(
            k=k,
            n=n,
            current=estimate_rate(k, n),
            wald=shortcut,
            centre=centre_and_half_width(k / n, n)[0],
            three=three,
            remarks=_remarks(k, n),
            axis=axis_past_the_ends(min(lowers), max(uppers)),
            size=size,
            rate=values["rate"],
            truth=truth,
            run=run,
            curves=["".join(pieces) for pieces in zip(*run.outcomes, strict=True)],
            wald_label=Label(round(max(60, 100 - 130 / size), 1), 60, -8, 0, "end"),
            wald_capture=capture_rate(size, truth, truth, wald),
            wilson_capture=capture_rate(size, truth, truth, wilson),
        )

    def recipe(self, view: View) -> Recipe:
        return beside_wald(view.k, view.n)


def _remarks(k: int, n: int) -> dict[str, str]:
    (lower, upper), moved = wald(k, n), abs(centre_and_half_width(k / n, n)[0] - k / n)
    remarks = {
        "wald": "Centred on the score.",
        "wilson": f"Its centre ◇ has moved {points(moved)} points toward one half.",
        "three": "3 ÷ cases: only for all right or all wrong.",
    }
    if lower < 0 or upper > 1:
        remarks["wald"] = (
            f"It reaches {'below 0' if lower < 0 else 'above 100'}%, where no rate can be."
        )
    if 2 * k == n:
        remarks["wilson"] = "Centred on the score, which is one half."
    if k in (0, n):
        unseen = f": the other outcome may still be up to 3 in {n:,}."
        remarks["wald"] = "No width: it claims to be certain."
        remarks["three"] = "All alike" + (
            unseen if n > 3 else ", but so few cases rule out nothing."
        )
    return remarks
