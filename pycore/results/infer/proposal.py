"""From what the user said to a whole reading of the table. Where it is not certain, ask."""

from pycore.results.infer.answers import settle_markings
from pycore.results.infer.checks import check_outcome
from pycore.results.infer.decisions import note_passed_over, propose_decisions
from pycore.results.infer.draft import Draft
from pycore.results.infer.items import propose_items, settle_items
from pycore.results.infer.matrices import unfold_matrix
from pycore.results.infer.measures import ask_what_to_measure, propose_measures, read_measures
from pycore.results.infer.models import ask_about_models, propose_models, propose_strata
from pycore.results.infer.plan import Plan
from pycore.results.infer.runs import fold_runs
from pycore.results.infer.tidying import tidy
from pycore.results.infer.totals import propose_totals, unfold_totals
from pycore.results.infer.weights import propose_weight, read_weights
from pycore.results.messages import NoTableError, ResultsError, listed, quoted
from pycore.results.read.table import Schema
from pycore.results.roles import Roles
from pycore.results.work import Progress, Sliced


def propose(draft: Draft) -> Sliced[Plan]:
    """The draft is left as far as it got, so that the page can show it beside a question."""
    doing = "Looking at the columns"
    yield Progress(doing, 0)
    tidy(draft)
    if schema := draft.table.schema:
        _follow(draft, schema)
    elif not (unfold_matrix(draft) or propose_totals(draft)):
        propose_measures(draft)
        propose_decisions(draft)
    propose_models(draft)
    ask_what_to_measure(draft)
    ask_about_models(draft)
    propose_strata(draft)
    yield Progress(doing, 1 / 3)
    if not (schema or draft.layout or unfold_totals(draft)):
        propose_weight(draft)
        propose_items(draft)
    _check_roles(draft.roles)
    settle_items(draft)
    note_passed_over(draft)
    fold_runs(draft)
    yield Progress(doing, 2 / 3)
    plan = Plan(
        draft.groups, draft.roles, settle_markings(draft), read_measures(draft), read_weights(draft)
    )
    check_outcome(draft, plan)
    return plan


def _follow(draft: Draft, schema: Schema) -> None:
    """A known format's roles, for the columns of which the user said nothing."""
    known = schema.roles.without(*draft.given.used - set(draft.given.by))
    if draft.options.only_these:
        known = known.without(*known.measured)
    if draft.given.item:
        known = known._replace(item=())
    if "filter" in known.model and known.pack and draft.groups.count(*known.pack) > 1:
        known = known.without("filter").plus("pack", "filter")  # Each task has its own.
    # A task or a filter is worth naming only beside another.
    alone = [n for n in known.pack + known.model if n != "model" and draft.groups.count(n) == 1]
    for role, names in known.without(*alone)._asdict().items():
        draft.add(role, *names)
    if not draft.roles.measured:
        cause = f"Nothing in this output of {schema.tool} is left to measure."
        raise NoTableError(" ".join((cause, *draft.table.notes)))
    if draft.given.reference or draft.given.decision:
        propose_decisions(draft)


def _check_roles(roles: Roles) -> None:
    if not roles.responses:
        raise ResultsError("No column is a decision, a verdict, an outcome or a score.")
    if roles.decision and not roles.reference:
        raise ResultsError("Decisions need a reference column to be marked against.")
    for role, noun in (("reference", "the reference"), ("weight", "the count")):
        if (names := getattr(roles, role))[1:]:
            raise ResultsError(f"Only one column can be {noun}, not {listed(names)}.")
    for name in set(roles.reference) & set(roles.decision):
        raise ResultsError(f"{quoted(name)} cannot be both the reference and a decision.")
