"""How a table's rows divide into models, cells and items, and the tally of a column by them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import compress, islice
from typing import NamedTuple

from pycore.results.analyse.report import Measure, Split
from pycore.results.infer.plan import Plan, weighed
from pycore.results.limits import MAX_CELLS, MAX_MODELS
from pycore.results.messages import ResultsError, listed, quoted
from pycore.results.read.column_names import short_name
from pycore.results.read.values import natural_order
from pycore.results.work import Progress, Sliced
from pycore.stats.estimate import Estimate
from pycore.stats.strata import UNSET, is_truly_low, rollup, worst_stratum

CHUNK_ROWS = 25_000
# Rows that are alike: their item, their value, and how many there are.
Entry = tuple[int, float, int]
# One model's distinct (model, cell, item, *values), each with its cases.
Tally = list[tuple[tuple[int, ...], int]]


class Source(NamedTuple):
    """What an estimate is for."""

    model: str | None
    pack_id: str | None

    def named_in(self, estimate: Estimate) -> Estimate:
        return replace(estimate, model=self.model, pack_id=self.pack_id)


class Design:
    def __init__(self, plan: Plan) -> None:
        groups, roles = plan.groups, plan.roles
        self.plan, self.table, self.roles, self.notes = plan, groups.table, roles, list[str]()
        self.within = groups.by(*roles.unpooled)
        self.items = groups.by(*roles.pack, *roles.item) if roles.item else groups.by()
        self.cells = groups.by(*roles.by)
        _refuse_over(len(self.within.names), MAX_MODELS, "models", roles.unpooled)
        for name in roles.by:
            _refuse_over(groups.count(name), MAX_CELLS, "groups", (name,))
        keys = metric_names(roles.by)
        self.cell_labels = [dict(zip(keys, names, strict=True)) for names in self.cells.names]
        self.splits: list[tuple[str, ...]] = [(key,) for key in keys]
        if keys[1:] and len(self.cell_labels) <= MAX_CELLS:
            self.splits.append(tuple(keys))
        elif keys[1:]:
            self.notes.append(f"The strata are not crossed: that is over {MAX_CELLS} groups.")

        self.rows = weighed(self.within.codes, plan.weights)
        self.item_counts = self.rows
        if roles.item:
            rows = zip(self.within.codes, self.items.codes, strict=True)
            pairs = set(compress(rows, plan.weights) if plan.weights else rows)
            self.item_counts = Counter(group for group, _ in pairs)
        self.has_replicates = self.item_counts != self.rows
        self.parts = defaultdict(list)
        for group, part in set(zip(self.within.codes, self.table.part_codes, strict=False)):
            self.parts[group].append(self.table.parts[part])

    def has(self, group: int, name: str) -> bool:
        """Whether a model's own files have this column."""
        if not any(name in part.columns for part in self.table.parts):
            return True
        having = [name in part.columns for part in self.parts[group]]
        if name in self.plan.markings and any(having) and not all(having):
            raise ResultsError(f"Only some of one model’s files have the column {quoted(name)}.")
        return any(having)

    def source(self, group: int, column: str | None = None) -> Source:
        names, models = self.within.names[group], len(self.roles.model)
        model = [*(name or UNSET for name in names[:models]), *([column] if column else [])]
        pack = [name or UNSET for name in names[models:]]
        return Source(" / ".join(model) or None, " / ".join(pack) or None)

    def tally(
        self, doing: str, *columns: Iterable[int], by_item: bool = False
    ) -> Sliced[list[Tally]]:
        items = self.items.codes if by_item or self.has_replicates else bytes(self.table.rows)
        rows = zip(self.within.codes, self.cells.codes, items, *columns, strict=True)
        counts: Counter[tuple[int, ...]] = Counter()
        for done in range(0, self.table.rows, CHUNK_ROWS):
            yield Progress(doing, done / self.table.rows)
            chunk = islice(rows, CHUNK_ROWS)
            weights = self.plan.weights and self.plan.weights[done : done + CHUNK_ROWS]
            counts.update(weighed(chunk, weights) if weights else chunk)
        by_model: list[Tally] = [[] for _ in self.within.names]
        for counted in counts.items():
            by_model[counted[0][0]].append(counted)
        return by_model

    def measure(
        self,
        source: Source,
        entries: Iterable[tuple[int, Entry]],
        estimate: Callable[[list[Entry]], Estimate],
        unmeasured: Counter[int],
        whole: Estimate | None = None,
        *,
        with_worst: bool = False,
    ) -> Measure:
        """One metric overall and by each split, from its entries with their cells."""
        by_cell: defaultdict[int, list[Entry]] = defaultdict(list)
        for cell, entry in entries:
            by_cell[cell].append(entry)

        # Every split has the same whole, and working it out is half of the split's cost.
        overall = whole or estimate([entry for each in by_cell.values() for entry in each])

        def of_cells(cells: list[list[Entry]]) -> Estimate:
            if len(cells) == len(by_cell):
                return source.named_in(overall)
            return source.named_in(estimate([entry for cell in cells for entry in cell]))

        results = [(self.cell_labels[cell], each) for cell, each in by_cell.items()]
        left_out = [(self.cell_labels[cell], rows) for cell, rows in unmeasured.items()]
        rollups = [rollup(results, keys, of_cells, left_out) for keys in self.splits or [()]]
        splits = []
        for keys, (_, cells) in zip(self.splits, rollups, strict=False):
            cells.sort(key=_cell_order)
            worst = worst_stratum(cells) if with_worst and cells[1:] else None
            named = (
                replace(worst, metric=f"worst:{worst.metric}")
                if worst and is_truly_low(worst, cells)
                else None
            )
            splits.append(Split(keys, cells, named))
        return Measure(rollups[0].overall, splits, unmeasured.total())


def reported_and_not(
    tally: Tally, meanings: list[float | None]
) -> tuple[list[tuple[int, Entry]], Counter[int]]:
    """An outcome's or a score's entries with their cells, and the blank rows of each cell."""
    reported, not_reported = [], Counter[int]()
    for (_, cell, item, code), times in tally:
        if (value := meanings[code]) is None:
            not_reported[cell] += times
        else:
            reported.append((cell, (item, value, times)))
    return reported, not_reported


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
