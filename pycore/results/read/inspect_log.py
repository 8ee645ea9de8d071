"""An Inspect log as a Table: a row for each sample in each epoch."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from math import isclose, isfinite
from statistics import fmean
from typing import NamedTuple

from pycore.results.messages import NoTableError, listed, quoted
from pycore.results.read.json_text import Record
from pycore.results.read.table import NOT_SCORED, Schema, Table, ToolFigure, table_of
from pycore.results.read.tool_logs import CORRECT, WRONG, invalid, plain_fields, schema_checked
from pycore.results.roles import Roles
from pycore.stats.formatting import counted
from pycore.text.numbers import is_number

# As Inspect's own value_to_float has them.
LETTERS = {"C": 1.0, "I": 0.0, "P": 0.5, "N": 0.0}
WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
# The reasons for a score that Inspect lays at the model's door, and not the marker's.
NO_ANSWER = ("invalid_response_format", "refusal", "no_response")
# The last is the mean of a grouped metric's groups.
MEANS = ("accuracy", "mean", "all")


class Mark(NamedTuple):
    """One scorer's word on one sample."""

    # None where Inspect leaves it out of its own figure.
    value: float | None
    # Why the response is invalid, if it is.
    fault: str = ""
    is_number: bool = False


def is_inspect_log(document: Record) -> bool:
    about = document.get("eval")
    return type(about) is dict and {"task", "model"} <= about.keys() and "version" in document


def inspect_table(log: Record, samples: list[Record]) -> Table:
    with schema_checked("Inspect"):
        # A sample that was run again is logged again, and the later one stands.
        latest = {(str(each["id"]), each["epoch"]): each for each in samples}
        samples = sorted(latest.values(), key=lambda each: each["epoch"])
        if not samples:
            raise NoTableError("This Inspect log holds no samples. Log them, with log_samples on.")
        return _table(log, samples).noting(*_ending(log, samples))


def _table(log: Record, samples: list[Record]) -> Table:
    about, reported = log["eval"], _reported_means(log)
    scores = [dict(_scores(sample)) for sample in samples]
    names = dict.fromkeys(name for each in scores for name in each)
    marks = {name: each for name in names if (each := _marks(name, samples, scores))}
    if not marks:
        raise NoTableError(
            "This Inspect log has no scores that are letters, yes or no, or numbers."
        )
    binary = [name for name in marks if _is_pass_or_fail(marks[name], reported.get(name, []))]
    cells: dict[str, list[Hashable]] = {
        "id": [sample["id"] for sample in samples],
        "epoch": [sample["epoch"] for sample in samples],
        "model": [about["model"]] * len(samples),
        "task": [about["task"]] * len(samples),
    }
    roles = Roles(item=("id",), replicate=("epoch",), model=("model",), pack=("task",))
    figures = []
    for name, each in marks.items():
        role = "score" if name not in binary else "outcome" if binary[1:] else "verdict"
        column = role if role == "verdict" else f"{role}.{name}"
        cells[column], roles = _cells(each, role), roles.plus(role, column)
        figures += [
            _figure(column, name, cells["id"], each, *mean) for mean in reported.get(name, [])
        ]
    valid = [not any(mark.fault for mark in row) for row in zip(*marks.values(), strict=True)]
    if not (roles.verdict or all(valid)):
        cells["outcome.coverage"], roles = [*valid], roles.plus("outcome", "outcome.coverage")
    cells |= plain_fields("metadata.", [sample.get("metadata") or {} for sample in samples])
    notes = [
        f"A response that failed counts as 0 in {quoted(name)}."
        for name, each in marks.items()
        if name not in binary and _cells(each, "score") != [mark.value for mark in each]
    ]
    if (cluster := f"metadata.{_cluster_key(log)}") in cells:
        roles = roles._replace(item=(cluster,))
        notes.append(
            f"The log clusters its samples by {quoted(cluster)}, so each of those is one item."
        )
    if others := [name for name in names if name not in marks]:
        notes.append(f"Left out {listed(others)}, whose scores are neither marks nor numbers.")
    return table_of(cells, "sample", Schema("Inspect", roles, tuple(figures))).noting(*notes)


def _results(log: Record) -> list[Record]:
    return (log.get("results") or {}).get("scores") or []


def _cluster_key(log: Record) -> str | None:
    metrics = (metric for each in _results(log) for metric in each["metrics"].values())
    return next(filter(None, ((each.get("params") or {}).get("cluster") for each in metrics)), None)


