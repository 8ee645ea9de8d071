"""A job as the results step's templates see it."""

from typing import Any

from pycore.results.analyse import report
from pycore.results.analyse.decisions import commonest_first
from pycore.results.analyse.report import ModelReport, Report
from pycore.results.export import text as readable
from pycore.results.export.figures import comparison, forests, matrix_names
from pycore.results.roles import Roles
from pycore.results.step.workbench import EXAMPLE, Job, Request
from pycore.results.work import SheetNeededError

View = dict[str, Any]
PREVIEW_ROWS = 5
MOST_CLASSES_DRAWN = 30
# What a column's menu offers. A topic can both tell items apart and be a stratum.
ROLE_CHOICES = {"ignore": "Not used", **readable.ROLE_NAMES, "item+by": "Item id and stratum"}


def file_view(request: Request, job: Job) -> View:
    table = job.groups.table if job.groups else None
    roles, question = job.proposal or (request.given, None)
    columns = list(table.columns.values()) if table else []
    rows = range(min(PREVIEW_ROWS, table.rows)) if table else ()
    sheets = job.error.sheets if job.error else ()
    return {
        "source": request.source,
        "is_example": request.source.file == EXAMPLE,
        "error": job.error,
        "asks_for_sheet": isinstance(job.error, SheetNeededError),
        "sheets": table.sheets if table else sheets,
        "table": table,
        "account": readable.account(table) if table else [],
        "columns": [(column.name, _role_of(roles, column.name)) for column in columns],
        "preview": [[column.text(row)[:60] for column in columns] for row in rows],
        "role_choices": ROLE_CHOICES,
        "roles": readable.roles_in_words(table, roles) if table else [],
        "question": question,
        "has_scores": bool(roles.score),
    }


def analysis_view(request: Request, found: Report, chosen: int) -> View:
    model = found.models[min(chosen, len(found.models) - 1)]
    classes = len(model.decisions.matrix.classes) if model.decisions else 0
    return {
        "source": request.source,
        "is_example": request.source.file == EXAMPLE,
        "report": found,
        "model": model,
        "comparison": comparison(found.models),
        "forests": forests(model),
        "has_matrix": 0 < classes <= MOST_CLASSES_DRAWN,
        "matrix_names": matrix_names(model),
        "strays": _strays(model, request.options.labels),
        "legal": request.options.labels,
        "most_invalid": readable.MOST_INVALID_LISTED,
        "not_quantified": report.NOT_QUANTIFIED,
        "not_checked": report.NOT_CHECKED,
    }


def _role_of(roles: Roles, name: str) -> str:
    found = [role for role, names in roles._asdict().items() if name in names] or ["ignore"]
    return "+".join(found) if "+".join(found) in ROLE_CHOICES else found[0]


def _strays(model: ModelReport, legal: tuple[str, ...]) -> list[tuple[str, int]]:
    """The responses that are no class. Marking one legal leaves it in its place."""
    if model.decisions is None:
        return []
    matrix = model.decisions.matrix
    totals = dict(zip(matrix.classes, map(sum, zip(*matrix.rows, strict=True)), strict=False))
    marked = [(label, totals.get(label, 0)) for label in legal]
    return sorted(model.decisions.invalid + marked, key=commonest_first)
