"""Propose the roles that the user has not given. Where two readings are plausible, ask."""

import re

from pycore.results.infer.decisions import SAMPLE_ROWS, label_columns, propose_decisions
from pycore.results.infer.items import propose_items
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import is_called, mentions, words
from pycore.results.read.grouping import Groups
from pycore.results.read.table import Column, Table
from pycore.results.read.values import FLAGS, is_flags, is_numbers, label_key
from pycore.results.roles import Proposal, Question, Roles, choice, free_columns
from pycore.results.work import quoted

MOST_PROPOSED_CELLS = 60
MOST_PROPOSED_KEYS = 2


def propose(groups: Groups, given: Roles, *, measures_are_given: bool = False) -> Proposal:
    """With `measures_are_given`, nothing else is measured. Models and items are always sought."""
    table, question = groups.table, None
    roles = given if measures_are_given else _propose_outcomes_and_scores(table, given)
    if given.reference or given.decision or not (measures_are_given or _harness_metrics(table)):
        roles, question = propose_decisions(table, roles, given)
    roles = _propose_groups(groups, roles)
    if not given.by:
        roles = _propose_strata(groups, roles)
    question = question or _ask_what_to_measure(table, roles) or _ask_about_tallies(groups, roles)
    return Proposal(roles, question) if question else propose_items(groups, roles, given)


def _harness_metrics(table: Table) -> list[str]:
    """lm-evaluation-harness lists each sample's metrics. Older versions only have them."""
    if not ("doc_id" in table.columns and "filtered_resps" in table.columns):
        return []
    if "metrics" not in table.columns:
        return [name for name in table.columns if mentions(name, vocabulary.OUTCOME)]
    texts = table.columns["metrics"].values
    # A CSV export can hold the list in Python's spelling, or cut short.
    listed = {name for text in texts for name in re.split("[\"']", text)}
    return [name for name in table.columns if name in listed]


def _propose_groups(groups: Groups, roles: Roles) -> Roles:
    table = groups.table
    for name in free_columns(table, roles):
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
    for name in free_columns(table, roles):
        column, family = table.columns[name], name.partition(".")[0]
        if family in ("outcome", "score") and "." in name:
            roles = roles.plus(family, name)
        elif harness:
            if name in harness and (is_flags(column) or is_numbers(column)):
                roles = roles.plus("outcome" if is_flags(column) else "score", name)
        elif not _is_in_several_rows(column):
            continue
        elif mentions(name, vocabulary.SCORE) and _is_mostly_numbers(column.values):
            roles = roles.plus("score", name)
        elif mentions(name, vocabulary.OUTCOME) and not _names_an_answer(name):
            keys = {label_key(text) for text in column.values[:SAMPLE_ROWS]}
            if is_numbers(column) and not is_flags(column):
                roles = roles.plus("score", name)
            elif keys & FLAGS.keys() or is_flags(column):
                roles = roles.plus("outcome", name)
    return roles


def _is_mostly_numbers(values: list[str]) -> bool:
    """One bad cell must lead to a message about that cell, not to the column being passed over."""
    texts = [text for text in values[:SAMPLE_ROWS] if text]
    return 2 * sum(text.lstrip("-−+.,")[:1].isdigit() for text in texts) >= len(texts)


def _names_an_answer(name: str) -> bool:
    kinds = (vocabulary.REFERENCE, vocabulary.DECISION, vocabulary.WEAK_REFERENCE)
    if words(name)[-1] in vocabulary.OUTCOME - {"outcome"}:  # As in pred_correct.
        return False
    return any(mentions(name, kind) for kind in kinds) or words(name) == ("correct", "answer")


def _propose_strata(groups: Groups, roles: Roles) -> Roles:
    free = free_columns(groups.table, roles)
    declared = [name for name in free if name.startswith("stratum.")]
    named = [
        name
        for name in free
        if is_called(name, vocabulary.STRATUM)
        and 1 < groups.count(name) <= min(MOST_PROPOSED_CELLS, groups.table.rows - 1)
    ]
    return roles.plus("by", *(declared or named[:MOST_PROPOSED_KEYS]))


def _ask_what_to_measure(table: Table, roles: Roles) -> Question | None:
    if roles.measured:
        return None
    free = free_columns(table, roles)
    choices = [choice("reference", name) for name in label_columns(table, free) if free[1:]]
    for name in free:
        if is_flags(table.columns[name]):
            choices.append(choice("outcome", name))
        elif is_numbers(table.columns[name]) and not is_called(name, vocabulary.ITEM):
            choices.append(choice("score", name))
    return Question("Which column holds reference answers, outcomes or scores?", choices)


def _ask_about_tallies(groups: Groups, roles: Roles) -> Question | None:
    """A table of totals has the shape of a table of responses, but not its meaning."""
    for name in free_columns(groups.table, roles):
        if not is_called(name, vocabulary.TALLY) or not is_numbers(groups.table.columns[name]):
            continue
        if groups.count(*roles.used) == groups.table.rows:
            ask = (
                f"{quoted(name)} may say how many responses each row stands for. If so, write one "
                "row for each response. Should each row count once?"
            )
            return Question(ask, [choice("ignore", name)])
    return None


def _is_in_several_rows(column: Column) -> bool:
    """A log's one line of totals is no column of results."""
    codes = [code for code, text in enumerate(column.values) if text]
    return len(codes) > 1 or len(column.codes) < 5 or column.codes.count(codes[0]) > 1
