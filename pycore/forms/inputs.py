"""An activity declares each input once. Its control, its checks and its link follow from that."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from pycore.text.numbers import MAX_COUNT, InputError, read_count, read_percent

# Inputs by name: as typed, and as read.
Texts = dict[str, str]
Values = dict[str, Any]
# A link from the results step says where its counts came from. The address does not keep that.
ORIGIN_KEY = "origin"
EXAMPLE_ORIGIN = "the hypothetical example"
# Few enough that a thumb can land on any of them.
CASE_STOPS = (*range(10, 100, 10), *range(100, 1001, 50))
# From the tiny tests where formulas part ways, to the large ones where they agree.
SIZE_STOPS = (*range(1, 21), *range(25, 51, 5), *range(60, 101, 10), 150, 200, 300, 500, 1000)


class Input(NamedTuple):
    name: str
    label: str
    # The step's `start` overrides it.
    default: str
    read: Callable[[str], Any]
    unit: str = ""
    # The values that its slider steps through, if it has one.
    stops: Sequence[int] = ()
    options: Mapping[str, str] = {}
    # Which keys a phone offers. Only "text" has a minus sign everywhere.
    keyboard: Literal["numeric", "decimal", "text"] = "numeric"


class Problem(NamedTuple):
    """A message for one field, and perhaps a button whose query would mend it."""

    message: str
    fix_label: str = ""
    fix_query: str = ""


Problems = dict[str, Problem]


def count(
    name: str,
    label: str,
    default: int | None = None,
    *,
    least: int = 0,
    most: int = MAX_COUNT,
    stops: Sequence[int] = (),
) -> Input:
    text = "" if default is None else str(default)
    return Input(name, label, text, lambda typed: read_count(typed, least, most), stops=stops)


def percent(
    name: str,
    label: str,
    default: float | None = None,
    *,
    least: str = "0",
    most: str = "100",
    unit: str = "%",
    stops: Sequence[int] = (),
) -> Input:
    def read(text: str) -> Fraction:
        return read_percent(text, least, most)

    text = "" if default is None else f"{default:g}"
    return Input(name, label, text, read, unit, stops, keyboard="decimal")


def choice(name: str, label: str, options: Mapping[str, str]) -> Input:
    """One of several keys. The first is the default."""

    def read(text: str) -> str:
        for key in options:
            if key.casefold() == text.strip().casefold():
                return key
        raise InputError(f"The link asks for “{text[:40]}”, which is not one of these. Pick one.")

    return Input(name, label, next(iter(options)), read, options=options)


DENOMINATOR = choice(
    "denominator", "Divide by", {"assigned": "All assigned", "valid": "Valid only"}
)
