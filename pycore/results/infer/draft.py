"""A reading of a table while it is being worked out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import chain, islice
from operator import eq

from pycore.results.messages import Choice, Question, ResultsError, choice, listed, quoted
from pycore.results.options import Options
from pycore.results.read.column_names import counts_of
from pycore.results.read.grouping import Groups
from pycore.results.read.stacking import FILE_COLUMN
from pycore.results.read.table import Column, Table, check_size
from pycore.results.read.values import labels
from pycore.results.roles import Roles

VALUES_SHOWN = 3
SAMPLE_ROWS = 2_000
# Cells by role, or by "role:name".
Block = dict[str, Iterable[Hashable]]


class Draft:
    """It starts from what the user said, and each step may only add to that."""

    def __init__(self, groups: Groups, options: Options) -> None:
        self.groups, self.options = groups, options
        ignored = options.roles.ignore
        self.given = self.roles = options.roles.without(*ignored)._replace(ignore=ignored)
        # What the user should see beside the result.
        self.notes: list[str] = []
        self.dropped_totals = False
        # Once the table has been given one row for each case, what it was before.
        self.layout = ""
        self._own = frozenset(groups.table.columns)
        self._first_roles: Roles | None = None

    @property
    def table(self) -> Table:
        return self.groups.table

    @property
    def file_roles(self) -> Roles:
        """The roles of the file's own columns."""
        return self._first_roles or self.roles

    def column(self, name: str) -> Column:
        return self.table.columns[name]

    def where(self, test: Callable[[Column], bool], names: Iterable[str]) -> list[str]:
        return [name for name in names if test(self.column(name))]

    def add(self, role: str, *names: str) -> None:
        self.roles = self.roles.plus(role, *names)

    def replace(self, table: Table) -> None:
        self.groups = Groups(table)

    def repeat_rows(
        self, layout: str, kept: Roles, blocks: list[Block], free: Iterable[str] = ()
    ) -> None:
        """Every row once for each block, with the kept columns and the block's own."""
        table, self._first_roles, self.layout = self.table, self.file_roles, layout
        check_size(table.rows * len(blocks), len(kept.used) + len(blocks[0]))
        names = {*kept.used, *free, FILE_COLUMN}
        columns = {name: column for name, column in table.columns.items() if name in names}
        long = table._replace(columns=columns).taking([*range(table.rows)] * len(blocks))
        for key in blocks[0]:
            role, _, name = key.partition(":")
            cells = chain.from_iterable(islice(block[key], table.rows) for block in blocks)
            column = Column.of(long.unused_name(name or role), cells)
            long, kept = long.adding(column), kept.plus(role, column.name)
        self.roles = kept
        self.replace(long)

    def unused(self) -> list[str]:
        """The columns with no role yet."""
        used = self.roles.used | {FILE_COLUMN}
        return [name for name in self.table.columns if name not in used]

    def free(self) -> list[str]:
        """The unused columns with something in them."""
        return [name for name in self.unused() if any(self.column(name).values)]

    def is_guessed(self, name: str) -> bool:
        """Whether it is the file's own column, of which the user has said nothing."""
        return name in self._own and name not in self.given.used

    def repeats(self, *names: str) -> bool:
        """Whether some value comes twice for one model."""
        within, groups = self.roles.unpooled, self.groups
        if not names[1:] and groups.count(*within) * groups.count(*names) < self.table.rows:
            return True
        return groups.count(*within, *names) < self.table.rows

    def is_often_matched(self, name: str) -> bool:
        """Whether some unused column, which is no count, says the same in most rows."""
        own = sample(self.column(name))
        others = (each for each in self.free() if each != name and not counts_of(each))
        return any(
            2 * sum(map(eq, own, sample(self.column(n)), strict=False)) > len(own) for n in others
        )

    def offer(self, option: str, names: Iterable[str], label: str = "{}") -> list[Choice]:
        """A choice for each column, with its commonest values."""
        return [
            choice(label.format(heading(name)), option, name, preview=commonest(self.column(name)))
            for name in names
        ]

    def leaving_out(self, name: str) -> list[Choice]:
        """The choice to drop a guessed column, if anything would be left to measure."""
        if self.is_guessed(name) and self.roles.without(name).responses:
            return [choice(f"Leave out {heading(name)}", "ignore", name)]
        return []

    def filling(self, name: str, what: str) -> list[Choice]:
        """The choice to fill a column's blanks from above, if that is left to try."""
        if name in self._own and name not in self.options.fill and self.column(name).text(0):
            return [choice(f"A blank repeats the {what} above it", "fill", name)]
        return []

    def note_spellings(self, name: str, what: str) -> None:
        column, spellings = self.column(name), defaultdict(set)
        if self.groups.count(name) == len(column.values):
            return
        for key, text in zip(labels(column).keys, column.values, strict=True):
            spellings[key].add(text)
        if merged := [listed(sorted(texts)) for texts in spellings.values() if len(texts) > 1]:
            more = f"; and {len(merged) - 5:,} more" if merged[5:] else ""
            self.notes.append(f"Read as one {what} each: {'; '.join(merged[:5])}{more}.")

    def require_in_every_part(self, name: str) -> None:
        having = [part.name for part in self.table.parts if name in part.columns]
        for part in self.table.parts if having else ():
            if name not in part.columns:
                raise ResultsError(
                    f"{quoted(having[0])} has a column {quoted(name)}, and {quoted(part.name)} has "
                    "none. Each needs its own right answers and responses, under the same names."
                )


def doubt(fault: ResultsError, *ways_on: Choice) -> ResultsError:
    """A fault becomes a question if there is a way round it."""
    if not ways_on:
        return fault
    question = Question(str(fault), *ways_on)
    return (
        question
        if question.is_fault
        else Question("How should it be read?", *ways_on, evidence=str(fault))
    )


def is_row_number(column: Column) -> bool:
    rows = len(column.codes)
    return len(column.values) == rows > 3 and any(
        column.values == list(map(str, range(start, start + rows))) for start in (0, 1)
    )


def heading(name: str) -> str:
    return f"Column {name}" if name.isdecimal() else name


def sample(column: Column) -> list[str]:
    """Texts from all through the column, since files are often sorted."""
    step = len(column.codes) // SAMPLE_ROWS | 1
    return [column.values[code] for code in column.codes[::step]]


def commonest(column: Column) -> str:
    uses = Counter(sample(column))
    return listed([text for text, _ in uses.most_common(VALUES_SHOWN + 1) if text][:VALUES_SHOWN])
