"""Where a table begins, and whether its first row holds names. Cells here are trimmed."""

import re
from collections import Counter
from itertools import zip_longest

from pycore.results.read.column_names import DECISION, OUTCOME, is_known_name, mentions
from pycore.results.read.values import FLAGS, label_key
from pycore.text.numbers import GROUPED, is_number

MOST_TITLE_ROWS = 20
UNIT = re.compile(r"\(.{1,12}\)|\[.{1,12}\]|-|%")


def reach(cells: list[str]) -> int:
    return max((position for position, cell in enumerate(cells, 1) if cell.strip()), default=0)


def first_row(sample: list[list[str]]) -> int:
    """Past any title. It is the first full row, unless a fuller one below it names roles."""
    for index, cells in enumerate(sample[:MOST_TITLE_ROWS]):
        if _heads_a_matrix(cells, sample[index + 1 :]):
            return index
    counts = [sum(map(bool, cells)) for cells in sample]
    full = max(min(2, max(counts)), (sorted(counts)[len(counts) // 2] + 1) // 2)
    uses = Counter(cell.casefold() for cells in sample for cell in cells if cell)
    first = None
    for index, cells in enumerate(sample[:MOST_TITLE_ROWS]):
        is_data = all(uses[cell.casefold()] > 1 or is_number(cell) for cell in cells if cell)
        names = role_names(cells, sample) if counts[index] >= full else 0
        is_better = first is None or names > 1 or counts[index] > counts[first]
        if names and is_better and (names > 1 or reach(cells) >= reach(sample[-1]) - 1):
            return index
        if first is None and (counts[index] >= full or is_data):
            first = index
        if is_data and index > 0:
            break
    return first or 0


def role_names(cells: list[str], sample: list[list[str]]) -> int:
    """How many cells read as the name of a role. "Group A" in many rows is a value instead."""
    known = [cell for cell in cells if is_known_name(cell) and cell.casefold() not in FLAGS]
    if any(cell.endswith(":") or (is_number(cell) and not known[1:]) for cell in cells):
        return 0
    return sum(not any(cell in row and row != cells for row in sample) for cell in known[:50])


def is_header(first: list[str], rest: list[list[str]]) -> bool:
    if _heads_a_matrix(first, rest):
        return True
    if first[1:] and first == [str(number) for number in range(len(first))] and first not in rest:
        return len(first) > 2 or len(rest) == 2  # pandas numbers the columns that have no name.
    cells = [cell.casefold() for cell in first if cell]
    if cells[1:] and (set(cells) <= FLAGS.keys() or len(set(cells)) == 1):
        return False
    if names_roles := role_names(first, rest):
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
    if names_roles or any(_is_name_over_values(name, values) for name, values in columns):
        return True
    fits_its_column = any(_shape(name) in map(_shape, values) for name, values in columns)
    return not fits_its_column and 2 * sum(like_data) < len(cells)


def _heads_a_matrix(first: list[str], rest: list[list[str]]) -> bool:
    """Its names are the labels down the first column, and there are counts between them."""
    corner = max(0, next((place for place, cell in enumerate(first[1:]) if cell), 0))
    across, rows = first[corner + 1 :], [row[corner:] or [""] for row in rest]
    if len(rows) > len(across) + 2 or is_number(first[corner]):
        return False
    keys, down = set(map(label_key, across)), [label_key(row[0]) for row in rows]
    is_labels = len(keys) == len(across) and len(set(down)) == len(down)
    is_square = len(keys.intersection(down) - {""}) > max(1, len(down) - 2)
    return is_labels and is_square and all(_is_size(c) for row in rows for c in row[1:] if c)


def _is_size(cell: str) -> bool:
    return is_number(cell) or bool(re.fullmatch(GROUPED, " ".join(cell.split())))


def upper_header(sample: list[list[str]], first: int) -> int | None:
    """The first of a header's two rows, in which a name that needs only one is merged down."""
    for upper in range(max(0, first - 1), min(first + 1, len(sample) - 2)):
        above, below = sample[upper : upper + 2]
        shared = [cell for cell, under in zip(above, below, strict=False) if cell and cell == under]
        rest = sample[upper + 2 :]
        if above != below and any(role_names([cell], rest) for cell in shared):
            return upper
    return None


def joined(above: list[str], below: list[str]) -> list[str]:
    pairs = zip_longest(above, below, fillvalue="")
    return [" ".join(dict.fromkeys(pair)).strip() for pair in pairs]


def _is_name_over_values(name: str, values: list[str]) -> bool:
    """Words above numbers, or above true and false."""
    is_typed = bool(values) and all(is_number(cell) or cell in FLAGS for cell in values)
    return is_typed and not (is_number(name) or name in FLAGS)


def _shape(cell: str) -> str:
    """q1 has the shape of q2."""
    return re.sub(r"\d+", "0", cell[:100])


def lacks_first_name(header: list[str], rows: list[list[str]]) -> bool:
    """R writes no name, not even a blank one, above its row names."""
    row_names = {row[0] for row in rows if len(row) == len(header) + 1}
    if not (len(row_names) == len(rows) > 1 and any(row[-1] for row in rows)):
        return False
    could_be_a_decimal_comma = all(
        row[-2].lstrip("-").isdigit() and row[-1].isdigit() for row in rows
    )
    return not could_be_a_decimal_comma or mentions(header[-1], DECISION | OUTCOME)


def is_units(rows: list[list[str]]) -> bool:
    """Whether the first holds only the likes of "(ms)" and "-", which no later row uses."""
    below = {cell for cells in rows[1:] for cell in cells}
    return bool(below) and all(UNIT.fullmatch(c) and c not in below for c in rows[0] if c)
