"""The one grammar of numbers: read as people type them, or refused with the cause."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple
from unicodedata import normalize

MAX_COUNT = 10**9
MAX_LENGTH = 40
MAX_DECIMALS = 4


def thousands(marks: str) -> str:
    """The pattern of a whole number whose thousands are parted by any of these marks."""
    return rf"[1-9]\d{{0,2}}(?:[{marks}]\d{{3}})+"


SPACES = " '’"
# Also 1,00,000 as in India, and dots where they cannot be a decimal point.
GROUPED = (
    rf"{thousands(',')}|{thousands(SPACES)}|[1-9]\d?(,\d\d)+,\d{{3}}|{thousands('.')}\.\d{{3}}"
)
DECIMAL = r"\d+(?:[.,]\d*)?|[.,]\d+"
NUMBER = re.compile(rf"[-+]?(?:{DECIMAL})(?:e[-+]?\d{{1,3}})? ?%?", re.IGNORECASE)
MINUS = r"^\s*[-−–]"


class InputError(ValueError):
    """Its message is shown beside the field, with any button that would type `mended` there."""

    def __init__(self, message: str, fix_label: str = "", mended: str = "") -> None:
        super().__init__(message)
        self.fix_label, self.mended = fix_label, mended


class Share(NamedTuple):
    """A typed answer, and the size of its last digit (0 for an exact fraction)."""

    value: Fraction
    precision: Fraction


def is_number(text: str) -> bool:
    return bool(NUMBER.fullmatch(text))


def to_float(text: str) -> float:
    """Of a text that `is_number` accepts. 50% is 50."""
    return float(text.rstrip("% ").replace(",", "."))


def read_count(text: str, least: int = 0, most: int = MAX_COUNT) -> int:
    text = _tidy(text, wanted="a whole number")
    if re.fullmatch(GROUPED, text):
        count = int(re.sub(r"\D", "", text))
    elif re.fullmatch(thousands("."), text):
        raise InputError("The dot could mark thousands or decimals. Type the number without it.")
    elif whole := re.fullmatch(r"(\d+)(\.0*|,0?)?", text):
        count = int(whole[1])
    elif re.fullmatch(rf"{DECIMAL}|[\d,]+\.\d+|\d+ ?/ ?\d+", text):
        raise InputError("Type a whole number, with no fraction or decimals.")
    else:
        raise InputError("This is not a whole number. Use digits, as in 240 or 1,000.")
    if count > most:
        raise InputError(f"This is over the limit of {most:,}.")
    if count < least:
        raise InputError(f"This must be at least {least:,}.")
    return count


def read_percent(text: str, least: str, most: str) -> Fraction:
    """The number before a percent sign that the field already shows."""
    text = _tidy(text, wanted="a number").removesuffix("%").strip()
    if not re.fullmatch(DECIMAL, text):
        raise InputError("This is not a number. Use digits, as in 90 or 2.5.")
    return _within(_decimal(text)[0], least, most)


def read_signed(text: str, least: str, most: str) -> Fraction:
    """A number that may be negative or have decimals, such as one end of a scale."""
    size = _tidy(re.sub(MINUS, "", text), wanted="a number")
    if re.fullmatch(GROUPED, size):
        raise InputError("Write this without a thousands mark, and any decimals after a dot.")
    if not re.fullmatch(DECIMAL, size):
        raise InputError("This is not a number. Use digits, as in 5 or -2.5.")
    return _within(_decimal(size)[0] * (-1 if re.match(MINUS, text) else 1), least, most)


def read_share(text: str) -> Share:
    """`80`, `80%`, `0.8`, `0,8`, `240/300`, or working that ends in one: `240/300 = 80%`."""
    check_length(text, 2 * MAX_LENGTH)
    *working, last = re.split("[=≈]", text.strip("= "))
    answer = _one_share(last)
    for part in working:
        with suppress(InputError):  # Words, or a sum, are only the way to the answer.
            step = _one_share(part)
            slack = min(max(step.precision, answer.precision), Fraction(1, 100))
            if abs(step.value - answer.value) > slack + Fraction(1, 10**7):
                break
    else:
        return answer
    raise InputError("The two sides of the equals sign differ. Check them, or type only one.")


def read_number(text: str) -> Share:
    """An answer that need not be a rate: `400`, `1,200`, `-2.5`, `2,5`, `80%` or `4/5`."""
    size = _tidy(re.sub(MINUS, "", text), wanted="your answer")
    sign = -1 if re.match(MINUS, text) else 1
    number, scale = (size[:-1].strip(), 100) if size.endswith("%") else (size, 1)
    if number.count("/") == 1:
        top, bottom = number.split("/")
        return Share(Fraction(sign * read_count(top), read_count(bottom, 1) * scale), Fraction(0))
    if re.fullmatch(GROUPED, number):
        number = re.sub(r"\D", "", number)
    if not re.fullmatch(DECIMAL, number):
        raise InputError("This is not a number. Use digits, as in 400 or 2.5.")
    value, precision = _decimal(number)
    return Share(sign * value / scale, precision / scale)


def _one_share(text: str) -> Share:
    """A bare number up to 1 is a share of one."""
    text = _tidy(text, wanted="your answer")
    number = re.sub(r"(?i) ?(%|per ?cent)$", "", text)
    parts = re.split(r"(?i)[/÷]|(?:out )?of", text)
    if len(parts) == 2:
        top, bottom = map(read_count, parts)
        if bottom == 0:
            raise InputError("A fraction cannot have 0 as its denominator.")
        share = Share(Fraction(top, bottom), Fraction(0))
    elif re.fullmatch(DECIMAL, number):
        value, precision = _decimal(number)
        scale = 100 if number != text or value > 1 else 1
        share = Share(value / scale, precision / scale)
    else:
        raise InputError("This is not a number. Type a percentage, a decimal or a fraction.")
    if share.value > 1:
        raise InputError("That is more than 100%. Type a rate, not a count.")
    return share


def check_length(text: str, most: int) -> None:
    if len(text) > most:
        raise InputError(f"This is too long: the limit is {most:,} characters.")


def _tidy(text: str, wanted: str) -> str:
    check_length(text, MAX_LENGTH)
    if re.search("[²³¹⁰-⁹₀-₉¼-¾⅐-⅞]", text):  # Normalising would turn 10³ into 103.
        raise InputError("Use plain digits, with no powers or fraction signs.")
    if re.search("[\t\n]", text.strip()):
        raise InputError(f"This holds several cells. Type {wanted}.")
    text = " ".join(normalize("NFKC", text).split()).removeprefix("+")
    if not text:
        raise InputError(f"This is empty. Type {wanted}.")
    if re.match(r"[-−–] ?[\d.,]", text):
        raise InputError("This cannot be negative.")
    return text


def _within(number: Fraction, least: str, most: str) -> Fraction:
    if not Fraction(least) <= number <= Fraction(most):
        raise InputError(f"Type a number from {least} to {most}.")
    if (number * 10**MAX_DECIMALS).denominator != 1:
        raise InputError(f"Use at most {MAX_DECIMALS} decimals.")
    return number


def _decimal(text: str) -> tuple[Fraction, Fraction]:
    whole, _, decimals = text.replace(",", ".").partition(".")
    precision = Fraction(1, 10 ** len(decimals))
    return int(whole + decimals) * precision, precision
