"""Rows of totals and averages, which must never be counted as results."""

import re
from collections import Counter
from math import fsum, isclose

from pycore.results.read.table import Column, Table
from pycore.results.work import quoted

SUMMARY = re.compile(
    r"(\w+ ){0,2}((sub)?totals?|sum|mean|average|avg|overall|accuracy|median|points possible"
    r"|summe|gesamt|mittelwert|durchschnitt|moyenne|somme|promedio|suma|totale)"
    r"( score| mark| points)?[ :.]*",
    re.IGNORECASE,
)
# These can also be names, so they count only beside one of the above.
COMPANION = re.compile(r"(max|min)(imum)?\W*|(sd|std|stdev|count|n)\W*", re.IGNORECASE)
LONGEST_LABEL = 40


def end_of_results(last_rows: list[list[str]], sample: list[list[str]]) -> int:
    """How many of the last rows are results. A label that other rows use marks no summary."""
    uses = Counter(cell for cells in sample for cell in cells)
    labels = [next(cell.strip() for cell in cells if cell.strip()) for cells in last_rows]
    end = position = len(labels)
    while position and uses[label := labels[position - 1]] <= 1:
        position -= 1
        if _is_summary(label) or label.startswith("# "):
            end = position
        elif not COMPANION.fullmatch(label):
            break
    return end


def refuse_summaries(table: Table, scores: Column, meanings: list[float | None]) -> None:
    """One inside the table, or one with no label, may be a result after all. The user decides."""
    labels, remedy = next(iter(table.columns.values())), "Remove the row, or rename it."
    for code, label in enumerate(labels.values if labels is not scores else ()):
        if _is_summary(label) and labels.codes.count(code) == 1:
            raise table.fault(labels, code, f"{quoted(label)} looks like a summary. {remedy}")
    last, code = meanings[scores.codes[-1]], labels.codes[-1]
    if last is None or labels.values[code] or labels.codes.count(code) > 1:
        return
    above = [score for code in scores.codes[:-1] if (score := meanings[code]) is not None]
    if above[1:] and any(isclose(last, fsum(above) / by, rel_tol=0.001) for by in (1, len(above))):
        what = f"this row has no name, and its score is the sum or mean of the others. {remedy}"
        raise table.fault(labels, code, what)


def _is_summary(label: str) -> bool:
    return len(label) <= LONGEST_LABEL and bool(SUMMARY.fullmatch(label))
