"""What the results step does with its memory: the wanted request, and the last good one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from pycore.forms.state import EXAMPLE_ORIGIN, Event
from pycore.lesson import Lesson
from pycore.results.export.carry import lesson_links
from pycore.results.export.downloads import EXAMPLE_NAME, download
from pycore.results.step.example import example_csv
from pycore.results.step.page_view import View, analysis_view, file_view
from pycore.results.step.workbench import EXAMPLE, Job, Request, Source, Workbench

Memory = dict[str, Any]


class Desk:
    """In memory, `wanted` is the latest request, and `shown` the latest that had a report."""

    def __init__(self, lesson: Lesson, folder: Path) -> None:
        self.pages = {step.name: step.label for step in lesson.pages}
        self.example = example_csv(lesson.start_matrix.classes)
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
            others = tuple(each for each in labels if each != value)
            labels = others if value in labels else (*labels, value)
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

    def view(self, memory: Memory) -> View:
        wanted, working = _request(memory, "wanted"), self.unfinished(memory)
        return {
            "progress": working.progress if working else None,
            "opened": file_view(wanted, self.bench.job(wanted)) if wanted else None,
            "analysis": self._analysis(memory),
        }

    def _analysis(self, memory: Memory) -> View | None:
        shown = _request(memory, "shown")
        if shown is None or (report := (job := self.bench.job(shown)).report) is None:
            return None
        view = analysis_view(shown, report, memory.get("model", 0))
        links = lesson_links(
            view["model"], EXAMPLE_ORIGIN if view["is_example"] else shown.source.name
        )
        return view | {
            "is_earlier": shown != _request(memory, "wanted"),
            "is_finished": job.work is None,
            "is_stopped": bool(job.work and memory.get("stopped")),
            "links": {name: query for name, query in links.items() if name in self.pages},
            "carried_to": [self.pages[name] for name in links if name in self.pages],
        }

    def errand(self, memory: Memory, event: Event, draw: Callable[..., str]) -> dict[str, Any]:
        """What a button asks the page to do: open links, or save a file."""
        if event.value == EXAMPLE:
            return {"download": {"name": f"{EXAMPLE_NAME}.csv", "text": self.example.decode()}}
        if (analysis := self._analysis(memory)) is None:
            return {}
        if event.name == "carry":
            return {"links": analysis["links"]}
        return {"download": download(event.value, analysis, draw)}


def _request(memory: Memory, key: str) -> Request | None:
    return Request.from_json(memory[key]) if memory.get(key) else None
