"""Tables whose rows stand for many cases: totals for each model."""

import re
from fractions import Fraction
from itertools import repeat
from math import ceil, floor

from pycore.results.infer.draft import Block, Draft
from pycore.results.infer.runs import as_runs
from pycore.results.messages import NoTableError, Question, ResultsError, choice, quoted
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import called, counts_of, has_word, is_called, mentions, words
from pycore.results.read.table import Column, name_key
from pycore.results.read.tool_logs import CORRECT, WRONG
from pycore.results.read.values import (
    counts_by_row,
    is_counts,
    is_flags,
    is_numbers,
    is_quantities,
    scores,
)
from pycore.results.roles import Names, Roles

ACCURACY = frozenset(("accuracy", "acc"))
# The four cells of a matrix of two classes, each with its right answer and its decision.
CELLS = {
    "tp": ("positive", "positive"),
    "fn": ("positive", "negative"),
    "fp": ("negative", "positive"),
    "tn": ("negative", "negative"),
}


def propose_totals(draft: Draft) -> bool:
    """Whether the table is one of totals."""
    given = draft.given
    if not given.correct and (given.measured or _holds_cases(draft)):
        return False
    if not given.measured and {"recall", "support"} <= set(map(name_key, draft.table.columns)):
        raise NoTableError(
            "It is a report of rounded rates for each class, and no table of cases. Open the "
            "predictions, or their confusion matrix."
        )
    if not given.measured and len(cells := _four_cells(draft)) == len(CELLS):
        draft.add("correct", cells["tp"], cells["tn"])
        draft.add("wrong", cells["fp"], cells["fn"])
        return True
    whole = draft.where(is_counts, draft.free())
    named = {role: [n for n in whole if counts_of(n) == role] for role in vocabulary.TOTALS}
    correct = [*given.correct] or [name for name in whole if _counts_correct(draft, name)]
    if not correct and (given.total or named["total"]) and not _ids(draft):
        correct = draft.where(is_quantities, (n for n in draft.free() if mentions(n, ACCURACY)))
    if not correct:
        return False
    errors = [name for name in whole if "errors" in words(name) and not correct[1:]]
    if errors and (given.wrong or named["wrong"]):
        named["invalid"] = named["invalid"] or errors[:1]
    elif errors:
        raise Question(
            f"What does {quoted(errors[0])} count?",
            choice("Wrong answers", "wrong", errors[0]),
            choice("Cases with no valid answer", "invalid", errors[0]),
        )
    if not (given.total or given.wrong or named["total"] or named["wrong"]):
        raise _ask_for_total(draft, correct, [name for name in whole if name not in correct])
    draft.add("correct", *correct)
    for role in ("total", "wrong", "valid", "invalid"):
        if named[role][1:] and not getattr(given, role):
            raise Question(f"Which column is the {role} count?", *draft.offer(role, named[role]))
        if role == "total" or not correct[1:]:
            draft.add(role, *(getattr(given, role) or named[role]))
    return True


def _ids(draft: Draft) -> list[str]:
    return called(draft.free(), vocabulary.ITEM | vocabulary.MAYBE_ITEM - {"task"})


def _holds_cases(draft: Draft) -> bool:
    """Beside an answer, a true or false, or an item's score, counts are only details of a case."""
    for name in draft.free():
        column, is_a_number = draft.column(name), has_word(name, vocabulary.NUMBER_OF)
        is_outcome = mentions(name, vocabulary.OUTCOME) and is_flags(column) and not is_a_number
        is_score = mentions(name, vocabulary.SCORE) and _ids(draft)
        if is_outcome or is_score or mentions(name, vocabulary.DECISION):
            return True
    return False


def _four_cells(draft: Draft) -> dict[str, str]:
    spelt = {"".join(w[0] for w in words(n)): n for n in draft.table.columns if _spells_a_cell(n)}
    found = {name_key(name): name for name in draft.table.columns} | spelt
    return {
        cell: found[cell]
        for cell in CELLS
        if cell in found and is_counts(draft.column(found[cell]))
    }


def _spells_a_cell(name: str) -> bool:
    return bool(re.fullmatch("(true|false) (positive|negative)s?", " ".join(words(name))))


def _counts_correct(draft: Draft, name: str) -> bool:
    if not mentions(name, vocabulary.TOTALS["correct"] - {"k"}) and counts_of(name) != "correct":
        return False
    if not set(words(name)).isdisjoint(
        ("answer", "label", "class", "index", "option", "choice", "rate", "percent", "pct")
    ):
        return False
    if _ids(draft) and draft.is_often_matched(name):  # Then it is the right answer.
        return False
    return words(name) != ("k",) or any(counts_of(n) in ("total", "wrong") for n in draft.free())


def _ask_for_total(draft: Draft, correct: list[str], others: list[str]) -> ResultsError:
    ask = f"{quoted(correct[0])} seems to count correct answers. Out of how many? No column says."
    others = [name for name in others if not is_called(name, vocabulary.ITEM)]
    flags = draft.where(is_flags, others)
    choices = as_runs("outcome", flags) + draft.offer(
        "total", [n for n in others if n not in flags], "Out of {}"
    )
    if not draft.given.correct:
        choices.append(choice("It is a score: give its mean", "score", *correct))
        choices += draft.offer("reference", correct, "{} holds the right answers")
    return Question(ask, *choices) if choices else ResultsError(ask)


