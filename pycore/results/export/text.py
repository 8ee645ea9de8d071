"""A report as lines of plain text, and the sentences that the page shares with them."""

from collections.abc import Iterator

from pycore.results.analyse.report import NOT_CHECKED, NOT_QUANTIFIED, Decisions, Measure, Report
from pycore.results.read.table import Table
from pycore.results.roles import Roles, listed
from pycore.results.work import quoted
from pycore.stats.estimate import Estimate
from pycore.stats.formatting import counted, format_rate, score_text

MOST_INVALID_LISTED = 500
WIDEST_MATRIX = 12
ROLE_NAMES = {
    "reference": "Reference",
    "decision": "Decision",
    "outcome": "Outcome",
    "score": "Score",
    "item": "Item id",
    "replicate": "Replicate",
    "model": "Model",
    "pack": "Pack",
    "by": "Stratum",
}


def account(table: Table) -> list[str]:
    """What became of the file's rows."""
    sheet = f" from the sheet {quoted(table.sheet)}" if table.sheet else ""
    read = f"Read {counted(table.rows, 'row')}{sheet}"
    empty = counted(table.empty_rows, "empty row")
    no_header = ["There is no header, so columns go by number."] * (table.has_header is False)
    return [
        f"{read}, and passed over {empty}." if table.empty_rows else f"{read}.",
        *no_header,
        *table.notes,
    ]


def roles_in_words(table: Table, roles: Roles) -> list[str]:
    chosen = [(label, getattr(roles, role)) for role, label in ROLE_NAMES.items()]
    used = roles._replace(ignore=()).used
    chosen.append(("Not used", [name for name in table.columns if name not in used]))
    return [f"{label}: {listed(names)}." for label, names in chosen if names]


def shortened(text: str, length: int) -> str:
    """Cut in the middle, because long names often differ only at their ends."""
    text, half = " ".join(text.split()), (length - 1) // 2
    return text if len(text) <= length else f"{text[:half]}…{text[-half:]}"


def cell_name(estimate: Estimate) -> str:
    return " / ".join(estimate.stratum.values())


def report_lines(report: Report) -> Iterator[str]:
    for model in report.models:
        items = f" of {counted(model.items, 'item')}" if model.items != model.rows else ""
        yield from ("", f"{model.name}: {counted(model.rows, 'row')}{items}")
        if model.decisions:
            yield from _decision_lines(model.decisions)
        for measure in model.measures:
            yield from _measure_lines(measure)
    yield from ("", f"Not quantified: {NOT_QUANTIFIED}.", f"Assumed, not checked: {NOT_CHECKED}.")


def invalid_lines(report: Report) -> Iterator[str]:
    """What JSON has no place for, and a reader needs to make sense of a low coverage."""
    for model in report.models:
        if model.decisions and (model.decisions.invalid or model.decisions.unscorable):
            yield from (f"{model.name}:", *_count_lines(model.decisions))


def _count_lines(found: Decisions) -> Iterator[str]:
    counts = found.matrix.counts
    yield f"  {counts.correct:,} correct, {counts.valid:,} valid, {counts.assigned:,} assigned"
    if found.unscorable:
        yield f"  Unscorable, with no reference: {found.unscorable:,}"
    for value, rows in found.invalid[:MOST_INVALID_LISTED]:
        yield f"  Invalid: {quoted(value) if value else '(blank)'} in {rows:,}"
    if rest := found.invalid[MOST_INVALID_LISTED:]:
        yield f"  Invalid: {len(rest):,} more values in {sum(rows for _, rows in rest):,}"


def _decision_lines(found: Decisions) -> Iterator[str]:
    matrix = found.matrix
    yield from _count_lines(found)
    for measure in (found.primary, found.coverage, found.conditional):
        yield from _measure_lines(measure._replace(not_reported=0))
    for estimate in (found.balanced, *found.recalls):
        yield from _estimate_lines(estimate, estimate.metric, "  ")
    if len(matrix.classes) <= WIDEST_MATRIX:
        names = [shortened(name, 20) for name in matrix.classes]
        grid = [["reference", *names, "Invalid"]]
        grid += [[name, *map(str, row)] for name, row in zip(names, matrix.rows, strict=True)]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        yield "  Matrix, with decisions across:"
        yield from ("    " + "  ".join(map(str.rjust, row, widths)) for row in grid)


def _measure_lines(measure: Measure) -> Iterator[str]:
    yield from _estimate_lines(measure.overall, measure.overall.metric, "  ")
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
                split.worst, f"Worst {keys}, {cell_name(split.worst)}", "    "
            )


def _estimate_lines(estimate: Estimate, name: str, indent: str) -> Iterator[str]:
    method = estimate.interval.method if estimate.interval else ""
    if text := score_text(estimate) if method == "bootstrap_bca" else None:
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
