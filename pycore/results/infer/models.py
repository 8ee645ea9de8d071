"""Models and packs, which are never pooled, and strata."""

import re
from collections import defaultdict

from pycore.results.infer.draft import Draft, commonest, doubt, heading
from pycore.results.infer.runs import are_runs, without_run
from pycore.results.limits import MAX_CELLS, MAX_MODELS
from pycore.results.messages import Question, ResultsError, choice, listed, quoted
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import called, has_word, is_called, mentions, words
from pycore.results.read.stacking import FILE_COLUMN
from pycore.results.read.table import Column
from pycore.results.read.values import FLAGS, label_key

MOST_PROPOSED_CELLS = 60
MOST_PROPOSED_KEYS = 2
LONGEST_CELL_NAME = 60
# Fewer right answers can come in the same order by chance.
LEAST_CASES = 10
# Beside a word for a model, these say nothing more: "model_used" is a model's name.
FILLERS = {*vocabulary.SUFFIXES, "used", "tested", "evaluated", "under", "test", "the", "ai", "ml"}
SPLIT = re.compile(
    "(?P<train>train(ing)?)|test(ing)?|val(id(ation)?)?|dev|eval|holdout", re.IGNORECASE
)
PART = re.compile(r"(fold|part|shard|chunk|batch)[\s_#.-]*\d+", re.IGNORECASE)


def propose_models(draft: Draft) -> None:
    for name in () if draft.table.schema else draft.free():
        parts = set(words(name.rpartition(".")[2])) - FILLERS
        if name.startswith("stratum.") or has_word(name, vocabulary.ABOUT):
            continue
        if is_called(name, vocabulary.MODEL) or (parts and parts <= vocabulary.MODEL):
            draft.add("model", name)
        elif is_called(name, vocabulary.PACK) or _is_train_and_test(draft.column(name)):
            draft.add("pack", name)
    if draft.table.parts and draft.is_guessed(FILE_COLUMN):
        _name_by_file(draft)
    for name in draft.roles.model:
        _check_names(draft, draft.column(name))


def _is_train_and_test(column: Column) -> bool:
    """A rate over both would mean nothing."""
    kinds = [SPLIT.fullmatch(text) for text in column.values[:6]]
    return all(kinds) and len({bool(kind and kind["train"]) for kind in kinds}) == 2


def _ask_about_files(draft: Draft) -> None:
    """Their names may say that they are all one model's."""
    names = draft.column(FILE_COLUMN).values
    apart = choice("Different models: score each on its own", "model", FILE_COLUMN)
    is_numbered = len({PART.sub("", name) for name in names}) == 1 < len(names)
    if are_runs(names) and len(set(map(without_run, names))) == 1:
        together = choice("Runs of one model on the same items", "replicate", FILE_COLUMN)
    elif is_numbered or all(label_key(name) in FLAGS for name in names):
        together = choice("Parts of one run: add them up", "ignore", FILE_COLUMN)
    else:
        return
    raise Question(f"What are {listed(names, 3)}?", together, apart)


def _name_by_file(draft: Draft) -> None:
    table, roles = draft.table, draft.roles
    naming = [name for name in roles.model if name != "filter"]
    for name in naming:
        # A file that names no model is named by its stem.
        if any(lacks := [name not in part.columns for part in table.parts]):
            texts = (table.columns[each].texts() for each in (name, FILE_COLUMN))
            rows = zip(table.part_codes, *texts, strict=True)
            table = table.adding(
                Column.of(name, (stem if lacks[p] else own for p, own, stem in rows))
            )
            draft.replace(table)
    if not naming:
        _ask_about_files(draft)
        draft.roles = roles._replace(model=(FILE_COLUMN, *roles.model))
    elif _divides_a_model(draft, FILE_COLUMN):
        draft.add("model", FILE_COLUMN)
        draft.notes.append("A model is in several files, and each file is scored on its own.")


def _divides_a_model(draft: Draft, name: str) -> bool:
    within, count = draft.roles.unpooled, draft.groups.count
    return count(*within, name) > count(*within)


def _check_names(draft: Draft, column: Column) -> None:
    name, models = column.name, draft.groups.count(column.name)
    pool = [choice("It names no model: pool all rows", "ignore", name)]
    pool = pool if draft.is_guessed(name) else []
    if "" in column.values and any(column.values) and not draft.table.schema:
        what = "this is blank, so the row’s model is unknown."
        fault = draft.table.fault(column, column.values.index(""), what)
        raise doubt(fault, *draft.filling(name, "model"), *pool)
    if models > MAX_MODELS:
        cause = f"Column {quoted(name)} makes {models:,} models, and the limit is {MAX_MODELS:,}."
        raise doubt(ResultsError(cause), *pool)


def ask_about_models(draft: Draft) -> None:
    """A column such as `judge_model` or `system_prompt` that divides a model's rows."""
    for name in () if draft.table.schema or draft.given.model else draft.free():
        is_suspect = mentions(name, vocabulary.MODEL) or _repeats_the_cases(draft, name)
        if not is_suspect or name.startswith("stratum."):
            continue
        is_few = draft.groups.count(name) <= min(MAX_MODELS, draft.table.rows // 2)
        is_an_answer = mentions(name, vocabulary.WEAK_DECISION | vocabulary.DECISION)
        if is_few and not is_an_answer and _divides_a_model(draft, name):
            raise Question(
                f"{quoted(name)} holds {commonest(draft.column(name))}. Are those models?",
                choice("Yes: score each on its own", "model", name),
                choice("No, but show the results for each", "by", name),
                choice(f"No: leave out {heading(name)}", "ignore", name),
            )


def _repeats_the_cases(draft: Draft, name: str) -> bool:
    """With no ids to go by: each of its values comes with the same run of right answers."""
    column, rows = draft.column(name), draft.table.rows
    is_even = 1 < len(column.values) <= rows // LEAST_CASES and rows % len(column.values) == 0
    if not (draft.roles.reference and is_even) or is_called(name, vocabulary.STRATUM):
        return False
    if called(draft.table.columns, vocabulary.ITEM | vocabulary.REPLICATE):
        return False
    runs, references = defaultdict(list), draft.column(draft.roles.reference[0])
    for code, reference in zip(column.codes, references.codes, strict=True):
        runs[code].append(reference)
    return len(set(runs[0])) > 1 and all(run == runs[0] for run in runs.values())


def propose_strata(draft: Draft) -> None:
    if draft.given.by:
        return
    free, groups, table = draft.free(), draft.groups, draft.table
    most = min(MOST_PROPOSED_CELLS, table.rows - (not draft.roles.correct))
    named = [n for n in called(free, vocabulary.STRATUM) if 1 < groups.count(n) <= most]
    if table.schema and draft.roles.item:
        item = draft.roles.pack + draft.roles.item
        few = min(most, groups.count(*item) // 2)
        named += [
            name
            for name in free
            if name.startswith("metadata.") and name not in named and 1 < groups.count(name) <= few
            if max(map(len, draft.column(name).values)) <= LONGEST_CELL_NAME
            if groups.count(*item, name) == groups.count(*item)
        ]
    declared = [name for name in free if name.startswith("stratum.")]
    if many := [name for name in declared if groups.count(name) > MAX_CELLS]:
        draft.notes.append(f"Did not split by {listed(many)}: that is over {MAX_CELLS} groups.")
    declared = [name for name in declared if name not in many]
    draft.add("by", *(declared or named[:MOST_PROPOSED_KEYS]))
