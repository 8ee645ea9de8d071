"""Why Wilson: its interval beside the textbook shortcut, and how often each holds the truth."""

from pycore.activities.k_of_n import SIZE_STOPS, KOfN
from pycore.engine.activity import Context
from pycore.engine.simulation import Simulation
from pycore.engine.state import State
from pycore.figures.axis import axis_past_the_ends
from pycore.figures.capture_chart import CAPTURE_AXIS, curve_pieces, piece_count
from pycore.forms.inputs import Input, Values, count, percent
from pycore.stats.diagnostics import unseen_rate_bound
from pycore.stats.estimate import Bounds
from pycore.stats.sampling import capture_rate
from pycore.stats.wald import wald
from pycore.stats.wilson import centre_and_half_width, estimate_rate, wilson

MAX_CURVE_CASES = 2_000
RATE_STOPS = (1, 2, 3, *range(5, 96, 5), 97, 98, 99)
FORMULAS = (wald, wilson)


class Wald(KOfN):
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

    def view(self, values: Values, state: State) -> Context:
        k, n, size, truth = values["k"], values["n"], values["size"], float(values["rate"] / 100)
        shortcut, interval, unseen = wald(k, n), wilson(k, n), unseen_rate_bound(n)
        three = Bounds(0, unseen) if k == 0 else Bounds(1 - unseen, 1) if k == n else None
        lowers, uppers = zip(
            shortcut, (interval.lower, interval.upper), three or shortcut, strict=True
        )
        run = self.run(values, state)
        return {
            "k": k,
            "n": n,
            "current": estimate_rate(k, n),
            "wald": shortcut,
            "centre": centre_and_half_width(k / n, n)[0],
            "three": three,
            "axis": axis_past_the_ends(min(lowers), max(uppers)),
            "size": size,
            "rate": values["rate"],
            "truth": truth,
            "run": run,
            "curves": ["".join(pieces) for pieces in zip(*run.outcomes, strict=True)],
            "capture_axis": CAPTURE_AXIS,
            "wald_capture": capture_rate(size, truth, truth, wald),
            "wilson_capture": capture_rate(size, truth, truth, wilson),
        }
