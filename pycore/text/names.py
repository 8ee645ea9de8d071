"""Names that users give to cells, classes and systems, and the addresses of other pages."""

import re

from pycore.text.numbers import MAX_LENGTH, InputError, check_length

# Parts the classes in a link.
SEPARATOR = "|"
MAX_CLASSES = 10
LONGEST_ADDRESS = 2000


def tidy_name(text: str) -> str:
    """On one line, with no character that a terminal would obey or XML would refuse."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", text).split())


def read_name(text: str, longest: int = MAX_LENGTH) -> str:
    check_length(text, longest)
    if not (name := tidy_name(text)):
        raise InputError("This is blank. Type a name.")
    return name


def read_class_name(text: str) -> str:
    name = read_name(text)
    if SEPARATOR in name:
        raise InputError(f"A class’s name cannot have a {SEPARATOR} in it.")
    if name.casefold() in ("invalid", "assigned"):
        raise InputError("The matrix already has a column of that name. Use another.")
    return name


def read_classes(text: str) -> tuple[str, ...]:
    """As a link has them: `Yes|No`."""
    names = tuple(name.strip() for name in text.split(SEPARATOR, MAX_CLASSES))
    usable = {name for name in names if 0 < len(name) <= MAX_LENGTH}
    if not 2 <= len(usable) == len(names) <= MAX_CLASSES:
        raise InputError(
            f"The link must name 2 to {MAX_CLASSES} different classes, with {SEPARATOR} between "
            f"them and at most {MAX_LENGTH} characters each. Press Reset, or a preset."
        )
    return names


def read_address(text: str) -> str:
    """A web address, or a path from the lesson's own folder. Empty means no link."""
    address = text.strip()
    check_length(address, LONGEST_ADDRESS)
    if address and not re.fullmatch(r"(?i)(https?://[^\s/]|\.\.?/)[^\x00-\x1f]*", address):
        raise InputError("Start it with https://, or with ./ or ../ for a file near the lesson.")
    return address
