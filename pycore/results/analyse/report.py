"""What an analysis finds. The page, the command and the downloads all show this."""

from collections.abc import Iterator
from typing import NamedTuple

from pycore.stats.clustered import VarianceParts
from pycore.stats.denominators import Counts
from pycore.stats.estimate import Estimate
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.paired import Difference

NOT_QUANTIFIED = (
    "cases unlike real use, another author of the cases, other readings of the reference, "
    "marking mistakes, leaked items, another run, and a system that is not the one it claims to be"
)
NOT_CHECKED = "that the items were drawn at random and independently from those you care about"
NO_PRECISION = (
    "Precision and F1 are left out. Their intervals need one row for each item, and with repeats "
    "they would be too narrow."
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
    # Those of the tool that wrote the file, where they differ from ours, each with why.
    tool_figures: tuple[str, ...] = ()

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


class ByClass(NamedTuple):
    matrix: ConfusionMatrix
    # Of each item's first row alone.
    independent: ConfusionMatrix
    recalls: list[Estimate]
    balanced: Estimate
    # Both are empty where items repeat.
    precisions: list[Estimate]
    f1s: list[Estimate]


class Decisions(NamedTuple):
    counts: Counts
    # Of each item's first row alone.
    independent: Counts
    primary: Measure
    coverage: Measure
    conditional: Measure
    # None for open answers and for verdicts.
    by_class: ByClass | None
    # Each value that was treated as invalid, with its rows. The commonest comes first.
    invalid: list[tuple[str, int]]
    unscorable: int

    def estimates(self) -> Iterator[Estimate]:
        for measure in (self.primary, self.coverage, self.conditional):
            yield from measure.estimates()
        if self.by_class:
            yield self.by_class.balanced
            yield from (*self.by_class.recalls, *self.by_class.precisions, *self.by_class.f1s)


def model_name(model: str | None, pack_id: str | None) -> str:
    return ", ".join(filter(None, (model, pack_id and f"pack {pack_id}"))) or "All results"


class ModelReport(NamedTuple):
    model: str | None
    pack_id: str | None
    rows: int
    items: int
    decisions: Decisions | None
    measures: list[Measure]

    @property
    def name(self) -> str:
        return model_name(self.model, self.pack_id)

    @property
    def headlines(self) -> list[Measure]:
        """Primary accuracy if it has one, and then its outcomes and scores."""
        return ([self.decisions.primary] if self.decisions else []) + self.measures

    def estimates(self) -> Iterator[Estimate]:
        if self.decisions:
            yield from self.decisions.estimates()
        for measure in self.measures:
            yield from measure.estimates()


class Comparison(NamedTuple):
    metric: str
    first: str
    second: str
    is_rate: bool
    difference: Difference
    # How many scored items each has that the other lacks.
    unshared: tuple[int, int]


class Report(NamedTuple):
    models: list[ModelReport]
    comparisons: list[Comparison]
    # Why a pair of models was not compared.
    unpaired: str
    notes: list[str]
    # What one count is: a row of the file, or a case that a row counts.
    noun: str

    def estimates(self) -> Iterator[Estimate]:
        for model in self.models:
            yield from model.estimates()
