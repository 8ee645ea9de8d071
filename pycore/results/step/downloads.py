"""The files that the results step can save."""

import re
from collections.abc import Callable
from pathlib import PurePosixPath

from pycore.results.export.estimates import as_csv, as_json
from pycore.results.export.figures import text_width
from pycore.results.step.page_view import View

EXAMPLE_NAME = "hypothetical-example"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
LONGEST_NAME = 80


def download(what: str, analysis: View, draw: Callable[..., str]) -> dict[str, str] | None:
    """The Estimates as `json` or `csv`, or a figure by its key."""
    stem = EXAMPLE_NAME if analysis["is_example"] else PurePosixPath(analysis["name"]).stem
    if export := {"json": as_json, "csv": as_csv}.get(what):
        return {"name": f"{stem}-estimates.{what}", "text": export(analysis["report"])}
    if forest := (analysis["forests"] | {"models": analysis["headlines"]}).get(what):
        svg = draw("results/forest.svg.html", **analysis, forest=forest, text_width=text_width)
    elif what == "matrix" and analysis["has_matrix"]:
        svg = draw("results/matrix.svg.html", **analysis, text_width=text_width)
    else:  # The figure went away before the press was heard.
        return None
    whose = _model_part(analysis) if what != "models" else ""
    return {"name": f"{stem}{whose}-{what}.svg", "text": NOT_IN_XML.sub("\ufffd", svg.strip())}


def _model_part(analysis: View) -> str:
    """The model's name as far as a file name can hold it, and its number if that is not enough."""
    models = analysis["report"].models
    names = [re.sub(r"\W+", "-", each.name).strip("-")[:LONGEST_NAME] for each in models]
    number = next(number for number, each in enumerate(models) if each is analysis["model"])
    is_unique = [name.casefold() for name in names].count(names[number].casefold()) == 1
    return f"-{names[number]}{'' if is_unique else f'-{number + 1}'}" if models[1:] else ""
