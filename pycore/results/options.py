"""All that a user can say about a file. The command's options and the page's controls set it."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from pycore.results.messages import ResultsError, Setting, quoted
from pycore.results.roles import ROLE_OF_OPTION, Names, Roles
from pycore.stats.bootstrap import SEED
from pycore.text.numbers import DECIMAL, MAX_LENGTH, to_float

LONGEST_PATTERN = 500


class Reading(NamedTuple):
    """What decides the Table. A blank leaves it to the file."""

    sheet: Names = ()
    header: bool | None = None
    encoding: str = ""


class Options(NamedTuple):
    reading: Reading = Reading()
    roles: Roles = Roles()
    # With this, only the columns in `roles` are measured.
    only_these: bool = False

    # The table's layout.
    totals: str = ""  # "keep" or "drop" the rows that look like totals.
    fill: Names = ()  # Columns in which a blank repeats the value above.
    rows: str = ""  # The rows of a matrix are the "reference" or the "decision".
    columns: str = ""  # Several columns of answers are "runs" or "models".

    # How answers are marked.
    answers: str = ""  # "classes"; or with none, "open", "one-of" or "all-of".
    labels: Names = ()  # Legal besides the reference's classes; with `only_labels`, all of them.
    only_labels: bool = False
    unscored: Names = ()  # Values of the reference that mean that there is none.
    extract: str = ""
    cutoff: str = ""
    positive: str = ""
    as_read: bool = False  # Show the result even where it looks misread.

    compare: Names = ()
    seed: int = SEED
    resamples: int | None = None  # A number asks for the bootstrap.

    def saying(self, settings: Iterable[Setting]) -> Options:
        options = self
        for option, value in settings:
            field = option.replace("-", "_")
            if role := ROLE_OF_OPTION.get(option):
                options = options._replace(roles=options.roles.plus(role, value))
            elif field in Reading._fields:
                options = options._replace(reading=_with(options.reading, field, value))
            else:
                options = _with(options, field, value)
        return options


def read_pattern(text: str) -> re.Pattern[str]:
    if len(text) > LONGEST_PATTERN:
        raise ResultsError(f"The pattern is over the limit of {LONGEST_PATTERN} characters.")
    try:
        return re.compile(text)
    except (re.error, OverflowError, RecursionError) as error:
        raise ResultsError(f"The pattern is not a regular expression: {error}.") from None


def read_cutoff(text: str) -> float:
    number = text.strip().replace("−", "-")
    if len(number) > MAX_LENGTH or not re.fullmatch(f"[-+]?({DECIMAL})", number, re.ASCII):
        raise ResultsError(f"The cutoff, {quoted(text)}, is not a plain number such as 0.5.")
    return to_float(number)


def _with(record: Any, field: str, value: str) -> Any:
    """A list gains the value, a switch goes on, and any other field takes it."""
    old = getattr(record, field)
    new = tuple(dict.fromkeys((*old, value))) if isinstance(old, tuple) else value
    return record._replace(**{field: True if isinstance(old, bool) else new})
