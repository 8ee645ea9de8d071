"""Read a list of scores as people type or paste it, or say plainly why not."""

import re
from functools import lru_cache
from typing import NamedTuple

from pycore.text.numbers import InputError

MAX_SCORES = 5_000
MAX_CHARACTERS = 150_000
MAX_HEADING_LINES = 3
LARGEST_SCORE = 1_000_000
NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d{1,3})?%?", re.IGNORECASE)
DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(e[-+]?\d{1,3})?%?", re.IGNORECASE)
MISSING = re.compile(r"\W*(n/?a|nan|null|none|missing|inf)\W*", re.IGNORECASE)
THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2},(0\d\d|\d{3}(?![\d,.]))")
# Typeset signs, quotes, and the marks that editors add unseen.
TIDY = str.maketrans('−–，；"\ufeff\u200b', "--,;   ")  # noqa: RUF001
TABLE = "This looks like a table. Paste only the column that holds the scores."


class ScoreList(NamedTuple):
    scores: tuple[float, ...]
    # What was done to read them, for the page to say.
    steps_taken: tuple[str, ...]


@lru_cache(maxsize=8)
def read_scores(text: str) -> ScoreList:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"This is too long: the limit is {MAX_SCORES:,} scores.")
    heading, body = _split_heading(text.translate(TIDY).strip())
    if body[:1] + body[-1:] in ("[]", "()"):
        body = body[1:-1].strip()
    _refuse_a_table(heading, body)
    decimal_commas = _has_decimal_commas(body)
    words = _words(body if decimal_commas else body.replace(",", " "))
    if not words:
        raise InputError("This is empty. Type scores with spaces between them, as in 4 5 3.")
    if len(words) > MAX_SCORES:
        raise InputError(f"These are {len(words):,} scores, and the limit is {MAX_SCORES:,}.")
    scores = tuple(_score(words, position) for position in range(len(words)))
    blanks = len(re.findall(r"([\n,;\t])(?= *\1)", body.strip(",;")))
    steps = (
        f"skipping the heading “{' '.join(heading)[:60]}”" if heading else "",
        f"skipping {blanks:,} blank{'s' * (blanks > 1)}" if blanks else "",
        "reading commas as decimal marks" if decimal_commas else "",
    )
    return ScoreList(scores, tuple(filter(None, steps)))


def _words(text: str) -> list[str]:
    return [word for part in re.split(r"[\s;]+", text) if (word := part.strip(","))]


def _split_heading(text: str) -> tuple[list[str], str]:
    """A title and a column's name. The line just above the scores must hold no number."""
    lines = text.splitlines()
    first = next((i for i, line in enumerate(lines) if _words(line) and not _is_prose(line)), 0)
    heading = [line.strip() for line in lines[:first] if _words(line)]
    if len(heading) > MAX_HEADING_LINES or any(
        NUMBER.fullmatch(word) for line in heading[-1:] for word in _words(line.replace(",", " "))
    ):
        heading, first = [], 0
    return heading, "\n".join(lines[first:])


def _is_prose(line: str) -> bool:
    return _words(line)[0][0].isalpha() and not MISSING.fullmatch(line)


def _refuse_a_table(heading: list[str], body: str) -> None:
    """Ids or other columns must never be taken for scores."""
    rows = [words for line in body.splitlines() if (words := _words(line))]
    names_columns = any(re.search(r"\w[,;\t]\s*\w", line) for line in heading[-1:])
    if names_columns and any(row[1:] or "," in row[0] for row in rows):
        raise InputError(TABLE)
    wide = [row for row in rows if row[1:] or not _could_be_one_number(row[0])]
    if wide[1:]:
        in_one_line = " ".join(word for row in rows for word in row)
        if all(map(NUMBER.fullmatch, _words(in_one_line.replace(",", " ")))):
            raise InputError(TABLE, "Every number here is a score", in_one_line)
        raise InputError(TABLE)


def _could_be_one_number(word: str) -> bool:
    return "," not in word or bool(DECIMAL_COMMA.fullmatch(word))


def _has_decimal_commas(body: str) -> bool:
    """Whether 4,5 is one score or two. Where nothing settles it, the user is asked."""
    words = _words(body)
    with_comma = [word for word in words if "," in word]
    if grouped := THOUSANDS.search(body):
        raise InputError(
            f"The comma in “{grouped[0]}” could mark thousands or decimals. "
            "Use no thousands mark, and a dot for decimals."
        )
    if not with_comma or not all(map(DECIMAL_COMMA.fullmatch, with_comma)):
        return False
    one_to_a_line = all(len(_words(line)) <= 1 for line in body.splitlines())
    if (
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


def _score(words: list[str], position: int) -> float:
    word = words[position]
    number = word.replace(",", ".")
    if not NUMBER.fullmatch(number):
        rest = " ".join(words[:position] + words[position + 1 :]).replace(",", ".")
        message = f"Score {position + 1:,}, “{word[:20]}”, is not a number."
        raise InputError(message, "Remove it", rest)
    score = float(number.removesuffix("%"))
    if abs(score) > LARGEST_SCORE:
        raise InputError(f"Score {position + 1:,} is beyond the limit of ±{LARGEST_SCORE:,}.")
    return score + 0.0  # Turns -0 into 0.
