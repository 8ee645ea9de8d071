"""Beyond right and wrong: the uncertainty of a mean score, by resampling and by Student's t."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import ceil

from pycore.engine.activity import Activity, Context
from pycore.engine.simulation import Simulation
from pycore.engine.state import Event, State
from pycore.figures.axis import Axis, round_up
from pycore.figures.histogram import histogram, score_axis, score_spacing, zoomed_axis
from pycore.forms.inputs import Input, Problem, Values, choice, count
from pycore.forms.score_list import LARGEST_SCORE, read_scores
from pycore.stats.bootstrap import (
    RESAMPLES,
    SEED,
    cut,
    endless_resamples,
    estimate_bca,
    jackknife_acceleration,
)
from pycore.stats.estimate import Estimate
from pycore.stats.metrics import Metric, estimate_metric
from pycore.stats.scores import AGGREGATIONS, score_point
from pycore.stats.student_t import estimate_student_t
from pycore.text.numbers import read_signed
from pycore.text.wording import plain

SUMMARIES = {"mean": "Mean", "median": "Median", "min": "Min", "max": "Max"}
LEAST_RESAMPLES = 100
MAX_RESAMPLES = 20_000
MAX_DRAWS = 20_000_000
# "Next resample" steps through this many, then starts again.
RESAMPLES_SHOWN = 20
Sample = tuple[float, ...]


def resampled(scores: Sample, summary: str, seed: int) -> Iterator[float]:
    return map(AGGREGATIONS[summary], endless_resamples(scores, seed))


@lru_cache(maxsize=1)
def without_resampling(scores: Sample, summary: str, low: float, high: float) -> Estimate:
    metric = Metric("score", "continuous", summary, low, high, student_t=summary == "mean")
    return estimate_metric(metric, ((str(item), score) for item, score in enumerate(scores)))


@lru_cache(maxsize=1)
def one_resample(scores: Sample, summary: str, seed: int, index: int, axis: Axis) -> Context:
    """The scores beside one of their resamples. It stays the same while the rest fill in."""
    picks = next(islice(endless_resamples(range(len(scores)), seed), index, None))
    resample = sorted(scores[int(pick)] for pick in picks)
    spacing = score_spacing(scores)
    return {
        "shown": index + 1,
        "left_out": len(scores) - len(set(picks)),
        "resample_point": score_point(resample, summary),
        "score_bars": histogram(sorted(scores), axis, spacing),
        "resample_bars": histogram(resample, axis, spacing),
    }


class Scores(Activity):
    shown_code = (endless_resamples, cut, jackknife_acceleration, estimate_bca, estimate_student_t)

    def declare(self) -> list[Input]:
        def end_of_scale(text: str) -> Fraction:
            return read_signed(text, str(-LARGEST_SCORE), str(LARGEST_SCORE))

        return [
            Input("scores", "Scores", "", read_scores, keyboard="text"),
            Input("low", "Scale from", "", end_of_scale, keyboard="text"),
            Input("high", "Scale to", "", end_of_scale, keyboard="text"),
            choice("summary", "Summary", SUMMARIES),
            count("resamples", "Resamples", RESAMPLES, least=LEAST_RESAMPLES, most=MAX_RESAMPLES),
            count("seed", "Seed", SEED),
        ]

    def conflicts(self, values: Values) -> dict[str, Problem]:
        scores, low, high = values["scores"].scores, float(values["low"]), float(values["high"])
        if low >= high:
            return {"high": Problem(f"This must be above the start of the scale, {plain(low)}.")}
        if min(scores) < low or max(scores) > high:
            position, score = next((i, s) for i, s in enumerate(scores, 1) if not low <= s <= high)
            least, most = _scale_to_fit(scores, low, high)
            return {
                "scores": Problem(
                    f"Score {position:,} is {score:.15g}, but the scale runs from {plain(low)} to "
                    f"{plain(high)}. Mend the score, or the scale.",
                    f"Make the scale {plain(least)} to {plain(most)}",
                    f"low={least:.11g}&high={most:.11g}",
                )
            }
        most = MAX_DRAWS // len(scores)
        if values["resamples"] > most:
            message = f"With {len(scores):,} scores, the limit is {most:,} resamples."
            return {"resamples": Problem(message, f"Use {most:,}", f"resamples={most}")}
        return {}

    def react(self, state: State, event: Event) -> None:
        if event.name == "next":
            state["memory"]["shown"] = (state["memory"].get("shown", 0) + 1) % RESAMPLES_SHOWN

    def simulation(self, values: Values) -> Simulation:
        scores = values["scores"].scores
        settings = (scores, values["summary"], values["seed"])
        return Simulation(resampled, settings, values["resamples"], 80_000 / (len(scores) + 20))

    def view(self, values: Values, state: State) -> Context:
        scores, summary, seed = values["scores"].scores, values["summary"], values["seed"]
        scale, run = (float(values["low"]), float(values["high"])), self.run(values, state)
        direct, ordered = without_resampling(scores, summary, *scale), sorted(run.outcomes)
        has_bounds = run.finished and summary == "mean"
        axis = score_axis(*scale)
        close_up = zoomed_axis(axis, direct, ordered)
        return one_resample(scores, summary, seed, state["memory"].get("shown", 0), axis) | {
            "typed": values["scores"],
            "scores": scores,
            "scale": scale,
            "summary": summary,
            "direct": direct,
            "bca": estimate_bca(scores, ordered, seed) if has_bounds else None,
            "percentile": cut(ordered) if has_bounds else None,
            "run": run,
            "axis": axis,
            "close_up": close_up,
            "all_bars": histogram(ordered, close_up, score_spacing(scores) / len(scores)),
        }


def _scale_to_fit(scores: Sample, low: float, high: float) -> tuple[float, float]:
    """Round ends, which move only as far as they must. A long scale starts at 0."""
    if max(scores) > high:
        high = round_up(ceil(max(scores))) if max(scores) > 0 else 0
    if min(scores) < low or high >= 100:
        low = -round_up(ceil(-min(scores))) if min(scores) < 0 else min(low, 0)
    return low, high
