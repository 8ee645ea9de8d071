"""A list of scores as people type or paste it. Its cells are read as a results file's are."""

import re
from array import array
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from pycore.results.messages import ResultsError, quoted
from pycore.results.read import values
from pycore.results.read.table import Column, Table
from pycore.stats.formatting import counted
from pycore.text.numbers import GROUPED, InputError, is_number, thousands

MAX_SCORES = 5_000
MAX_CHARACTERS = 150_000
MAX_HEADING_LINES = 3
LARGEST_SCORE = 1_000_000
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
    heading, body = _split_heading(_tidied(text))
    if body[:1] + body[-1:] in ("[]", "()"):
        body = body[1:-1].strip()
    _refuse_a_table(heading, body)
    decimal_commas = _has_decimal_commas(body, is_named=bool(heading))
    parts = re.split(r"[\n\t;]", body.replace(",", "." if decimal_commas else ";"))
    # Words keep any number that follows them: "Rater 2" is no score.
    rows = [[part.strip()] if _is_prose(part) else part.split() for part in parts]
    cells = [cell for row in rows for cell in row]
    if len(cells) > MAX_SCORES:
        raise InputError(f"These are {len(cells):,} scores, and the limit is {MAX_SCORES:,}.")
    _refuse_text(rows)
    scores = _scores(cells)
    blanks = len(re.findall(r"([\n,;\t])(?= *\1)", body.strip(",;")))
    steps = (
        f"skipping the heading “{' '.join(heading)[:60]}”" if heading else "",
        f"skipping {counted(blanks, 'blank')}" if blanks else "",
        f"skipping {len(cells) - len(scores):,} marked as missing" if cells[len(scores) :] else "",
        "reading commas as decimal marks" if decimal_commas else "",
    )
    return ScoreList(scores, tuple(filter(None, steps)))


def _tidied(text: str) -> str:
    """With each cell of a spreadsheet in one piece, and a row's label on a line of its own."""
    text = re.sub(
        r'"[^"]*"',
        lambda cell: cell[0].replace("\n", " ") if _is_prose(cell[0][1:]) else cell[0],
        text,
    )
    # In a line of scores, the same marks could part them.
    if re.search("[\n\t;]", text.strip()):
        text = re.sub(r"(?<=\d)[\xa0\u2009\u202f](?=\d{3}\b)", "", text)
        text = re.sub(
            rf"(?<![^\n\t;\"]){thousands(',')}\.\d+(?![^\r\n\t;\"])",
            lambda cell: cell[0].replace(",", ""),
            text,
        )
    text = text.translate(TIDY).strip()
    return re.sub("[;\t]", "\n", text, count=1) if _is_prose(text) and "\n" not in text else text


def _words(text: str) -> list[str]:
    return [word for part in re.split(r"[\s;]+", text) if (word := part.strip(","))]


def _is_prose(line: str) -> bool:
    first = _words(line)[:1]
    return bool(first and first[0][0].isalpha()) and first[0].casefold() not in values.NOT_REPORTED


def _split_heading(text: str) -> tuple[list[str], str]:
    """A title, and a column's name such as "Rater 1". Lines that could hold a score are neither."""
    lines = text.splitlines()
    above = list(takewhile(lambda line: _is_prose(line) or not _words(line), lines))
    heading = [line.strip() for line in above if _words(line)]
    numbered = [line for line in heading if any(map(is_number, _words(line)))]
    has_score = any(re.search(r"[:,;\t] *-?\d|\d[\s.]+\d", line) for line in heading[-1:])
    if above == lines or heading[MAX_HEADING_LINES:] or has_score or numbered[1:]:
        heading, above = [], []
    return heading, "\n".join(lines[len(above) :])


