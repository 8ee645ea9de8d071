"""JSON Lines, or a JSON array of objects. A nested field is a column named by its dotted path."""

import json
import re
from collections.abc import Hashable, Iterator
from itertools import chain
from typing import Any

from pycore.results.read.lines import Lines
from pycore.results.read.table import CHUNK_ROWS, Table, TableBuilder, check_size
from pycore.results.work import Progress, ResultsError, Work, quoted

MAX_DEPTH = 20
GAP = re.compile(r"[\s,]*")
SPACE = re.compile(r"\s*")
DECODER = json.JSONDecoder()
NO_FIELDS: dict[str, Any] = {}
# Records with the lines that they begin on, and the share of the text read so far.
Batch = tuple[list[int], list[Any], float]


def read_json(text: str) -> Work[Table]:
    builder = TableBuilder("line")
    try:
        for places, records, share in _batches(text, builder):
            if set(map(type, records)) - {dict}:
                place = next(p for p, r in zip(places, records, strict=True) if type(r) is not dict)
                raise ResultsError(f"Line {place:,}: each result must be a JSON object, in {{ }}.")
            builder.add(places, _flatten(records, "", {}, 0))
            yield Progress("Reading", share)
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        where = f"Line {error.lineno:,}, column {error.colno:,}"
        raise ResultsError(f"{where}: this is not valid JSON ({reason}).") from None
    except ResultsError:
        raise
    except (RecursionError, ValueError):
        raise ResultsError("The JSON is nested too deeply, or has a number too long.") from None
    table = builder.table()
    if table.rows > 1 and table.places[0] == table.places[-1]:  # All on one line.
        table.places[:] = type(table.places)("I", range(1, table.rows + 1))
        return table._replace(unit="record")
    return table


def _batches(text: str, builder: TableBuilder) -> Iterator[Batch]:
    start = _skip(SPACE, text, 0)
    if text[start] == "[":
        return _one_by_one(text, start + 1, 1 + text.count("\n", 0, start), closer="]")
    first, end = DECODER.raw_decode(text, start)
    lists = [value for value in first.values() if type(value) is list and value]
    tables = [value for value in lists if type(value[0]) is dict]
    if _skip(SPACE, text, end) == len(text):
        if tables:
            return _wrapped(first, tables)
        by_column = all(type(v) is list or (type(v) is dict and "0" in v) for v in first.values())
        if first and by_column:
            raise ResultsError(
                'The JSON holds columns, not records. In pandas, save it with orient="records".'
            )
    return _by_lines(text, builder)


def _by_lines(text: str, builder: TableBuilder) -> Iterator[Batch]:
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
        builder.empty_rows += len(batch) - len(places)
        yield places, records, lines.share
        line, start = line + len(batch), lines.position


def _one_by_one(text: str, position: int, line: int, closer: str) -> Iterator[Batch]:
    places, records, counted = [], [], position
    while text[(position := _skip(GAP, text, position)) : position + 1] != closer:
        line, counted = line + text.count("\n", counted, position), position
        record, position = DECODER.raw_decode(text, position)
        places.append(line)
        records.append(record)
        if len(records) == CHUNK_ROWS:
            yield places, records, position / len(text)
            places, records = [], []
    if (end := _skip(SPACE, text, position + len(closer))) < len(text):
        raise json.JSONDecodeError("Text after the end of the array", text, end)
    yield places, records, 1


def _wrapped(outer: dict[str, Any], tables: list[list[Any]]) -> Iterator[Batch]:
    """An object around the array, as in {"results": [...]}."""
    if tables[1:]:
        names = ", ".join(quoted(key) for key in outer if any(outer[key] is t for t in tables))
        raise ResultsError(f"The JSON holds several lists of records: {names}. Keep one of them.")
    for first in range(0, len(tables[0]), CHUNK_ROWS):
        records = tables[0][first : first + CHUNK_ROWS]
        yield [1] * len(records), records, first / len(tables[0])


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _flatten(
    records: list[dict[str, Any]], prefix: str, columns: dict[str, list[Hashable]], depth: int
) -> dict[str, list[Hashable]]:
    keys = dict.fromkeys(chain.from_iterable(records))
    check_size(1, len(columns) + len(keys))
    for key in keys:
        name, values = prefix + key.strip(), [record.get(key) for record in records]
        kinds = set(map(type, values))
        if dict in kinds and depth < MAX_DEPTH:
            nested = [value if type(value) is dict else NO_FIELDS for value in values]
            _flatten(nested, f"{name}.", columns, depth + 1)
            if kinds <= {dict, type(None)}:
                continue
            values = [None if type(value) is dict else value for value in values]
        if name in columns:
            raise ResultsError(f"Two different fields are both called {quoted(name)}. Rename one.")
        columns[name] = list(map(_scalar, values)) if kinds & {list, dict} else values
    return columns


def _scalar(value: Any) -> Hashable:
    """A list of one value is that value, as evaluation tools write a single response."""
    while type(value) is list and len(value) < 2:
        value = value[0] if value else None
    scalar: Hashable = value
    return json.dumps(value, ensure_ascii=False) if type(value) in (list, dict) else scalar
