"""The page's side of an analysis: a request, and the job that works on it a little at a time."""

from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from pycore.results.analyse.analysis import Options, analyse
from pycore.results.analyse.report import Report
from pycore.results.infer.proposal import propose
from pycore.results.read.formats import check_bytes, read_table
from pycore.results.read.grouping import Groups
from pycore.results.roles import Choice, Proposal, Roles
from pycore.results.work import Progress, ResultsError, Work, without_collecting

EXAMPLE = "example"
SECONDS_A_SLICE = 0.1


class Source(NamedTuple):
    """A file, and how to read it."""

    file: str
    size: int
    name: str
    sheet: str = ""
    header: bool | None = None


class Request(NamedTuple):
    source: Source
    given: Roles = Roles()
    options: Options = Options()

    @classmethod
    def from_json(cls, data: list[Any]) -> "Request":
        source, given, (labels, *options) = data
        return cls(Source(*source), Roles(*map(tuple, given)), Options(tuple(labels), *options))

    def choosing(self, current: Roles, choice: Choice) -> "Request":
        """Columns that share an old or new role keep theirs. The rest is proposed anew."""
        given, columns = self.given, {name for name, _ in choice}
        roles = {role for _, role in choice}
        for role, names in current._asdict().items():
            if role != "reference" and (role in roles or columns.intersection(names)):
                given = given.plus(role, *names)
        for name in columns:
            given = given.without(name)
        if "reference" in roles:
            given = given._replace(reference=())
        for name, role in choice:
            given = given.plus(role, name)
        return self._replace(given=given)


class Job:
    """Its attributes fill in as the work goes on."""

    def __init__(self) -> None:
        self.work: Work[None] | None = None
        self.progress = Progress("Reading", 0)
        self.groups: Groups | None = None
        self.proposal: Proposal | None = None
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


class Workbench:
    """Only a cache: after a restart, the same requests bring the same jobs back."""

    def __init__(self, folder: Path, example: bytes) -> None:
        self.folder, self.example = folder, example
        self.jobs: dict[Request, Job] = {}

    def job(self, request: Request) -> Job:
        if request not in self.jobs:
            alike = (job for other, job in self.jobs.items() if other.source == request.source)
            groups = next((job.groups for job in alike if job.groups), None)
            job = self.jobs[request] = Job()
            job.groups, job.work = groups, self._work(request, job)
        return self.jobs[request]

    def keep(self, requests: list[Request]) -> None:
        for request in requests:
            self.job(request)
        for request in self.jobs.keys() - requests:
            self.jobs.pop(request).work = None  # The job and its work refer to each other.

    def _work(self, request: Request, job: Job) -> Work[None]:
        source = request.source
        if job.groups is None:
            reading = read_table(self._bytes(source), source.sheet, source.header)
            job.groups = Groups((yield from reading))
        yield Progress("Looking at the columns", 0)
        roles, question = job.proposal = propose(job.groups, request.given)
        if not question:
            job.report = yield from analyse(
                job.groups, roles, request.options, lambda early: setattr(job, "report", early)
            )

    def _bytes(self, source: Source) -> bytes:
        check_bytes(source.size)
        try:
            return (
                self.example if source.file == EXAMPLE else (self.folder / source.file).read_bytes()
            )
        except OSError:
            raise ResultsError(
                "The browser could not read this. Open it again, and check that it is a file."
            ) from None
