"""Beyond right and wrong: the uncertainty of a mean score, by resampling and by Student's t."""

from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import ceil
from typing import NamedTuple

from pycore.engine.activity import Activity
from pycore.engine.simulation import Run, Simulation
from pycore.engine.state import Event, State
from pycore.figures.axis import Axis, round_up
from pycore.figures.histogram import Bar, histogram, score_axis, score_spacing, zoomed_axis
from pycore.forms.inputs import Input, Problem, Problems, Values, choice, count
from pycore.recipes.recipe import Recipe
from pycore.recipes.scores import summary_of
from pycore.results.read.score_list import LARGEST_SCORE, ScoreList, read_scores
from pycore.stats.bootstrap import (
    RESAMPLES,
    SEED,
    endless_resamples,
    estimate_bca,
    jackknife_acceleration,
    percentile_bounds,
    resampled,
)
from pycore.stats.diagnostics import FEW_ITEMS_CODE
from pycore.stats.estimate import Bounds, Estimate
from pycore.stats.metrics import Metric, estimate_metric
from pycore.stats.scores import score_point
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


@lru_cache(maxsize=1)
def without_resampling(scores: Sample, summary: str, low: float, high: float) -> Estimate:
    metric = Metric("score", "continuous", summary, low, high, student_t=summary == "mean")
    return estimate_metric(metric, ((str(item), score) for item, score in enumerate(scores)))


@lru_cache(maxsize=1)
def one_resample(
    scores: Sample, summary: str, seed: int, index: int, axis: Axis
) -> tuple[int, int, float, list[Bar], list[Bar], int]:
    """The first fields of the view, which stay the same while the resamples fill in."""
    picks = next(islice(endless_resamples(range(len(scores)), seed), index, None))
    resample = sorted(scores[int(pick)] for pick in picks)
    spacing = score_spacing(scores)
    given, drawn = (histogram(each, axis, spacing) for each in (sorted(scores), resample))
    left_out, tallest = len(scores) - len(set(picks)), max(bar.cases for bar in given + drawn)
    return index + 1, left_out, score_point(resample, summary), given, drawn, tallest


class Memory(NamedTuple):
    shown: int = 0


class View(NamedTuple):
    # The scores beside one of their resamples.
    shown: int
    left_out: int
    resample_point: float
    score_bars: list[Bar]
    resample_bars: list[Bar]
    tallest: int
    typed: ScoreList
    lines: int
    scores: Sample
    scale: tuple[float, float]
    summary: str
    direct: Estimate
    is_clamped: bool
    bca: Estimate | None
    warning: str
    percentile: Bounds | None
    run: Run
    axis: Axis
    close_up: Axis
    all_bars: list[Bar]
    tallest_when_done: float


class Scores(Activity[Memory]):
    first_memory = Memory()
    shown_code = (
        endless_resamples,
        percentile_bounds,
        jackknife_acceleration,
        estimate_bca,
        estimate_student_t,
    )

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

    def conflicts(self, values: Values) -> Problems:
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

    def react(self, state: State[Memory], event: Event) -> State[Memory]:
        following = Memory((state.memory.shown + 1) % RESAMPLES_SHOWN)
        return state._replace(memory=following) if event.name == "next" else state

    def simulation(self, values: Values) -> Simulation:
        scores = values["scores"].scores
        settings = (scores, values["seed"], values["summary"])
        return Simulation(resampled, settings, values["resamples"], 80_000 / (len(scores) + 20))

    def view(self, values: Values, state: State[Memory]) -> View:
        scores, summary, seed = values["scores"].scores, values["summary"], values["seed"]
        scale, run = (float(values["low"]), float(values["high"])), self.run(values, state)
        direct, ordered = without_resampling(scores, summary, *scale), sorted(run.outcomes)
        has_bounds = run.finished and summary == "mean"
        axis = score_axis(*scale)
        close_up = zoomed_axis(axis, direct, ordered)
        all_bars = histogram(ordered, close_up, score_spacing(scores) / len(scores))
        t, text = direct.interval, state.typed["scores"]
        is_few = any(note.code == FEW_ITEMS_CODE for note in direct.diagnostics)
        few = "too few scores to trust" if is_few else ""
        return View(
            *one_resample(scores, summary, seed, state.memory.shown % RESAMPLES_SHOWN, axis),
            typed=values["scores"],
            lines=min(5, 1 + text.count("\n") + len(text) // 60),
            scores=scores,
            scale=scale,
            summary=summary,
            direct=direct,
            is_clamped=bool(t and t.width and (t.lower == scale[0] or t.upper == scale[1])),
            bca=estimate_bca(scores, ordered, seed) if has_bounds else None,
            warning="no width, which is not certainty" if min(scores) == max(scores) else few,
            percentile=percentile_bounds(ordered) if has_bounds else None,
            run=run,
            axis=axis,
            close_up=close_up,
            all_bars=all_bars,
            tallest_when_done=max(bar.cases for bar in all_bars) * run.total / run.done,
        )

    def recipe(self, view: View) -> Recipe:
        return summary_of(view.scores, view.summary, view.scale, view.run.total)


def _scale_to_fit(scores: Sample, low: float, high: float) -> tuple[float, float]:
    """Round ends, which move only as far as they must. A long scale starts at 0."""
    if 0 <= min(scores) < low and max(scores) <= 1:
        return 0, 1
    if max(scores) > high:
        high = round_up(ceil(max(scores))) if max(scores) > 0 else 0
    if min(scores) < low or high >= 100:
        low = -round_up(ceil(-min(scores))) if min(scores) < 0 else min(low, 0)
    return low, high
