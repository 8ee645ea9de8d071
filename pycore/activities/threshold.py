"""A verdict from the bounds, and the record behind it."""

import json
from fractions import Fraction
from typing import NamedTuple

from pycore.content.prose import Facts
from pycore.engine.activity import Activity
from pycore.engine.state import State
from pycore.figures.axis import WHOLE_RANGE, Axis
from pycore.figures.funnel_chart import FunnelChart, funnel_chart
from pycore.forms.inputs import SIZE_STOPS, Input, Values, count, percent
from pycore.forms.ordered_counts import K_OF_N
from pycore.recipes.rates import against_threshold
from pycore.recipes.recipe import Recipe
from pycore.stats.estimate import Estimate
from pycore.stats.threshold import Verdict, chance_by_luck, counts_to_decide, verdict
from pycore.stats.wilson import LEVEL, estimate_rate
from pycore.text.numbers import MAX_COUNT

# Where a test expects fewer of the rarer outcome, one bound can miss far more than its share.
FEW_EXPECTED = 5


def undecided(k: int, n: int, percent_required: float) -> str:
    """For counts that are not enough evidence, which side of the requirement their score is on."""
    required = Fraction(str(percent_required)) / 100
    if not 0 <= k <= n > 0 or Fraction(k, n) == required:
        return ""
    if verdict(estimate_rate(k, n), float(required)) != Verdict.NOT_ENOUGH_EVIDENCE:
        return ""
    return "above" if Fraction(k, n) > required else "below"


class View(NamedTuple):
    k: int
    n: int
    required: Fraction
    wall: float
    current: Estimate
    point_clears: bool
    verdict: Verdict
    decided: bool
    by_luck: float | None
    needed: tuple[int, int] | None
    beyond_limit: int | None
    chart: FunnelChart
    record: str
    axis: Axis = WHOLE_RANGE


class Threshold(Activity[None]):
    order = K_OF_N
    shown_code = (verdict, counts_to_decide, estimate_rate, Estimate.to_dict)

    def facts(self) -> Facts:
        return {"undecided": undecided}

    def declare(self) -> list[Input]:
        return [
            count("n", "Cases, n", least=1, stops=SIZE_STOPS),
            count("k", "Correct, k"),
            percent("required", "Required", stops=(*range(5, 96, 5), 98, 99)),
        ]

    def view(self, values: Values, state: State[None]) -> View:
        k, n, required = values["k"], values["n"], values["required"] / 100
        current = estimate_rate(k, n, "accuracy")
        found = verdict(current, float(required))
        decided = found != Verdict.NOT_ENOUGH_EVIDENCE
        needed = None if decided else counts_to_decide(Fraction(k, n), required)
        within_limit = needed if needed and needed[1] <= MAX_COUNT else None
        is_rough = decided and 0 < n * min(required, 1 - required) < FEW_EXPECTED
        luck = chance_by_luck(found, n, float(required)) if is_rough else 0
        return View(
            k=k,
            n=n,
            required=required,
            wall=float(required),
            current=current,
            point_clears=Fraction(k, n) >= required,
            verdict=found,
            decided=decided,
            by_luck=luck if luck > 1 - LEVEL else None,
            needed=within_limit,
            beyond_limit=MAX_COUNT if needed and not within_limit else None,
            chart=funnel_chart(k, n, float(required), within_limit[1] if within_limit else n),
            record=json.dumps(current.to_dict(), indent=2),
        )

    def recipe(self, view: View) -> Recipe:
        return against_threshold(view.k, view.n, view.required)
