"""True-or-false outcomes, with clustered intervals where items repeat."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from pycore.results.analyse.design import Design, Entry, Source, reported_and_not
from pycore.results.analyse.report import Measure
from pycore.results.work import Progress, Sliced
from pycore.stats.clustered import Item, estimate_clustered, variance_parts
from pycore.stats.estimate import Estimate
from pycore.stats.wilson import estimate_rate


def by_item(entries: list[Entry]) -> list[Item]:
    rows: dict[int, int] = {}
    successes: dict[int, int] = {}
    for item, success, times in entries:
        rows[item] = rows.get(item, 0) + times
        if success:
            successes[item] = successes.get(item, 0) + times
    return [(successes.get(item, 0), times) for item, times in rows.items()]


def rate(design: Design, metric: str, entries: list[Entry]) -> Estimate:
    if design.has_replicates:
        return estimate_clustered(by_item(entries), metric)
    successes = sum(times for _, success, times in entries if success)
    return estimate_rate(successes, sum(times for _, _, times in entries), metric)


def measure_rate(
    design: Design,
    source: Source,
    metric: str,
    entries: Sequence[tuple[int, Entry]],
    unmeasured: Counter[int],
) -> Measure:
    """A headline rate: with its worst cells, its variance parts, and each item's first row."""
    every, estimate = [entry for _, entry in entries], partial(rate, design, metric)
    if design.has_replicates:
        items, firsts = by_item(every), {item: success for item, success, _ in reversed(every)}
        whole, parts = estimate_clustered(items, metric), variance_parts(items)
        independent = int(sum(firsts.values())), len(firsts)
    else:
        whole, parts = estimate(every), None
        independent = whole.k or 0, whole.n
    measure = design.measure(source, entries, estimate, unmeasured, whole, with_worst=True)
    return measure._replace(parts=parts, independent=independent)


def measure_outcome(design: Design, name: str, metric: str) -> Sliced[list[Measure]]:
    """One Measure for each model."""
    column, meanings = design.table.columns[name], design.plan.meanings[name]
    doing, measures = f"Counting {metric}", []
    for group, tally in enumerate((yield from design.tally(doing, column.codes))):
        yield Progress(doing, 1)
        source = design.source(group)
        measure = measure_rate(design, source, metric, *reported_and_not(tally, meanings))
        if measure.not_reported:
            entries = [(item, meanings[code] or 0, times) for (_, _, item, code), times in tally]
            strict = rate(design, f"{metric}:blanks_as_failures", entries)
            measure = measure._replace(if_assigned=source.named_in(strict))
        measures.append(measure)
    return measures
