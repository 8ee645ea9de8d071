"""How a table's rows divide into models, cells and items, and the tally of a column by them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pycore.file_limits import MAX_CELLS, MAX_MODELS
from pycore.results.analyse.report import Measure, Split
from pycore.results.read.column_names import short_name
from pycore.results.read.grouping import Groups
from pycore.results.read.values import labels, natural_order
from pycore.results.roles import Roles, listed
from pycore.results.work import Progress, ResultsError, Work
from pycore.stats.estimate import Estimate
from pycore.stats.strata import UNSET, rollup, worst_stratum

CHUNK_ROWS = 25_000
# Rows that are alike: their item, their value, and how many there are.
Entry = tuple[int, float, int]


class Source(NamedTuple):
    """What an estimate is for."""

    model: str | None
    pack_id: str | None

    def named_in(self, estimate: Estimate) -> Estimate:
        return replace(estimate, model=self.model, pack_id=self.pack_id)


class Design:
    def __init__(self, groups: Groups, roles: Roles) -> None:
        self.table, self.roles, self.notes = groups.table, roles, list[str]()
        self.within = groups.by(*roles.model, *roles.pack)
        self.items = groups.by(*roles.pack, *roles.item) if roles.item else groups.by()
        self.cells = groups.by(*roles.by)
        _refuse_over(len(self.within.names), MAX_MODELS, "models", roles.model + roles.pack)
        for name in roles.by:
            _refuse_over(groups.count(name), MAX_CELLS, "cells", (name,))
        keys = metric_names(roles.by)
        self.cell_labels = [dict(zip(keys, names, strict=True)) for names in self.cells.names]
        self.splits: list[tuple[str, ...]] = [(key,) for key in keys]
        if keys[1:] and len(self.cell_labels) <= MAX_CELLS:
            self.splits.append(tuple(keys))
        elif keys[1:]:
            self.notes.append(f"The strata are not crossed: that is over {MAX_CELLS} cells.")

        for name in roles.model:
            column = self.table.columns[name]
            if "" in column.values and any(column.values):
                raise self._blank(name, column.codes.index(column.values.index("")), "model")
        for name in roles.item:
            if groups.count(name) < len(self.table.columns[name].values):
                self.note_spellings(name, "id")
        self.rows = Counter(self.within.codes)
        self.item_counts = self.rows
        if roles.item and not self._has_only_unnamed_repeats(groups):
            pairs = set(zip(self.within.codes, self.items.codes, strict=True))
            self.item_counts = Counter(group for group, _ in pairs)
        self.has_replicates = self.item_counts != self.rows

    def _has_only_unnamed_repeats(self, groups: Groups) -> bool:
        """A few rows with no id are harmless while nothing repeats. Otherwise they are a riddle."""
        names = self.roles.item
        blank = {code for code, ids in enumerate(self.items.names) if not any(ids[-len(names) :])}
        if not blank:
            return False
        rows = zip(self.within.codes, self.items.codes, strict=True)
        named = [row for row in rows if row[1] not in blank]
        is_few = self.table.rows - len(named) <= max(1, self.table.rows // 10)
        if len(set(named)) < len(named) or self.roles.replicate or not is_few:
            raise self._blank(names[0], self.items.codes.index(min(blank)), "item")
        self.items = groups.by()
        return True

    def _blank(self, name: str, row: int, what: str) -> ResultsError:
        cause = f"this is blank, so the row’s {what} is unknown."
        remedy = "Fill in every row, and unmerge any merged cells."
        return self.table.fault_at(row, name, f"{cause} {remedy}")

    def note_spellings(self, name: str, what: str) -> None:
        column, spellings = self.table.columns[name], defaultdict(set)
        for key, text in zip(labels(column).keys, column.values, strict=True):
            spellings[key].add(text)
        merged = [listed(sorted(texts)) for texts in spellings.values() if len(texts) > 1]
        if merged:
            more = f"; and {len(merged) - 5:,} more" if merged[5:] else ""
            self.notes.append(f"Read as one {what} each: {'; '.join(merged[:5])}{more}.")

    def source(self, group: int, column: str | None = None) -> Source:
        names, models = self.within.names[group], len(self.roles.model)
        model = [*(name or UNSET for name in names[:models]), *([column] if column else [])]
        pack = [name or UNSET for name in names[models:]]
        return Source(" / ".join(model) or None, " / ".join(pack) or None)

    def tally(
        self, doing: str, *columns: Iterable[int], by_item: bool = False
    ) -> Work[list[list[tuple[tuple[int, ...], int]]]]:
        """For each model, its distinct (cell, item, *values) with their rows, in file order."""
        items = self.items.codes if by_item or self.has_replicates else bytes(self.table.rows)
        rows = zip(self.within.codes, self.cells.codes, items, *columns, strict=True)
        counts: Counter[tuple[int, ...]] = Counter()
        for done in range(0, self.table.rows, CHUNK_ROWS):
            yield Progress(doing, done / self.table.rows)
            counts.update(islice(rows, CHUNK_ROWS))
        by_model: list[list[tuple[tuple[int, ...], int]]] = [[] for _ in self.within.names]
        for key, times in counts.items():
            by_model[key[0]].append((key[1:], times))
        return by_model

    def measure(
        self,
        source: Source,
        entries: Iterable[tuple[int, Entry]],
        estimate: Callable[[list[Entry]], Estimate],
        unmeasured: Counter[int],
        *,
        with_worst: bool = False,
    ) -> Measure:
        """One metric overall and by each split, from its entries with their cells."""
        by_cell: defaultdict[int, list[Entry]] = defaultdict(list)
        for cell, entry in entries:
            by_cell[cell].append(entry)

        def of_cells(cells: list[list[Entry]]) -> Estimate:
            return source.named_in(estimate([entry for cell in cells for entry in cell]))

        results = [(self.cell_labels[cell], each) for cell, each in by_cell.items()]
        left_out = [(self.cell_labels[cell], rows) for cell, rows in unmeasured.items()]
        rollups = [rollup(results, keys, of_cells, left_out) for keys in self.splits or [()]]
        splits = []
        for keys, (_, cells) in zip(self.splits, rollups, strict=False):
            cells.sort(key=_cell_order)
            worst = worst_stratum(cells) if with_worst and cells[1:] else None
            named = replace(worst, metric=f"worst:{worst.metric}") if worst else None
            splits.append(Split(keys, cells, named))
        return Measure(rollups[0].overall, splits, unmeasured.total())


def metric_names(columns: Sequence[str]) -> list[str]:
    """Short names, unless two would then be the same."""
    short = list(map(short_name, columns))
    return [new if short.count(new) == 1 else old for old, new in zip(columns, short, strict=True)]


def _cell_order(cell: Estimate) -> list[object]:
    return [(name == UNSET, natural_order(name)) for name in cell.stratum.values()]


def _refuse_over(size: int, limit: int, what: str, columns: Sequence[str]) -> None:
    if size > limit:
        raise ResultsError(
            f"Column {listed(columns)} makes {size:,} {what}, and the limit is {limit:,}. "
            "Choose a column with fewer distinct values."
        )
