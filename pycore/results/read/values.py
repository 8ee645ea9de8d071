"""What a cell's text means as a label, an outcome or a score. Lists go by value, unless by row."""

import re
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

from pycore.results.messages import quoted
from pycore.results.read.table import Column, Table
from pycore.text.numbers import (
    MAX_COUNT,
    SPACES,
    InputError,
    is_number,
    read_count,
    thousands,
    to_float,
)

YES = "true t 1 yes y pass passed correct right success ✓ ✔ ✅ wahr vrai verdadero vero ja oui"
NO = "false f 0 no n fail failed incorrect wrong failure ✗ ✘ ❌ falsch faux falso nein non"
FLAGS = dict.fromkeys(YES.split(), True) | dict.fromkeys(NO.split(), False)
# For outcomes and scores only. As a label, "None" is a class like any other.
NOT_REPORTED = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—"}
GROUPS = {
    ",": re.compile(rf"[-+]?{thousands(',')}(\.\d+)?"),
    ".": re.compile(rf"[-+]?{thousands('.')}(,\d+)?"),
}
HUNDREDS = re.compile(r"-?[1-9]\d\d([.,]\d\d?)?")
# 1.0, 1,0, 0,5 and NumPy's 1.000e+00. Not 1.10 or 1,000, which may be a section or a thousand.
NUMERIC_LABEL = re.compile(r"-?\d{1,15}(\.0+|,00|,\d|(\.\d+)?e[-+]\d\d?)", re.ASCII)
PLAIN_IDS = re.compile(r"(?!.*\de-\d)[a-z0-9_/:-]*")
# The label of a total or an average.
SUMMARY = re.compile(
    r"(\w+ ){0,2}((sub)?totals?|sum|mean|average|avg|overall|accuracy|median|points possible"
    r"|summe|gesamt|mittelwert|durchschnitt|moyenne|somme|promedio|suma|totale)"
    r"( score| mark| points)?[ :.]*"
    r"|all|out of|maximum|minimum|highest|lowest|max (points|marks|score)",
    re.IGNORECASE,
)
# These can also be names, so they count only in the run of rows that ends the table.
COMPANION = re.compile(r"(max|min)(imum)?\W*|(sd|std|stdev|count|n)\W*", re.IGNORECASE)
AS_NUMBERS = {"true": "1", "false": "0"}
# Inspect's marks. Only as a pair, since C is also an answer to a multiple choice.
MARKS = {"c": True, "i": False}
LARGEST_SCORE = 1e15
VALUES_LOOKED_AT = 2_000
# As programs write them. A column of these needs none of the mending below.
PLAIN_NUMBER = re.compile(r"(-?(0|[1-9]\d{0,14})(\.\d+)?(e-\d\d?)?)?", re.ASCII)


class Labels(NamedTuple):
    """For each distinct value, the key that makes it one label with its other spellings."""

    keys: list[str]
    # Each key's first spelling.
    shown: dict[str, str]


def label_key(text: str) -> str:
    """Letter case, spacing and a full stop after a word do not matter, and 1.0 and true are 1."""
    key = (text if text.isascii() else normalize("NFKC", text)).casefold()
    if key[-1:].isdigit() and NUMERIC_LABEL.fullmatch(key):
        return repr(float(key.replace(",", ".")) + 0.0).removesuffix(".0")
    if key.endswith(".") and key[-2:-1].isalpha():
        key = key[:-1]
    return AS_NUMBERS.get(key) or " ".join(key.split())


def natural_order(text: str) -> list[tuple[str, int, str]]:
    """Alphabetical, but with "Level 2" before "Level 10"."""
    parts = re.findall(r"([^0-9]*)0*([0-9]*)", text.casefold())
    return [(letters, len(digits), digits) for letters, digits in parts]


def labels(column: Column) -> Labels:
    keys = column.values
    # Most ids are their own keys, and one look at them all costs far less than a call for each.
    if not (PLAIN_IDS.fullmatch("".join(keys)) and AS_NUMBERS.keys().isdisjoint(keys)):
        keys = list(map(label_key, keys))
    return Labels(keys, dict(zip(reversed(keys), reversed(column.values), strict=True)))


def is_flags(column: Column) -> bool:
    return _all_reported_are(column, lambda text: label_key(text) in FLAGS) or _is_marks(column)


def _is_marks(column: Column) -> bool:
    return _all_reported_are(column, lambda text: text.casefold() in MARKS)


def is_numbers(column: Column) -> bool:
    return _all_reported_are(column, is_number)


def is_quantities(column: Column) -> bool:
    """Numbers, and not only 0 and 1."""
    return is_numbers(column) and not is_flags(column)


