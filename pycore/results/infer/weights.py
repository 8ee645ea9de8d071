"""A column that says how many cases each row stands for."""

from pycore.results.infer.draft import Draft, is_row_number
from pycore.results.messages import Choice, Question, ResultsError, choice, quoted
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import called, counts_of, is_called, words
from pycore.results.read.values import counts_by_row, is_counts

# These seldom mean anything else. "n" and "total" often do.
ONLY_A_TALLY = vocabulary.TALLY - {"n"}


def propose_weight(draft: Draft) -> None:
    """Where no two rows are alike but for a column of whole numbers, it may count them."""
    roles, groups, rows, free = draft.roles, draft.groups, draft.table.rows, draft.free()
    ids = [n for n in free if is_called(n, vocabulary.ITEM) or words(n)[-1:] == ("id",)]
    whole = [name for name in free if name not in ids and is_counts(draft.column(name))]
    if roles.weight or not whole:
        return
    is_each_a_case = any(groups.count(name) == rows for name in ids)
    tallies = called(whole, ONLY_A_TALLY if is_each_a_case else vocabulary.TALLY)
    known, has_id = roles._replace(ignore=()).used, bool(ids or roles.item)
    if len(tallies) == 1 and not (roles.score or has_id) and groups.count(*known) == rows:
        draft.add("weight", *tallies)
        return
    # With any other name, only the look of a matrix suggests it: each pair of classes once.
    is_square = bool(roles.reference) and rows > 3 and rows >= groups.count(*roles.reference) * 1.5
    suspects = tallies or [name for name in whole if counts_of(name) == "total" and not has_id]
    suspects = suspects or [
        n for n in whole if is_square and not has_id and not is_row_number(draft.column(n))
    ]
    if not suspects:
        return
    others = [name for name in free if name not in whole]
    kinds = [name for name in others if 2 * groups.count(name) <= rows]
    is_plain = kinds == others and not roles.item and is_called(suspects[0], ONLY_A_TALLY)
    if is_plain or groups.count(*known, *kinds) == rows:
        # 0 or 1 correct out of several looks just like a true or false with a count.
        as_totals = [
            Choice(
                f"{name} is a number, out of {suspects[0]}",
                (("correct", name), ("total", suspects[0])),
            )
            for name in roles.outcome
            if counts_of(name) == "correct" and draft.is_guessed(name)
        ]
        raise Question(
            f"Does {quoted(suspects[0])} say how many cases each row stands for?",
            *draft.offer("count", suspects, "{} counts them"),
            *as_totals,
            choice("Each row is one case", "ignore", *suspects),
        )


def read_weights(draft: Draft) -> list[int] | None:
    if not draft.roles.weight:
        return None
    weights = counts_by_row(draft.table, draft.column(draft.roles.weight[0]))
    if not any(weights):
        raise ResultsError("Every count is 0, so there are no cases.")
    return weights
