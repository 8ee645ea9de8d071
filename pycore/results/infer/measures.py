"""Outcomes and scores: which columns they are, and what their values mean."""

from pycore.results.infer.decisions import could_hold_answers
from pycore.results.infer.draft import SAMPLE_ROWS, Draft, doubt, heading, is_row_number
from pycore.results.infer.runs import as_runs
from pycore.results.messages import NoTableError, Question, ResultsError, all_of, choice, quoted
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import is_called, mentions, words
from pycore.results.read.table import Column
from pycore.results.read.values import (
    FLAGS,
    is_flags,
    is_numbers,
    is_quantities,
    label_key,
    outcomes,
    scores,
)

FAILURE_CODES = {-1, -9, -99, -100, -999}


def propose_measures(draft: Draft) -> None:
    for name in () if draft.options.only_these else draft.free():
        column, family = draft.column(name), name.partition(".")[0]
        if family in ("outcome", "score") and "." in name:
            draft.add(family, name)
        elif not _is_in_several_rows(column):
            continue
        elif mentions(name, vocabulary.SCORE) and _is_mostly_numbers(column.values):
            draft.add("score", name)
        elif mentions(name, vocabulary.OUTCOME) and not _names_an_answer(draft, name):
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


def _names_an_answer(draft: Draft, name: str) -> bool:
    if (last := words(name)[-1]) not in vocabulary.OUTCOME - {"outcome"}:
        kinds = vocabulary.REFERENCE | vocabulary.DECISION | vocabulary.WEAK_REFERENCE
        return mentions(name, kinds) or vocabulary.is_right_answer(name)
    # pred_correct marks a prediction, but predicted_success beside success is one.
    alike = [each for each in draft.table.columns if words(each)[-1:] == (last,)]
    truths = [
        each for each in alike if mentions(each, vocabulary.REFERENCE) or words(each) == (last,)
    ]
    has_both = truths and any(mentions(each, vocabulary.DECISION) for each in alike)
    return bool(has_both) and mentions(name, vocabulary.REFERENCE | vocabulary.DECISION)


def ask_what_to_measure(draft: Draft) -> None:
    if draft.roles.measured:
        return
    free = [name for name in draft.free() if not is_called(name, vocabulary.ITEM)]
    free = [name for name in free if not is_row_number(draft.column(name))] or free
    flags = draft.where(is_flags, free)
    numbers = draft.where(is_quantities, free)
    rest = [name for name in free if name not in flags + numbers]
    verdicts = draft.where(lambda column: len(column.values) < 20 and _has_flags(column), rest)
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
            as_verdict = [choice(label, "verdict", name)] if is_verdict else []
            raise doubt(fault, *as_verdict, *draft.leaving_out(name)) from None
        if is_score:
            meanings[name] = _without_codes(draft, column, meanings[name])
    return meanings


def _without_codes(draft: Draft, column: Column, found: list[float | None]) -> list[float | None]:
    """A program may write -1 where it could not score."""
    if unscored := set(map(label_key, draft.options.unscored)):
        keys = map(label_key, column.values)
        return [None if key in unscored else score for key, score in zip(keys, found, strict=True)]
    negative = {score for score in found if score is not None and score < 0}
    if len(negative) == 1 and negative <= FAILURE_CODES and not draft.options.as_read:
        code = f"{min(negative):g}"
        if code != "-1" or not set(found) <= {-1, 0, 1, 2, None}:  # Or else a short scale.
            raise Question(
                f"{quoted(code)} is the one negative value in {quoted(column.name)}. Is it real?",
                choice("No: it means that there is none", "unscored", code),
                choice("Yes: count it in the mean", "as-read"),
            )
    return found
