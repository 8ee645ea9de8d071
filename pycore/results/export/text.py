"""A report as lines of plain text."""

from collections.abc import Iterator

from pycore.results.analyse.report import (
    NO_PRECISION,
    NOT_CHECKED,
    NOT_QUANTIFIED,
    ByClass,
    Decisions,
    Measure,
    Report,
)
from pycore.results.export.sentences import cell_name, comparison_words, shortened
from pycore.results.messages import quoted
from pycore.stats.estimate import METHODS_FOR_SCORES, Estimate
from pycore.stats.formatting import counted, format_rate, score_text

MOST_INVALID_LISTED = 500
WIDEST_MATRIX = 12


def report_lines(report: Report) -> Iterator[str]:
    for model in report.models:
        items = f" of {counted(model.items, 'item')}" if model.items != model.rows else ""
        yield from ("", f"{model.name}: {counted(model.rows, report.noun)}{items}")
        if model.decisions:
            yield from _decision_lines(model.decisions)
        for measure in model.measures:
            yield from _measure_lines(measure)
    for comparison in report.comparisons:
        words = comparison_words(comparison)
        yield from (
            "",
            f"{words.title}: {words.point} ({words.interval})",
            *(f"  {line}" for line in words.lines),
        )
    if report.unpaired:
        yield from ("", report.unpaired)
    yield from ("", f"Not quantified: {NOT_QUANTIFIED}.", f"Assumed, not checked: {NOT_CHECKED}.")


def remark_lines(report: Report) -> Iterator[str]:
    """What JSON has no place for, and a reader needs to make sense of it."""
    for model in report.models:
        if model.decisions and (model.decisions.invalid or model.decisions.unscorable):
            yield from (f"{model.name}:", *_count_lines(model.decisions))
        yield from (each for measure in model.headlines for each in measure.tool_figures)
    by_class = (model.decisions and model.decisions.by_class for model in report.models)
    if any(each and each.recalls and not each.precisions for each in by_class):
        yield NO_PRECISION
    yield from filter(None, [report.unpaired])


def _count_lines(found: Decisions) -> Iterator[str]:
    counts = found.counts
    yield f"  {counts.correct:,} correct, {counts.valid:,} valid, {counts.assigned:,} assigned"
    if found.unscorable:
        yield f"  Unscorable, with no reference or mark: {found.unscorable:,}"
    for value, rows in found.invalid[:MOST_INVALID_LISTED]:
        yield f"  Invalid: {quoted(value) if value else '(blank)'} in {rows:,}"
    if rest := found.invalid[MOST_INVALID_LISTED:]:
        yield f"  Invalid: {len(rest):,} more values in {sum(rows for _, rows in rest):,}"


def _decision_lines(found: Decisions) -> Iterator[str]:
    yield from _count_lines(found)
    for measure in (found.primary, found.coverage, found.conditional):
        yield from _measure_lines(measure._replace(not_reported=0))
    if found.by_class:
        yield from _class_lines(found.by_class)


def _class_lines(found: ByClass) -> Iterator[str]:
    matrix = found.matrix
    for estimate in (found.balanced, *found.recalls, *found.precisions, *found.f1s):
        yield from _estimate_lines(estimate, estimate.metric, "  ")
    if found.recalls and not found.precisions:
        yield f"  {NO_PRECISION}"
    if len(matrix.classes) <= WIDEST_MATRIX:
        names = [shortened(name, 20) for name in matrix.classes]
        grid = [["reference", *names, "Invalid"]]
        grid += [[name, *map(str, row)] for name, row in zip(names, matrix.rows, strict=True)]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        yield "  Matrix, with decisions across:"
        yield from ("    " + "  ".join(map(str.rjust, row, widths, strict=False)) for row in grid)


def _measure_lines(measure: Measure) -> Iterator[str]:
    yield from _estimate_lines(measure.overall, measure.overall.metric, "  ")
    yield from (f"    {each}" for each in measure.tool_figures)
    if measure.not_reported:
        yield f"    Not reported: {measure.not_reported:,}"
    if measure.if_assigned:
        yield from _estimate_lines(measure.if_assigned, "If those were assigned and failed", "    ")
    if measure.parts:
        completion, item = measure.parts
        yield f"    Variance of item scores: completion {completion:.4f}, item {item:.4f}"
    for split in measure.splits:
        keys = " / ".join(split.keys)
        for cell in split.cells:
            yield from _estimate_lines(cell, f"{keys} = {cell_name(cell)}", "    ")
        if split.worst:
            yield from _estimate_lines(
                split.worst, f"Worst {keys} of the large groups, {cell_name(split.worst)}", "    "
            )


def _estimate_lines(estimate: Estimate, name: str, indent: str) -> Iterator[str]:
    method = estimate.interval.method if estimate.interval else ""
    if text := score_text(estimate) if method in METHODS_FOR_SCORES else None:
        figure = f"mean {text.point} (95% CI {text.lower} to {text.upper}, n={estimate.n})"
    else:
        figure = format_rate(estimate, decimals=2)
    details = [f"{estimate.k:,} of {estimate.n:,}"] if estimate.k is not None and estimate.n else []
    if estimate.differs_from_k_over_n:
        details = [f"mean of {estimate.parameters['items']:,} items ({details[0]} rows)"]
    if estimate.n_effective != estimate.n:
        details.append(f"effective size {estimate.n_effective:,.1f}")
    if "seed" in estimate.parameters:
        details.append("seed {seed}, {resamples:,} resamples".format_map(estimate.parameters))
    yield f"{indent}{name}: {', '.join(filter(None, (figure, *details, method)))}"
    for note in estimate.diagnostics:
        # A cell's own counts show that its outcomes were alike, and the whole has its own line.
        if note.code != ("rule_of_three" if estimate.stratum else "never_measured"):
            yield f"{indent}  Note: {note.message}"
