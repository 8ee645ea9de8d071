"""What an analysis finds. The page, the command and the downloads all show this."""

from collections.abc import Iterator
from typing import NamedTuple

from pycore.stats.clustered import VarianceParts
from pycore.stats.estimate import Estimate
from pycore.stats.matrix import ConfusionMatrix

NOT_QUANTIFIED = (
    "cases unlike real use, another author of the cases, other readings of the reference, "
    "marking mistakes, leaked items, another run, and a system that is not the one it claims to be"
)
NOT_CHECKED = (
    "that items are independent, that they measure one ability, and that each is one draw with "
    "its own fixed chance"
)


class Split(NamedTuple):
    keys: tuple[str, ...]
    cells: list[Estimate]
    worst: Estimate | None


class Measure(NamedTuple):
    """One metric of one model, overall and by stratum."""

    overall: Estimate
    splits: list[Split]
    not_reported: int = 0
    # The rate if the blanks were assigned cases that failed.
    if_assigned: Estimate | None = None
    parts: VarianceParts | None = None
    # k and n of each item's first row alone: the counts that the lesson's own formulas suit.
    independent: tuple[int, int] | None = None

    @property
    def is_score(self) -> bool:
        return self.overall.k is None

    def estimates(self) -> Iterator[Estimate]:
        yield self.overall
        if self.if_assigned:
            yield self.if_assigned
        for split in self.splits:
            yield from split.cells
            if split.worst:
                yield split.worst


class Decisions(NamedTuple):
    matrix: ConfusionMatrix
    # Of each item's first row alone.
    independent: ConfusionMatrix
    primary: Measure
    coverage: Measure
    conditional: Measure
    recalls: list[Estimate]
    balanced: Estimate
    # Each value that was treated as invalid, with its rows. The commonest comes first.
    invalid: list[tuple[str, int]]
    unscorable: int

    def estimates(self) -> Iterator[Estimate]:
        for measure in (self.primary, self.coverage, self.conditional):
            yield from measure.estimates()
        yield self.balanced
        yield from self.recalls


class ModelReport(NamedTuple):
    model: str | None
    pack_id: str | None
    rows: int
    items: int
    decisions: Decisions | None
    measures: list[Measure]

    @property
    def name(self) -> str:
        pack = f"pack {self.pack_id}" if self.pack_id else None
        return ", ".join(filter(None, (self.model, pack))) or "All results"

    def estimates(self) -> Iterator[Estimate]:
        if self.decisions:
            yield from self.decisions.estimates()
        for measure in self.measures:
            yield from measure.estimates()


class Report(NamedTuple):
    models: list[ModelReport]
    notes: list[str]

    def estimates(self) -> Iterator[Estimate]:
        for model in self.models:
            yield from model.estimates()