def _all_reported_are(column: Column, fits: Callable[[str], bool]) -> bool:
    reported = (text for text in column.values if text.casefold() not in NOT_REPORTED)
    return fits(next(reported, "")) and all(map(fits, reported))


def outcomes(table: Table, column: Column) -> list[bool | None]:
    keys, flags = labels(column).keys, MARKS if _is_marks(column) else FLAGS
    for code, key in enumerate(keys):
        if key not in flags and key not in NOT_REPORTED:
            remedy = "Make the column a score." if is_number(key) else "Use true, false or a blank."
            what = f"{quoted(column.values[code])} is neither true nor false. {remedy}"
            raise table.fault(column, code, what)
    return list(map(flags.get, keys))


def verdicts(column: Column) -> list[bool | None]:
    """Correct, wrong, or None for any other value, which is invalid."""
    keys = labels(column).keys
    has_marks = MARKS.keys() & keys and not (FLAGS.keys() - {"n"}) & set(keys)
    return list(map((MARKS if has_marks else FLAGS).get, keys))


def is_counts(column: Column) -> bool:
    """One bad cell must lead to a message about that cell, not to the column being passed over."""
    texts = [text for text in column.values[:VALUES_LOOKED_AT] if text]
    others = [text for text in texts if _count(text) is None]
    # 1.200 may be a count, so it gets that message too.
    has_fractions = any(is_number(text) and not GROUPS["."].fullmatch(text) for text in others)
    bad = [text for text in others if not is_number(text)]
    return 2 * len(bad) <= len(texts) > 0 and not has_fractions


def counts_by_row(table: Table, column: Column) -> list[int]:
    found = list(map(_count, column.values))
    for code, text in enumerate(column.values):
        if found[code] is None:
            what = f"is not a count: a whole number from 0 to {MAX_COUNT:,}."
            raise table.fault(column, code, f"{quoted(text) if text else 'a blank'} {what}")
    return [found[code] or 0 for code in column.codes]


def _count(text: str) -> int | None:
    try:
        return read_count(label_key(text) if "e+" in text.lower() else text)
    except InputError:
        return None


def scores(table: Table, column: Column) -> list[float | None]:
    values = column.values
    if all(map(PLAIN_NUMBER.fullmatch, values)) and not _thousands_mark(table, column, values):
        return [float(text) if text else None for text in values]
    texts = [normalize("NFKC", text).replace("−", "-").casefold() for text in column.values]
    texts = [
        "" if text in NOT_REPORTED else re.sub(rf"[{SPACES}](?=\d{{3}}\b)", "", text)
        for text in texts
    ]
    mark = _thousands_mark(table, column, texts)
    is_percent = next((text.endswith("%") for text in texts if text), False)
    found: list[float | None] = []
    for code, text in enumerate(texts):
        if mark:
            text = text.replace(mark, "")
        shown = quoted(column.values[code])
        if text and not is_number(text):
            raise table.fault(column, code, f"{shown} is not a number. Mend it, or leave it blank.")
        if text and text.endswith("%") != is_percent:
            raise table.fault(column, code, f"{shown}: only some scores have a percent sign.")
        score = to_float(text) if text else None
        if score is not None and abs(score) > LARGEST_SCORE:
            raise table.fault(column, code, f"{shown} is beyond the limit of ±10¹⁵.")
        found.append(score)
    return found


def _thousands_mark(table: Table, column: Column, texts: list[str]) -> str:
    """1,200 and 1.200 are read by what the rest of the column does, if that settles it."""
    marked = {mark: [text for text in texts if mark in text] for mark in ",."}
    # A mark that could be grouping thousands everywhere that it stands.
    doubtful = [m for m, found in marked.items() if found and all(map(GROUPS[m].fullmatch, found))]
    for mark in doubtful:
        other = ",."[mark == ","]
        if any(text.count(mark) > 1 or other in text for text in marked[mark]):
            return mark
    if not doubtful:
        return ""
    mark = doubtful[0]
    other = ",."[mark == ","]
    has_hundreds = any(HUNDREDS.fullmatch(text) for text in texts)
    if marked[other]:
        if has_hundreds and not doubtful[1:]:
            return mark
    elif mark == ",":
        if table.commas_are_decimal:
            return ""
    elif not has_hundreds or not (
        table.commas_are_decimal or any(t[-1] == "0" for t in marked["."])
    ):
        return ""
    code = texts.index(marked[mark][0])
    beside = ""
    if marked[other]:
        unlike = texts.index(marked[other][0])
        beside = (
            f", as {table.place(column.codes.index(unlike))} has {quoted(column.values[unlike])}"
        )
    raise table.fault(
        column,
        code,
        f"{quoted(column.values[code])} could have a decimal {'comma' if mark == ',' else 'point'} "
        f"or a thousands mark{beside}. Use a dot for decimals, and no mark for thousands.",
    )
