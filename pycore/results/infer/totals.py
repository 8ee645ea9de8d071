"""Tables whose rows stand for many cases: totals for each model, or a column of counts."""

import re
from fractions import Fraction
from math import ceil, floor

from pycore.results.infer.draft import Draft, is_row_number
from pycore.results.infer.runs import as_runs
from pycore.results.messages import NoTableError, Question, ResultsError, choice, quoted
from pycore.results.read import column_names as vocabulary
from pycore.results.read.column_names import counts_of, is_called, mentions, words
from pycore.results.read.table import Column, name_key
from pycore.results.read.tool_logs import CORRECT, WRONG
from pycore.results.read.values import counts, is_counts, is_flags, is_numbers, scores
from pycore.results.roles import Names, Roles

ACCURACY = frozenset(("accuracy", "acc"))
# The four cells of a matrix of two classes, each with its right answer and its decision.
CELLS = {
    "tp": ("positive", "positive"),
    "fn": ("positive", "negative"),
    "fp": ("negative", "positive"),
    "tn": ("negative", "negative"),
}
# What a row of totals becomes: a model, if the row has several; its texts; and their cases.
Block = tuple[str, tuple[str, ...], list[int]]


def propose_totals(draft: Draft) -> bool:
    """Whether the table is one of totals."""
    given = draft.given
    if draft.options.only_these and not given.correct:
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
    if given.measured and not given.correct:
        return False
    whole = [name for name in draft.free() if is_counts(draft.column(name))]
    named = {role: [n for n in whole if counts_of(n) == role] for role in vocabulary.TOTALS}
    correct = [*given.correct] or [name for name in whole if _counts_correct(draft, name)]
    if not correct and (given.total or named["total"]):
        shares = (name for name in draft.free() if mentions(name, ACCURACY))
        correct = [
            n for n in shares if is_numbers(draft.column(n)) and not is_flags(draft.column(n))
        ]
    if not correct:
        return False
    if not (given.total or given.wrong or named["total"] or named["wrong"]):
        raise _ask_for_total(draft, correct, [name for name in whole if name not in correct])
    draft.add("correct", *correct)
    for role in ("total", "wrong", "valid", "invalid"):
        if named[role][1:] and not getattr(given, role):
            raise Question(f"Which column is the {role} count?", *draft.offer(role, named[role]))
        if role == "total" or not correct[1:]:
            draft.add(role, *(getattr(given, role) or named[role]))
    return True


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
    is_called_a_number = not vocabulary.NUMBER_OF.isdisjoint(words(name))
    has_partner = any(counts_of(each) in ("total", "wrong") for each in draft.table.columns)
    has_answers = any(mentions(each, vocabulary.DECISION) for each in draft.table.columns)
    is_more_than_flags = is_called_a_number or not is_flags(draft.column(name))
    return is_more_than_flags and not has_answers and (has_partner or words(name) != ("k",))


def _ask_for_total(draft: Draft, correct: list[str], others: list[str]) -> ResultsError:
    ask = f"{quoted(correct[0])} seems to count correct answers. Out of how many? No column says."
    others = [name for name in others if not is_called(name, vocabulary.ITEM)]
    flags = [name for name in others if is_flags(draft.column(name))]
    choices = as_runs("outcome", flags) + draft.offer(
        "total", [n for n in others if n not in flags], "Out of {}"
    )
    if not draft.given.correct:
        choices.append(choice("It is a score: give its mean", "score", *correct))
        choices += draft.offer("reference", correct, "{} holds the right answers")
    return Question(ask, *choices) if choices else ResultsError(ask)


def unfold_totals(draft: Draft) -> bool:
    """Each row becomes one for its correct cases, one for its wrong and one for its invalid."""
    roles = draft.roles
    if not roles.correct:
        return False
    cells = _four_cells(draft) if not draft.given.correct else {}
    if len(cells) == len(CELLS):
        blocks: list[Block] = [("", CELLS[c], _counts(draft, (name,))) for c, name in cells.items()]
    else:
        blocks = [block for name in roles.correct for block in _verdicts(draft, name)]
    _tell_rows_apart(draft)
    table, roles = draft.table, draft.roles
    kept = Roles(item=roles.item, model=roles.model, pack=roles.pack, by=roles.by)
    added = {"model": [model for model, *_ in blocks]} if blocks[0][0] else {}
    for place, role in enumerate(("reference", "decision") if blocks[0][1][1:] else ("verdict",)):
        added[role] = [texts[place] for _, texts, _ in blocks]
    columns = {
        role: [text for text in texts for _ in range(table.rows)] for role, texts in added.items()
    }
    columns["weight"] = [str(cases) for *_, each in blocks for cases in each]
    long = table._replace(columns={name: table.columns[name] for name in kept.used})
    long = long.taking([*range(table.rows)] * len(blocks))
    for role, texts in columns.items():
        name = long.unused_name(role)
        long, kept = long.adding(Column.of(name, texts)), kept.plus(role, name)
    draft.reshape("a table of totals", long, kept)
    return True