def _scores(sample: Record) -> Iterator[tuple[str, Record]]:
    """A scorer can give several named values, each of which is a scorer here."""
    # The first format had one score a sample.
    scores = sample.get("scores") or ({"score": sample["score"]} if sample.get("score") else {})
    for scorer, score in scores.items():
        if type(score["value"]) is dict:
            for key, value in score["value"].items():
                yield f"{scorer}.{key}", score | {"value": value}
        else:
            yield scorer, score


def _marks(name: str, samples: list[Record], scores: list[Record]) -> list[Mark]:
    """None at all, if the scorer's values have no meaning as numbers."""
    marks = []
    for sample, score in zip(samples, (each.get(name, {}) for each in scores), strict=True):
        value, reason, error = score.get("value"), score.get("reason"), sample.get("error")
        fault = (
            reason.replace("_", " ") if reason in NO_ANSWER else "no answer (N)" * (value == "N")
        )
        if value is None or value != value:
            cause = error["message"] if type(error) is dict else error
            # Stopping the run is not the model's failure.
            has_failed = error and not str(cause).startswith("CancelledError")
            marks.append(Mark(None, invalid(cause) if has_failed else fault))
        elif type(value) is str and (value in LETTERS or value.lower() in WORDS):
            marks.append(Mark(LETTERS.get(value, WORDS.get(value.lower())), fault))
        elif type(value) in (bool, int, float) or (type(value) is str and _is_plain_number(value)):
            is_finite = isfinite(float(value))
            marks.append(Mark(float(value) if is_finite else None, fault, type(value) is not bool))
        else:
            return []
    return marks if any(mark.value is not None for mark in marks) else []


def _is_plain_number(text: str) -> bool:
    return is_number(text) and not {",", "%"} & set(text)


def _is_pass_or_fail(marks: list[Mark], reported: list[tuple[str, float, str]]) -> bool:
    """Numbers are scores, unless they are 0 and 1 and the log calls their mean an accuracy."""
    is_accuracy = any(metric == "accuracy" for metric, *_ in reported)
    return all(m.value in (0, 1, None) and (is_accuracy or not m.is_number) for m in marks)


def _cells(marks: list[Mark], role: str) -> list[Hashable]:
    if role == "verdict":
        return [
            CORRECT if value else fault or (NOT_SCORED if value is None else WRONG)
            for value, fault, _ in marks
        ]
    # A failure is worth nothing, but only a scale from 0 to 1 says what nothing is.
    nothing = 0.0 if all(0 <= (mark.value or 0) <= 1 for mark in marks) else None
    return [nothing if value is None and fault else value for value, fault, _ in marks]


def _reported_means(log: Record) -> dict[str, list[tuple[str, float, str]]]:
    """By scorer: the metric's name, its value, and how the epochs were reduced."""
    found = defaultdict(list)
    for entry in _results(log):
        name, scorer = entry["name"], entry.get("scorer", entry["name"])
        for metric, figure in entry["metrics"].items():
            if (
                metric in MEANS
                and type(figure["value"]) in (int, float)
                and isfinite(figure["value"])
            ):
                key = scorer if name == scorer else f"{scorer}.{name}"
                found[key].append((metric, figure["value"], entry.get("reducer") or "mean"))
    return found


def _figure(
    column: str,
    scorer: str,
    ids: list[Hashable],
    marks: list[Mark],
    metric: str,
    value: float,
    reducer: str,
) -> ToolFigure:
    scored = defaultdict(list)
    for item, mark in zip(ids, marks, strict=True):
        if mark.value is not None:
            scored[item].append(mark.value)
    mean = fmean(map(fmean, scored.values()))
    failed = sum(mark.value is None and bool(mark.fault) for mark in marks)
    if failed and isclose(mean, value):
        reason = (
            f"It leaves out the {counted(failed, 'response')} that failed. What was "
            "assigned stays in our denominator."
        )
    elif reducer != "mean":
        reason = f"It reduces each item’s epochs by {reducer}. Here an item’s score is their mean."
    else:
        reason = "It weighs or chooses the samples in another way. Here each item counts once."
    says = (
        f"Inspect reports {metric} {value:.4g} for {scorer}, over {counted(len(scored), 'sample')}"
    )
    return ToolFigure(column, says, value, reason)


def _ending(log: Record, samples: list[Record]) -> Iterator[str]:
    about = log["eval"]
    ids, epochs = about.get("dataset", {}).get("sample_ids"), about.get("config", {}).get("epochs")
    planned = len(ids or ()) * (epochs or 1)
    if log.get("status") != "success":
        yield "The run did not finish, so these may not be a fair sample of its items."
    if planned > len(samples):
        yield f"The log holds {len(samples):,} of the {planned:,} responses that were planned."
