"""A table and its roles in, a Report out. Models are never pooled."""

from collections.abc import Callable
from typing import NamedTuple

from pycore.file_limits import MAX_ESTIMATES, MAX_MODELS
from pycore.results.analyse.decisions import find_classes, measure_decisions
from pycore.results.analyse.design import Design, metric_names
from pycore.results.analyse.means import Means
from pycore.results.analyse.rates import measure_outcome
from pycore.results.analyse.report import Decisions, Measure, ModelReport, Report
from pycore.results.read.grouping import Groups
from pycore.results.roles import Roles, listed
from pycore.results.work import Progress, ResultsError, Work
from pycore.stats.bootstrap import RESAMPLES, SEED


class Options(NamedTuple):
    # Legal decisions besides the reference's classes; with `only_labels`, the whole list.
    labels: tuple[str, ...] = ()
    only_labels: bool = False
    seed: int = SEED
    resamples: int = RESAMPLES


def analyse(
    groups: Groups, roles: Roles, options: Options, early: Callable[[Report], object] = id
) -> Work[Report]:
    """`early` gets the report as soon as only the scores' intervals are missing from it."""
    _check_roles(roles)
    yield Progress("Grouping rows", 0)
    design = Design(groups, roles)
    classes = find_classes(design, options.labels, options.only_labels) if roles.reference else None
    _check_size(design, len(classes.names) if classes else 0)
    decisions: dict[str, list[Decisions]] = {}
    for name in roles.decision:
        if classes:
            decisions[name] = yield from measure_decisions(design, classes, name)
    names = metric_names(roles.outcome + roles.score)
    rates: list[list[Measure]] = []
    for name, metric in zip(roles.outcome, names, strict=False):
        rates.append((yield from measure_outcome(design, name, metric)))
    means = Means(design, options.seed, options.resamples)

    def report() -> Work[Report]:
        measures = list(rates)
        for name, metric in zip(roles.score, names[len(roles.outcome) :], strict=True):
            measures.append((yield from means.measure(name, metric)))
        return Report(_models(design, decisions, measures), design.notes)

    if roles.score:
        without_intervals = yield from report()
        means.check_size()
        early(without_intervals)
        yield from means.resample()
    return (yield from report())


def _check_roles(roles: Roles) -> None:
    if roles.reference[1:]:
        raise ResultsError(f"Only one column can be the reference, not {listed(roles.reference)}.")
    if roles.decision and not roles.reference:
        raise ResultsError("Decisions need a reference column to be scored against.")
    if roles.reference and not roles.decision:
        raise ResultsError("The reference needs a decision column to score.")
    if not roles.measured:
        raise ResultsError("No column is a decision, an outcome or a score.")
    for name in set(roles.reference) & set(roles.decision):
        raise ResultsError(f"{listed([name])} cannot be both the reference and a decision.")


def _check_size(design: Design, classes: int) -> None:
    roles, groups = design.roles, len(design.within.names)
    models = groups * max(1, len(roles.decision))
    if models > MAX_MODELS:
        raise ResultsError(f"These columns make {models:,} models, and the limit is {MAX_MODELS}.")
    cells = 1 + sum(
        len({tuple(map(labels.get, keys)) for labels in design.cell_labels})
        for keys in design.splits
    )
    each = len(roles.decision) * (3 * cells + classes) + len(roles.outcome + roles.score) * cells
    if groups * each > MAX_ESTIMATES:
        raise ResultsError(
            f"These columns make about {groups * each:,} estimates, and the limit is "
            f"{MAX_ESTIMATES:,}. Use fewer models, metrics or strata."
        )


def _models(
    design: Design, decisions: dict[str, list[Decisions]], measures: list[list[Measure]]
) -> list[ModelReport]:
    """With several decision columns, outcomes and scores belong to none of them."""
    models = []
    for group in range(len(design.within.names)):
        sizes = design.rows[group], design.item_counts[group]
        own = [measure[group] for measure in measures]
        scored = {name: each[group] for name, each in decisions.items()}
        if len(scored) > 1:
            for name, found in scored.items():
                models.append(ModelReport(*design.source(group, name), *sizes, found, []))
            scored = {}
        if own or scored:
            only = next(iter(scored.values()), None)
            models.append(ModelReport(*design.source(group), *sizes, only, own))
    return models
