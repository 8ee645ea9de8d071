"""JSON records as a Table. A nested field is a column named by its dotted path."""

import json
from array import array
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from itertools import chain, repeat
from typing import Any, NamedTuple

from pycore.results.limits import MAX_COLUMNS
from pycore.results.messages import NoTableError, ResultsError, quoted
from pycore.results.read.builder import TableBuilder
from pycore.results.read.json_text import Record
from pycore.results.read.table import Table, check_size
from pycore.results.work import Progress, Sliced

DEEPEST_FIELD = 20
# An object with more keys than this has data for keys, such as the tokens of `logprobs`.
MOST_FIELDS = 200
# These name their metrics and strata by their keys, however many.
FAMILIES = ("", "outcome.", "score.", "stratum.")
NO_FIELDS: Record = {}


class Batch(NamedTuple):
    # The lines that the records begin on.
    places: list[int]
    records: list[Any]
    # Of the text, once these are read.
    share: float
    empty_lines: int = 0


def read_records(batches: Iterable[Batch], named: Collection[str]) -> Sliced[Table]:
    builder = TableBuilder("line", named)
    fields = _Fields(builder)
    for places, records, share, empty_lines in batches:
        if set(map(type, records)) - {dict}:
            place = next(p for p, r in zip(places, records, strict=True) if type(r) is not dict)
            kind = ResultsError if builder.places or type(records[0]) is dict else NoTableError
            raise kind(
                f"Line {place:,}: each result must be a JSON object, in {{ }}, so this is no table."
            )
        builder.add(places, fields.flatten(records, "", {}, 0))
        builder.empty_rows += empty_lines
        yield Progress("Reading", share)
    table = builder.table()._replace(lists=frozenset(fields.lists))
    if table.rows > 1 and table.places[0] == table.places[-1]:  # All on one line.
        return table._replace(places=array("I", range(1, table.rows + 1)), unit="record")
    return table


class _Fields:
    def __init__(self, builder: TableBuilder) -> None:
        self.builder = builder
        self.lists: set[str] = set()
        self.keys: defaultdict[str, set[str]] = defaultdict(set)

    def flatten(
        self, records: list[Record], prefix: str, columns: dict[str, list[Hashable]], depth: int
    ) -> dict[str, list[Hashable]]:
        for key in self._kept(prefix, dict.fromkeys(chain.from_iterable(records)), len(columns)):
            name, values = prefix + key.strip(), [*map(dict.get, records, repeat(key))]
            kinds = set(map(type, values))
            if dict in kinds and depth < DEEPEST_FIELD:
                nested: list[Any] = (
                    [v if type(v) is dict else NO_FIELDS for v in values]
                    if kinds - {dict}
                    else values
                )
                self.flatten(nested, f"{name}.", columns, depth + 1)
                if kinds <= {dict, type(None)}:
                    continue
                values = [None if type(value) is dict else value for value in values]
            if name in columns:
                raise ResultsError(
                    f"Two different fields are both called {quoted(name)}. Rename one."
                )
            self.lists.update([name] * (list in kinds))
            columns[name] = list(map(scalar, values)) if kinds & {list, dict} else values
        return columns

    def _kept(self, prefix: str, keys: Collection[str], columns: int) -> Collection[str]:
        builder, seen = self.builder, self.keys[prefix]
        if len(seen) <= MOST_FIELDS and prefix not in FAMILIES:
            seen.update(keys)
            if len(seen) > MOST_FIELDS:
                inside = (name for name in builder.codes if name.startswith(prefix))
                builder.leave_out([f"{prefix}*", *(n for n in inside if not builder.is_named(n))])
        if len(seen) > MOST_FIELDS:
            return [key for key in keys if builder.named and self._leads_to_named(prefix + key)]
        if columns + len(keys) > MAX_COLUMNS and not builder.is_crowded:
            builder.crowd()
        if not builder.is_crowded or len(keys) <= MOST_FIELDS:
            return keys
        names = set(builder.kept([prefix + key for key in keys]))
        check_size(1, len(names))
        return [key for key in keys if prefix + key in names or self._leads_to_named(prefix + key)]

    def _leads_to_named(self, name: str) -> bool:
        inside = f"{name.casefold()}."
        return self.builder.is_named(name) or any(n.startswith(inside) for n in self.builder.named)


def scalar(value: Any) -> Hashable:
    """A list of one value is that value, as evaluation tools write a single response."""
    while type(value) is list and len(value) < 2:
        value = value[0] if value else None
    single: Hashable = value
    return json.dumps(value, ensure_ascii=False) if type(value) in (list, dict) else single
