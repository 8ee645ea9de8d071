"""The sentences that the page and the command share."""

from typing import NamedTuple

from pycore.results.analyse.report import Comparison, Report
from pycore.results.infer.draft import Draft
from pycore.results.messages import listed, quoted
from pycore.results.read.decoding import ENCODINGS
from pycore.results.read.table import Table
from pycore.results.roles import Roles
from pycore.stats.estimate import Estimate
from pycore.stats.formatting import counted
from pycore.text.differences import difference_digits, verdict_words

ROLE_NAMES = {
    "reference": "Reference",
    "decision": "Decision",
    "verdict": "Verdict",
    "outcome": "Outcome",
    "score": "Score",
    "item": "Item id",
    "replicate": "Replicate",
    "model": "Model",
    "pack": "Pack",
    "by": "Stratum",
    "weight": "Count",
    "correct": "Number correct",
    "wrong": "Number wrong",
    "valid": "Number valid",
    "invalid": "Number invalid",
    "total": "Number in total",
}


class ComparisonWords(NamedTuple):
    title: str
    point: str
    interval: str
    # The verdict comes first.
    lines: list[str]


def what_was_read(draft: Draft, report: Report) -> str:
    """As in: 3 models, 150 cases each; right answers in “gold”."""
    scored = [model for model in report.models if model.decisions] or report.models
    models, packs = ({getattr(each, key) for each in scored} for key in ("model", "pack_id"))
    sizes = sorted({model.items for model in scored})
    cases = " to ".join([f"{sizes[0]:,}"] * len(sizes[1:2]) + [counted(sizes[-1], "case")])
    who = counted(len(models), "model") + f" on {len(packs):,} packs" * (len(packs) > 1)
    turns = {model.rows / (model.items or 1) or 1 for model in scored}
    if len(turns) == 1 and (times := max(turns)) % 1 == 0:
        repeats = f", run {times:,.0f} times" * (times > 1)
    else:
        repeats = ", with repeats"
    return f"{who}, {cases}{' each' * (len(scored) > 1)}{repeats}; {_marked_by(draft, report)}."


def _marked_by(draft: Draft, report: Report) -> str:
    roles, schema = draft.file_roles, draft.table.schema
    if draft.layout:
        return f"read as {draft.layout}"
    if roles.reference:
        is_open = any(m.decisions and not m.decisions.by_class for m in report.models)
        return f"right answers in {_names(roles.reference)}" + ", with no fixed classes" * is_open
    if schema:
        return f"marked by {schema.tool}"
    kinds = (("verdicts", roles.verdict), ("outcomes", roles.outcome), ("scores", roles.score))
    return " and ".join(f"{kind} in {_names(names)}" for kind, names in kinds if names)


def _names(names: tuple[str, ...]) -> str:
    return f"column {names[0]}" if names[0].isdecimal() and not names[1:] else listed(names, 2)


def how_it_was_read(table: Table) -> list[str]:
    """What became of the file's rows."""
    source = f" from {listed(part.name for part in table.parts)}" if table.parts else ""
    source = source or "".join(
        f" from the {'list' if table.encoding else 'sheet'} {quoted(name)}" for name in table.sheet
    )
    empty = f", and passed over {counted(table.empty_rows, 'empty row')}" * bool(table.empty_rows)
    encodings = [ENCODINGS.get(name, name) for name in table.encoding.split()]
    return [
        f"Read {counted(table.rows, 'row')}{source}{empty}.",
        *["There is no header, so columns go by number."] * (table.has_header is False),
        *table.notes,
        *[f"The text is {' and '.join(encodings)}."] * bool(encodings),
    ]


def roles_in_words(table: Table, roles: Roles) -> list[str]:
    chosen = [(label, getattr(roles, role)) for role, label in ROLE_NAMES.items()]
    used = roles._replace(ignore=()).used
    chosen.append(("Not used", [name for name in table.columns if name not in used]))
    return [f"{label}: {listed(names)}." for label, names in chosen if names]


def comparison_words(comparison: Comparison) -> ComparisonWords:
    found = comparison.difference
    first, second = (shortened(name, 60) for name in (comparison.first, comparison.second))
    texts = difference_digits(found, comparison.is_rate)
    figure = texts[len(texts) // 2] + " points" * comparison.is_rate
    bounds = f"95% interval {texts[0]} to {texts[-1]}" if found.interval else "uncertainty unknown"
    lines = [verdict_words(found, first, second, "item")]
    if found.only_first is not None:
        lines.append(
            f"On {counted(found.only_first, 'item')} only {first} is right, and on "
            f"{found.only_second:,} only {second}."
        )
    if any(comparison.unshared):
        lines.append(
            f"Left out: {counted(comparison.unshared[0], 'item')} that only {first} has, and "
            f"{comparison.unshared[1]:,} that only {second} has."
        )
    metric = "primary accuracy" if comparison.metric == "primary_accuracy" else comparison.metric
    title = f"{first} minus {second}, in {shortened(metric, 60)}"
    return ComparisonWords(title, figure, f"{bounds}, on {counted(found.n, 'shared item')}", lines)


def shortened(text: str, length: int) -> str:
    """Cut in the middle, because long names often differ only at their ends."""
    text, half = " ".join(text.split()), (length - 1) // 2
    return text if len(text) <= length else f"{text[:half]}…{text[-half:]}"


def cell_name(estimate: Estimate) -> str:
    return " / ".join(estimate.stratum.values())
