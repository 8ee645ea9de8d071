"""Rows as people lay them out: a title, perhaps a header, gaps, and totals underneath."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice, zip_longest

from pycore.results.column_names import is_known_name
from pycore.results.summary_rows import end_of_results
from pycore.results.table import CHUNK_ROWS, Table, TableBuilder, check_size
from pycore.results.values import FLAGS, is_number
from pycore.results.work import Progress, ResultsError, Work, quoted

# Where a row begins, and its cells.
Row = tuple[int, list[str]]
MOST_TITLE_ROWS = 20
MOST_TOTAL_ROWS = 8
# A line of dashes this near the top underlines a title or a header. Further down, it is a row.
MOST_LINES_TO_A_RULE = 2
SAMPLE_ROWS = 200
UNIT = re.compile(r"\(.{1,12}\)|\[.{1,12}\]|-|%")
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
    first = _first_row(sample)
    has_header = _is_header(sample[first], sample[first + 1 :]) if header is None else header
    if has_row_names := has_header and _lacks_first_name(sample[first], sample[first + 1 :]):
        sample[first].insert(0, "")
    width = _reach(sample[first]) if has_header else 0
    width = max(width, _usual_width(sample[first:]))
    check_size(1, width)
    names = _names(sample[first] if has_header else [], width)
    heading = top[first][1] if has_header else None
    builder.empty_rows -= top[first][0] - 1 - first  # Gaps above the table are not rows of it.
    notes = [f"Skipped {_span(unit, top[:first])} above the table."] if first else []
    if has_row_names:
        notes.append("The header is one name short, so the first column was read as row names.")
    if has_header and header is None and not _names_roles(sample[first]):
        notes.append(f"Took {_span(unit, [top[first]])} as the header.")

    start = first + has_header
    if has_header and _is_units(sample[start:]):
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
        notes.append(f"Skipped {repeats:,} repeat{'s' * (repeats > 1)} of the header.")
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


def _reach(cells: list[str]) -> int:
    return max((position for position, cell in enumerate(cells, 1) if cell.strip()), default=0)


def _usual_width(sample: list[list[str]]) -> int:
    return Counter(map(len, sample)).most_common(1)[0][0]


def _first_row(sample: list[list[str]]) -> int:
    """Past any title. A row that names roles is the header; otherwise the first full row is."""
    counts = [sum(map(bool, cells)) for cells in sample]
    full = max(min(2, max(counts)), (sorted(counts)[len(counts) // 2] + 1) // 2)
    uses = Counter(cell.casefold() for cells in sample for cell in cells if cell)
    first_full = None
    for index, cells in enumerate(sample[:MOST_TITLE_ROWS]):
        is_data = all(uses[cell.casefold()] > 1 or is_number(cell) for cell in cells if cell)
        if counts[index] >= full and _names_roles(cells) and _reach(cells) >= _usual_reach(sample):
            return index
        if first_full is None and (counts[index] >= full or is_data):
            first_full = index
        if is_data and index > 0:
            break
    return first_full or 0


def _usual_reach(sample: list[list[str]]) -> int:
    return sorted(map(_reach, sample))[len(sample) // 2] - 1


def _names_roles(cells: list[str]) -> bool:
    if any(map(is_number, cells)) or any(cell.endswith(":") for cell in cells):
        return False
    return any(is_known_name(cell) and cell.casefold() not in FLAGS for cell in cells)


def _is_header(first: list[str], rest: list[list[str]]) -> bool:
    if first[1:] and first == [str(number) for number in range(len(first))] and first not in rest:
        return len(first) > 2  # pandas numbers the columns that have no name.
    cells = [cell.casefold() for cell in first if cell]
    if cells[1:] and (set(cells) <= FLAGS.keys() or len(set(cells)) == 1):
        return False
    if _names_roles(first):
        rest = [row for row in rest if row != first]
    below = {cell.casefold() for row in rest for cell in row}
    like_data = [cell in below or is_number(cell) for cell in cells]
    if all(like_data):
        return False
    columns = [
        (name.casefold(), [cell.casefold() for cell in column if cell])
        for name, *column in zip_longest(first, *rest, fillvalue="")
        if name
    ]
    if any(_is_name_over_values(name, values) for name, values in columns) or _names_roles(first):
        return True
    fits_its_column = any(_shape(name) in map(_shape, values) for name, values in columns)
    return not fits_its_column and 2 * sum(like_data) < len(cells)


def _is_name_over_values(name: str, values: list[str]) -> bool:
    """Words above numbers, or above true and false."""
    is_typed = bool(values) and all(is_number(cell) or cell in FLAGS for cell in values)
    return is_typed and not (is_number(name) or name in FLAGS)


def _shape(cell: str) -> str:
    """q1 has the shape of q2."""
    return re.sub(r"\d+", "0", cell[:100])


def _lacks_first_name(header: list[str], rows: list[list[str]]) -> bool:
    """R writes no name, not even a blank one, above its row names."""
    row_names = {row[0] for row in rows if len(row) == len(header) + 1}
    return len(row_names) == len(rows) > 1 and any(row[-1] for row in rows)


def _is_units(rows: list[list[str]]) -> bool:
    """Whether the first holds only the likes of "(ms)" and "-", which no later row uses."""
    below = {cell for cells in rows[1:] for cell in cells}
    return bool(below) and all(UNIT.fullmatch(c) and c not in below for c in rows[0] if c)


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
            if (reach := _reach(row)) > len(names):
                raise ResultsError(
                    f"{builder.unit.title()} {place:,}, column {reach}: {quoted(row[reach - 1])} "
                    f"is past the table’s {len(names)} columns. Does a value before it hold the "
                    "separator without quotation marks?"
                )
    builder.add(places, dict(zip(names, zip_longest(*cells, fillvalue=""), strict=False)))


def _span(unit: str, rows: list[Row]) -> str:
    first, last = rows[0][0], rows[-1][0]
    return f"{unit} {first:,}" if first == last else f"{unit}s {first:,} to {last:,}"
