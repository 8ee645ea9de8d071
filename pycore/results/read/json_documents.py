"""Finds the records in JSON: lines, an array, a known tool's log, or lists inside an object."""

import json
import re
from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any

from pycore.results.messages import NoTableError
from pycore.results.read.builder import CHUNK_ROWS
from pycore.results.read.column_names import is_known_name
from pycore.results.read.harness import samples_in_summary
from pycore.results.read.inspect_log import inspect_table, is_inspect_log
from pycore.results.read.json_records import Batch, read_records
from pycore.results.read.json_text import check_depth, mistakes_reported
from pycore.results.read.lines import Lines
from pycore.results.read.promptfoo import is_promptfoo_result, promptfoo_table
from pycore.results.read.sheets import choose_sheets
from pycore.results.read.table import Table
from pycore.results.roles import Names
from pycore.results.work import Work

GAP = re.compile(r"[\s,]*")
SPACE = re.compile(r"\s*")
DECODER = json.JSONDecoder()
# How far inside an object its lists of records are looked for.
DEEPEST_LIST = 3
Records = list[dict[str, Any]]


def read_json(text: str, sheets: Names, named: Collection[str]) -> Work[list[Table]]:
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


def _read(batches: Iterator[Batch], named: Collection[str]) -> Work[Table]:
    first = next(batches)
    batches = chain([first], batches)
    if first.records and is_promptfoo_result(first.records[0]):
        return promptfoo_table([record for batch in batches for record in batch.records])
    return (yield from read_records(batches, named))


def _read_object(outer: dict[str, Any], wanted: Names, named: Collection[str]) -> Work[list[Table]]:
    if is_inspect_log(outer):
        return [inspect_table(outer, outer.get("samples") or [])]
    if (samples := samples_in_summary(outer)) is not None:
        return [(yield from _read(_listed(samples), named))]
    lists = {} if is_promptfoo_result(outer) else dict(_lists(outer, "", 1))
    if not lists or _by_column(outer) or _by_key(outer):
        return [(yield from _read(_listed(_as_records(outer)), named))]
    known = [name for name, each in lists.items() if is_promptfoo_result(each[0])]
    if known:
        return [(yield from _read(_listed(lists[known[0]]), named))]
    likely = [name for name, each in lists.items() if any(map(is_known_name, each[0]))]
    tables = []
    for name in choose_sheets(wanted, lists, likely or [*lists], [*lists], "list"):
        table = yield from _read(_listed(lists[name]), named)
        tables.append(
            table._replace(sheets=tuple(lists), sheet=(name,)) if lists.keys() - {name} else table
        )
    return tables


def _lists(outer: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, Records]]:
    for key, value in outer.items():
        if type(value) is list and value and type(value[0]) is dict:
            yield prefix + key, value
        elif type(value) is dict and depth < DEEPEST_LIST:
            yield from _lists(value, f"{prefix}{key}.", depth + 1)


def _as_records(outer: dict[str, Any]) -> Records:
    records = _by_column(outer) or _by_key(outer)
    if not records and sum(map(is_known_name, outer)) < 2 and not is_promptfoo_result(outer):
        raise NoTableError("The JSON is no table: it holds no list of records, one for each case.")
    return records or [outer]


def _by_column(outer: dict[str, Any]) -> Records:
    """A list for each column, or pandas' own forms: values by row label, or rows under `data`."""
    names, rows = outer.get("columns"), outer.get("data")
    if type(names) is list and type(rows) is list and all(type(row) is list for row in rows):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    if not any(map(is_known_name, outer)):
        return []
    if all(type(each) is dict for each in outer.values()):
        labels = dict.fromkeys(chain.from_iterable(outer.values()))
        is_nested = any(
            type(cell) in (list, dict) for each in outer.values() for cell in each.values()
        )
        is_ragged = len(labels) > min(map(len, outer.values()))
        if (
            is_ragged
            or (is_nested and not all(map(str.isdecimal, labels)))
            or any(map(is_known_name, labels))
        ):
            return []
        return [{name: each[label] for name, each in outer.items()} for label in labels]
    lists = {name: each for name, each in outer.items() if type(each) is list}
    sizes = set(map(len, lists.values()))
    others = [name for name in outer if name not in lists and type(outer[name]) is not str]
    if len(sizes) != 1 or others or any(type(each[0]) is dict for each in lists.values() if each):
        return []
    is_one_record = len(lists) == 1 < len(outer)
    rows = () if is_one_record else zip(*lists.values(), strict=True)
    return [outer | dict(zip(lists, row, strict=True)) for row in rows]


def _by_key(outer: dict[str, Any]) -> Records:
    """Records under their ids or their models' names."""
    records = list(outer.values())
    if not records[1:] or any(type(each) is not dict for each in records):
        return []
    shared = set(records[0]).intersection(*records)
    # A list of records under every key is a table for each, and not a field.
    fields = [key for key in shared if not dict(_lists({key: records[0][key]}, "", DEEPEST_LIST))]
    if not any(map(is_known_name, fields)):
        return []
    key = "name" if "name" not in shared else "name_"
    return [{key: name} | record for name, record in outer.items()]


def _listed(records: Records) -> Iterator[Batch]:
    for first in range(0, len(records) or 1, CHUNK_ROWS):
        some = records[first : first + CHUNK_ROWS]
        yield Batch([1] * len(some), some, first / (len(records) or 1))


def _by_lines(text: str) -> Iterator[Batch]:
    """One call parses a whole batch, which is several times as fast as a call for each line."""
    lines, line, start = Lines(text), 1, 0
    for batch in lines.batches():
        places = [number for number, each in enumerate(batch, line) if not each.isspace()]
        filled = batch if len(places) == len(batch) else [batch[place - line] for place in places]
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
