"""The files that the results step can save."""

import re
from collections.abc import Callable
from pathlib import Path

from pycore.results.export.estimates import as_csv, as_json
from pycore.results.step.page_view import View

EXAMPLE_NAME = "hypothetical-example"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def download(what: str, analysis: View, draw: Callable[..., str]) -> dict[str, str] | None:
    """The Estimates as `json` or `csv`, or a figure by its key."""
    stem = EXAMPLE_NAME if analysis["is_example"] else Path(analysis["source"].name).stem
    if export := {"json": as_json, "csv": as_csv}.get(what):
        return {"name": f"{stem}-estimates.{what}", "text": export(analysis["report"].estimates())}
    if forest := (analysis["forests"] | {"models": analysis["comparison"]}).get(what):
        svg = draw("results/forest.svg.html", **analysis, forest=forest)
    elif what == "matrix" and analysis["has_matrix"]:
        svg = draw("results/matrix.svg.html", **analysis)
    else:  # The figure went away before the press was heard.
        return None
    return {"name": f"{stem}-{what}.svg", "text": NOT_IN_XML.sub("\ufffd", svg.strip())}
