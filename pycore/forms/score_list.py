"""Read a list of scores as people type or paste it, or say plainly why not."""

import re
from functools import lru_cache
from typing import NamedTuple

from pycore.forms.numbers import InputError

MAX_SCORES = 5_000
MAX_CHARACTERS = 150_000
LARGEST_SCORE = 1_000_000
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?%?", re.IGNORECASE)
DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(e[-+]?\d{1,2})?%?", re.IGNORECASE)
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
# The brackets and quotes of a copied list, and the marks that editors add unseen.
TIDY = str.maketrans("−–，；", "--,;", "[]()\"'\ufeff\u200b")  # noqa: RUF001


class ScoreList(NamedTuple):
    scores: tuple[float, ...]
    # The words above the first score, which were skipped.
    heading: str
    decimal_commas: bool


@lru_cache(maxsize=8)
def read_scores(text: str) -> ScoreList:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"This is too long: the limit is {MAX_SCORES:,} scores.")
    lines = [line for line in text.translate(TIDY).splitlines() if _words(line)]
    heading = []
    while lines[1:] and _is_heading(lines[0]):
        heading.append(lines.pop(0).strip())
    _refuse_a_table(lines)
    body = "\n".join(lines)
    words = _words(body)
    decimal_commas = _has_decimal_commas(body, words)
    if not decimal_commas:
        words = [part for word in words for part in word.split(",") if part]
    if not words:
        raise InputError("This is empty. Type scores with spaces between them, as in 4 5 3.")
    if len(words) > MAX_SCORES:
        raise InputError(f"These are {len(words):,} scores, and the limit is {MAX_SCORES:,}.")
    scores = tuple(_score(word, position) for position, word in enumerate(words, 1))
    return ScoreList(scores, " ".join(heading)[:60], decimal_commas)


def _words(text: str) -> list[str]:
    return [word for part in re.split(r"[\s;]+", text) if (word := part.strip(","))]


def _is_heading(line: str) -> bool:
    """A line that starts with a word. A marker for a missing score is no heading."""
    missing = re.fullmatch(r"(?i)\W*(n/?a|nan|null|none|missing|inf)\W*", line)
    first, *rest = _words(line)
    return first[0].isalpha() and not missing and sum(word[0].isdigit() for word in rest) < 2


def _refuse_a_table(lines: list[str]) -> None:
    """Ids or other columns must never be taken for scores."""
    widths = [len([cell for cell in re.split(r"[\t;]", line) if cell.strip()]) for line in lines]
    pairs = len(lines) > 2 and all(len(_words(line)) == 2 for line in lines)
    if pairs or sum(width > 1 for width in widths) > 1:
        raise InputError("This looks like a table. Paste only the column that holds the scores.")


def _has_decimal_commas(body: str, words: list[str]) -> bool:
    """Whether 4,5 is one score or two. Where nothing settles it, the user is asked."""
    with_comma = [word for word in words if "," in word]
    if not with_comma:
        return False
    if grouped := re.search(r"(?<![\d.])[1-9]\d{0,2},0\d\d\b|^[1-9]\d{0,2},\d{3}$", body, re.M):
        raise InputError(
            f"The comma in “{grouped[0]}” could mark thousands or decimals. "
            "Use no thousands mark, and a dot for decimals."
        )
    if not all(map(DECIMAL_COMMA.fullmatch, with_comma)):
        return False
    one_to_a_line = len(words) == body.count("\n") + 1
    if not any(map(THOUSANDS.fullmatch, with_comma)) and (
        re.search(r"[;\t]", body)
        or (one_to_a_line and len(with_comma) < len(words))
        or all(re.fullmatch(r"[-+]?0,\d\d+", word) for word in with_comma)
    ):
        return True
    example = with_comma[0][:20]
    raise InputError(
        f"“{example}” could be one score or two. For two, put a space after the comma.",
        f"It means {example.replace(',', '.')}",
        re.sub(r"(?<=\d),(?=\d)", ".", body),
    )


def _score(word: str, position: int) -> float:
    number = word.replace(",", ".")
    if not NUMBER.fullmatch(number):
        raise InputError(f"Score {position:,}, “{word[:20]}”, is not a number. Mend or remove it.")
    score = float(number.removesuffix("%"))
    if abs(score) > LARGEST_SCORE:
        raise InputError(f"Score {position:,} is beyond the limit of ±{LARGEST_SCORE:,}.")
    return score + 0.0  # Turns -0 into 0.
