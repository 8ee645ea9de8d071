"""Text for a terminal."""

import re
import shlex
import sys
from collections.abc import Iterable
from typing import TextIO

# A label must not move the cursor, or start a line of its own.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def shell_word(text: str) -> str:
    """To Windows' command prompt, a single quotation mark is part of the text."""
    if sys.platform != "win32":
        return shlex.quote(text)
    if re.fullmatch(r"[\w./:\\-]+", text):
        return text
    # Backslashes are special only before a quotation mark, the closing one too.
    return '"{}"'.format(re.sub(r'(\\+)(?="|$)', r"\1\1", text).replace('"', '""'))


def print_lines(lines: Iterable[str], stream: TextIO) -> None:
    stream.write("".join(CONTROL.sub(" ", line) + "\n" for line in lines))
    stream.flush()
