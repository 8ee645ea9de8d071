"""What a cell's text means as a label, an outcome or a score. Each list has one entry a value."""

import re
from collections.abc import Callable
from typing import NamedTuple
from unicodedata import normalize

from pycore.results.read.table import Column, Table
from pycore.results.work import quoted

YES = "true t 1 yes y pass passed correct right success ✓ ✔ ✅ wahr vrai verdadero vero ja oui"
NO = "false f 0 no n fail failed incorrect wrong failure ✗ ✘ ❌ falsch faux falso nein non"
FLAGS = dict.fromkeys(YES.split(), True) | dict.fromkeys(NO.split(), False)
# For outcomes and scores only. As a label, "None" is a class like any other.
NOT_REPORTED = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—"}
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d{1,3})? ?%?", re.IGNORECASE)
COMMA_GROUPS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
DOT_GROUPS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
# 1.0, 1,0, 0,5 and NumPy's 1.000e+00. Not 1.10 or 1,000, which may be a section or a thousand.
DECIMAL = re.compile(r"-?\d{1,15}(\.0+|,00|,\d|(\.\d+)?e[-+]\d\d?)", re.ASCII)
AS_NUMBERS = {"true": "1", "false": "0"}
# Inspect's marks. Only as a pair, since C is also an answer to a multiple choice.
MARKS = {"c": True, "i": False}
LARGEST_SCORE = 1e15


class Labels(NamedTuple):
    """For each distinct value, the key that makes it one label with its other spellings."""

    keys: list[str]
    # Each key's first spelling.
    shown: dict[str, str]


def is_number(text: str) -> bool:
    return bool(NUMBER.fullmatch(text))


def label_key(text: str) -> str:
    """Letter case, spacing and a full stop after a word do not matter, and 1.0 and true are 1."""
    key = (text if text.isascii() else normalize("NFKC", text)).casefold()
    if key[-1:].isdigit() and DECIMAL.fullmatch(key):
        return repr(float(key.replace(",", ".")) + 0.0).removesuffix(".0")
    if key.endswith(".") and key[-2:-1].isalpha():
        key = key[:-1]
    return AS_NUMBERS.get(key) or " ".join(key.split())


def natural_order(text: str) -> list[tuple[str, int, str]]:
    """Alphabetical, but with "Level 2" before "Level 10"."""
    parts = re.findall(r"([^0-9]*)0*([0-9]*)", text.casefold())
    return [(letters, len(digits), digits) for letters, digits in parts]


def labels(column: Column) -> Labels:
    keys = list(map(label_key, column.values))
    return Labels(keys, dict(zip(reversed(keys), reversed(column.values), strict=True)))


def is_flags(column: Column) -> bool:
    return _all_reported_are(column, lambda text: label_key(text) in FLAGS) or _is_marks(column)


def _is_marks(column: Column) -> bool:
    return _all_reported_are(column, lambda text: text.casefold() in MARKS)


def is_numbers(column: Column) -> bool:
    return _all_reported_are(column, is_number)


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


def scores(table: Table, column: Column) -> list[float | None]:
    texts = [normalize("NFKC", text).replace("−", "-").casefold() for text in column.values]
    texts = [
        "" if text in NOT_REPORTED else re.sub(r"[ '’](?=\d{3}\b)", "", text) for text in texts
    ]
    thousands = _thousands_mark(table, column, texts)
    is_percent = next((text.endswith("%") for text in texts if text), False)
    found: list[float | None] = []
    for code, text in enumerate(texts):
        if thousands and (COMMA_GROUPS if thousands == "," else DOT_GROUPS).fullmatch(text):
            text = text.replace(thousands, "")
        shown = quoted(column.values[code])
        if text and not is_number(text):
            raise table.fault(column, code, f"{shown} is not a number. Mend it, or leave it blank.")
        if text and text.endswith("%") != is_percent:
            raise table.fault(column, code, f"{shown}: only some scores have a percent sign.")
        score = float(text.rstrip("% ").replace(",", ".")) if text else None
        if score is not None and abs(score) > LARGEST_SCORE:
            raise table.fault(column, code, f"{shown} is beyond the limit of ±10¹⁵.")
        found.append(score)
    return found


def _thousands_mark(table: Table, column: Column, texts: list[str]) -> str:
    """1,200 and 1.200 are read by what the rest of the column does. If nothing tells, we ask."""
    commas = [code for code, text in enumerate(texts) if "," in text]
    dots = [code for code, text in enumerate(texts) if "." in text]
    what = "could have a decimal comma or a thousands mark. Use a dot for decimals, and no mark."
    if not commas:
        has_hundreds = any(len(text) == 3 and text.isdecimal() for text in texts)
        is_grouped = dots and all(DOT_GROUPS.fullmatch(texts[code]) for code in dots)
        is_padded = any(texts[code].endswith("0") for code in dots)
        if has_hundreds and is_grouped and (table.commas_are_decimal or is_padded):
            what = "could have a decimal point or a thousands mark. Write thousands with no mark."
            raise table.fault(column, dots[0], f"{quoted(column.values[dots[0]])} {what}")
        return ""
    if not all(COMMA_GROUPS.fullmatch(texts[code]) for code in commas):
        return "."
    if dots or any(text.count(",") > 1 for text in texts):
        return ","
    if table.commas_are_decimal:
        return "."
    raise table.fault(column, commas[0], f"{quoted(column.values[commas[0]])} {what}")
