"""Models and packs, which are never pooled, and strata."""

from pycore.file_limits import MAX_CELLS, MAX_MODELS
from pycore.results.infer.draft import Draft, commonest, heading
from pycore.results.messages import Question, ResultsError, choice, listed, quoted
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import is_called, words
from pycore.results.read.stacking import FILE_COLUMN
from pycore.results.read.table import Column

MOST_PROPOSED_CELLS = 60
MOST_PROPOSED_KEYS = 2
LONGEST_CELL_NAME = 60
# Beside a word for a model, these say nothing more: "model_used" is a model's name.
FILLERS = {*vocabulary.SUFFIXES, "used", "tested", "evaluated", "under", "test", "the", "ai", "ml"}


def propose_models(draft: Draft) -> None:
    for name in () if draft.table.schema else draft.free():
        parts = set(words(name.rpartition(".")[2])) - FILLERS
        if name.startswith("stratum.") or not vocabulary.ABOUT.isdisjoint(words(name)):
            continue
        if is_called(name, vocabulary.MODEL) or (parts and parts <= vocabulary.MODEL):
            draft.add("model", name)
        elif is_called(name, vocabulary.PACK):
            draft.add("pack", name)
    if draft.table.parts and draft.is_guessed(FILE_COLUMN):
        _name_by_file(draft)
    for name in draft.roles.model:
        _check_names(draft, draft.column(name))


def _name_by_file(draft: Draft) -> None:
    table, roles = draft.table, draft.roles
    naming = [name for name in roles.model if name != "filter"]
    for name in roles.model:
        # A file that names no model is named by its stem.
        blank = [name not in part.columns for part in table.parts]
        if any(blank):
            cells = zip(draft.column(name).texts(), table.part_codes, strict=True)
            filler = [part.name if name in naming else "none" for part in table.parts]
            table = table.adding(
                Column.of(name, (filler[p] if blank[p] else text for text, p in cells))
            )
            draft.replace(table)
    within = roles.model + roles.pack
    if not naming:
        draft.roles = roles._replace(model=(FILE_COLUMN, *roles.model))
    elif draft.groups.count(*within, FILE_COLUMN) > draft.groups.count(*within):
        draft.add("model", FILE_COLUMN)
        draft.notes.append("A model is in several files, and each file is scored on its own.")


def _check_names(draft: Draft, column: Column) -> None:
    name, models = column.name, draft.groups.count(column.name)
    pool = [choice("It names no model: pool all rows", "ignore", name)] * draft.is_guessed(name)
    if "" in column.values and any(column.values):
        what = "this is blank, so the row’s model is unknown."
        fault = draft.table.fault(column, column.values.index(""), what)
        if (
            choices := [choice("A blank repeats the model above it", "fill", name)]
            * bool(column.text(0))
            + pool
        ):
            raise Question(str(fault), *choices)
        raise fault
    if models > MAX_MODELS:
        cause = f"Column {quoted(name)} makes {models:,} models, and the limit is {MAX_MODELS:,}."
        raise Question(cause, *pool) if pool else ResultsError(cause)


def ask_about_models(draft: Draft) -> None:
    """A column such as `judge_model` or `system_prompt` that divides a model's rows."""
    groups, within = draft.groups, draft.roles.model + draft.roles.pack
    for name in () if draft.table.schema else draft.free():
        if not vocabulary.mentions(name, vocabulary.MODEL) or name.startswith("stratum."):
            continue
        is_few = groups.count(name) <= min(MAX_MODELS, draft.table.rows // 2)
        is_an_answer = vocabulary.mentions(name, vocabulary.WEAK_DECISION | vocabulary.DECISION)
        if is_few and not is_an_answer and groups.count(*within, name) > groups.count(*within):
            raise Question(
                f"{quoted(name)} holds {commonest(draft.column(name))}. Are those models?",
                choice("Yes: score each on its own", "model", name),
                choice("No, but show the results for each", "by", name),
                choice(f"No: leave out {heading(name)}", "ignore", name),
            )


def propose_strata(draft: Draft) -> None:
    if draft.given.by:
        return
    free, groups, table = draft.free(), draft.groups, draft.table
    most = min(MOST_PROPOSED_CELLS, table.rows - (not draft.roles.correct))
    named = [n for n in free if is_called(n, vocabulary.STRATUM) and 1 < groups.count(n) <= most]
    if table.schema and draft.roles.item:
        items = groups.count(*draft.roles.item)
        named += [
            name
            for name in free
            if name.startswith("metadata.") and 1 < groups.count(name) <= min(most, items // 2)
            if max(map(len, draft.column(name).values)) <= LONGEST_CELL_NAME
            if groups.count(*draft.roles.pack, *draft.roles.item, name)
            == groups.count(*draft.roles.pack, *draft.roles.item)
        ]
    declared = [name for name in free if name.startswith("stratum.")]
    if many := [name for name in declared if groups.count(name) > MAX_CELLS]:
        draft.notes.append(f"Did not split by {listed(many)}: that is over {MAX_CELLS} cells.")
    proposed = [name for name in declared if name not in many] or [*dict.fromkeys(named)][
        :MOST_PROPOSED_KEYS
    ]
    draft.add("by", *proposed)
