"""Marked responses: the three rates, and with classes the matrix and the recalls."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from pycore.results.analyse.design import Design, Entry, Source
from pycore.results.analyse.rates import measure_rate, rate
from pycore.results.analyse.report import ByClass, Decisions
from pycore.results.infer.marking import NO_CLASS
from pycore.results.roles import Names
from pycore.results.work import Progress, Sliced
from pycore.stats.denominators import Counts
from pycore.stats.matrix import ConfusionMatrix, mean_recall


class Case(NamedTuple):
    cell: int
    item: int
    reference: int
    decision: int
    rows: int


def measure_decisions(design: Design, name: str) -> Sliced[list[Decisions]]:
    """One result for each model in this column."""
    marking, doing, results = design.plan.markings[name], f"Scoring {name}", []
    tallies = yield from design.tally(doing, marking.references.codes, marking.responses.codes)
    for group, tally in enumerate(tallies):
        yield Progress(doing, 1)
        cases, unscorable, invalid = [], Counter[int](), Counter[str]()
        for (_, cell, item, reference, response), rows in tally:
            right, decided = marking.mark(reference, response)
            if right == NO_CLASS:
                unscorable[cell] += rows
                continue
            cases.append(Case(cell, item, right, decided, rows))
            if decided == NO_CLASS:
                invalid[marking.shown[response]] += rows
        is_one_of_several = sum(design.has(group, each) for each in design.plan.markings) > 1
        source = design.source(group, name if is_one_of_several else None)
        found = yield from _score(design, source, marking.classes, cases, unscorable)
        results.append(found._replace(invalid=sorted(invalid.items(), key=commonest_first)))
    return results


def commonest_first(counted: tuple[str, int]) -> tuple[int, str]:
    return -counted[1], counted[0]


def _score(
    design: Design, source: Source, names: Names, cases: list[Case], unscorable: Counter[int]
) -> Sliced[Decisions]:
    correct = [
        (case.cell, (case.item, case.decision == case.reference, case.rows)) for case in cases
    ]
    valid = [(case.cell, (case.item, case.decision != NO_CLASS, case.rows)) for case in cases]
    answered = [
        entry for entry, case in zip(correct, cases, strict=True) if case.decision != NO_CLASS
    ]
    # Every cell has all three rates, even where one is undefined.
    cells = Counter(dict.fromkeys((case.cell for case in cases), 0) | unscorable)
    doing = "Working out the rates"
    yield Progress(doing, 0)
    primary = measure_rate(design, source, "primary_accuracy", correct, cells)
    yield Progress(doing, 1 / 3)
    coverage = design.measure(source, valid, partial(rate, design, "coverage"), cells)
    yield Progress(doing, 2 / 3)
    conditional = design.measure(
        source, answered, partial(rate, design, "conditional_accuracy"), cells
    )
    firsts = cases
    if design.has_replicates:
        firsts = [case._replace(rows=1) for case in {c.item: c for c in reversed(cases)}.values()]
    return Decisions(
        _counts(cases),
        _counts(firsts),
        primary,
        coverage,
        conditional,
        _by_class(design, source, names, cases, firsts) if names else None,
        [],
        unscorable.total(),
    )


def _counts(cases: list[Case]) -> Counts:
    return Counts(
        sum(case.rows for case in cases if case.decision == case.reference),
        sum(case.rows for case in cases if case.decision != NO_CLASS),
        sum(case.rows for case in cases),
    )


def _by_class(
    design: Design, source: Source, names: Names, cases: list[Case], firsts: list[Case]
) -> ByClass:
    entries: list[list[Entry]] = [[] for _ in names]
    for case in cases:
        entries[case.reference].append((case.item, case.decision == case.reference, case.rows))
    recalls = {
        name: source.named_in(rate(design, f"recall:{name}", each))
        for name, each in zip(names, entries, strict=True)
    }
    matrix = _matrix(names, cases)
    # Another model's repeats are no reason to leave this one's columns out.
    has_repeats = design.has_replicates and len(firsts) < matrix.counts.assigned
    columns = [i for i in range(len(names)) if not has_repeats and matrix.f1(i).n]
    return ByClass(
        matrix,
        _matrix(names, firsts),
        [recall for recall in recalls.values() if recall.n],
        source.named_in(mean_recall(recalls)),
        [source.named_in(matrix.precision(index)) for index in columns],
        [source.named_in(matrix.f1(index)) for index in columns],
    )


def _matrix(names: Names, cases: Iterable[Case]) -> ConfusionMatrix:
    rows = [[0] * (len(names) + 1) for _ in names]
    for case in cases:
        rows[case.reference][case.decision] += case.rows  # NO_CLASS is the last column, Invalid.
    return ConfusionMatrix(names, tuple(map(tuple, rows)))
