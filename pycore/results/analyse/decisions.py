"""Decisions against reference answers: the three rates, the matrix and the recalls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from pycore.file_limits import MAX_CLASSES
from pycore.results.analyse.design import Design, Entry, Source
from pycore.results.analyse.rates import rate, with_item_details
from pycore.results.analyse.report import Decisions, Measure
from pycore.results.read.table import Column
from pycore.results.read.values import NOT_REPORTED, is_numbers, label_key, labels, natural_order
from pycore.results.roles import listed
from pycore.results.work import Progress, ResultsError, Work, quoted
from pycore.stats.matrix import ConfusionMatrix, mean_recall

# Beyond this many classes, one for nearly every item means that they are no classes at all.
FEW_CLASSES = 30
NO_CLASS = -1


class Classes(NamedTuple):
    """The legal decisions: the reference's classes, then any others that were declared."""

    names: list[str]
    numbers: dict[str, int]
    # For each distinct value of the reference column, its class.
    of_reference: list[int]


class Case(NamedTuple):
    cell: int
    item: int
    reference: int
    decision: int
    rows: int


def find_classes(design: Design, declared: Sequence[str], exactly: bool) -> Classes:
    """With `exactly`, the declared labels must include every class of the reference."""
    table = design.table
    column = table.columns[design.roles.reference[0]]
    keys, shown = labels(column)
    found = sorted(set(keys) - {""}, key=lambda key: (natural_order(key), key))
    if len(found) > MAX_CLASSES or len(found) > max(FEW_CLASSES, 0.8 * table.rows):
        raise ResultsError(
            f"Column {quoted(column.name)} has {len(found):,} different values, so it looks like "
            f"free text or ids, not classes (the limit is {MAX_CLASSES}). Choose another "
            "reference, or mark each answer true or false and use that as an outcome."
        )
    if not found:
        raise ResultsError(f"Column {quoted(column.name)} is blank, so nothing can be scored.")
    extra = {label_key(label): label.strip() for label in declared if label.strip()}
    for key in found if exactly else ():
        if key not in extra:
            what = f"{quoted(shown[key])} is not one of the labels {listed(extra.values())}."
            raise table.fault(column, keys.index(key), what)
    order = list(dict.fromkeys([*extra, *found] if exactly else [*found, *extra]))
    if len(order) > MAX_CLASSES:
        raise ResultsError(f"There are {len(order):,} labels, and the limit is {MAX_CLASSES}.")
    numbers = {key: number for number, key in enumerate(order)}
    names = [shown.get(key) or extra[key] for key in order]
    classes = Classes(names, numbers, [numbers.get(key, NO_CLASS) for key in keys])
    design.note_spellings(column.name, "class")
    if markers := [shown[key] for key in found if key in NOT_REPORTED - {"none", "-"}]:
        design.notes.append(f"{listed(markers)} counts as a class. If it means missing, blank it.")
    if design.has_replicates:
        _require_one_reference(design, column, classes)
    return classes


def _require_one_reference(design: Design, column: Column, classes: Classes) -> None:
    first: dict[int, int] = {}
    for item, code in dict.fromkeys(zip(design.items.codes, column.codes, strict=True)):
        found = classes.of_reference[code]
        if found == NO_CLASS or classes.of_reference[first.setdefault(item, code)] == found:
            continue
        pairs = list(zip(design.items.codes, column.codes, strict=True))
        earlier, later = (pairs.index((item, each)) for each in (first[item], code))
        raise design.table.fault_at(
            later,
            column.name,
            f"item {quoted(' / '.join(design.items.names[item]))} has two references, "
            f"{quoted(column.values[code])} here and {quoted(column.values[first[item]])} on "
            f"{design.table.place(earlier)}. If these are different items, add the column that "
            "tells them apart to the item id.",
        )


def measure_decisions(design: Design, classes: Classes, name: str) -> Work[list[Decisions]]:
    """One result for each model in this column."""
    column, doing = design.table.columns[name], f"Scoring {name}"
    references = design.table.columns[design.roles.reference[0]]
    keys, shown = labels(column)
    decided = [classes.numbers.get(key, NO_CLASS) for key in keys]
    strays = [key for key, number in zip(keys, decided, strict=True) if number == NO_CLASS and key]
    if is_numbers(column) and 2 * sum("." in key for key in strays) > max(2, len(keys)):
        raise ResultsError(
            f"Column {quoted(name)} holds numbers such as {quoted(strays[0])}, which are not among "
            "the reference’s classes. Turn them into classes, or use the column as a score."
        )
    results = []
    for group, tally in enumerate((yield from design.tally(doing, references.codes, column.codes))):
        yield Progress(doing, 1)
        cases, unscorable, invalid = [], Counter[int](), Counter[str]()
        for (cell, item, reference, code), rows in tally:
            if classes.of_reference[reference] == NO_CLASS:
                unscorable[cell] += rows
                continue
            cases.append(Case(cell, item, classes.of_reference[reference], decided[code], rows))
            if decided[code] == NO_CLASS:
                invalid[shown[keys[code]]] += rows
        source = design.source(group, name if design.roles.decision[1:] else None)
        found = yield from _score(design, source, classes.names, cases, unscorable)
        results.append(found._replace(invalid=sorted(invalid.items(), key=commonest_first)))
    return results


def commonest_first(counted: tuple[str, int]) -> tuple[int, str]:
    return -counted[1], counted[0]


def _score(
    design: Design, source: Source, names: list[str], cases: list[Case], unscorable: Counter[int]
) -> Work[Decisions]:
    correct = [
        (case.cell, (case.item, case.decision == case.reference, case.rows)) for case in cases
    ]
    valid = [(case.cell, (case.item, case.decision != NO_CLASS, case.rows)) for case in cases]
    answered = [
        entry for entry, case in zip(correct, cases, strict=True) if case.decision != NO_CLASS
    ]
    # Every cell has all three rates, even where one is undefined.
    cells = Counter(dict.fromkeys((case.cell for case in cases), 0) | unscorable)
    measures: list[Measure] = []
    for metric, entries in (
        ("primary_accuracy", correct),
        ("coverage", valid),
        ("conditional_accuracy", answered),
    ):
        yield Progress("Working out the rates", len(measures) / 3)
        estimate = partial(rate, design, metric)
        measures.append(design.measure(source, entries, estimate, cells, with_worst=not measures))

    by_class: list[list[Entry]] = [[] for _ in names]
    for case, (_, entry) in zip(cases, correct, strict=True):
        by_class[case.reference].append(entry)
    recalls = [
        rate(design, f"recall:{name}", each) for name, each in zip(names, by_class, strict=True)
    ]
    recalls = list(map(source.named_in, recalls))
    balanced = mean_recall(dict(zip(names, recalls, strict=True)))
    matrix = independent = _matrix(names, cases)
    primary, coverage, conditional = measures
    if design.has_replicates:
        firsts = {case.item: case for case in reversed(cases)}
        independent = _matrix(names, (case._replace(rows=1) for case in firsts.values()))
    return Decisions(
        matrix,
        independent,
        with_item_details(design, primary, [entry for _, entry in correct]),
        coverage,
        conditional,
        [recall for recall in recalls if recall.n],
        source.named_in(balanced),
        [],
        unscorable.total(),
    )


def _matrix(names: list[str], cases: Iterable[Case]) -> ConfusionMatrix:
    rows = [[0] * (len(names) + 1) for _ in names]
    for case in cases:
        rows[case.reference][case.decision] += case.rows  # NO_CLASS is the last column, Invalid.
    return ConfusionMatrix(tuple(names), tuple(map(tuple, rows)))
