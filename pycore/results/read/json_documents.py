"""Finds the records in JSON: lines, an array, a known tool's log, or lists inside an object."""

import json
import re
from collections.abc import Collection, Iterator
from itertools import chain

from pycore.results.read.builder import CHUNK_ROWS
from pycore.results.read.column_names import is_known_name
from pycore.results.read.harness import samples_in_summary
from pycore.results.read.inspect_log import inspect_table, is_inspect_log
from pycore.results.read.json_records import Batch, read_records
from pycore.results.read.json_shapes import (
    as_one_record,
    by_column,
    by_key,
    by_model,
    check_whole,
    lists_inside,
)
from pycore.results.read.json_text import Record, check_depth, mistakes_reported
from pycore.results.read.lines import Lines
from pycore.results.read.promptfoo import is_promptfoo_result, promptfoo_table
from pycore.results.read.sheets import choose_sheets
from pycore.results.read.table import Table
from pycore.results.roles import Names
from pycore.results.work import Sliced

GAP = re.compile(r"[\s,]*")
SPACE = re.compile(r"\s*")
DECODER = json.JSONDecoder()


def read_json(text: str, sheets: Names, named: Collection[str]) -> Sliced[list[Table]]:
    check_depth(text.encode(errors="replace"))
    with mistakes_reported():
        start = _skip(SPACE, text, 0)
        if text[start] == "[":
            batches = _one_by_one(text, start + 1, 1 + text.count("\n", 0, start), closer="]")
            return [(yield from _read(batches, named))]
        first, end = DECODER.raw_decode(text, start)
        if _skip(SPACE, text, end) < len(text):
            return [(yield from _read(_by_lines(text), named))]
        return (yield from _read_object(first, sheets, named))


def _read(batches: Iterator[Batch], named: Collection[str]) -> Sliced[Table]:
    first = next(batches)
    batches = chain([first], batches)
    if first.records and is_promptfoo_result(first.records[0]):
        return promptfoo_table([record for batch in batches for record in batch.records])
    if first.share == 1 and (cases := by_model(first.records)):
        batches = _in_batches(cases)
    return (yield from read_records(batches, named))


def _read_object(outer: Record, wanted: Names, named: Collection[str]) -> Sliced[list[Table]]:
    if is_inspect_log(outer):
        return [inspect_table(outer, outer.get("samples") or [])]
    lists = dict(lists_inside(outer))
    results = (each for each in ([outer], *lists.values()) if is_promptfoo_result(each[0]))
    records = next(results, None) or samples_in_summary(outer) or by_column(outer) or by_key(outer)
    if records or not lists:
        return [(yield from _read(_in_batches(records or as_one_record(outer)), named))]
    likely = [name for name, each in lists.items() if any(map(is_known_name, each[0]))]
    tables = []
    for name in choose_sheets(wanted, lists, likely or [*lists], [*lists], "list"):
        if not wanted:
            check_whole(outer, name, lists[name])
        table = yield from _read(_in_batches(lists[name]), named)
        tables.append(table._replace(sheets=tuple(lists), sheet=(name,)))
    return tables


def _in_batches(records: list[Record]) -> Iterator[Batch]:
    for first in range(0, len(records) or 1, CHUNK_ROWS):
        some = records[first : first + CHUNK_ROWS]
        yield Batch([1] * len(some), some, (first + len(some)) / (len(records) or 1))


def _by_lines(text: str) -> Iterator[Batch]:
    """One call parses a whole batch, which is several times as fast as a call for each line."""
    lines, line, start = Lines(text), 1, 0
    for batch in lines.batches():
        places, filled = [*range(line, line + len(batch))], batch
        if any(map(str.isspace, batch)):
            places = [place for place in places if not batch[place - line].isspace()]
            filled = [batch[place - line] for place in places]
        try:
            records = json.loads(f"[{','.join(filled)}]")
        except json.JSONDecodeError:
            records = []
        if len(records) != len(places):  # A mistake to find, or records spread over lines.
            yield from _one_by_one(text, start, line, closer="")
            return
        yield Batch(places, records, lines.share, len(batch) - len(places))
        line, start = line + len(batch), lines.position


def _one_by_one(text: str, position: int, line: int, closer: str) -> Iterator[Batch]:
    places, records, counted = [], [], position
    while text[(position := _skip(GAP, text, position)) : position + 1] != closer:
        line, counted = line + text.count("\n", counted, position), position
        record, position = DECODER.raw_decode(text, position)
        places.append(line)
        records.append(record)
        if len(records) == CHUNK_ROWS:
            yield Batch(places, records, position / len(text))
            places, records = [], []
    if (end := _skip(SPACE, text, position + len(closer))) < len(text):
        raise json.JSONDecodeError("Text after the end of the array", text, end)
    yield Batch(places, records, 1)


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position
