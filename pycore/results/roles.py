"""Which columns play which role."""

from collections.abc import Iterable
from typing import NamedTuple

from pycore.results.read.column_names import short_name
from pycore.results.read.table import Table
from pycore.results.read.values import label_key
from pycore.results.work import ResultsError, quoted

NAMES_LISTED = 12
Names = tuple[str, ...]
# Columns, each with a role to give it.
Choice = tuple[tuple[str, str], ...]


class Roles(NamedTuple):
    """Each field is a role, and holds the names of its columns."""

    reference: Names = ()
    decision: Names = ()
    outcome: Names = ()
    score: Names = ()
    item: Names = ()
    replicate: Names = ()
    model: Names = ()
    pack: Names = ()
    by: Names = ()
    ignore: Names = ()

    @property
    def used(self) -> set[str]:
        return {name for names in self for name in names}

    @property
    def measured(self) -> Names:
        return self.reference + self.decision + self.outcome + self.score

    def plus(self, role: str, *names: str) -> "Roles":
        return self._replace(**{role: tuple(dict.fromkeys(getattr(self, role) + names))})

    def without(self, name: str) -> "Roles":
        return Roles(*(tuple(each for each in names if each != name) for names in self))


class Question(NamedTuple):
    """Two readings are plausible, and each choice is one of them."""

    ask: str
    choices: list[Choice]


class Proposal(NamedTuple):
    roles: Roles
    question: Question | None


def choice(role: str, *names: str) -> Choice:
    return tuple((name, role) for name in names)


def free_columns(table: Table, roles: Roles) -> list[str]:
    """Those with no role yet, and something in them."""
    used = roles.used
    return [name for name, c in table.columns.items() if name not in used and any(c.values)]


def find_column(table: Table, wanted: str) -> str:
    """By its name, in any letter case; by the last part of a dotted name; or by its number."""
    if wanted in table.columns:
        return wanted
    key = label_key(wanted)
    for part in (str, short_name, lambda name: name.rpartition(".")[2]):
        found = [name for name in table.columns if label_key(part(name)) == key]
        if found[1:]:
            raise ResultsError(
                f"{quoted(wanted)} could be any of {listed(found)}. Name it in full."
            )
        if found:
            return found[0]
    if table.has_header and key.isdecimal() and len(key) < 9 and 0 < int(key) <= len(table.columns):
        return list(table.columns)[int(key) - 1]
    raise ResultsError(f"No column is called {quoted(wanted)}. There are {listed(table.columns)}.")


def listed(names: Iterable[str]) -> str:
    names = list(names)
    more = f" and {len(names) - NAMES_LISTED:,} more" if names[NAMES_LISTED:] else ""
    return ", ".join(map(quoted, names[:NAMES_LISTED])) + more
