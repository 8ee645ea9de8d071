"""A whole matrix, pasted into one cell of a grid."""

import re

from pycore.editing.form import size_of
from pycore.forms.inputs import Texts
from pycore.forms.matrix_cells import cells_by_name
from pycore.results.infer.pasted_matrix import read_matrix
from pycore.text.numbers import GROUPED

CELL = re.compile(r"\w+\.r\d+(c\d+|invalid)")


def is_pasted_matrix(name: str, text: str) -> bool:
    has_several = re.search("[\t\n]", text.strip()) or len(re.findall(r"\d+", text)) > 3
    return bool(has_several and CELL.fullmatch(name)) and not re.fullmatch(GROUPED, text.strip())


def with_paste(typed: Texts, name: str) -> Texts:
    classes = [typed[f"class{number + 1}"] for number in range(size_of(typed, "classes"))]
    cells, grid = cells_by_name(read_matrix(typed[name], classes)), name.partition(".")[0]
    return typed | {name: ""} | {f"{grid}.{cell}": str(size) for cell, size in cells.items()}
