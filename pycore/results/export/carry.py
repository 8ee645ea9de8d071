"""A model's counts as links into the lesson's other activities."""

from collections.abc import Mapping
from urllib.parse import urlencode

from pycore.forms.cell_table import MAX_CELLS, ROWS, UNSET_ROW
from pycore.forms.class_names import MAX_CLASSES, SEPARATOR, cells_by_name
from pycore.forms.numbers import MAX_LENGTH
from pycore.forms.state import ORIGIN_KEY
from pycore.results.analyse.report import Measure, ModelReport
from pycore.results.export.text import cell_name, shortened
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.strata import UNSET

Settings = Mapping[str, object]


def lesson_links(model: ModelReport, source: str) -> dict[str, str]:
    """The lesson's formulas assume independent cases, so each item brings only its first row."""
    links: dict[str, Settings] = {}
    measure = next((each for each in model.measures if not each.is_score), None)
    if model.decisions:
        matrix, measure = model.decisions.independent, model.decisions.primary
        links["denominators"] = vars(matrix.counts)
        if 2 <= len(matrix.classes) <= MAX_CLASSES:
            links["matrix"] = _matrix(matrix)
    if measure and measure.independent and measure.independent[1]:
        k, n = measure.independent
        links |= dict.fromkeys(("narrowing", "wald", "threshold"), {"k": k, "n": n})  # noqa: RUF024
        if model.items == model.rows and (cells := _cells(measure)):
            links["strata"] = cells
    whose = model.name if model.model or model.pack_id else ""
    which = "each item’s first row" if model.items != model.rows else ""
    origin = {ORIGIN_KEY: ", ".join(filter(None, (source, whose, which)))}
    return {name: urlencode({**each, **origin}, errors="replace") for name, each in links.items()}


def _matrix(matrix: ConfusionMatrix) -> Settings:
    names = _short([name.replace(SEPARATOR, "/") for name in matrix.classes])
    return {"classes": SEPARATOR.join(names), **cells_by_name(matrix.rows)}


def _cells(measure: Measure) -> Settings:
    cells = measure.splits[0].cells if measure.splits else []
    named = [cell for cell in cells if cell_name(cell).casefold() != UNSET]
    if not 0 < len(named) <= MAX_CELLS:
        return {}
    # Blanks first, to clear the lab's own starting cells.
    settings: dict[str, object] = {key: "" for row in ROWS for key in row}
    for row, name, cell in zip(ROWS, _short(list(map(cell_name, named))), named, strict=False):
        settings |= zip(row, (name, cell.k, cell.n), strict=True)
    unset = [cell for cell in cells if cell not in named]
    totals = sum(cell.k or 0 for cell in unset), sum(cell.n for cell in unset)
    return settings | {UNSET_ROW.k: totals[0], UNSET_ROW.n: totals[1], "missing": 0}


def _short(names: list[str]) -> list[str]:
    """Within a field's length, and still different from each other."""
    cut = [shortened(name, MAX_LENGTH) for name in names]
    if len({name.casefold() for name in cut}) == len(cut):
        return cut
    return [f"{number}. {name}"[:MAX_LENGTH] for number, name in enumerate(cut, 1)]
