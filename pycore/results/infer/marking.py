"""How each response is marked: against a class, against an open answer, or by its verdict."""

import json
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from pycore.results.read.table import NOT_SCORED, Column
from pycore.results.read.values import NOT_REPORTED, label_key, labels, verdicts
from pycore.results.roles import Names
from pycore.text.numbers import SPACES, thousands

# As a reference, the row cannot be scored. As a decision, it is invalid.
NO_CLASS = -1
# Where there are no classes, every reference is RIGHT, and a decision is one of these.
RIGHT, WRONG = 0, 1
SPACED_AMOUNT = re.compile(rf"[$€£¥]?-?{thousands(SPACES)}([.,]\d+)?")
AMOUNT = re.compile(
    r"(-?)[$€£¥]? ?(-?)(\d{1,3}(?:,\d{3})+|\d+)(?:\.(\d*?)0*)?\.? ?[$€£¥]?", re.ASCII
)
CURRENCIES = frozenset("$€£¥")
PADDED = re.compile(r"^0+(?=\d+$)")
QUOTED = re.compile(r"'((?:[^'\\]|\\.)*)'|\"((?:[^\"\\]|\\.)*)\"")
SILENCE = re.compile(
    r"error|exception|time[d ]*out|fail|refus|sorry|cannot|can.t|unable|limit|invalid|unknown"
    r"|no (answer|response|output)|not sure|abstain|skip|empty|^\W*$",
    re.IGNORECASE,
)


class Marking(NamedTuple):
    # Empty for open answers and for verdicts.
    classes: Names
    references: Column
    responses: Column
    # From the codes of a row's reference and response, the numbers of their classes.
    mark: Callable[[int, int], tuple[int, int]]
    # For each distinct response, how it is listed if it is invalid.
    shown: list[str]

    @property
    def is_verdict(self) -> bool:
        return self.references is self.responses


def answer_key(text: str) -> str:
    """As a label, but an amount is one however it is written: $1,200.50 is 1200.5."""
    key = label_key(text).replace("−", "-")
    key = key[:-1] if key[-2:-1].isalnum() and key.endswith(".") else key
    key = re.sub(f"[{SPACES}]", "", key) if SPACED_AMOUNT.fullmatch(key) else key
    if amount := AMOUNT.fullmatch(key):
        before, after, whole, decimals = amount.groups()
        return f"{before or after}{whole.replace(',', '')}{'.' if decimals else ''}{decimals or ''}"
    return key


def as_list(text: str) -> list[str] | None:
    """The members of a list in JSON's spelling or Python's. [0, 1] could be one answer."""
    if not re.match(r"""\[\s*["']""", text) or not text.endswith("]"):
        return None
    members = []
    for single, double in QUOTED.findall(text):
        try:
            members.append(json.loads(f'"{double}"') if double else single.replace("\\'", "'"))
        except ValueError:
            members.append(double)
    return members


def accepted(text: str) -> frozenset[str]:
    """The keys of the responses that this reference makes right."""
    return frozenset(map(answer_key, [text, *map(str.strip, as_list(text) or ())])) - {""}


def is_silence(text: str) -> bool:
    """Whether a response says that there is no answer, and is not one in an unknown form."""
    return text.casefold() in NOT_REPORTED or bool(SILENCE.search(text[:80]))


def extracted(pattern: re.Pattern[str], text: str) -> str | None:
    """The last match, since an answer follows its reasons: its first group, or all of it."""
    *_, last = None, *pattern.finditer(text)
    return last and (next(filter(None, last.groups()), "") if pattern.groups else last[0]).strip()


def by_class(
    classes: dict[str, str],
    references: Column,
    unscored: set[str],
    responses: Column,
    answers: Sequence[str],
) -> Marking:
    """`classes` has each one's name by its key, and `answers` what each distinct response says."""
    numbers = {key: number for number, key in enumerate(classes)}
    right = [
        NO_CLASS if key in unscored else numbers.get(key, NO_CLASS)
        for key in labels(references).keys
    ]
    keys, spellings = labels(responses._replace(values=list(answers)))
    decided = [numbers.get(key, NO_CLASS) for key in keys]
    shown = [
        spellings[key] if key else text for key, text in zip(keys, responses.values, strict=True)
    ]
    return Marking(
        tuple(classes.values()),
        references,
        responses,
        lambda reference, response: (right[reference], decided[response]),
        shown,
    )


def members(text: str, separators: str) -> list[str]:
    """Those of a list, however it is spelt."""
    found = as_list(text) or re.split(f"[{separators}]", text.strip("[]"))
    return [each.strip() for each in found if each.strip()]


def by_answer(
    kind: str, references: Column, unscored: set[str], responses: Column, answers: Sequence[str]
) -> Marking:
    """The kind is "open"; "one-of", where | or ; divides right answers; or "all-of", for sets."""
    # 007 is 7, unless both columns keep such zeros. Then they are codes.
    is_codes = all(any(map(PADDED.match, texts)) for texts in (references.values, answers))

    def key_of(text: str) -> str:
        if kind == "all-of":
            return "\n".join(sorted(set(map(answer_key, members(text, "|;,")))))
        return answer_key(text) if is_codes else PADDED.sub("", answer_key(text))

    def right_keys(text: str) -> frozenset[str]:
        listed = members(text, "|;") if kind == "one-of" else kind == "open" and as_list(text)
        return frozenset(map(key_of, [text, *(listed or ())])) - {""}

    right = [
        frozenset() if label_key(text) in unscored else right_keys(text)
        for text in references.values
    ]
    keys = list(map(key_of, answers))

    def mark(reference: int, response: int) -> tuple[int, int]:
        key, known = keys[response], right[reference]
        is_right = key in known and _currencies_agree(
            references.values[reference], answers[response]
        )
        return RIGHT if known else NO_CLASS, RIGHT if is_right else WRONG if key else NO_CLASS

    return Marking((), references, responses, mark, responses.values)


def _currencies_agree(reference: str, response: str) -> bool:
    """$7 is 7, but not €7."""
    given = CURRENCIES.intersection(response)
    return not given or CURRENCIES.isdisjoint(reference) or not given.isdisjoint(reference)


def by_verdict(column: Column) -> Marking:
    decisions = {True: RIGHT, False: WRONG, None: NO_CLASS}
    marks = [
        (NO_CLASS if text == NOT_SCORED else RIGHT, decisions[each])
        for text, each in zip(column.values, verdicts(column), strict=True)
    ]
    return Marking((), column, column, lambda _, response: marks[response], column.values)
