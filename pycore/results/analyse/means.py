"""Continuous scores. ABC gives large samples their intervals, and the bootstrap the rest."""

from collections import Counter, defaultdict
from functools import partial
from itertools import islice
from math import fsum

from pycore.results.analyse.design import Design, Entry, reported_and_not
from pycore.results.analyse.report import Measure
from pycore.results.limits import MAX_DRAWS
from pycore.results.messages import ResultsError
from pycore.results.work import Progress, Sliced
from pycore.stats.abc_interval import estimate_abc
from pycore.stats.bootstrap import RESAMPLES, estimate_bca, resampled
from pycore.stats.estimate import Estimate
from pycore.stats.scores import estimate_mean, item_score, of_metric

DRAWS_AT_A_TIME = 40_000
ITEMS_FOR_ABC = 1_000
# A table this large can have hundreds of cells or models, each too small for the above. From 100
# items, ABC is still nearer to BCa's limit than 2,000 resamples reliably are.
LARGE_TABLE_ROWS, ITEMS_FOR_ABC_IN_LARGE_TABLE = 10_000, 100
Sample = tuple[float, ...]


class Means:
    """Measure every score. If any is left `waiting`, `resample` and measure them again."""

    def __init__(self, design: Design, seed: int, resamples: int | None) -> None:
        self.design, self.seed, self.resamples = design, seed, resamples or RESAMPLES
        is_large = design.table.rows >= LARGE_TABLE_ROWS
        least = ITEMS_FOR_ABC_IN_LARGE_TABLE if is_large else ITEMS_FOR_ABC
        self.items_for_abc = None if resamples else least
        self.waiting: dict[Sample, Estimate] = {}

    def measure(self, name: str, metric: str) -> Sliced[list[Measure]]:
        """One Measure for each model."""
        design, doing = self.design, f"Averaging {metric}"
        meanings, measures = design.plan.meanings[name], []
        tallies = yield from design.tally(doing, design.table.columns[name].codes, by_item=True)
        for group, tally in enumerate(tallies):
            yield Progress(doing, 1)
            reported, not_reported = reported_and_not(tally, meanings)
            estimate = partial(self._estimate, metric)
            measures.append(design.measure(design.source(group), reported, estimate, not_reported))
        return measures

    def check_size(self, more_items: int = 0) -> None:
        items = more_items or sum(map(len, self.waiting))
        if items * self.resamples > MAX_DRAWS:
            raise ResultsError(
                f"The bootstrap would take {items * self.resamples:,} draws, and the limit is "
                f"{MAX_DRAWS:,}. Use at most {MAX_DRAWS // items:,} resamples, or fewer strata."
            )

    def resample(self) -> Sliced[None]:
        total, done = sum(map(len, self.waiting)) * self.resamples, 0
        for sample in self.waiting:
            draws = islice(resampled(sample, self.seed), self.resamples)
            means: list[float] = []
            while batch := list(islice(draws, DRAWS_AT_A_TIME // len(sample) + 1)):
                means += batch
                done += len(batch) * len(sample)
                yield Progress("Resampling scores", done / total)
            self.waiting[sample] = estimate_bca(sample, means, self.seed)

    def _estimate(self, metric: str, entries: list[Entry]) -> Estimate:
        found = self._of_items(self._items(entries))
        return of_metric(found, metric, sum([times for _, _, times in entries]))

    def _of_items(self, items: list[Entry]) -> Estimate:
        tally: defaultdict[float, int] = defaultdict(int)
        for _, score, times in items:
            tally[score] += times
        size = sum(tally.values())
        if self.items_for_abc and size >= self.items_for_abc and (found := estimate_abc(tally)):
            return found
        if not size:
            return estimate_mean((), None, {}, "")
        self.check_size(size)
        # Ordered by id, or by score where there is none, so that row order changes nothing.
        ids = self.design.items.names
        items = sorted(items, key=lambda item: (ids[item[0]], item[1]))
        sample = tuple(score for _, score, times in items for _ in range(times))
        if sample not in self.waiting:
            self.waiting[sample] = estimate_mean(sample, None, {}, "")
        return self.waiting[sample]

    def _items(self, entries: list[Entry]) -> list[Entry]:
        """Each item once, with the mean of its replicates."""
        if not self.design.has_replicates:
            return entries
        items: defaultdict[int, list[float]] = defaultdict(list)
        if not self.design.plan.weights:
            for item, score, times in entries:
                items[item] += [score] * times
            return [(item, item_score(scores), 1) for item, scores in items.items()]
        sizes = Counter[int]()
        for item, score, times in entries:
            items[item].append(score * times)
            sizes[item] += times
        return [(item, fsum(parts) / sizes[item], 1) for item, parts in items.items()]
