"""Rows as people lay them out: a title, perhaps a header, gaps, and totals underneath."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice, zip_longest

from pycore.results.infer.summary_rows import end_of_results
from pycore.results.read.header import (
    first_row,
    is_header,
    is_units,
    lacks_first_name,
    reach,
    role_names,
)
from pycore.results.read.table import CHUNK_ROWS, Table, TableBuilder, check_size
from pycore.results.work import Progress, ResultsError, Work, quoted
from pycore.stats.formatting import counted

# Where a row begins, and its cells.
Row = tuple[int, list[str]]
MOST_TOTAL_ROWS = 8
# A line of dashes this near the top underlines a title or a header. Further down, it is a row.
MOST_LINES_TO_A_RULE = 2
SAMPLE_ROWS = 200
RULE = re.compile(r"[-=:+ ]*---[-=:+ ]*")


def read_grid(
    rows: Iterator[Row], share: Callable[[int], float], unit: str, header: bool | None
) -> Work[Table]:
    builder = TableBuilder(unit)
    filled = _filled(rows, builder)
    top = list(islice(filled, SAMPLE_ROWS))
    if not top:
        raise ResultsError("The file has no rows of results.")
    sample = [[cell.strip() for cell in cells] for _, cells in top]
    first = first_row(sample)
    has_header = is_header(sample[first], sample[first + 1 :]) if header is None else header
    if has_row_names := has_header and lacks_first_name(sample[first], sample[first + 1 :]):
        sample[first].insert(0, "")
    # In text, a row longer than the header has a stray separator. In a sheet it cannot.
    width = len(sample[first]) if has_header and unit == "line" else _width(sample[first:], unit)
    check_size(1, width)
    names = _names(sample[first] if has_header else [], width)
    heading = top[first][1] if has_header else None
    builder.empty_rows -= top[first][0] - 1 - first  # Gaps above the table are not rows of it.
    notes = [f"Skipped {_span(unit, top[:first])} above the table."] if first else []
    if has_row_names:
        notes.append("The header is one name short, so the first column was read as row names.")
    if has_header and header is None and not role_names(sample[first], sample):
        notes.append(f"Took {_span(unit, [top[first]])} as the header.")

    start = first + has_header
    if has_header and is_units(sample[start:]):
        notes.append(f"Skipped {_span(unit, [top[start]])}, as units.")
        start += 1

    body, pending, repeats = chain(top[start:], filled), list[Row](), 0
    while chunk := list(islice(body, CHUNK_ROWS)):
        kept = [row for row in chunk if row[1] != heading]
        repeats += len(chunk) - len(kept)
        pending += kept
        _add(builder, pending[:-MOST_TOTAL_ROWS], names)
        del pending[:-MOST_TOTAL_ROWS]
        yield Progress("Reading", share(chunk[-1][0]))
    end = end_of_results([cells for _, cells in pending], sample)
    _add(builder, pending[:end], names)
    if pending[end:]:
        notes.append(f"Skipped {_span(unit, pending[end:])} under the table, as totals or notes.")
    if repeats:
        notes.append(f"Skipped {counted(repeats, 'repeat')} of the header.")
    table = builder.table()
    named = set(sample[first]) if has_header else set()
    columns = {name: c for name, c in table.columns.items() if name in named or any(c.values)}
    return table._replace(columns=columns, notes=tuple(notes), has_header=has_header)


def _filled(rows: Iterator[Row], builder: TableBuilder) -> Iterator[Row]:
    gap = seen = 0
    for row in rows:
        text = "".join(row[1])
        if not text or text.isspace():
            gap += 1
        elif seen > MOST_LINES_TO_A_RULE or not RULE.fullmatch(text[:500]):
            # Counted only now, because empty rows after the last one are no part of the table.
            builder.empty_rows, gap, seen = builder.empty_rows + gap, 0, seen + 1
            yield row


def _width(rows: list[list[str]], unit: str) -> int:
    widths = Counter(map(len, rows))
    return widths.most_common(1)[0][0] if unit == "line" else max(widths)


def _names(header: list[str], width: int) -> list[str]:
    """A column with no name goes by its number, and one with another's name gains it."""
    names: dict[str, None] = {}
    for number, cell in enumerate([*header, *[""] * width][:width], 1):
        name = " ".join(cell.split()) or str(number)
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
                    "separator without quotation marks?"
                )
    builder.add(places, dict(zip(names, zip_longest(*cells, fillvalue=""), strict=False)))


def _span(unit: str, rows: list[Row]) -> str:
    first, last = rows[0][0], rows[-1][0]
    return f"{unit} {first:,}" if first == last else f"{unit}s {first:,} to {last:,}"
