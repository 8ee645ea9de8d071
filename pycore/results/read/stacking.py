"""Several tables as one, with a column that says which each row came from."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, repeat

from pycore.results.messages import ResultsError, quoted
from pycore.results.read.table import Column, Part, Schema, Table, check_size, name_key
from pycore.results.roles import Names, Roles

# Its own columns are told apart from this one by the brackets.
FILE_COLUMN = "(file)"


def stack(names: Sequence[str], tables: Sequence[Table], models: Sequence[str]) -> Table:
    """`names` tell the tables apart, and `models` are for those that name none of their own."""
    spellings: dict[str, str] = {}
    columns = [_by_first_spelling(table, spellings) for table in tables]
    starts = [0, *accumulate(table.rows for table in tables)]
    every = _union(columns)
    check_size(starts[-1], len(every))
    parts = [
        Part(name, table.unit, frozenset(own))
        for name, table, own in zip(names, tables, columns, strict=True)
    ]
    part_codes = array("I", chain.from_iterable(repeat(i, t.rows) for i, t in enumerate(tables)))
    stacked = [Column.of(FILE_COLUMN, map(models.__getitem__, part_codes))]
    for name in every:
        cells = (
            own[name].texts() if name in own else repeat("", table.rows)
            for table, own in zip(tables, columns, strict=True)
        )
        stacked.append(Column.of(name, chain.from_iterable(cells)))
    first = tables[0]
    return Table(
        {column.name: column for column in stacked},
        array("I", chain.from_iterable(table.places for table in tables)),
        first.unit,
        sum(table.empty_rows for table in tables),
        _notes(names, tables),
        has_header=next((t.has_header for t in tables if t.has_header is not None), None),
        header=first.header,
        commas_are_decimal=all(table.commas_are_decimal for table in tables),
        encoding=" ".join(dict.fromkeys(table.encoding for table in tables if table.encoding)),
        encodings=_union(table.encodings for table in tables),
        sheets=first.sheets,
        sheet=_union(table.sheet for table in tables),
        schema=_schema(names, tables, starts),
        lists=frozenset().union(*(table.lists for table in tables)),
        parts=tuple(parts),
        part_codes=part_codes,
    )


def _union(lists: Iterable[Iterable[str]]) -> Names:
    return tuple(dict.fromkeys(chain.from_iterable(lists)))


def _by_first_spelling(table: Table, spellings: dict[str, str]) -> dict[str, Column]:
    """`Passed` in one file is `passed` in another, unless one file has both."""
    if len(set(map(name_key, table.columns))) < len(table.columns):
        return table.columns
    return {spellings.setdefault(name_key(n), n): column for n, column in table.columns.items()}


def _notes(names: Sequence[str], tables: Sequence[Table]) -> tuple[str, ...]:
    """One that holds for every table is said once."""
    shared = [note for note in tables[0].notes if all(note in table.notes for table in tables)]
    own = (
        f"In {quoted(name)}: {note}"
        for name, table in zip(names, tables, strict=True)
        for note in table.notes
        if note not in shared
    )
    return (*shared, *own)


def _schema(names: Sequence[str], tables: Sequence[Table], starts: list[int]) -> Schema | None:
    tools = [table.schema.tool if table.schema else "a plain table" for table in tables]
    for name, tool in zip(names, tools, strict=True):
        if tool != tools[0]:
            raise ResultsError(
                f"{quoted(names[0])} and {quoted(name)} are of different kinds ({tools[0]}, and "
                f"{tool}). Open each kind on its own."
            )
    schemas = [table.schema for table in tables if table.schema]
    if not schemas:
        return None
    every = zip(*(schema.roles for schema in schemas), strict=True)
    roles = Roles(*map(_union, every))
    # A metric that is 0 or 1 throughout one file, and not another, is a score in both.
    roles = roles._replace(outcome=tuple(name for name in roles.outcome if name not in roles.score))
    figures = (
        figure._replace(row=start)
        for schema, start in zip(schemas, starts, strict=False)
        for figure in schema.figures
    )
    return Schema(tools[0], roles, tuple(figures))