def _refuse_a_table(heading: list[str], body: str) -> None:
    """Ids or other columns must never be taken for scores."""
    lines = [line for line in body.splitlines() if _words(line)]
    wide = [line for line in lines if _words(line)[1:] or _is_list(line.strip(",; "))]
    wide = [line for line in wide if not _is_prose(line) or re.search(r"[,;\t] *\d", line)]
    names_columns = any(re.search(r"\w[,;\t]\s*\w", line) for line in heading[-1:])
    if names_columns and (wide or "," in body):
        raise InputError(TABLE)
    if wide[1:] or (lines[1:] and "\t" in "".join(wide)):
        words = _words(body)
        if all(map(is_number, _words(body.replace(",", " ")))):
            raise InputError(TABLE, "Every number here is a score", " ".join(words))
        raise InputError(TABLE)
    parts = [part.strip() for part in re.split(r"[\n\t;]", body) if _words(part)]
    for part in parts if parts[1:] else ():
        if _words(part)[1:] and re.fullmatch(rf"-?({GROUPED})([.,]\d+)?", part):
            raise InputError(
                f"{quoted(part)} could be one score or several. Use no thousands mark."
            )


def _is_list(word: str) -> bool:
    return "," in word and not is_number(word)


def _has_decimal_commas(body: str, is_named: bool) -> bool:
    """Whether 4,5 is one score or two. Where nothing settles it, the user is asked."""
    words = _words(body)
    with_comma = [word for word in words if "," in word]
    grouped = [word for word in with_comma if values.GROUPS[","].fullmatch(word)]
    as_decimals = re.sub(r"(?<=\d),(?=\d)", ".", body)
    if any(map(_is_list, with_comma)):
        marked = re.findall(r"\d{1,3},0\d[\d,]*", body) + (grouped if words[1:] else [])
        if marked:
            raise InputError(f"{quoted(marked[0])} seems to mark thousands. Use no such mark.")
        return False
    if grouped and grouped == with_comma:
        message = f"The comma in “{grouped[0]}” could mark thousands or decimals."
        remedy = "For thousands, take it out."
        raise InputError(f"{message} {remedy}", "It marks decimals", as_decimals)
    one_to_a_line = all(len(_words(line)) <= 1 or _is_prose(line) for line in body.splitlines())
    if (
        not with_comma
        or re.search(r"[;\t]|,0\d|,\d{7}", body)
        or (one_to_a_line and (is_named or len(with_comma) < len(words)))
        or all(re.fullmatch(r"[-+]?0,\d\d+", word) for word in with_comma)
    ):
        return bool(with_comma)
    example = with_comma[0][:20]
    message = f"“{example}” could be one score or two. For two, put a space after the comma."
    raise InputError(message, f"It means {example.replace(',', '.')}", as_decimals)


def _refuse_text(rows: list[list[str]]) -> None:
    cells = [cell for row in rows for cell in row]
    texts = [c for c in cells if not is_number(c) and c.casefold() not in values.NOT_REPORTED]
    if texts:
        message = f"Score {cells.index(texts[0]) + 1:,}, {quoted(texts[0])}, is not a number."
        # The number after a word may belong to it: inside a line, or after "Average".
        is_clear = all(is_number(cell) for row in rows for cell in row[:-1])
        for labels in (values.SUMMARY, values.COMPANION):
            is_clear = is_clear and not any(map(labels.fullmatch, texts))
        rest = " ".join(filter(is_number, cells)) if is_clear else ""
        label = (
            f"Leave it out, and {len(texts) - 1:,} more like it" if texts[1:] else "Leave it out"
        )
        raise InputError(
            message if rest else f"{message} Delete it, and any number that is part of it.",
            label,
            rest,
        )


def _scores(cells: list[str]) -> tuple[float, ...]:
    column = Column.of("", cells)
    table = Table({"": column}, array("I", range(1, len(cells) + 1)), "score")
    try:
        meanings = values.scores(table, column)
    except ResultsError as error:
        raise InputError(str(error).replace(", column “”", "")) from None
    # Adding 0 turns -0 into 0.
    scores = tuple(each + 0.0 for code in column.codes if (each := meanings[code]) is not None)
    if not scores:
        raise InputError("This is empty. Type scores with spaces between them, as in 4 5 3.")
    if (largest := max(map(abs, scores))) > LARGEST_SCORE:
        raise InputError(f"{largest:,.0f} is beyond the limit of ±{LARGEST_SCORE:,}.")
    return scores
