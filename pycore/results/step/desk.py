"""What the results step does with its memory: the wanted request, and the last good one."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pycore.content.lesson import Lesson
from pycore.engine.state import EXAMPLE_ORIGIN, Event
from pycore.results.export.carry import carriable, lesson_links
from pycore.results.export.estimates import as_spreadsheet_text
from pycore.results.messages import Question
from pycore.results.options import Options
from pycore.results.roles import Roles
from pycore.results.step.changes import TYPED, Pick, changed, picked
from pycore.results.step.downloads import EXAMPLE_NAME, download
from pycore.results.step.example import example_csv
from pycore.results.step.page_view import View, analysis_view, file_view
from pycore.results.step.workbench import EXAMPLE, Job, Opened, Request, Workbench

Memory = dict[str, Any]
# The controls among the results. They are about the request on show, even under a later error.
AMONG_RESULTS = ("legal", "illegal", "first", "second")


class Desk:
    """In memory, `wanted` is the latest request, and `shown` the latest that had a report."""

    def __init__(self, lesson: Lesson, folder: Path) -> None:
        self.pages = {step.name: step.label for step in lesson.pages}
        self.classes = lesson.start_matrix.classes
        self.bench = Workbench(folder, example_csv(self.classes))

    def react(self, memory: Memory, event: Event, seed: int, resamples: int | None) -> None:
        wanted, shown = _request(memory, "wanted"), _request(memory, "shown")
        memory["cancelled"] = event.name == "cancel" and wanted != shown
        if event.kind == "file":
            wanted = Request(tuple(Opened(*each) for each in json.loads(event.value)))
        elif event.kind == "press" and event.name == "example":
            wanted = Request((Opened(EXAMPLE, len(self.bench.example), "example.csv"),))
        elif event.kind == "press" and event.name in ("cancel", "back"):
            # Back to the last results. If they are the very ones being worked on, they stop there.
            memory["stopped"], wanted = wanted == shown or memory.get("stopped"), shown
        elif event.kind == "press" and event.name == "resume":
            memory["stopped"] = False
        elif event.kind == "edit" and event.name in ("model", "carried"):
            memory[event.name] = int(event.value)
        elif event.kind == "edit" and event.name in TYPED:
            memory.setdefault("typed", {})[event.name] = event.value
        elif wanted:
            start = shown if shown and event.name in AMONG_RESULTS else wanted
            wanted = self._changed(memory, start, event)
        if wanted and event.name not in ("cancel", "back"):
            wanted = wanted.having(seed=seed, resamples=resamples)
        self._want(memory, wanted, event)
        # A pattern can take for ever. It starts with the next slice, so that Cancel can come first.
        if not (wanted and wanted.options.extract):
            self.advance(memory)

    def _want(self, memory: Memory, wanted: Request | None, event: Event) -> None:
        """What was half done in a control is dropped once the thing that it was about has gone."""
        old = _request(memory, "wanted")
        if wanted != old and not event.name.startswith("role"):
            memory["pick"] = None
        is_same_file = old and wanted and old.files == wanted.files
        memory["typed"] = {
            name: text
            for name, text in memory.get("typed", {}).items()
            if old and wanted and is_same_file
            if getattr(old.options, name) == getattr(wanted.options, name)
        }
        if not (wanted and wanted.options.compare) and event.name not in ("first", "second"):
            memory["pair"] = memory.get("pair") if is_same_file and wanted == old else None
        memory["wanted"] = wanted

    def _changed(self, memory: Memory, request: Request, event: Event) -> Request:
        job, (kind, name, value) = self.bench.job(request), event
        if name.startswith("role"):
            return self._with_role(memory, request, job, name, value)
        if name in ("first", "second") and kind == "edit":
            pair = memory["pair"] = (memory.get("pair") or {}) | {name: value}
            names = tuple(dict.fromkeys(filter(None, map(pair.get, ("first", "second")))))
            return request.having(compare=names if names[1:] else ())
        # In a question, leaving the field may be on the way to one of its buttons.
        is_done = kind == "enter" or (kind == "commit" and not isinstance(job.error, Question))
        if name == "use" or (is_done and name in TYPED):
            name = value or name
            value = memory.get("typed", {}).get(name, getattr(request.options, name))
        elif kind in ("enter", "commit"):
            return request
        return changed(request, job, name, value)

    def _with_role(
        self, memory: Memory, request: Request, job: Job, menu: str, value: str
    ) -> Request:
        job.settle_roles()
        columns = (
            list(job.groups.table.columns)[int(menu.removeprefix("role")) :] if job.groups else []
        )
        if not (columns and job.draft):
            return request
        if (stored := memory.get("pick")) and stored[0] == menu:
            before = Pick(menu, Options.from_json(stored[1]), Roles(*map(tuple, stored[2])))
        else:
            # A matrix or a table of totals is read whole, and not column by column.
            proposed = Roles() if job.draft.layout else job.draft.file_roles
            before = memory["pick"] = Pick(menu, request.options, proposed)
        return request._replace(options=picked(before, columns[0], value.split("+")))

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
            if shown is None or shown.files != wanted.files:
                memory["model"] = memory["carried"] = 0
            memory["shown"], memory["stopped"] = wanted, False

    def files_in_use(self, memory: Memory) -> list[str]:
        requests = (_request(memory, key) for key in ("wanted", "shown"))
        return [file.id for request in requests if request for file in request.files]

    def view(self, memory: Memory) -> View:
        wanted, working = _request(memory, "wanted"), self.unfinished(memory)
        typed = memory.get("typed", {})
        return {
            "progress": working.progress if working else None,
            "opened": file_view(wanted, self.bench.job(wanted), typed) if wanted else None,
            "analysis": self._analysis(memory),
        }

    def _analysis(self, memory: Memory) -> View | None:
        shown = _request(memory, "shown")
        if shown is None or (report := (job := self.bench.job(shown)).report) is None:
            return None
        wanted = _request(memory, "wanted")
        view = analysis_view(shown, report, memory.get("model", 0))
        rates = carriable(view["model"])
        carried = rates[min(memory.get("carried", 0), len(rates) - 1)] if rates else None
        source = EXAMPLE_ORIGIN if shown.is_example else shown.name
        links = lesson_links(view["model"], carried, source) if carried else {}
        return view | {
            "is_earlier": shown != wanted,
            "is_other_file": bool(wanted and wanted.files != shown.files),
            "is_finished": job.work is None,
            "is_stopped": bool(job.work and memory.get("stopped")),
            "pair": memory.get("pair") or {},
            "rates": rates,
            "carried": carried,
            "links": {name: query for name, query in links.items() if name in self.pages},
            "carried_to": [self.pages[name] for name in links if name in self.pages],
        }

    def errand(self, memory: Memory, event: Event, draw: Callable[..., str]) -> dict[str, Any]:
        """What a button asks the page to do: open links, or save a file."""
        if event.value == EXAMPLE:
            text = example_csv([str(as_spreadsheet_text(name)) for name in self.classes]).decode()
            return {"download": {"name": f"{EXAMPLE_NAME}.csv", "text": f"\ufeff{text}"}}
        if (analysis := self._analysis(memory)) is None:
            return {}
        if event.name == "carry":
            return {"links": analysis["links"]}
        return {"download": download(event.value, analysis, draw)}


def _request(memory: Memory, key: str) -> Request | None:
    return Request.from_json(memory[key]) if memory.get(key) else None
