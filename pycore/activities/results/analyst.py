"""Turns the step's events into requests, and sees the work on them through."""

import json
from collections.abc import Callable
from pathlib import Path

from pycore.activities.results.changes import TYPED, changed, picked
from pycore.activities.results.downloads import download, example_file
from pycore.activities.results.example import example_csv
from pycore.activities.results.jobs import Job, Jobs
from pycore.activities.results.memory import EXAMPLE, Memory, Opened, Pick, Request
from pycore.activities.results.views import AnalysisView, FileView, analysis_view, file_view
from pycore.content.lesson import Lesson
from pycore.engine.activity import Effects
from pycore.engine.state import Event
from pycore.results.messages import Question
from pycore.results.roles import Roles
from pycore.results.work import Progress

# The controls among the results. They are about the request on show, even under a later error.
AMONG_RESULTS = ("legal", "illegal", "first", "second")


class Analyst:
    def __init__(self, lesson: Lesson, folder: Path) -> None:
        self.pages = {step.name: step.label for step in lesson.pages}
        self.classes = lesson.start_matrix.classes
        self.jobs = Jobs(folder, example_csv(self.classes))

    def react(self, memory: Memory, event: Event, seed: int, resamples: int | None) -> Memory:
        wanted, shown = memory.wanted, memory.shown
        memory = memory._replace(cancelled=event.name == "cancel" and wanted != shown)
        match event:
            case ("file", _, listed):
                wanted = Request(tuple(Opened(*each) for each in json.loads(listed)))
            case ("press", "example", _):
                wanted = Request((Opened(EXAMPLE, len(self.jobs.example), "example.csv"),))
            case ("press", "cancel" | "back", _):
                # Back to the last results. If they are the ones being worked on, they stop there.
                memory, wanted = memory._replace(stopped=wanted == shown or memory.stopped), shown
            case ("press", "resume", _):
                memory = memory._replace(stopped=False)
            case ("edit", "model", position):
                memory = memory._replace(model=int(position))
            case ("edit", "measure", position):
                memory = memory._replace(measure=int(position))
            case ("edit", "first-column", position):
                memory = memory._replace(first_column=int(position))
            case ("press", "unfold", figure):
                memory = memory._replace(unfolded=figure)
            case ("edit", "carried", position):
                memory = memory._replace(carried=int(position))
            case ("edit" | "paste", name, text) if name in TYPED:
                memory = memory._replace(typed=memory.typed | {name: text})
            case _ if wanted:
                start = shown if shown and event.name in AMONG_RESULTS else wanted
                memory, wanted = self._changed(memory, start, event)
        if wanted and event.name not in ("cancel", "back"):
            wanted = wanted.having(seed=seed, resamples=resamples)
        memory = _wanting(memory, wanted, event)
        # A pattern can take for ever. It starts with the next slice, so that Cancel can come first.
        return memory if wanted and wanted.options.extract else self.advance(memory)

    def _changed(self, memory: Memory, request: Request, event: Event) -> tuple[Memory, Request]:
        job, (kind, name, value) = self.jobs.of(request), event
        if name.startswith("role"):
            return _with_role(memory, request, job, name, value)
        if name in ("first", "second") and kind == "edit":
            pair = memory.pair | {name: value}
            names = tuple(dict.fromkeys(filter(None, map(pair.get, ("first", "second")))))
            return memory._replace(pair=pair), request.having(compare=names if names[1:] else ())
        # In a question, leaving the field may be on the way to one of its buttons.
        is_done = kind == "enter" or (kind == "commit" and not isinstance(job.error, Question))
        if name == "use" or (is_done and name in TYPED):
            name = value or name
            value = memory.typed.get(name, getattr(request.options, name))
        elif kind in ("enter", "commit"):
            return memory, request
        return memory, changed(request, job, name, value)

    def unfinished(self, memory: Memory) -> Job | None:
        requests = [r for r in memory.requests if not (r == memory.shown and memory.stopped)]
        jobs = [job for job in map(self.jobs.of, requests) if job.work]
        if memory.shown and not jobs and (job := self.jobs.of(memory.shown)).work:
            # After a restart, even a stopped analysis needs its rates again.
            return None if job.report else job
        return next(iter(jobs), None)

    def advance(self, memory: Memory) -> Memory:
        self.jobs.keep(memory.requests)
        if job := self.unfinished(memory):
            job.advance()
        wanted, shown = memory.wanted, memory.shown
        if not (wanted and wanted != shown and self.jobs.of(wanted).report):
            return memory
        if shown is None or shown.files != wanted.files:
            memory = memory._replace(model=0, carried=0)
        return memory._replace(shown=wanted, stopped=False)

    def views(self, memory: Memory) -> tuple[Progress | None, FileView | None, AnalysisView | None]:
        wanted, working = memory.wanted, self.unfinished(memory)
        opened = wanted and file_view(wanted, self.jobs.of(wanted), memory)
        return working.progress if working else None, opened, self._analysis(memory)

    def _analysis(self, memory: Memory) -> AnalysisView | None:
        if memory.shown is None or (job := self.jobs.of(memory.shown)).report is None:
            return None
        return analysis_view(memory.shown, job.report, job.work is None, memory, self.pages)

    def effects(self, memory: Memory, event: Event, draw: Callable[..., str]) -> Effects | None:
        if event.value == EXAMPLE:
            return Effects(download=example_file(self.classes))
        if (analysis := self._analysis(memory)) is None:
            return None
        if event.name == "carry":
            return Effects(links=analysis.links)
        return Effects(download=download(event.value, analysis, draw))


def _wanting(memory: Memory, wanted: Request | None, event: Event) -> Memory:
    """What was half done in a control is dropped once the thing that it was about has gone."""
    old = memory.wanted
    typed = {
        name: text
        for name, text in memory.typed.items()
        if old and wanted and old.files == wanted.files
        if getattr(old.options, name) == getattr(wanted.options, name)
    }
    is_comparing = (wanted and wanted.options.compare) or event.name in ("first", "second")
    return memory._replace(
        wanted=wanted,
        typed=typed,
        pick=memory.pick if wanted == old or event.name.startswith("role") else None,
        pair=memory.pair if wanted == old or is_comparing else {},
    )


def _with_role(
    memory: Memory, request: Request, job: Job, menu: str, value: str
) -> tuple[Memory, Request]:
    job.settle_roles()
    columns = [*job.groups.table.columns][int(menu.removeprefix("role")) :] if job.groups else []
    if not (columns and job.draft):
        return memory, request
    pick = memory.pick
    if not (pick and pick.menu == menu):
        # A matrix or a table of totals is read whole, and not column by column.
        pick = Pick(menu, request.options, Roles() if job.draft.layout else job.draft.file_roles)
    options = picked(pick, columns[0], value.split("+"))
    return memory._replace(pick=pick), request._replace(options=options)
