"""A class's hand-in files: what to teach again, each question, and each student."""

import json
from functools import partial
from pathlib import Path
from time import monotonic
from typing import ClassVar, NamedTuple

from pycore.editing.reading import edition_of
from pycore.editing.record import write_record
from pycore.engine.activity import Effects, SavedFile
from pycore.engine.edition import Edition, Overview
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values
from pycore.homework.report import files
from pycore.homework.report.files import ReportError
from pycore.homework.report.findings import Findings, findings
from pycore.homework.report.gradebook import GRADEBOOK_NAME, gradebook
from pycore.homework.report.marking import Marked, Student, marked
from pycore.results.given import WORKER_FOLDER, File
from pycore.results.work import SECONDS_A_SLICE, Progress, without_collecting

ROWS_A_PAGE = 50
LEFT_OUT_LISTED = 200


class Memory(NamedTuple):
    # Each batch of files as the page listed it. Thousands would be slow to read at every request.
    batches: tuple[str, ...] = ()
    page: int = 0


class Job:
    def __init__(self, edition: Edition, given: list[File], batches: tuple[str, ...]) -> None:
        self.batches = batches
        self.work = marked(edition, given, partial(edition_of, edition.original))
        self.progress: Progress | None = Progress("Marking", 0)
        self.result: tuple[Marked, Findings] | None = None
        self.error = ""

    def advance(self) -> None:
        deadline = monotonic() + SECONDS_A_SLICE
        try:
            with without_collecting():
                while self.progress and monotonic() < deadline:
                    self.progress = next(self.work)
        except StopIteration as stop:
            self.progress, self.result = None, (stop.value, findings(stop.value))
        except ReportError as error:
            self.progress, self.error = None, str(error)


class View(NamedTuple):
    has_files: bool
    progress: Progress | None = None
    error: str = ""
    report: Marked | None = None
    found: Findings | None = None
    first_row: int = 0
    rows: list[Student] = []
    # Those of the class's copy, so that a scene is presented as they saw it.
    their_edits: str = ""
    limits: object = files
    left_out_listed: int = LEFT_OUT_LISTED


class Report(Overview[Memory]):
    first_memory = Memory()
    reads_files = comes_later = True
    template = "report/step.html"
    folder: ClassVar[Path] = WORKER_FOLDER
    _job: Job | None = None

    def declare(self) -> list[Input]:
        return []

    def stored(self, memory: Memory) -> Memory:
        """Nothing of a class is ever stored."""
        return Memory()

    def files(self, state: State[Memory]) -> list[str]:
        return [each[0] for batch in state.memory.batches for each in json.loads(batch)]

    def job(self, state: State[Memory]) -> Job | None:
        batches = state.memory.batches
        if not batches:
            self._job = None
        elif not self._job or self._job.batches != batches:
            listed = (each for batch in batches for each in json.loads(batch))
            given = [
                File(path, size, (self.folder / id).read_bytes, in_folder)
                for id, size, path, in_folder in listed
            ]
            self._job = Job(self.edition, given, batches)
        return self._job

    def react(self, state: State[Memory], event: Event) -> State[Memory]:
        match event:
            case ("file", _, listed):
                return state._replace(memory=Memory((*state.memory.batches, listed)))
            case ("press", "page", row):
                return state._replace(memory=state.memory._replace(page=int(row) // ROWS_A_PAGE))
            case ("press", "clear", _):
                return state._replace(memory=Memory())
        return state

    def has_more(self, state: State[Memory]) -> bool:
        return bool((job := self.job(state)) and job.progress)

    def advance(self, state: State[Memory]) -> State[Memory]:
        if job := self.job(state):
            job.advance()
        return state

    def effects(self, state: State[Memory], event: Event) -> Effects | None:
        if event[:2] == ("press", "gradebook") and (job := self.job(state)) and job.result:
            return Effects(download=SavedFile(GRADEBOOK_NAME, gradebook(job.result[0])))
        return None

    def view(self, values: Values, state: State[Memory]) -> View:
        job = self.job(state)
        if not (job and job.result):
            return View(bool(job), job.progress, job.error) if job else View(False)
        report, found = job.result
        first = state.memory.page * ROWS_A_PAGE
        rows = report.students[first : first + ROWS_A_PAGE]
        edits = write_record(report.assignment.edition.edits)
        return View(True, None, "", report, found, first, rows, edits)
