"""Estimates as JSON and as CSV."""

import csv
import json
from collections.abc import Iterable
from dataclasses import asdict
from io import StringIO

from pycore.results.analyse.report import Comparison, Report
from pycore.text.spreadsheets import as_spreadsheet_text

HEADER = (
    *("model", "pack_id", "metric", "stratum", "k", "n", "n_effective", "point"),
    *("lower", "upper", "level", "method", "parameters", "diagnostics", "reference"),
)


def as_json(report: Report) -> str:
    estimates = [each.to_dict() for each in report.estimates()]
    comparisons = list(map(_comparison, report.comparisons))
    return json.dumps({"estimates": estimates, "comparisons": comparisons}, indent=2) + "\n"


def _comparison(each: Comparison) -> dict[str, object]:
    interval = each.difference.interval
    return {
        **{"metric": each.metric, "first": each.first, "second": each.second},
        **{key: value for key, value in each.difference._asdict().items() if key != "differing"},
        "interval": asdict(interval) if interval else None,
        "unshared": dict(zip(("first", "second"), each.unshared, strict=True)),
    }


def as_csv(report: Report) -> str:
    """It opens with a byte order mark, without which Excel misreads accents."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(HEADER)
    for each in report.estimates():
        found = each.interval
        row = (
            *(each.model, each.pack_id, each.metric, _pairs(each.stratum.items())),
            *(each.k, each.n, each.n_effective, each.point),
            *((found.lower, found.upper, found.level, found.method) if found else [None] * 4),
            _pairs(each.parameters.items()),
            _pairs(each.diagnostics),
            each.reference,
        )
        writer.writerow(map(as_spreadsheet_text, row))
    return "\ufeff" + text.getvalue()


def _pairs(pairs: Iterable[tuple[str, object]]) -> str:
    return " | ".join(f"{key}: {value}" for key, value in pairs)
