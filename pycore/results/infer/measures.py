"""Outcomes and scores: which columns they are, and what their values mean."""

from pycore.results.infer.decisions import could_hold_answers
from pycore.results.infer.draft import SAMPLE_ROWS, Draft, heading
from pycore.results.infer.runs import as_runs
from pycore.results.messages import NoTableError, Question, ResultsError, all_of, choice
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import is_called, mentions, words
from pycore.results.read.table import Column
from pycore.results.read.values import FLAGS, is_flags, is_numbers, label_key, outcomes, scores


def propose_measures(draft: Draft) -> None:
    for name in () if draft.options.only_these else draft.free():
        column, family = draft.column(name), name.partition(".")[0]
        if family in ("outcome", "score") and "." in name:
            draft.add(family, name)
        elif not _is_in_several_rows(column):
            continue
        elif mentions(name, vocabulary.SCORE) and _is_mostly_numbers(column.values):
            draft.add("score", name)
        elif mentions(name, vocabulary.OUTCOME) and not _names_an_answer(name):
            if is_flags(column):
                draft.add("outcome", name)
            elif "right" in words(name):  # It may as well be the opposite of left.
                continue
            elif is_numbers(column):
                draft.add("score", name)
            elif _has_flags(column):
                draft.add("outcome", name)


def _is_in_several_rows(column: Column) -> bool:
    """A log's one line of totals is no column of results."""
    if len(column.values) > 2 or len(column.codes) < 5:
        return True
    return sum(column.codes.count(code) for code, text in enumerate(column.values) if text) > 1


def _is_mostly_numbers(values: list[str]) -> bool:
    """One bad cell must lead to a message about that cell, not to the column being passed over."""
    texts = [text for text in values[:SAMPLE_ROWS] if text]
    return 2 * sum(text.lstrip("-−+.,")[:1].isdigit() for text in texts) >= len(texts)


def _has_flags(column: Column) -> bool:
    return any(label_key(text) in FLAGS for text in column.values[:SAMPLE_ROWS])


def _names_an_answer(name: str) -> bool:
    kinds = (vocabulary.REFERENCE, vocabulary.DECISION, vocabulary.WEAK_REFERENCE)
    if words(name)[-1] in vocabulary.OUTCOME - {"outcome"}:  # As in pred_correct.
        return False
    return any(mentions(name, kind) for kind in kinds) or vocabulary.is_right_answer(name)


def ask_what_to_measure(draft: Draft) -> None:
    if draft.roles.measured:
        return
    free = [name for name in draft.free() if not is_called(name, vocabulary.ITEM)]
    flags = [name for name in free if is_flags(draft.column(name))]
    numbers = [name for name in free if name not in flags and is_numbers(draft.column(name))]
    rest = [name for name in free if name not in flags + numbers]
    verdicts = [
        name
        for name in rest
        if len(draft.column(name).values) < 20 and _has_flags(draft.column(name))
    ]
    pairs = draft.offer("reference", could_hold_answers(draft, free), "{}: the right answers")
    marks = [
        *draft.offer("outcome", flags, "{}: true or false"),
        *(each._replace(label="All that are true or false") for each in all_of("outcome", flags)),
        *as_runs("outcome", flags),
        *draft.offer("verdict", verdicts, "{}: correct, wrong or invalid"),
    ]
    means = [
        *draft.offer("score", numbers, "{}: a score"),
        *(each._replace(label="All that are numbers") for each in all_of("score", numbers)),
        *as_runs("score", numbers),
    ]
    has_names = draft.table.has_header is not False
    choices = [*marks, *pairs, *means] if has_names else [*pairs, *marks, *means]
    if not choices:
        raise NoTableError(
            "It is no table of results. That needs right answers beside a model’s answers, a "
            "column of true and false, or a column of scores."
        )
    raise Question("Which column holds the right answers, the outcomes or the scores?", *choices)


def read_measures(draft: Draft) -> dict[str, list[float | None]]:
    meanings: dict[str, list[float | None]] = {}
    for name in draft.roles.outcome + draft.roles.score:
        column, is_score = draft.column(name), name in draft.roles.score
        try:
            meanings[name] = (
                scores(draft.table, column) if is_score else [*outcomes(draft.table, column)]
            )
        except ResultsError as fault:
            label = f"Count other values of {heading(name)} as invalid"
            is_verdict = not (is_score or is_numbers(column)) and draft.is_guessed(name)
            raise draft.doubt(fault, *[choice(label, "verdict", name)] * is_verdict) from None
    return meanings