def _counts(draft: Draft, names: Names) -> list[int]:
    """Each row's sum of these columns."""
    columns = map(draft.column, names)
    each = (map(counts(draft.table, column).__getitem__, column.codes) for column in columns)
    return list(map(sum, zip([0] * draft.table.rows, *each, strict=True)))


def _verdicts(draft: Draft, name: str) -> list[Block]:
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
        answered = (
            valid[row]
            if roles.valid
            else right + wrong[row]
            if roles.wrong
            else total - invalid[row]
        )
        agrees = (not roles.wrong or answered == right + wrong[row]) and answered + invalid[
            row
        ] <= total
        if not (agrees and right <= answered):
            what = (
                f"{right:,} correct does not fit the row’s other counts, or its total of {total:,}."
            )
            raise table.fault_at(row, name, what)
        wrong[row], invalid[row] = answered - right, total - answered
    model = name if roles.correct[1:] else ""
    return [(model, (CORRECT,), correct), (model, (WRONG,), wrong), (model, ("invalid",), invalid)]


def _from_shares(draft: Draft, name: str, totals: list[int]) -> list[int]:
    """A rounded accuracy gives a count only if no other count rounds to it."""
    column = draft.column(name)
    shares = scores(draft.table, column)
    is_percent = any("%" in text for text in column.values) or any((s or 0) > 1 for s in shares)
    scale = 100 if is_percent else 1
    decimals = max(len(re.sub(r"^[^.,]*[.,]?|\D+$", "", text)) for text in column.values)
    slack, found = Fraction(1, 2 * 10 ** min(decimals, 12) * scale), []
    for row, (code, total) in enumerate(zip(column.codes, totals, strict=True)):
        share = Fraction(str(shares[code] or 0)) / scale
        least, most = (
            max(0, ceil((share - slack) * total)),
            min(total, floor((share + slack) * total)),
        )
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
    if not draft.repeats(*roles.by, *roles.item, *roles.replicate) and not roles.replicate:
        return
    free = [name for name in draft.free() if draft.groups.count(name) > 1]
    runs = [*roles.replicate, *(name for name in free if is_called(name, vocabulary.REPLICATE))]
    ids = [name for name in free if is_called(name, vocabulary.ITEM - {"prompt"})]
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
        name = draft.table.unused_name("row")
        draft.replace(
            draft.table.adding(Column.of(name, map(draft.table.place, range(draft.table.rows))))
        )
        draft.add("model", name)
        draft.notes.append("No column says what the rows are, so each stands alone.")


def propose_weight(draft: Draft) -> None:
    """Where no two rows are alike but for a column of whole numbers, it may count them."""
    roles, groups, rows = draft.roles, draft.groups, draft.table.rows
    ids = [n for n in draft.free() if is_called(n, vocabulary.ITEM) or words(n)[-1:] == ("id",)]
    free = [name for name in draft.free() if name not in ids]
    whole = [name for name in free if is_counts(draft.column(name))]
    if roles.weight or not whole:
        return
    named = [
        name for name in whole if is_called(name, vocabulary.TALLY) or counts_of(name) == "total"
    ]
    known = roles._replace(ignore=()).used
    has_id = bool(ids or roles.item)
    if len(named) == 1 and not (roles.score or has_id) and groups.count(*known) == rows:
        draft.add("weight", *named)
        return
    # With any other name, only the look of a matrix suggests it: each pair of classes once.
    is_square = bool(roles.reference) and rows > 3 and rows >= groups.count(*roles.reference) * 1.5
    unnamed = [n for n in whole if is_square and not has_id and not is_row_number(draft.column(n))]
    kinds = [name for name in free if name not in whole and 2 * groups.count(name) <= rows]
    if (suspects := named or unnamed) and groups.count(*known, *kinds) == rows:
        raise Question(
            f"Does {quoted(suspects[0])} say how many cases each row stands for?",
            *draft.offer("count", suspects, "{} counts them"),
            choice("Each row is one case", "ignore", *suspects),
        )