def unfold_totals(draft: Draft) -> bool:
    """Each row becomes one for its correct cases, one for its wrong and one for its invalid."""
    if not draft.roles.correct:
        return False
    cells = _four_cells(draft) if not draft.given.correct else {}
    _tell_rows_apart(draft)
    roles = draft.roles
    blocks: list[Block] = []
    if len(cells) < len(CELLS):
        for name in roles.correct:
            model = {"model": repeat(name)} if roles.correct[1:] else {}
            cases = zip((CORRECT, WRONG, "invalid"), _verdicts(draft, name), strict=True)
            blocks += [{"verdict": repeat(v), "weight": each, **model} for v, each in cases]
    elif roles.item:  # Its cases are of both classes, so only their verdicts can be clustered.
        for verdict, names in ((CORRECT, roles.correct), (WRONG, roles.wrong)):
            blocks.append({"verdict": repeat(verdict), "weight": _counts(draft, names)})
    else:
        for cell, name in cells.items():
            reference, decision = map(repeat, CELLS[cell])
            blocks.append(
                {"reference": reference, "decision": decision, "weight": _counts(draft, (name,))}
            )
    kept = Roles(item=roles.item, model=roles.model, pack=roles.pack, by=roles.by)
    draft.repeat_rows("a table of totals", kept, blocks)
    return True


def _counts(draft: Draft, names: Names) -> list[int]:
    """Each row's sum of these columns."""
    each = (counts_by_row(draft.table, draft.column(name)) for name in names)
    return list(map(sum, zip([0] * draft.table.rows, *each, strict=True)))


def _verdicts(draft: Draft, name: str) -> tuple[list[int], list[int], list[int]]:
    roles, table = draft.roles, draft.table
    if roles.total[1:] or roles.valid[1:] or not (roles.total or roles.wrong):
        raise ResultsError("A table of totals needs one column of totals, or one of wrong answers.")
    totals, wrong, valid, invalid = (
        _counts(draft, names) for names in (roles.total, roles.wrong, roles.valid, roles.invalid)
    )
    is_share = mentions(name, ACCURACY) or not is_counts(draft.column(name))
    is_share = is_share and bool(roles.total) and is_numbers(draft.column(name))
    correct = _from_shares(draft, name, totals) if is_share else _counts(draft, (name,))
    for row, right in enumerate(correct):
        total = totals[row] if roles.total else right + wrong[row] + invalid[row]
        implied = right + wrong[row] if roles.wrong else total - invalid[row]
        answered = valid[row] if roles.valid else implied
        if (roles.wrong and answered != implied) or not right <= answered <= total - invalid[row]:
            what = (
                f"{right:,} correct does not fit the row’s other counts, or its total of {total:,}."
            )
            raise table.fault_at(row, name, what)
        wrong[row], invalid[row] = answered - right, total - answered
    return correct, wrong, invalid


def _from_shares(draft: Draft, name: str, totals: list[int]) -> list[int]:
    """A rounded accuracy gives a count only if no other count rounds to it."""
    column = draft.column(name)
    shares = scores(draft.table, column)
    is_percent = bool(re.search("%|percent|pct", "".join((name.lower(), *column.values))))
    is_percent = is_percent or any((share or 0) > 1 for share in shares)
    scale = 100 if is_percent else 1
    decimals = max(len(re.sub(r"^[^.,]*[.,]?|\D+$", "", text)) for text in column.values)
    slack, found = Fraction(1, 2 * 10 ** min(decimals, 12) * scale), []
    for row, (code, total) in enumerate(zip(column.codes, totals, strict=True)):
        share = Fraction(str(shares[code] or 0)) / scale
        least = max(0, ceil((share - slack) * total))
        most = min(total, floor((share + slack) * total))
        if shares[code] is None or not 0 <= share <= 1:
            raise draft.table.fault_at(row, name, f"{quoted(column.values[code])} is no accuracy.")
        if least != most and not draft.options.as_read:
            what = f"{quoted(column.values[code])} of {total:,} is not one certain number of cases."
            raise Question(
                str(draft.table.fault_at(row, name, f"{what} Give the number correct if you can.")),
                choice("Take the nearest whole number", "as-read"),
            )
        found.append(round(share * total))
    return found


def _tell_rows_apart(draft: Draft) -> None:
    """Adding a model's rows up is right only if they count different cases."""
    roles = draft.roles
    if not (roles.replicate or draft.repeats(*roles.by, *roles.item)):
        return
    free = [name for name in draft.free() if draft.groups.count(name) > 1]
    runs = [*roles.replicate, *called(free, vocabulary.REPLICATE)]
    ids = called(free, vocabulary.ITEM - {"prompt"})
    if roles.item or ids:
        draft.add("item", *(roles.item or ids[:1]))
    elif runs:
        draft.roles = roles.without(*runs).plus("model", *runs)
        draft.notes.append(
            "Totals cannot show how runs on the same cases agree, so each stands alone."
        )
        _tell_rows_apart(draft)
    elif names := [name for name in free if not is_numbers(draft.column(name))] or free:
        name = max(names, key=draft.groups.count)
        raise Question(
            f"Each row has its own totals. What does {quoted(name)} name?",
            choice("A model or a condition: keep them apart", "model", name),
            choice("A kind of case: add them up", "by", name),
            choice("One item, asked many times", "item", name),
        )
    else:
        table, name = draft.table, draft.table.unused_name("row")
        draft.replace(table.adding(Column.of(name, map(table.place, range(table.rows)))))
        draft.add("model", name)
        draft.notes.append("No column says what the rows are, so each stands alone.")
