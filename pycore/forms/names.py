"""Names that users give to cells, classes and systems."""

from pycore.forms.class_names import SEPARATOR
from pycore.text.numbers import MAX_LENGTH, InputError


def read_name(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise InputError(f"This is too long: the limit is {MAX_LENGTH} characters.")
    if not text.strip():
        raise InputError("This is blank. Type a name.")
    return " ".join(text.split())


def read_class_name(text: str) -> str:
    name = read_name(text)
    if SEPARATOR in name:
        raise InputError(f"A class’s name cannot have a {SEPARATOR} in it.")
    if name.casefold() in ("invalid", "assigned"):
        raise InputError("The matrix already has a column of that name. Use another.")
    return name
