"""How the page's controls change a request."""

from collections.abc import Callable

from pycore.activities.results.jobs import Job
from pycore.activities.results.memory import Pick, Request
from pycore.results.messages import Choice, Question, ResultsError
from pycore.results.options import Options, Reading, read_cutoff, read_pattern
from pycore.results.roles import ROLE_OF_OPTION

# The fields whose text takes effect on Enter, each with what checks it.
TYPED: dict[str, Callable[[str], object]] = {"extract": read_pattern, "cutoff": read_cutoff}


def changed(request: Request, job: Job, name: str, value: str) -> Request:
    options, reading = request.options, request.options.reading
    match name:
        case "sheet":
            return _reread(request, Reading((value,)))
        case "header":
            return _reread(request, reading._replace(header=value == "yes"))
        case "encoding":
            return _reread(request, reading._replace(encoding=value))
        case "forget":
            return Request(request.files)
        case "answer":
            job.settle_roles()
            choices = job.error.choices[int(value) :] if isinstance(job.error, Question) else ()
            return request._replace(options=_answered(options, choices[0])) if choices else request
        case "legal":
            return request.having(labels=tuple(dict.fromkeys((*options.labels, value))))
        case "illegal":
            return request.having(labels=tuple(each for each in options.labels if each != value))
        case "totals":
            return request.having(totals=value, compare=())
        case "answers":
            return request.having(answers=value, as_read=False)
        case "extract" | "cutoff" if not problem_with(name, value):
            return request.having(**{name: value}, as_read=False)
    return request


def problem_with(name: str, text: str) -> str:
    try:
        if text:
            TYPED[name](text)
    except ResultsError as error:
        return str(error)
    return ""


def _reread(request: Request, reading: Reading) -> Request:
    """The columns may now have other names, so all that was said of them goes."""
    return Request(request.files, Options(reading))


def _answered(options: Options, choice: Choice) -> Options:
    columns = [value for option, value in choice.settings if option in ROLE_OF_OPTION]
    return options._replace(roles=options.roles.without(*columns)).saying(choice.settings)


def picked(before: Pick, column: str, roles: list[str]) -> Options:
    """Columns that share its old or new role keep theirs. The rest is proposed anew."""
    given = before.options.roles
    for role, names in before.roles._asdict().items():
        if role != "reference" and (role in roles or column in names):
            given = given.plus(role, *names)
    given = given.without(column)
    if "reference" in roles:
        given = given._replace(reference=())
    for role in roles:
        given = given.plus(role, column)
    return before.options._replace(roles=given, as_read=False, compare=())
