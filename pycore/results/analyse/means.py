"""Continuous scores. Their means come first, and the slow bootstrap fills in their intervals."""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice

from pycore.file_limits import MAX_DRAWS
from pycore.results.analyse.design import Design, Entry
from pycore.results.analyse.report import Measure
from pycore.results.infer.summary_rows import refuse_summaries
from pycore.results.read.values import scores
from pycore.results.work import Progress, ResultsError, Work
from pycore.stats.bootstrap import endless_resamples, estimate_bca
from pycore.stats.estimate import Estimate
from pycore.stats.scores import estimate_mean, item_score, mean

DRAWS_AT_A_TIME = 40_000
Sample = tuple[float, ...]


class Means:
    """Measure every score, `resample`, then measure them again to get the intervals."""

    def __init__(self, design: Design, seed: int, resamples: int) -> None:
        self.design, self.seed, self.resamples = design, seed, resamples
        self.found: dict[Sample, Estimate] = {}

    def measure(self, name: str, metric: str) -> Work[list[Measure]]:
        """One Measure for each model."""
        design, doing = self.design, f"Averaging {metric}"
        column = design.table.columns[name]
        meanings, measures = scores(design.table, column), []
        refuse_summaries(design.table, column, meanings)
        for group, tally in enumerate((yield from design.tally(doing, column.codes, by_item=True))):
            yield Progress(doing, 1)
            reported, not_reported = [], Counter[int]()
            for (cell, item, code), times in tally:
                if (score := meanings[code]) is None:
                    not_reported[cell] += times
                else:
                    reported.append((cell, (item, score, times)))
            estimate = partial(self._estimate, metric)
            measures.append(design.measure(design.source(group), reported, estimate, not_reported))
        return measures

    def check_size(self) -> None:
        items = sum(map(len, self.found))
        if items * self.resamples > MAX_DRAWS:
            raise ResultsError(
                f"The bootstrap would take {items * self.resamples:,} draws, and the limit is "
                f"{MAX_DRAWS:,}. Use at most {MAX_DRAWS // items:,} resamples, or fewer strata."
            )

    def resample(self) -> Work[None]:
        samples = [sample for sample in self.found if sample]
        total, done = sum(map(len, samples)) * self.resamples, 0
        for sample in samples:
            draws = islice(endless_resamples(sample, self.seed), self.resamples)
            means: list[float] = []
            while batch := list(map(mean, islice(draws, DRAWS_AT_A_TIME // len(sample) + 1))):
                means += batch
                done += len(batch) * len(sample)
                yield Progress("Resampling scores", done / total)
            self.found[sample] = estimate_bca(sample, means, self.seed)

    def _estimate(self, metric: str, entries: list[Entry]) -> Estimate:
        sample, rows = self._item_scores(entries), sum(times for _, _, times in entries)
        if sample not in self.found:
            self.found[sample] = estimate_mean(sample, None, {}, "")
        found = self.found[sample]
        parameters = {**found.parameters, "observations": rows}
        return replace(found, metric=metric, n=rows, parameters=parameters)

    def _item_scores(self, entries: list[Entry]) -> Sample:
        """Ordered by id, or by score where there is none, so that row order changes nothing."""
        ids = self.design.items.names
        if ids == [()]:
            return tuple(sorted(score for _, score, times in entries for _ in range(times)))
        items: dict[int, list[float]] = {}
        for item, score, times in entries:
            items.setdefault(item, []).extend([score] * times)
        in_order = (items[item] for item in sorted(items, key=ids.__getitem__))
        return tuple(map(item_score, in_order))
