"""Propose the roles that the user has not given. Where two readings are plausible, ask."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pycore.file_limits import MAX_CLASSES
from pycore.results import column_names as vocabulary
from pycore.results.column_names import is_called, mentions, words
from pycore.results.grouping import Groups
from pycore.results.item_proposal import propose_items
from pycore.results.roles import Question, Roles
from pycore.results.table import Table
from pycore.results.values import FLAGS, is_flags, is_numbers, label_key

MOST_PROPOSED_CELLS = 60
MOST_PROPOSED_KEYS = 2
SAMPLE_ROWS = 2_000


class Proposal(NamedTuple):
    roles: Roles
    question: Question | None


def propose(groups: Groups, given: Roles, *, measures_are_given: bool = False) -> Proposal:
    """With `measures_are_given`, nothing else is measured. Models and items are always sought."""
    roles = _propose_groups(groups, given)
    if not measures_are_given:
        roles = _propose_outcomes_and_scores(groups.table, roles)
    question = None
    is_lm_eval = _harness_metrics(groups.table) and not given.reference + given.decision
    if roles.reference or roles.decision or not (measures_are_given or is_lm_eval):
        roles, question = _propose_decisions(groups, roles)
    if not given.by:
        roles = _propose_strata(groups, roles)
    if not question and not roles.measured:
        question = _ask_what_to_measure(groups, roles)
    return Proposal(roles, question) if question else Proposal(*propose_items(groups, roles))


def _free(table: Table, roles: Roles) -> list[str]:
    used = roles.used
    return [
        name for name, column in table.columns.items() if name not in used and any(column.values)
    ]


def _harness_metrics(table: Table) -> list[str]:
    """lm-evaluation-harness lists each sample's metrics. Older versions only have them."""
    if not ("doc_id" in table.columns and "filtered_resps" in table.columns):
        return []
    if "metrics" not in table.columns:
        return [name for name in table.columns if mentions(name, vocabulary.OUTCOME)]
    texts = table.columns["metrics"].values
    listed = {str(name) for t in texts for name in (json.loads(t) if t[:2] == '["' else [t])}
    return [name for name in table.columns if name in listed]


def _propose_groups(groups: Groups, roles: Roles) -> Roles:
    table = groups.table
    for name in _free(table, roles):
        # Each filter marks the same responses again, so pooling them would count each twice.
        is_filter = name == "filter" and _harness_metrics(table) and groups.count(name) > 1
        if name.startswith("stratum."):
            continue
        if is_filter or is_called(name, vocabulary.MODEL):
            roles = roles.plus("model", name)
        elif is_called(name, vocabulary.PACK):
            roles = roles.plus("pack", name)
    return roles


def _propose_outcomes_and_scores(table: Table, roles: Roles) -> Roles:
    harness = _harness_metrics(table)
    for name in _free(table, roles):
        column, family = table.columns[name], name.partition(".")[0]
        if family in ("outcome", "score") and "." in name:
            roles = roles.plus(family, name)
        elif harness:
            if name in harness and (is_flags(column) or is_numbers(column)):
                roles = roles.plus("outcome" if is_flags(column) else "score", name)
        elif mentions(name, vocabulary.SCORE) and _is_mostly_numbers(column.values):
            roles = roles.plus("score", name)
        elif mentions(name, vocabulary.OUTCOME) and not _names_an_answer(name):
            keys = {label_key(text) for text in column.values[:SAMPLE_ROWS]}
            if is_numbers(column) and not is_flags(column):
                roles = roles.plus("score", name)
            elif keys & FLAGS.keys():
                roles = roles.plus("outcome", name)
    return roles


def _is_mostly_numbers(values: list[str]) -> bool:
    """One bad cell must lead to a message about that cell, not to the column being passed over."""
    texts = [text for text in values[:SAMPLE_ROWS] if text]
    return 2 * sum(text.lstrip("-−+.,")[:1].isdigit() for text in texts) >= len(texts)


def _names_an_answer(name: str) -> bool:
    kinds = (vocabulary.REFERENCE, vocabulary.DECISION, vocabulary.WEAK_REFERENCE)
    return any(mentions(name, kind) for kind in kinds) or words(name) == ("correct", "answer")


