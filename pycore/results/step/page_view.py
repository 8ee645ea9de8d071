"""A job as the results step's templates see it."""

from collections import Counter
from typing import Any

from pycore.results.analyse import report
from pycore.results.analyse.decisions import commonest_first
from pycore.results.analyse.report import ModelReport, Report
from pycore.results.export import sentences
from pycore.results.export.figures import difference_axis, forests, headlines, matrix_names
from pycore.results.export.text import MOST_INVALID_LISTED
from pycore.results.infer.draft import heading, sample
from pycore.results.infer.patterns import TRIED, offers, preview
from pycore.results.messages import Choice, Question
from pycore.results.options import Options
from pycore.results.read.decoding import ENCODINGS
from pycore.results.read.table import Table
from pycore.results.roles import Roles
from pycore.results.step.changes import TYPED, problem_with
from pycore.results.step.workbench import Job, Request

View = dict[str, Any]
PREVIEW_ROWS = 5
MOST_CLASSES_DRAWN = 30
# What a column's menu offers. A topic can both tell items apart and be a stratum.
ROLE_CHOICES = {"ignore": "Not used", **sentences.ROLE_NAMES, "item+by": "Item id and stratum"}
ANSWER_CHOICES = {
    "classes": "Classes: anything else is invalid",
    "open": "Open: any response is valid",
    "one-of": "Lists, of which any one is right",
    "all-of": "Lists, of which all are needed",
}


def file_view(request: Request, job: Job, typed: dict[str, str]) -> View:
    table, draft, options = job.groups.table if job.groups else None, job.draft, request.options
    question = job.error if isinstance(job.error, Question) else None
    asked = {
        option for each in (question.choices if question else ()) for option, _ in each.settings
    }
    texts = {name: typed.get(name, getattr(options, name)) for name in TYPED}
    return {
        "name": request.name,
        "is_example": request.is_example,
        "options": options,
        "has_choices": options._replace(seed=0, resamples=None) != Options(seed=0),
        "error": None if question else job.error,
        "question": question,
        "sentence": sentences.what_was_read(draft, job.report) if draft and job.report else "",
        "notes": draft.notes + job.report.notes if draft and job.report else [],
        "dropped_totals": bool(draft and draft.dropped_totals),
        "sheets": table.sheets if table else job.error.sheets if job.error else (),
        "typed": {name: (text, problem_with(name, text)) for name, text in texts.items()},
        # Their fields stand in the question, and otherwise under the roles.
        "asks_for": {"cutoff"} & asked
        | ({"extract"} if question and question.takes_pattern else set()),
        "table": table,
        **(_table_view(table, draft.file_roles if draft else options.roles) if table else {}),
        **_marking_view(job, options),
    }


def _table_view(table: Table, roles: Roles) -> View:
    columns, encodings = list(table.columns.values()), table.encoding.split()
    rows = range(min(PREVIEW_ROWS, table.rows))
    # Two spellings of UTF-8 are one choice.
    named = {ENCODINGS[name]: name for name in table.encodings}
    return {
        "account": sentences.account(table),
        "skipped": table.notes,
        "columns": [(heading(column.name), _role_of(roles, column.name)) for column in columns],
        "preview": [[column.text(row)[:60] for column in columns] for row in rows],
        "role_choices": ROLE_CHOICES,
        "roles": roles,
        "encodings": named,
        "encoding": ENCODINGS.get(encodings[0]) if len(encodings) == 1 else None,
    }


def _marking_view(job: Job, options: Options) -> View:
    marking = next(iter(job.plan.markings.values()), None) if job.plan else None
    patterns: list[Choice] = []
    tried = ""
    if marking and options.extract:
        responses = Counter(dict(Counter(sample(marking.responses)).most_common(TRIED)))
        patterns = [each for each, _ in offers(marking.classes, responses)]
        if not any(("extract", options.extract) in each.settings for each in patterns):
            tried = preview(options.extract, marking.classes, responses)[0]
    kind = options.answers or (marking and ("classes" if marking.classes else "open"))
    return {
        "answers": kind,
        "answer_choices": ANSWER_CHOICES,
        "patterns": patterns,
        "pattern_preview": tried,
    }


def analysis_view(request: Request, found: Report, chosen: int) -> View:
    model = found.models[min(chosen, len(found.models) - 1)]
    by_class = model.decisions.by_class if model.decisions else None
    classes = by_class.matrix.classes if by_class else ()
    return {
        "name": request.name,
        "is_example": request.is_example,
        "report": found,
        "model": model,
        "headlines": headlines(found.models),
        "comparisons": [
            (each, sentences.comparison_words(each), difference_axis(each))
            for each in found.comparisons
        ],
        "picks_a_pair": bool(found.models[2:])
        and len({each.model for each in found.models}) > 1
        and bool(request.options.compare or not found.comparisons),
        "forests": forests(model),
        "has_matrix": 0 < len(classes) <= MOST_CLASSES_DRAWN,
        "matrix_names": matrix_names(classes),
        "strays": _strays(model, request.options.labels),
        "legal": request.options.labels,
        "most_invalid": MOST_INVALID_LISTED,
        "not_quantified": report.NOT_QUANTIFIED,
        "not_checked": report.NOT_CHECKED,
    }


def _role_of(roles: Roles, name: str) -> str:
    found = [role for role, names in roles._asdict().items() if name in names] or ["ignore"]
    return "+".join(found) if "+".join(found) in ROLE_CHOICES else found[0]


def _strays(model: ModelReport, legal: tuple[str, ...]) -> list[tuple[str, int]]:
    """The responses that are no class. Marking one legal leaves it in its place."""
    if model.decisions is None or model.decisions.by_class is None:
        return model.decisions.invalid if model.decisions else []
    matrix = model.decisions.by_class.matrix
    totals = dict(zip(matrix.classes, map(sum, zip(*matrix.rows, strict=True)), strict=False))
    marked = [(label, totals.get(label, 0)) for label in legal]
    return sorted(model.decisions.invalid + marked, key=commonest_first)
