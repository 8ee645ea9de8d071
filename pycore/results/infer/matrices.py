"""A confusion matrix laid out as a square, turned into one row for each of its cells."""

import re
from collections.abc import Iterable
from itertools import repeat

from pycore.results.infer.draft import Block, Draft, doubt
from pycore.results.infer.marking import is_silence
from pycore.results.messages import Choice, Question, ResultsError, choice
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import is_called
from pycore.results.read.stacking import FILE_COLUMN
from pycore.results.read.table import Column
from pycore.results.read.values import SUMMARY, counts_by_row, is_counts, is_numbers, label_key

SIDES = {
    "reference": "actual|true|truth|ref|reference|gold|expected|real|observed",
    "decision": "predicted|prediction|pred|decision|guess",
}
SIDE = re.compile(
    "|".join(rf"(?P<{side}>(?<![a-z])(?:{names})(?![a-z]))" for side, names in SIDES.items()),
    re.IGNORECASE,
)
AFFIX = re.compile(
    r"^(?:y_)?(?:{0})(?:[\s_.]as)?[\s_:=.]+(?=.)|(?<=.)[\s_(]+(?:{0})\)?$".format(
        "|".join(SIDES.values())
    ),
    re.IGNORECASE,
)
ROW_TOTAL = re.compile("support|assigned|n", re.IGNORECASE)
METRIC = re.compile(r".*(recall|precision|f1|rate|sensitivity|accuracy|%).*", re.IGNORECASE)


def unfold_matrix(draft: Draft) -> bool:
    """Whether the table was one."""
    said = draft.options.rows
    if draft.given.measured and not said:
        return False
    free = draft.free()
    free_keys = {name: label_key(_bare(name)) for name in free}
    labels = next((name for name in free if _labels_rows(draft, name, free_keys)), None)
    if labels is None:
        return _unfold_bare(draft, free)
    classes = set(free_keys.values())
    is_margin = [
        METRIC.fullmatch(t) and label_key(_bare(t)) not in classes
        for t in draft.column(labels).texts()
    ]
    if any(is_margin):
        draft.replace(draft.table.taking([row for row, each in enumerate(is_margin) if not each]))
    column, others = draft.column(labels), [name for name in free if name != labels]
    names = _count_columns(draft, column, others)
    # A word such as "Actual" can stand beside the labels, in a column of its own.
    band = [text for name in others for text in draft.column(name).values if SIDE.fullmatch(text)]
    rows = said or _rows_hold(column._replace(name=" ".join((*band, labels))), names)
    if not rows:
        raise _which_way(choice("It is no confusion matrix", "ignore", labels))
    draft.add(rows, labels)
    _unfold(draft, rows, map(_bare, column.texts()), {name: _bare(name) for name in names})
    return True


def _bare(name: str) -> str:
    return AFFIX.sub("", name, count=1)