def _propose_decisions(groups: Groups, roles: Roles) -> Proposal:
    table = groups.table
    free = [name for name in _free(table, roles) if not name.startswith("stratum.")]
    # A model that never answered leaves its whole column blank.
    blank = [name for name, column in table.columns.items() if not any(column.values)]
    blank = [name for name in blank if name not in roles.used]
    decisions = [
        name for name in _named(table.columns, vocabulary.DECISION) if name in free + blank
    ]
    rest = [name for name in free if name not in decisions]
    references = (
        _named(rest, vocabulary.REFERENCE)
        or [name for name in rest if words(name) == ("correct", "answer")]
        or [name for name in _named(rest, vocabulary.WEAK_REFERENCE) if not _is_a_models(name)]
    )
    weak = [
        name
        for name in _named(rest, vocabulary.WEAK_DECISION)
        or _named(blank, vocabulary.WEAK_DECISION)
        if name not in references
    ]
    weak += [name for name in _named(rest, vocabulary.WEAK_REFERENCE) if _is_a_models(name)]
    if not references and (decisions or roles.decision):
        references = [name for name in weak if words(name)[-1] == "answer"]
    if not roles.reference:
        if roles.measured and not roles.decision and not (references and (decisions or weak)):
            return Proposal(roles, None)
        if len(references) != 1:
            candidates = references or (
                _label_columns(groups, rest) if decisions or roles.decision else []
            )
            choices = [(name, "reference") for name in candidates]
            question = Question("Which column holds the reference answers?", choices)
            return Proposal(roles, question if choices else None)
        if roles.measured and not roles.decision and groups.count(references[0]) > MAX_CLASSES:
            return Proposal(roles, None)  # Free text that an outcome has already marked.
        roles = roles.plus("reference", references[0])
    if roles.decision:
        return Proposal(roles, None)
    reference = roles.reference[0]
    named = _same_task(reference, references, decisions or [n for n in weak if n != reference])
    alike = [
        name for name in free if name not in references and _shares_labels(groups, reference, name)
    ]
    if not decisions and named[1:]:  # A raw response beside the answer taken from it.
        named = [name for name in named if name in alike] or named
    if named or (
        alike and table.has_header is not False and not is_flags(table.columns[reference])
    ):
        return Proposal(roles.plus("decision", *(named or alike)), None)
    choices = [
        (name, "decision") for name in alike or _label_columns(groups, free) if name != reference
    ]
    return Proposal(roles, Question("Which column holds the decisions?", choices))


def _named(names: Iterable[str], kind: frozenset[str]) -> list[str]:
    return [name for name in names if mentions(name, kind)]


def _is_a_models(name: str) -> bool:
    return mentions(name, vocabulary.MODEL)


def _same_task(reference: str, references: list[str], decisions: list[str]) -> list[str]:
    """Beside `true_5c` and `true_3c`, the decisions for `true_5c` are those that say `5c`."""
    others = {word for name in references if name != reference for word in words(name)}
    own = set(words(reference)) - others - vocabulary.REFERENCE - vocabulary.WEAK_REFERENCE
    return [name for name in decisions if others and own & set(words(name))] or decisions


def _shares_labels(groups: Groups, reference: str, name: str) -> bool:
    kinds = vocabulary.ITEM | vocabulary.REPLICATE | vocabulary.STRATUM
    if name == reference or is_called(name, kinds):
        return False
    column, references = groups.table.columns[name], groups.table.columns[reference]
    classes = set(map(label_key, references.values[:SAMPLE_ROWS])) - {""}
    uses = Counter(column.codes[:SAMPLE_ROWS])
    legal = sum(times for code, times in uses.items() if label_key(column.values[code]) in classes)
    return 2 * legal >= uses.total()


def _label_columns(groups: Groups, names: list[str]) -> list[str]:
    return [name for name in names if len(groups.table.columns[name].values) <= MAX_CLASSES]


def _propose_strata(groups: Groups, roles: Roles) -> Roles:
    free = _free(groups.table, roles)
    declared = [name for name in free if name.startswith("stratum.")]
    named = [
        name
        for name in free
        if is_called(name, vocabulary.STRATUM)
        and 1 < groups.count(name) <= min(MOST_PROPOSED_CELLS, groups.table.rows - 1)
    ]
    return roles.plus("by", *(declared or named[:MOST_PROPOSED_KEYS]))


def _ask_what_to_measure(groups: Groups, roles: Roles) -> Question:
    table, choices = groups.table, []
    free = _free(table, roles)
    for name in free:
        column = table.columns[name]
        if free[1:] and len(column.values) <= MAX_CLASSES:
            choices.append((name, "reference"))
        if is_flags(column) or is_numbers(column):
            choices.append((name, "outcome" if is_flags(column) else "score"))
    return Question("Which column holds reference answers, outcomes or scores?", choices)
