"""The work on a request, a little at a time."""

from functools import partial
from pathlib import Path
from time import monotonic

from pycore.activities.results.memory import EXAMPLE, Request
from pycore.results.analyse.analysis import analyse
from pycore.results.analyse.report import Report
from pycore.results.given import File
from pycore.results.infer.draft import Draft
from pycore.results.infer.plan import Plan
from pycore.results.infer.proposal import propose
from pycore.results.messages import ResultsError
from pycore.results.read.files import read_files
from pycore.results.read.grouping import Groups
from pycore.results.work import SECONDS_A_SLICE, Progress, Sliced, without_collecting


class Job:
    """Its attributes fill in as the work goes on."""

    def __init__(self) -> None:
        self.work: Sliced[None] | None = None
        self.progress = Progress("Reading", 0)
        self.groups: Groups | None = None
        self.draft: Draft | None = None
        self.plan: Plan | None = None
        self.report: Report | None = None
        self.error: ResultsError | None = None

    def advance(self) -> None:
        """Work for a moment, but stop as soon as there is a first report to show."""
        deadline, report = monotonic() + SECONDS_A_SLICE, self.report
        with without_collecting():
            try:
                for progress in self.work or ():
                    self.progress = progress
                    if monotonic() > deadline or self.report is not report:
                        return
            except ResultsError as error:
                self.error = error.with_traceback(None)
            except MemoryError:
                self.error = ResultsError("This device has too little memory for the file.")
        self.work = None

    def settle_roles(self) -> None:
        """Needed only after a restart, or two quick changes."""
        while self.work and not self.plan:
            self.advance()


class Jobs:
    """Only a cache: after a restart, the same requests bring the same jobs back."""

    def __init__(self, folder: Path, example: bytes) -> None:
        self.folder, self.example = folder, example
        self.jobs: dict[Request, Job] = {}

    def of(self, request: Request) -> Job:
        if request not in self.jobs:
            alike = (
                job.groups
                for other, job in self.jobs.items()
                if (other.files, other.options.reading) == (request.files, request.options.reading)
            )
            groups = next(filter(None, alike), None)
            job = self.jobs[request] = Job()
            job.groups, job.work = groups, self._work(request, job)
        return self.jobs[request]

    def keep(self, requests: list[Request]) -> None:
        for request in requests:
            self.of(request)
        for request in self.jobs.keys() - requests:
            self.jobs.pop(request).work = None  # The job and its work refer to each other.

    def _work(self, request: Request, job: Job) -> Sliced[None]:
        if job.groups is None:
            files = [
                File(f.path, f.size, partial(self._bytes, f.id), f.in_folder) for f in request.files
            ]
            job.groups = Groups((yield from read_files(files, request.options.reading)))
        job.draft = Draft(job.groups, request.options)
        job.plan = yield from propose(job.draft)
        job.report = yield from analyse(job.plan, request.options, partial(setattr, job, "report"))

    def _bytes(self, file: str) -> bytes:
        try:
            return self.example if file == EXAMPLE else (self.folder / file).read_bytes()
        except OSError:
            raise ResultsError("The browser could not read it. Open it again.") from None
