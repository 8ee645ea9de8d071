"""A confusion matrix as people paste it, for classes that are already known."""

import re
from collections import Counter
from collections.abc import Sequence

from pycore.content.lesson import Rows
from pycore.results.infer.draft import Draft
from pycore.results.infer.matrices import SIDE, SIDES, unfold_matrix
from pycore.results.infer.tidying import tidy
from pycore.results.messages import Question, ResultsError, listed, quoted
from pycore.results.options import Options
from pycore.results.read.delimited import read_delimited, split_rows
from pycore.results.read.grouping import Groups
from pycore.results.read.values import counts_by_row, label_key
from pycore.results.work import finish
from pycore.text.numbers import InputError, check_length, read_count

LONGEST_PASTE = 20_000
ACROSS = re.compile(rf"(?:{SIDES['reference']})\W*(→|col)", re.IGNORECASE)
INVALID = re.compile("invalid|abstain|unanswered|missing|blank|refus|^none$|^no (answer|response)")


def read_matrix(text: str, classes: Sequence[str]) -> Rows:
    check_length(text, LONGEST_PASTE)
    text = _as_table(text, len(classes))
    try:
        cells = split_rows(text)
        is_named = any(map(_is_word, cells[0])) or not cells[0][0]
        named = _named(text, cells[0], classes) if is_named else None
    except ResultsError as error:
        raise InputError(str(error)) from None
    return named or _bare(cells, classes)


def _as_table(text: str, size: int) -> str:
    """A printed array, or rows whose line breaks were lost, as lines of cells."""
    text = re.sub(r"\]\s*,?\s*\[", "\n", text)
    text = re.sub(r"[][]|^\s*array\(|(?<=\])\)", "", text).strip("\r\n")
    if "\n" in text:
        is_spaced = all(re.search(r"[^,\s] +\d", line) for line in text.splitlines())
        return re.sub(r"(?<=\S) +", "\t", text) if is_spaced and not {*text} & {*"\t;|"} else text
    words = re.split(
        r"[\s;]+|,\s+" if re.search(r"\d\s+\d+\s+\d", text) else r"[\s;,]+", text.strip()
    )
    width = len(words) // size or 1
    rows = ["\t".join(words[start : start + width]) for start in range(0, len(words), width)]
    if len(rows) != size or ("\t" in text and " ".join(rows) != text.strip()):
        raise InputError(f"This is not {size} rows of counts. Paste each row on its own line.")
    return "\n".join(rows)


def _named(text: str, top_row: list[str], classes: Sequence[str]) -> Rows | None:
    """With names along its top and down its side, it is read as a results file is."""
    table = finish(read_delimited(text, None, ()))
    draft = Draft(Groups(table), Options(totals="drop"))
    tidy(draft)
    try:
        is_matrix = unfold_matrix(draft)
    except Question as question:
        if question.is_fault:
            raise
        # Where it does not say which way it lies, it lies as the grid does.
        draft.options = draft.options._replace(rows="reference")
        is_matrix = unfold_matrix(draft)
    if not (is_matrix and table.has_header):
        return None
    # A corner can name either side, so a matrix is never turned round on its word.
    top = SIDE.search(" ".join(top_row[1:]))
    if draft.file_roles.decision or (top and top.lastgroup == "reference") or ACROSS.search(text):
        raise InputError(
            "Its labels suggest that the right answers may run along its top. Check that they run "
            "down its side, as they do here, and paste only its counts."
        )
    roles = draft.roles
    truths, decisions, weights = map(draft.column, roles.reference + roles.decision + roles.weight)
    sizes = Counter[tuple[str, str]]()
    pairs = zip(map(label_key, truths.texts()), map(label_key, decisions.texts()), strict=True)
    for pair, size in zip(pairs, counts_by_row(draft.table, weights), strict=True):
        sizes[pair] += size
    keys = _in_order(truths.values, classes)
    rows = [[sizes.pop((truth, decision), 0) for decision in keys] for truth in keys]
    for stray in (decision for _, decision in sizes if not INVALID.search(decision)):
        remedy = "Give it a row’s name, call it Invalid, or leave it out."
        raise InputError(f"Its column {quoted(stray)} is no class. {remedy}")
    invalid = [sum(size for pair, size in sizes.items() if pair[0] == truth) for truth in keys]
    return tuple((*row, last) for row, last in zip(rows, invalid, strict=True))


def _in_order(names: Sequence[str], classes: Sequence[str]) -> list[str]:
    """The keys of the pasted names: by name where they are the classes', and else by position."""
    keys, own = list(map(label_key, names)), list(map(label_key, classes))
    _check_size(len(keys), len(own))
    if set(keys) == set(own):
        return own
    if any(key in own and key != beside for key, beside in zip(keys, own, strict=True)):
        raise InputError(f"Its classes are {listed(names)}. Give the classes above those names.")
    return keys


def _bare(cells: list[list[str]], classes: Sequence[str]) -> Rows:
    if len(set(map(len, cells))) > 1:
        raise InputError("Its rows are not all of one length. Copy the whole block of counts.")
    if cells[0][len(classes) :] and not any(row[0] for row in cells):
        raise InputError("Its first column is empty. Copy it without that column, or with zeros.")
    # A mistyped count is blamed before a name is.
    for cell in (cell for row in cells[1:] for cell in row[1:]):
        _count(cell, could_be_a_name=False)
    rows = [[_count(cell) for cell in row] for row in cells]
    if _ends_in_totals(list(map(list, zip(*rows, strict=True)))):
        rows.pop()
    has_totals, size = _ends_in_totals(rows), len(classes)
    rows = [row[: len(row) - has_totals] for row in rows]
    _check_size(len(rows), size)
    if len(rows[0]) not in (size, size + 1):
        raise InputError(
            f"It has {len(rows[0])} columns of counts, for {size} classes and Invalid."
        )
    has_extra_column = len(rows[0]) > size
    if has_extra_column and not has_totals and all(row[-1] >= sum(row[:-1]) > 0 for row in rows):
        raise InputError("Its last column could be Invalid, or totals. Paste it with its names.")
    is_numbered = [row[0] for row in rows] in ([*range(size)], [*range(1, size + 1)])
    if has_extra_column and size > 2 and is_numbered:
        raise InputError("Its first column could number the classes. Paste it with its top row.")
    return tuple((*row, 0)[: size + 1] for row in rows)


def _ends_in_totals(lines: list[list[int]]) -> bool:
    is_summed = all(line[2:] and line[-1] == sum(line[:-1]) for line in lines)
    return is_summed and any(map(any, lines))


def _check_size(rows: int, classes: int) -> None:
    if rows != classes:
        raise InputError(
            f"It has {rows} rows of counts, and there are {classes} classes. "
            "Add or remove a class, or paste it again."
        )


def _is_word(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def _count(cell: str, could_be_a_name: bool = True) -> int:
    try:
        return read_count(cell) if cell.strip("-–") else 0
    except InputError as error:
        remedy = "Paste its names both along the top and down the side, or only its counts."
        raise InputError(
            f"It has {quoted(cell)}. {remedy if could_be_a_name and _is_word(cell) else error}"
        ) from None
