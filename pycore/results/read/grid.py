"""Rows as people lay them out: a title, perhaps a header, gaps, and notes underneath."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice, zip_longest

from pycore.results.messages import NoTableError, ResultsError, quoted
from pycore.results.read.builder import CHUNK_ROWS, TableBuilder
from pycore.results.read.header import (
    first_row,
    is_header,
    is_units,
    joined,
    lacks_first_name,
    reach,
    role_names,
    upper_header,
)
from pycore.results.read.table import Table, name_key
from pycore.results.work import Progress, Sliced
from pycore.stats.formatting import counted

# Where a row begins, and its cells.
Row = tuple[int, list[str]]
MOST_NOTES = 8
# A line of dashes this near the top underlines a title or a header. Further down, it is a row.
MOST_LINES_TO_A_RULE = 2
SAMPLE_ROWS = 200
RULE = re.compile(r"[-=:+ ]*---[-=:+ ]*")


def read_grid(
    rows: Iterator[Row],
    share: Callable[[int], float],
    unit: str,
    header: bool | None,
    named: Collection[str],
) -> Sliced[Table]:
    builder, gaps = TableBuilder(unit, named), list[int]()
    filled = _filled(rows, gaps)
    top = list(islice(filled, SAMPLE_ROWS))
    if not top:
        raise NoTableError("It has no rows of results.")
    sample = [[cell.strip() for cell in cells] for _, cells in top]
    first = first_row(sample)
    has_header = is_header(sample[first], sample[first + 1 :]) if header is None else header
    titles, start = first, first + has_header
    if has_header and unit == "row" and (upper := upper_header(sample, first)) is not None:
        titles, start = upper, upper + 2
        sample[first] = joined(sample[upper], sample[upper + 1])
    if has_row_names := has_header and lacks_first_name(sample[first], sample[start:]):
        sample[first].insert(0, "")
    # In text, a row longer than the header has a stray separator. In a sheet it cannot.
    width = len(sample[first]) if has_header and unit == "line" else _width(sample[first:], unit)
    names = _names(sample[first] if has_header else [], width)
    builder.named |= {name_key(n) for number, n in enumerate(names, 1) if str(number) in named}
    heading = top[first][1] if has_header else None
    notes = [f"Skipped {_span(unit, top[:titles])} above the table."] if titles else []
    if has_row_names:
        notes.append("The header is one name short, so the first column was read as row names.")
    if has_header and header is None and not role_names(sample[first], sample):
        notes.append(f"Took {_span(unit, top[titles:start])} as the header.")
    if has_header and is_units(sample[start:]):
        notes.append(f"Skipped {_span(unit, [top[start]])}, as units.")
        start += 1

    body, pending, repeats = chain(top[start:], filled), list[Row](), 0
    while chunk := list(islice(body, max(1, CHUNK_ROWS * 100 // max(100, width)))):
        kept = [row for row in chunk if row[1] != heading]
        repeats += len(chunk) - len(kept)
        pending += kept
        _add(builder, pending[:-MOST_NOTES], names)
        del pending[:-MOST_NOTES]
        yield Progress("Reading", share(chunk[-1][0]))
    end = _end_of_rows(pending, sample[start:])
    _add(builder, pending[:end], names)
    if pending[end:]:
        notes.append(f"Skipped {_span(unit, pending[end:])} under the table, as notes.")
    if repeats:
        notes.append(f"Skipped {counted(repeats, 'repeat')} of the header.")
    table = builder.table().noting(*notes)
    empty = sum(top[first][0] < place < table.places[-1] for place in gaps)
    given = set(sample[first]) if has_header else set()
    columns = {name: c for name, c in table.columns.items() if name in given or any(c.values)}
    numbered = tuple(name for name in names if name in columns or name in builder.left_out)
    return table._replace(
        columns=columns, empty_rows=empty, has_header=has_header, header=numbered * has_header
    )


def _filled(rows: Iterator[Row], gaps: list[int]) -> Iterator[Row]:
    seen = 0
    for row in rows:
        text = "".join(row[1])
        if not text or text.isspace():
            gaps.append(row[0])
        elif seen > MOST_LINES_TO_A_RULE or not RULE.fullmatch(text[:500]):
            seen += 1
            yield row


def _end_of_rows(last_rows: list[Row], first_rows: list[list[str]]) -> int:
    """Before any comments, unless the table's own rows begin with their mark too."""
    end = len(last_rows)
    if first_rows and not first_rows[0][0].startswith("# "):
        while end and last_rows[end - 1][1][0].lstrip().startswith("# "):
            end -= 1
    return end


def _width(rows: list[list[str]], unit: str) -> int:
    widths = Counter(map(len, rows))
    return widths.most_common(1)[0][0] if unit == "line" else max(widths)


def _names(header: list[str], width: int) -> list[str]:
    """A column with no name goes by its number, and one with another's name gains it."""
    names: dict[str, None] = {}
    for number, cell in enumerate([*header, *[""] * width][:width], 1):
        name = " ".join(cell.split()) or f"{'column ' * (str(number) in header)}{number}"
        while name in names:
            name = f"{name} ({number})"
        names[name] = None
    return list(names)


def _add(builder: TableBuilder, rows: list[Row], names: list[str]) -> None:
    if not rows:
        return
    places, cells = zip(*rows, strict=True)
    if max(map(len, cells)) > len(names):
        for place, row in rows:
            if (last := reach(row)) > len(names):
                raise ResultsError(
                    f"{builder.unit.title()} {place:,}, column {last}: {quoted(row[last - 1])} "
                    f"is past the table’s {len(names)} columns. Does a value before it hold the "
                    "separator without quotation marks? If not, the file is no table."
                )
    builder.add(places, dict(zip(names, zip_longest(*cells, fillvalue=""), strict=False)))


def _span(unit: str, rows: list[Row]) -> str:
    first, last = rows[0][0], rows[-1][0]
    return f"{unit} {first:,}" if first == last else f"{unit}s {first:,} to {last:,}"
