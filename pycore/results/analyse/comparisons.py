"""Two models on the items that they share."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress, repeat
from math import fsum, inf
from typing import NamedTuple

from pycore.results.analyse.design import Design, Source
from pycore.results.analyse.report import Comparison, model_name
from pycore.results.infer.marking import NO_CLASS
from pycore.results.messages import ResultsError, listed, quoted
from pycore.results.read.column_names import called
from pycore.results.read.table import name_key
from pycore.results.roles import Names
from pycore.results.work import Progress, Sliced
from pycore.stats.paired import mean_difference, rate_difference

# Not "prompt", which two models may be given in two forms.
WORDING = frozenset(("question", "problem"))
# By item, the value and the weight of each of its rows.
Rows = dict[int, list[tuple[float, int]]]


class Entrant(NamedTuple):
    """One model of the report: its rows, its column of responses, and its other measures."""

    source: Source
    group: int
    marked: str
    measures: Names

    @property
    def name(self) -> str:
        return model_name(*self.source)


def compare(
    design: Design, entrants: list[Entrant], asked: Names, metrics: dict[str, str]
) -> Sliced[tuple[list[Comparison], str]]:
    """One for each metric that both have, or else the reason why there is none."""
    marked = [each for each in entrants if each.marked] or entrants
    pair = [_find(entrants, name) for name in asked] or marked
    if len(pair) != 2 or (not asked and pair[0].source.pack_id != pair[1].source.pack_id):
        return [], ""
    first, second = pair
    if first == second:
        raise ResultsError(f"{quoted(first.name)} cannot be compared with itself.")
    both = f"{quoted(first.name)} and {quoted(second.name)} are not compared"
    if reason := _why_not(design, first, second):
        return [], f"{both}: {reason}."
    responses = first.marked, second.marked
    columns = {"primary_accuracy": responses} if all(responses) else {}
    columns |= {metrics[name]: (name, name) for name in first.measures if name in second.measures}
    found: list[Comparison] = []
    for metric, names in columns.items():
        yield Progress("Comparing the models", len(found) / len(columns))
        rows = [_rows(design, each.group, name) for each, name in zip(pair, names, strict=True)]
        if shared := rows[0].keys() & rows[1].keys():
            is_rate = names[0] not in design.roles.score
            found.append(_paired(metric, (first.name, second.name), rows, shared, is_rate))
    return found, "" if found else f"{both}: they share no scored item."


def _find(entrants: list[Entrant], name: str) -> Entrant:
    for key in (str, name_key):
        for each in entrants:
            if key(each.name) == key(name):
                return each
    raise ResultsError(
        f"No model is called {quoted(name)}. There are {listed(e.name for e in entrants)}."
    )


def _why_not(design: Design, first: Entrant, second: Entrant) -> str:
    roles = design.roles
    if not roles.item and (first.group != second.group or design.plan.weights):
        return "no item id says which of their rows are the same case"
    if first.group == second.group:
        return ""
    questions = [name for name in called(design.table.columns, WORDING) if name not in roles.item]
    for name in (*roles.reference, *questions):
        values = design.plan.groups.by(name)
        rows = set(zip(design.within.codes, design.items.codes, values.codes, strict=True))
        one, other = (
            {
                item: code
                for group, item, code in rows
                if group == each.group and values.names[code][0]
            }
            for each in (first, second)
        )
        if any(other.get(item, code) != code for item, code in one.items()):
            what = "right answers" if name in roles.reference else "questions"
            return f"the same id has different {what} for them, so it is not the same case"
    return ""


def _rows(design: Design, group: int, name: str) -> Rows:
    values: Iterable[float | None]
    if marking := design.plan.markings.get(name):
        marks = map(marking.mark, marking.references.codes, marking.responses.codes, strict=False)
        values = (None if right == NO_CLASS else right == decided for right, decided in marks)
    else:
        values = map(design.plan.meanings[name].__getitem__, design.table.columns[name].codes)
    items = design.items.codes if design.roles.item else range(design.table.rows)
    every = zip(items, values, design.plan.weights or repeat(1), strict=False)
    rows: Rows = defaultdict(list)
    for item, value, weight in compress(every, map(group.__eq__, design.within.codes)):
        if value is not None and weight:
            rows[item].append((value, weight))
    return rows


def _paired(
    metric: str, names: tuple[str, str], rows: list[Rows], shared: set[int], is_rate: bool
) -> Comparison:
    gaps = [_mean(rows[0][item]) - _mean(rows[1][item]) for item in shared]
    is_once = all(len(each[item]) == 1 == each[item][0][1] for each in rows for item in shared)
    if is_rate and is_once:
        difference = rate_difference(gaps.count(1), gaps.count(-1), len(gaps))
    else:
        difference = mean_difference(gaps, 1 if is_rate else inf)
    unshared = len(rows[0]) - len(shared), len(rows[1]) - len(shared)
    return Comparison(metric, *names, is_rate, difference, unshared)


def _mean(rows: list[tuple[float, int]]) -> float:
    if len(rows) == 1:
        return float(rows[0][0])
    return fsum(value * weight for value, weight in rows) / sum(weight for _, weight in rows)
