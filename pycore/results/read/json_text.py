"""JSON text into values, with a message for whatever is wrong with it."""

import json
import re
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

from pycore.results.limits import MAX_JSON_DEPTH
from pycore.results.messages import ResultsError

Record = dict[str, Any]
STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
NO_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))


def check_depth(data: bytes) -> None:
    """Before parsing, because in a browser the parser's recursion ends Python itself."""
    if b"\\" in data:
        data = re.sub(rb'\\[\\"]', b"", data)
    outline = data.translate(STEPS, NO_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(outline.split(b'"')[::2])
    # One value's end and the next one's start cancel out, which leaves little of a table.
    steps = array("b", brackets.replace(b"\xff\x01", b"").replace(b"\xff\x01", b""))
    if max(accumulate(steps), default=0) > MAX_JSON_DEPTH:
        raise ResultsError(
            f"The JSON is nested too deeply to be a table: the limit is {MAX_JSON_DEPTH} levels."
        )


def parse(data: bytes) -> Any:
    check_depth(data)
    return json.loads(data)


@contextmanager
def mistakes_reported() -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        reason = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        is_python = error.doc[error.pos : error.pos + 1] == "'"
        remedy = " It looks like Python’s own printing: write it with json.dumps." * is_python
        where = f"Line {error.lineno:,}, column {error.colno:,}"
        raise ResultsError(f"{where}: this is not valid JSON ({reason}).{remedy}") from None
    except ResultsError:
        raise
    except ValueError:
        raise ResultsError("The JSON has a number that is too long.") from None
