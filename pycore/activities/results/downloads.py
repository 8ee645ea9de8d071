"""The files that the results step can save."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from pycore.activities.results.example import example_csv
from pycore.activities.results.views import AnalysisView
from pycore.engine.activity import SavedFile
from pycore.results.export.estimates import as_csv, as_json
from pycore.results.export.figures import text_width
from pycore.text.spreadsheets import as_spreadsheet_text

EXAMPLE_NAME = "hypothetical-example"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
LONGEST_NAME = 80


def example_file(classes: tuple[str, ...]) -> SavedFile:
    text = example_csv([str(as_spreadsheet_text(name)) for name in classes]).decode()
    return SavedFile(f"{EXAMPLE_NAME}.csv", f"\ufeff{text}")


def download(what: str, analysis: AnalysisView, draw: Callable[..., str]) -> SavedFile | None:
    """The Estimates as `json` or `csv`, or a figure by its key."""
    request = analysis.request
    stem = EXAMPLE_NAME if request.is_example else PurePosixPath(request.name).stem
    if export := {"json": as_json, "csv": as_csv}.get(what):
        return SavedFile(f"{stem}-estimates.{what}", export(analysis.report))
    forest = analysis.headlines if what == "models" else analysis.forests.get(what)
    if not (forest or (what == "matrix" and analysis.matrix)):
        return None  # The figure went away before the press was heard.
    template = f"results/{'forest' if forest else 'matrix'}.svg.html"
    svg = draw(template, **analysis._asdict(), forest=forest, text_width=text_width)
    whose = _model_part(analysis) if what != "models" else ""
    return SavedFile(f"{stem}{whose}-{what}.svg", NOT_IN_XML.sub("\ufffd", svg.strip()))


def _model_part(analysis: AnalysisView) -> str:
    """The model's name as far as a file name can hold it, and its number if that is not enough."""
    models = analysis.report.models
    names = [re.sub(r"\W+", "-", each.name).strip("-")[:LONGEST_NAME] for each in models]
    number = next(number for number, each in enumerate(models) if each is analysis.model)
    is_unique = [name.casefold() for name in names].count(names[number].casefold()) == 1
    return f"-{names[number]}{'' if is_unique else f'-{number + 1}'}" if models[1:] else ""
