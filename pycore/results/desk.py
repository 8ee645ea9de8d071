"""What the results step does with its memory: the wanted request, and the last good one."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from pycore.forms.state import EXAMPLE_ORIGIN, ORIGIN_KEY, Event
from pycore.lesson import Lesson
from pycore.results import readable, report
from pycore.results.carry import lesson_links
from pycore.results.decisions import commonest_first
from pycore.results.example import example_csv
from pycore.results.exports import as_csv, as_json
from pycore.results.figures import comparison, forests, matrix_names
from pycore.results.report import ModelReport, Report
from pycore.results.roles import Roles
from pycore.results.work import SheetNeededError
from pycore.results.workbench import EXAMPLE, Job, Request, Source, Workbench

Memory = dict[str, Any]
PREVIEW_ROWS = 5
MOST_CLASSES_DRAWN = 30
# What a column's menu offers. A topic can both tell items apart and be a stratum.
ROLE_CHOICES = {"ignore": "Not used", **readable.ROLE_NAMES, "item+by": "Item id and stratum"}


class Desk:
    """In memory, `wanted` is the latest request, and `shown` the latest that had a report."""

    def __init__(self, lesson: Lesson, folder: Path) -> None:
        self.pages = {step.name: step.label for step in lesson.pages}
        self.example = example_csv(lesson.classes)
        self.bench = Workbench(folder, self.example)

    def react(self, memory: Memory, event: Event, seed: int, resamples: int) -> None:
        wanted = _request(memory, "wanted")
        memory["cancelled"] = event.name == "cancel" and wanted != _request(memory, "shown")
        if event.kind == "file":
            file, size, name = event.value.split("/", 2)
            wanted = Request(Source(file, int(size), name))
        elif event.kind == "press" and event.name == "example":
            wanted = Request(Source(EXAMPLE, len(self.example), "example.csv"))
        elif event.kind == "press" and event.name in ("cancel", "back"):
            # Back to the last results. If they are the very ones being worked on, they stop there.
            shown = _request(memory, "shown")
            memory["stopped"], wanted = wanted == shown or memory.get("stopped"), shown
        elif event.kind == "press" and event.name == "resume":
            memory["stopped"] = False
        elif event.kind == "edit" and event.name == "model":
            memory["model"] = int(event.value)
        elif wanted and event.kind in ("edit", "press"):
            wanted = self._changed(wanted, _request(memory, "shown"), event.name, event.value)
        if wanted and event.name not in ("cancel", "back"):
            wanted = wanted._replace(
                options=wanted.options._replace(seed=seed, resamples=resamples)
            )
        memory["wanted"] = wanted
        self.advance(memory)

    def _changed(self, wanted: Request, shown: Request | None, name: str, value: str) -> Request:
        job, labels = self.bench.job(wanted), wanted.options.labels
        if name == "sheet":
            return Request(wanted.source._replace(sheet=value, header=None))
        if name == "header":
            return Request(wanted.source._replace(header=value == "yes"))
        if name == "legal" and shown and shown.source == wanted.source:
            labels = (
                tuple(each for each in labels if each != value)
                if value in labels
                else (*labels, value)
            )
            return wanted._replace(options=wanted.options._replace(labels=labels))
        if name == "answer" or name.startswith("role"):
            while job.work and not job.proposal:  # Only after a restart, or two quick changes.
                job.advance()
            if job.groups and job.proposal:
                roles, question = job.proposal
                if name == "answer":
                    choices = question.choices[int(value) :] if question else []
                else:
                    columns = list(job.groups.table.columns)[int(name.removeprefix("role")) :]
                    choices = [tuple((c, role) for role in value.split("+")) for c in columns[:1]]
                return wanted.choosing(roles, choices[0]) if choices else wanted
        return wanted

    def unfinished(self, memory: Memory) -> Job | None:
        wanted, shown = _request(memory, "wanted"), _request(memory, "shown")
        requests = [r for r in (wanted, shown) if r and not (r == shown and memory.get("stopped"))]
        jobs = [job for job in map(self.bench.job, requests) if job.work]
        if shown and not jobs and (job := self.bench.job(shown)).work and not job.report:
            return job  # After a restart, even a stopped analysis needs its rates again.
        return next(iter(jobs), None)

    def advance(self, memory: Memory) -> None:
        self.bench.keep([r for key in ("wanted", "shown") if (r := _request(memory, key))])
        if job := self.unfinished(memory):
            job.advance()
        wanted, shown = _request(memory, "wanted"), _request(memory, "shown")
        if wanted and wanted != shown and self.bench.job(wanted).report:
            if shown is None or shown.source != wanted.source:
                memory["model"] = 0
            memory["shown"], memory["stopped"] = wanted, False

    def files_in_use(self, memory: Memory) -> list[str]:
        return [r.source.file for key in ("wanted", "shown") if (r := _request(memory, key))]

    def view(self, memory: Memory) -> dict[str, Any]:
        wanted, shown = _request(memory, "wanted"), _request(memory, "shown")
        working = self.unfinished(memory)
        return {
            "progress": working.progress if working else None,
            "opened": self._opened(wanted) if wanted else None,
            "analysis": self._analysis(memory, shown, wanted) if shown else None,
        }

    def _opened(self, request: Request) -> dict[str, Any]:
        job = self.bench.job(request)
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

    def _analysis(
        self, memory: Memory, shown: Request, wanted: Request | None
    ) -> dict[str, Any] | None:
        job = self.bench.job(shown)
        if job.report is None:
            return None
        model = _chosen(job.report, memory)
        return {
            "source": shown.source,
            "is_example": shown.source.file == EXAMPLE,
            "is_earlier": shown != wanted,
            "is_finished": job.work is None,
            "is_stopped": bool(job.work and memory.get("stopped")),
            "report": job.report,
            "model": model,
            "comparison": comparison(job.report.models),
            "forests": forests(model),
            "has_matrix": model.decisions
            and len(model.decisions.matrix.classes) <= MOST_CLASSES_DRAWN,
            "matrix_names": matrix_names(model),
            "strays": _strays(model, shown.options.labels),
            "legal": shown.options.labels,
            "most_invalid": readable.MOST_INVALID_LISTED,
            "carried_to": [self.pages[name] for name in self._links(model)],
            "not_quantified": report.NOT_QUANTIFIED,
            "not_checked": report.NOT_CHECKED,
        }

    def _links(self, model: ModelReport) -> dict[str, str]:
        return {name: query for name, query in lesson_links(model).items() if name in self.pages}

    def errand(self, memory: Memory, event: Event, draw: Callable[..., str]) -> dict[str, Any]:
        """What a button asks the page to do: open links, or save a file."""
        if event.name == "download" and event.value == EXAMPLE:
            return _download("hypothetical-example.csv", self.example.decode())
        analysis = self.view(memory)["analysis"]
        if analysis is None:
            return {}
        if event.name == "carry":
            origin = urlencode({ORIGIN_KEY: _origin(analysis)}, errors="replace")
            links = self._links(analysis["model"])
            return {"links": {name: f"{query}&{origin}" for name, query in links.items()}}
        stem = (
            "hypothetical-example" if analysis["is_example"] else Path(analysis["source"].name).stem
        )
        if event.value in ("json", "csv"):
            export = as_json if event.value == "json" else as_csv
            return _download(
                f"{stem}-estimates.{event.value}", export(analysis["report"].estimates())
            )
        figures = analysis["forests"] | {"models": analysis["comparison"]}
        if not (figures.get(event.value) or (event.value == "matrix" and analysis["has_matrix"])):
            return {}
        template = "matrix" if event.value == "matrix" else "forest"
        svg = draw(f"results/{template}.svg.html", **analysis, forest=figures.get(event.value))
        # XML has no way to write these characters.
        svg = re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", svg)
        return _download(f"{stem}-{event.value}.svg", svg.strip())


def _request(memory: Memory, key: str) -> Request | None:
    return Request.from_json(memory[key]) if memory.get(key) else None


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


def _origin(analysis: dict[str, Any]) -> str:
    model = analysis["model"]
    parts = (
        EXAMPLE_ORIGIN if analysis["is_example"] else analysis["source"].name,
        model.name if model.model or model.pack_id else "",
        "each item’s first row" if model.items != model.rows else "",
    )
    return ", ".join(filter(None, parts))


def _chosen(found: Report, memory: Memory) -> ModelReport:
    return found.models[min(memory.get("model", 0), len(found.models) - 1)]


def _download(name: str, text: str) -> dict[str, Any]:
    return {"download": {"name": name, "text": text}}
