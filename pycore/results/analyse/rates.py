"""True-or-false outcomes, with clustered intervals where items repeat."""

from collections import Counter
from functools import partial

from pycore.results.analyse.design import Design, Entry
from pycore.results.analyse.report import Measure
from pycore.results.work import Progress, Work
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


def with_item_details(design: Design, measure: Measure, entries: list[Entry]) -> Measure:
    if not design.has_replicates:
        return measure._replace(independent=(measure.overall.k or 0, measure.overall.n))
    firsts = {item: success for item, success, _ in reversed(entries)}
    independent = int(sum(firsts.values())), len(firsts)
    return measure._replace(parts=variance_parts(by_item(entries)), independent=independent)


def measure_outcome(design: Design, name: str, metric: str) -> Work[list[Measure]]:
    """One Measure for each model."""
    column, meanings, doing = (
        design.table.columns[name],
        design.plan.meanings[name],
        f"Counting {metric}",
    )
    measures = []
    for group, tally in enumerate((yield from design.tally(doing, column.codes))):
        yield Progress(doing, 1)
        source, reported, blank = design.source(group), [], []
        not_reported: Counter[int] = Counter()
        for (_, cell, item, code), times in tally:
            if (success := meanings[code]) is None:
                not_reported[cell] += times
                blank.append((item, 0.0, times))
            else:
                reported.append((cell, (item, float(success), times)))
        estimate, entries = partial(rate, design, metric), [entry for _, entry in reported]
        measure = design.measure(source, reported, estimate, not_reported, with_worst=True)
        if blank:
            strict = rate(design, f"{metric}:blanks_as_failures", entries + blank)
            measure = measure._replace(if_assigned=source.named_in(strict))
        measures.append(with_item_details(design, measure, entries))
    return measures
