"""The editor's buttons that add and remove rows."""

from collections.abc import Iterable
from itertools import chain

from pycore.content.lesson import ADDED_MATRICES, ADDED_SYSTEMS
from pycore.editing.form import ALL_CELLS, QUESTIONS, SIZES, SYSTEM_KEYS, grids, size_of
from pycore.editing.own_questions import OWN_QUESTIONS, QUESTION_KEYS
from pycore.editing.story import class_pickers
from pycore.forms.inputs import Texts
from pycore.forms.matrix_cells import cell_names

# A new class starts with cases, most of them correct, so that the examples stay sound.
NEW_ROW = {"correct": "45", "invalid": "5"}
RARE_ROW = {"correct": "2", "wrong": "8"}
NEW_SYSTEM = {"correct": "200", "valid": "250", "assigned": "300"}


def with_row(typed: Texts, table: str) -> Texts:
    size = size_of(typed, table) + 1
    if size not in SIZES[table]:
        return typed
    typed = typed | {table: str(size)}
    if table == "classes":
        typed[f"class{size}"] = _unused(typed, "Class", size)
        for grid in grids(typed):
            for name in chain(*cell_names(size)):
                if name.startswith(f"r{size}") or name.endswith(f"c{size}"):
                    typed[f"{grid}.{name}"] = "0"
            if grid not in ADDED_MATRICES:
                typed[f"{grid}.r{size}c{size}"] = NEW_ROW["correct"]
                typed[f"{grid}.r{size}invalid"] = NEW_ROW["invalid"]
    elif table == "systems":
        row = NEW_SYSTEM | {"name": _unused(typed, "New system", size)}
        typed |= {f"{ADDED_SYSTEMS[size - 1]}.{key}": text for key, text in row.items()}
    elif table == "matrices":
        cells = dict.fromkeys(chain(*cell_names(size_of(typed, "classes"))), "0")
        row = cells | {"name": _unused(typed, "Matrix", size), "real": "yes"}
        typed |= {f"{ADDED_MATRICES[size - 1]}.{key}": text for key, text in row.items()}
    return typed


def without_row(typed: Texts, table: str, index: int) -> Texts:
    size = size_of(typed, table)
    if size - 1 not in SIZES[table] or index >= size:
        return typed
    typed = typed | {table: str(size - 1)}
    if table == "classes":
        _remove_class(typed, size, index)
    elif table == "systems":
        _close_up(typed, [[f"{row}.{key}" for key in SYSTEM_KEYS] for row in ADDED_SYSTEMS], index)
    elif table == QUESTIONS:
        _close_up(
            typed, [[f"{row}.{key}" for key in QUESTION_KEYS] for row in OWN_QUESTIONS], index
        )
    else:
        keys = ("name", "real", *ALL_CELLS)
        _close_up(typed, [[f"{grid}.{key}" for key in keys] for grid in ADDED_MATRICES], index)
    return typed


def _remove_class(typed: Texts, size: int, index: int) -> None:
    def cases(names: Iterable[str]) -> int:
        return sum(int(text) for name in names if (text := typed[f"rare.{name}"][:12]).isdecimal())

    totals = [cases(row) for row in cell_names(size)]
    # Answers of the removed class are now invalid, so the rare preset keeps its recalls.
    for names in cell_names(size):
        if cases([names[index]]):
            typed[f"rare.{names[-1]}"] = str(cases([names[index], names[-1]]))
    _close_up(typed, [[f"class{number}"] for number in range(1, size + 1)], index)
    for grid in grids(typed):
        rows = [[f"{grid}.{name}" for name in row] for row in cell_names(size)]
        _close_up(typed, rows, index)
        _close_up(typed, [[row[column] for row in rows] for column in range(size)], index)
    if totals[index] == min(totals):  # The rare class has gone, so the last becomes the rare one.
        last = cell_names(size - 1)[-1]
        row = dict.fromkeys(last, "0") | {last[0]: RARE_ROW["wrong"], last[-2]: RARE_ROW["correct"]}
        typed |= {f"rare.{name}": text for name, text in row.items()}
    later = {str(number): str(number - 1) for number in range(index + 2, size + 1)}
    for field in class_pickers(typed):
        gone = {str(index + 1): "1" if field == "always" else ""}
        typed[field] = (later | gone).get(typed[field], typed[field])


def _close_up(typed: Texts, rows: list[list[str]], index: int) -> None:
    """Move the later rows of fields up over this one, and empty the last."""
    for row, following in zip(rows[index:], rows[index + 1 :], strict=False):
        typed.update(zip(row, [typed[name] for name in following], strict=True))
    typed.update(dict.fromkeys(rows[-1], ""))


def _unused(typed: Texts, noun: str, number: int) -> str:
    while f"{noun} {number}" in typed.values():
        number += 1
    return f"{noun} {number}"
