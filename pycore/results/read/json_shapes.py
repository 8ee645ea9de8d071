"""The shapes besides a list of records in which JSON holds a table."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from pycore.results.messages import NoTableError, Question, choice, quoted
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import called, counts_of, is_called, is_known_name, mentions
from pycore.results.read.json_text import Record

# How far inside an object its lists of records are looked for.
DEEPEST_LIST = 3
# A list with such a name holds only some of the cases.
SELECTION = frozenset(("errors", "failures", "failed", "mistakes", "incorrect", "wrong", "correct"))


def lists_inside(
    outer: Record, prefix: str = "", depth: int = 1
) -> Iterator[tuple[str, list[Record]]]:
    for key, value in outer.items():
        if _is_records(value):
            yield prefix + key, value
        elif type(value) is dict and depth < DEEPEST_LIST:
            yield from lists_inside(value, f"{prefix}{key}.", depth + 1)


def _is_records(value: object) -> bool:
    return type(value) is list and bool(value) and type(value[0]) is dict


def check_whole(outer: Record, name: str, records: list[Record]) -> None:
    """Beside its totals, a report often lists only its errors, or a few examples."""
    levels = [outer, *(each for each in outer.values() if type(each) is dict)]
    stated = [total for each in levels for total in _stated_totals(each)]
    if stated and len(records) < min(stated):
        cause = f"It states a total of {min(stated):,}, but {quoted(name)} lists {len(records):,}."
    elif mentions(name, SELECTION):
        cause = f"Its only list is called {quoted(name)}."
    else:
        return
    raise Question(
        f"{cause} That may be only some of the cases, and no fair sample of them.",
        choice(f"Score those {len(records):,} all the same", "sheet", name),
    )


def as_one_record(outer: Record) -> list[Record]:
    is_flat = list not in map(type, outer.values())
    if not is_flat or sum(map(is_known_name, outer)) + sum(map(bool, map(counts_of, outer))) < 2:
        raise NoTableError("The JSON is no table: it holds no list of records, one for each case.")
    return [outer]


def by_column(outer: Record) -> list[Record]:
    """A list for each column, or pandas' own forms: values by row label, or rows under `data`."""
    names, rows = outer.get("columns"), outer.get("data")
    if type(names) is list and type(rows) is list and all(type(row) is list for row in rows):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    if all(type(each) is dict for each in outer.values()):
        labels = dict.fromkeys(chain.from_iterable(outer.values()))
        kinds = {type(cell) for each in outer.values() for cell in each.values()}
        is_nested = kinds & {list, dict} and not all(map(str.isdecimal, labels))
        is_ragged = any(len(each) < len(labels) for each in outer.values())
        if (
            is_nested
            or is_ragged
            or any(map(is_known_name, labels))
            or not any(map(is_known_name, outer))
        ):
            return []
        return [{name: each[label] for name, each in outer.items()} for label in labels]
    lists = {name: each for name, each in outer.items() if type(each) is list}
    size = max(map(len, lists.values()), default=0)
    columns = {name: each for name, each in lists.items() if len(each) == size > 1}
    # A shorter list can name the classes, but one of responses has lost some.
    is_cut = any(
        mentions(n, vocabulary.DECISION | vocabulary.REFERENCE) for n in lists.keys() - columns
    )
    if is_cut or any(map(_is_records, columns.values())) or not any(map(is_known_name, columns)):
        return []
    if any(mentions(name, frozenset(("matrix", "cm"))) for name in columns):
        return []
    return [
        _model_fields(outer) | dict(zip(columns, row, strict=True))
        for row in zip(*columns.values(), strict=True)
    ]


def by_key(outer: Record) -> list[Record]:
    """Records under their ids or their models' names."""
    records = list(outer.values())
    if not records[1:] or any(type(each) is not dict for each in records):
        return []
    shared = set(records[0]).intersection(*records)
    # A list of records under every key is a table for each, and not a field.
    if not any(is_known_name(key) and not _is_records(records[0][key]) for key in shared):
        return []
    key = "name" if "name" not in shared else "name_"
    return [{key: name} | record for name, record in outer.items()]


def by_model(records: list[Any]) -> list[Record]:
    """A record for each model, which holds the list of its cases."""
    cases: list[Record] = []
    for record in records:
        if type(record) is not dict or called(record, vocabulary.ITEM):
            return []
        lists = [v for v in record.values() if _is_records(v) and any(map(is_known_name, v[0]))]
        if (
            len(lists) != 1
            or not (model := _model_fields(record))
            or set(map(type, lists[0])) != {dict}
        ):
            return []
        if any(len(lists[0]) < total for total in _stated_totals(record)):
            return []
        cases += [model | case for case in lists[0]]
    is_each_once = len({str(_model_fields(record)) for record in records}) == len(records)
    return cases if is_each_once else []


def _stated_totals(record: Record) -> list[int]:
    return [v for k, v in record.items() if type(v) is int and counts_of(k) == "total"]


def _model_fields(record: Record) -> Record:
    return {k: v for k, v in record.items() if type(v) is str and is_called(k, vocabulary.MODEL)}
