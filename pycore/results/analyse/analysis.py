"""A Plan in, a Report out. Models are never pooled."""

from collections.abc import Callable

from pycore.results.analyse.comparisons import Entrant, compare
from pycore.results.analyse.decisions import measure_decisions
from pycore.results.analyse.design import Design, metric_names
from pycore.results.analyse.means import Means
from pycore.results.analyse.rates import measure_outcome
from pycore.results.analyse.report import Decisions, Measure, ModelReport, Report
from pycore.results.infer.plan import Plan
from pycore.results.limits import MAX_ESTIMATES, MAX_MODELS
from pycore.results.messages import ResultsError, listed, quoted
from pycore.results.options import Options
from pycore.results.work import Progress, Sliced
from pycore.stats.formatting import counted


def analyse(plan: Plan, options: Options, early: Callable[[Report], object] = id) -> Sliced[Report]:
    """`early` gets the report as soon as only the bootstrap's intervals are missing from it."""
    yield Progress("Grouping rows", 0)
    design, roles = Design(plan), plan.roles
    if _estimates(design) > MAX_ESTIMATES and roles.by and not options.roles.by:
        design = Design(plan._replace(roles=roles._replace(by=())))
        design.notes.append(f"Did not split by {listed(roles.by)}: that is too many estimates.")
    _check_size(design)
    decisions: dict[str, list[Decisions]] = {}
    for name in plan.markings:
        decisions[name] = yield from measure_decisions(design, name)
    columns = roles.outcome + roles.score
    metrics = dict(zip(columns, metric_names(columns), strict=True))
    measures: dict[str, list[Measure]] = {}
    for name in roles.outcome:
        measures[name] = yield from measure_outcome(design, name, metrics[name])
    means = Means(design, options.seed, options.resamples)
    for name in roles.score:
        measures[name] = yield from means.measure(name, metrics[name])
    entrants = _entrants(design, decisions, measures)
    comparisons, unpaired = yield from compare(design, entrants, options.compare, metrics)

    def report() -> Report:
        models = [_model(design, each, decisions, measures) for each in entrants]
        return Report(
            models, comparisons, unpaired, design.notes, "case" if plan.weights else "row"
        )

    if means.waiting:
        means.check_size()
        early(report())
        yield from means.resample()
        for name in roles.score:
            measures[name] = yield from means.measure(name, metrics[name])
    return report()


def _estimates(design: Design) -> int:
    roles = design.roles
    cells = 1 + sum(
        len({tuple(map(labels.get, keys)) for labels in design.cell_labels})
        for keys in design.splits
    )
    marked = sum(3 * (cells + len(each.classes)) for each in design.plan.markings.values())
    return len(design.within.names) * (marked + len(roles.outcome + roles.score) * cells)


def _check_size(design: Design) -> None:
    models = len(design.within.names) * max(1, len(design.plan.markings))
    if models > MAX_MODELS:
        raise ResultsError(f"These columns make {models:,} models, and the limit is {MAX_MODELS}.")
    if (estimates := _estimates(design)) > MAX_ESTIMATES:
        raise ResultsError(
            f"These columns make about {counted(estimates, 'estimate')}, and the limit is "
            f"{MAX_ESTIMATES:,}. Use fewer models, metrics or strata."
        )


def _entrants(
    design: Design, decisions: dict[str, list[Decisions]], measures: dict[str, list[Measure]]
) -> list[Entrant]:
    """With several columns of responses, outcomes and scores belong to none of them."""
    entrants = []
    for group in range(len(design.within.names)):
        marked, own = (
            tuple(n for n in each if design.has(group, n)) for each in (decisions, measures)
        )
        if not (marked or own):
            raise ResultsError(
                f"{quoted(design.source(group).model or '')} has none of the columns that are "
                f"measured in the other files: {listed([*decisions, *measures])}."
            )
        if marked[1:]:
            entrants += [Entrant(design.source(group, name), group, name, ()) for name in marked]
            marked = ()
        if marked or own:
            entrants.append(Entrant(design.source(group), group, next(iter(marked), ""), own))
    return entrants


def _model(
    design: Design,
    entrant: Entrant,
    decisions: dict[str, list[Decisions]],
    measures: dict[str, list[Measure]],
) -> ModelReport:
    source, group, marked, own = entrant
    found = decisions[marked][group] if marked else None
    if found:
        found = found._replace(primary=_beside_the_tool(design, group, marked, found.primary))
    others = [_beside_the_tool(design, group, name, measures[name][group]) for name in own]
    return ModelReport(*source, design.rows[group], design.item_counts[group], found, others)


def _beside_the_tool(design: Design, group: int, column: str, measure: Measure) -> Measure:
    point, schema = measure.overall.point, design.table.schema
    differing = (
        f"{figure.says}, where we find {point:.4g}. {figure.reason}"
        for figure in (schema.figures if schema else ())
        if (figure.column, design.within.codes[figure.row]) == (column, group)
        if point is not None and abs(point - figure.value) > 1e-9
    )
    return measure._replace(tool_figures=tuple(differing))