def _labels_rows(draft: Draft, name: str, free_keys: dict[str, str]) -> bool:
    """Whether its values, one a row, are also the names of columns of numbers."""
    column = draft.column(name)
    if len(column.values) > len(free_keys) + 1:
        return False
    keys = {label_key(_bare(text)) for text in column.values}
    matched = [each for each, key in free_keys.items() if key in keys and each != name]
    if draft.table.has_header is False or len(matched) <= max(1, len(keys) // 2):
        return False
    models = [n for n in draft.table.columns if n == FILE_COLUMN or is_called(n, vocabulary.MODEL)]
    return (
        all(is_numbers(c) or is_counts(c) for c in map(draft.column, matched))
        and draft.groups.count(name, *models) == draft.table.rows
    )


def _count_columns(draft: Draft, labels: Column, others: list[str]) -> list[str]:
    """Those of the classes, and any other of counts, such as Invalid. Not the rows' totals."""
    keys = {label_key(_bare(text)) for text in labels.values}
    names, totals = list[str](), list[str]()
    for name in others:
        if label_key(_bare(name)) in keys:
            names.append(name)
        elif is_counts(draft.column(name)) and not (
            METRIC.fullmatch(name) or is_called(name, vocabulary.MODEL)
        ):
            is_total = SUMMARY.fullmatch(name) or ROW_TOTAL.fullmatch(name)
            (totals if is_total else names).append(name)
    rows = list(zip(*(_cells(draft, name) for name in names), strict=True))
    # With any other name or none, a last column that is the sum of the others holds totals.
    is_known = label_key(_bare(names[-1])) in keys or is_silence(names[-1])
    if not is_known and all(row[-1] == sum(row[:-1]) for row in rows):
        names.pop()
    sums = list(map(sum, zip(*(_cells(draft, name) for name in names), strict=True)))
    for name in totals:
        for row, total in enumerate(_cells(draft, name)):
            if total != sums[row]:
                what = f"{total:,} is not the sum of the row’s counts, which is {sums[row]:,}."
                remedy = "If the rest were invalid, give them a column."
                raise doubt(
                    draft.table.fault_at(row, name, f"{what} {remedy}"),
                    choice(f"Leave out {name}", "ignore", name),
                )
    return names


def _cells(draft: Draft, name: str) -> list[int]:
    """A pivot table leaves a cell with no cases blank."""
    column = draft.column(name)
    column = column._replace(values=[text or "0" for text in column.values])
    try:
        return counts_by_row(draft.table, column)
    except ResultsError as error:
        raise ResultsError(
            f"{error} A matrix needs counts, since shares give no interval."
        ) from None


def _rows_hold(labels: Column, names: list[str]) -> str:
    """By the words on either side. In the corner, as in "actual / predicted", rows come first."""

    def sides(texts: Iterable[str]) -> set[str | None]:
        affixes = (affix[0] for text in texts if (affix := AFFIX.search(text)))
        return {side.lastgroup for affix in affixes if (side := SIDE.search(affix))}

    # A corner that points along the top may name either side first.
    corner = None if re.search("(?i)→|column", labels.name) else SIDE.search(labels.name)
    flipped = {"reference" if side == "decision" else "decision" for side in sides(names)}
    found = sides(labels.values) | flipped | ({corner.lastgroup} if corner else set())
    return found.pop() or "" if len(found) == 1 else ""


def _which_way(*others: Choice) -> Question:
    return Question(
        "This looks like a confusion matrix. What are its rows?",
        choice("The right answers", "rows", "reference"),
        choice("The model’s decisions", "rows", "decision"),
        *others,
    )


def _unfold_bare(draft: Draft, free: list[str]) -> bool:
    """A square of counts, with no names at all or with pandas' numbers."""
    rows, said = draft.table.rows, draft.options.rows
    columns = [draft.column(name) for name in free]
    is_square = len(free) == rows > 1 and all(map(is_counts, columns))
    has_names = not all(name.isdecimal() for name in free)
    if said and not is_square:
        raise ResultsError(
            "It is no confusion matrix: that has the same classes down its side and along its top, "
            "and counts between them."
        )
    if not said and (has_names or not is_square or draft.given.used):
        return False
    if not said:
        raise _which_way(*draft.offer("reference", free, "It is none, and {} holds right answers"))
    classes = {name: name if draft.table.has_header else f"Class {name}" for name in free}
    _unfold(draft, said, classes.values(), classes)
    return True


def _unfold(draft: Draft, rows: str, down: Iterable[str], across: dict[str, str]) -> None:
    labels, other = list(down), "decision" if rows == "reference" else "reference"
    blocks: list[Block] = [
        {rows: labels, other: repeat(label), "weight": _cells(draft, name)}
        for name, label in across.items()
    ]
    draft.add("weight", *across)
    # What is left may name a model.
    kept = draft.roles.without(*across, *draft.roles.measured)._replace(weight=())
    lying = "right answers" if rows == "reference" else "decisions"
    layout = f"a confusion matrix, with the {lying} as its rows"
    draft.repeat_rows(layout, kept, blocks, draft.free())
