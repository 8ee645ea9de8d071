"""A model's counts as links into the lesson's other activities."""

from collections.abc import Mapping
from urllib.parse import urlencode

from pycore.forms.cell_table import MAX_CELLS, ROWS, UNSET_ROW
from pycore.forms.inputs import ORIGIN_KEY
from pycore.forms.matrix_cells import cells_by_name
from pycore.results.analyse.report import Measure, ModelReport
from pycore.results.export.sentences import cell_name, shortened
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.strata import UNSET
from pycore.text.names import MAX_CLASSES, SEPARATOR
from pycore.text.numbers import MAX_LENGTH

Settings = Mapping[str, object]


def carriable(model: ModelReport) -> list[Measure]:
    """The rates whose counts the lesson can take."""
    return [each for each in model.headlines if each.independent and each.independent[1]]


def lesson_links(model: ModelReport, measure: Measure, source: str) -> dict[str, str]:
    """The lesson's formulas assume independent cases, so each item brings only its first row."""
    links: dict[str, Settings] = {}
    is_primary = model.decisions and measure is model.decisions.primary
    if model.decisions and is_primary:
        links["denominators"] = vars(model.decisions.independent)
        by_class = model.decisions.by_class
        if by_class and 2 <= len(by_class.matrix.classes) <= MAX_CLASSES:
            links["matrix"] = _matrix(by_class.independent)
    if measure.independent:
        k, n = measure.independent
        links |= dict.fromkeys(("narrowing", "wald", "threshold"), {"k": k, "n": n})  # noqa: RUF024
        if model.items == model.rows and (cells := _cells(measure)):
            links["strata"] = cells
    whose = model.name if model.model or model.pack_id else ""
    metric = "" if is_primary else measure.overall.metric
    which = "each item’s first row" if model.items != model.rows else ""
    origin = {ORIGIN_KEY: ", ".join(filter(None, (source, whose, metric, which)))}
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
    short = [shortened(name, MAX_LENGTH) for name in names]
    if len({name.casefold() for name in short}) == len(short):
        return short
    return [f"{number}. {name}"[:MAX_LENGTH] for number, name in enumerate(short, 1)]
