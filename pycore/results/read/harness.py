"""The samples that lm-evaluation-harness logs, in JSON or exported as a table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from pycore.results.messages import NoTableError, listed
from pycore.results.read.column_names import words
from pycore.results.read.json_text import Record
from pycore.results.read.table import Column, Schema, Table
from pycore.results.read.tool_logs import schema_checked
from pycore.results.read.values import is_flags, is_numbers
from pycore.results.roles import Roles

TOOL = "lm-evaluation-harness"
OWN_FIELD = re.compile(
    r"(doc|target|arguments|resps|filtered_resps|truth|filter|metrics|task|model)(\..*)?"
    r"|doc_id|\w+_hash|(prompt|logit)_\d+"
)
# The samples do not say how a metric is aggregated, so only a name that means a mean is trusted.
A_MEAN = re.compile(
    r"acc|accuracy|em|exact|match|pass|correct|f1|precision|recall|score|rate|bleu|bleurt|rouge\w*"
)
NO_MEAN = re.compile(r"perplexity|ppl|bias|macro|micro|weighted|corpus|consistency|brier")
SAMPLES_FILE = re.compile(r"samples_(?P<task>.+)_\d{4}-\d\d-\d\dT[\d.-]+\.jsonl")


def samples_in_summary(document: Record) -> list[Record] | None:
    """The harness's file of totals holds the samples only if a program of one's own saved it."""
    if not {"results", "versions"} <= document.keys():
        return None
    if not document.get("samples"):
        raise NoTableError(
            f"It holds only the totals of {TOOL}. Open the samples files that --log_samples writes."
        )
    with schema_checked(TOOL):
        return [
            {"task": task} | each for task, some in document["samples"].items() for each in some
        ]


def as_harness_samples(table: Table, file_name: str) -> Table:
    """The table with its schema, if it is the harness's."""
    columns = table.columns
    if table.schema or not ("doc_id" in columns and {"filtered_resps", "logit_0"} & columns.keys()):
        return table
    if "task" not in columns and (named := SAMPLES_FILE.fullmatch(file_name)):
        table = table.adding(Column.of("task", [named["task"]] * table.rows))
    roles = Roles(item=("doc_id",), pack=("task",) * ("task" in table.columns))
    roles = roles.plus("model", *(name for name in ("model", "filter") if name in columns))
    metrics, others = _metrics(table), []
    table, roles = _told_apart(table, roles)
    for name in metrics:
        if role := _role(columns[name]):
            roles = roles.plus(role, name)
        else:
            others.append(name)
    table = table._replace(schema=Schema(TOOL, roles))
    cause = "such a metric may not be a mean over samples"
    return table.noting(f"Left out {listed(others)}: {cause}.") if others else table


def _metrics(table: Table) -> list[str]:
    """Newer versions list them. In older ones, they are whatever else a sample holds."""
    if "metrics" not in table.columns:
        return [name for name in table.columns if not OWN_FIELD.fullmatch(name)]
    # A CSV export can hold the list in Python's spelling, or cut short.
    named = {name for text in table.columns["metrics"].values for name in re.split("[\"']", text)}
    return [name for name in table.columns if name.partition(".")[0] in named or name in named]


def _role(column: Column) -> str:
    parts = words(column.name)
    if (
        "." in column.name
        or not any(map(A_MEAN.fullmatch, parts))
        or any(map(NO_MEAN.fullmatch, parts))
    ):
        return ""
    return "outcome" if is_flags(column) else "score" if is_numbers(column) else ""


def _told_apart(table: Table, roles: Roles) -> tuple[Table, Roles]:
    """A document comes again for each filter, which older versions do not name."""

    def keys(names: Iterable[str]) -> list[tuple[int, ...]]:
        return list(zip(*(table.columns[name].codes for name in names), strict=True))

    within = (*roles.unpooled, "doc_id")
    if len(set(keys(within))) == table.rows:
        return table, roles
    content = ["doc_hash"] if "doc_hash" in table.columns else []
    content = content or [name for name in table.columns if name.startswith(("doc.", "target"))]
    if len(set(documents := keys([*within, *content]))) > len(set(keys(within))):
        # Several tasks were put in one file, and each numbers its documents from 0.
        table = table.adding(Column.of("document", keys(["doc_id", *content])))
        roles = roles._replace(item=("document",))
    if "filter" not in table.columns and len(set(documents)) < table.rows:
        table = table.adding(Column.of("filter", (f"filter {turn}" for turn in _turns(documents))))
        roles = roles.plus("model", "filter")
        table = table.noting("The file does not name its filters, so they are numbered in order.")
    return table, roles


def _turns(documents: list[tuple[int, ...]]) -> Iterator[int]:
    seen: Counter[tuple[int, ...]] = Counter()
    for document in documents:
        seen[document] += 1
        yield seen[document]
