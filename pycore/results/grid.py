"""Rows as people lay them out: a title, perhaps a header, gaps, and totals underneath."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice, zip_longest

from pycore.results.column_names import is_known_name
from pycore.results.table import CHUNK_ROWS, Table, TableBuilder, check_size
from pycore.results.values import FLAGS, is_number
from pycore.results.work import Progress, ResultsError, Work, quoted

# Where a row begins, and its cells.
Row = tuple[int, list[str]]
MOST_TITLE_ROWS = 20
MOST_TOTAL_ROWS = 4
SAMPLE_ROWS = 200
TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average|avg|overall|accuracy)\W*", re.IGNORECASE)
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
    width = _reach(sample[first]) if has_header else 0
    width = max(width, _usual_width(sample[first:]))
    check_size(1, width)
    names = _names(sample[first] if has_header else [], width)
    heading = top[first][1] if has_header else None
    builder.empty_rows -= top[first][0] - 1 - first  # Gaps above the table are not rows of it.
    notes = [f"Skipped {_span(unit, top[:first])} above the table."] if first else []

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
    end = _end_of_results(pending, sample)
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
    gap = 0
    for row in rows:
        text = "".join(row[1])
        if not text or text.isspace():
            gap += 1
        elif "---" not in text or not RULE.fullmatch(text):
            # Counted only now, because empty rows after the last one are no part of the table.
            builder.empty_rows, gap = builder.empty_rows + gap, 0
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
    if _names_roles(first) and not all(cell.casefold() in FLAGS for cell in first):
        rest = [cells for cells in rest if cells != first]
    below = {cell.casefold() for cells in rest for cell in cells}
    like_data = [cell.casefold() in below or is_number(cell) for cell in first if cell]
    if all(like_data) or (all(cell.casefold() in FLAGS for cell in first if cell) and first[1:]):
        return False
    for name, *column in zip_longest(first, *rest, fillvalue=""):
        values = [cell for cell in column if cell]
        is_typed = values and all(is_number(cell) or cell.casefold() in FLAGS for cell in values)
        if is_typed and name and not is_number(name) and name.casefold() not in below:
            return True
    return _names_roles(first) or not any(like_data)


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


def _end_of_results(last_rows: list[Row], sample: list[list[str]]) -> int:
    """A last row that begins "Total" or "Mean" is no result, unless other rows use that word."""
    uses = Counter(cell for cells in sample for cell in cells)
    end = len(last_rows)
    while end:
        label = next(cell.strip() for cell in last_rows[end - 1][1] if cell.strip())
        if not (TOTAL.fullmatch(label) and uses[label] <= 1) and not label.startswith("# "):
            break
        end -= 1
    return end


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
