"""Text as the user would type it into their own shell."""

import re
import shlex
import sys


def shell_word(text: str) -> str:
    """To Windows' command prompt, a single quotation mark is part of the text."""
    if sys.platform != "win32":
        return shlex.quote(text)
    if re.fullmatch(r"[\w./:\\-]+", text):
        return text
    # Backslashes are special only before a quotation mark, the closing one too.
    return '"{}"'.format(re.sub(r'(\\+)(?="|$)', r"\1\1", text).replace('"', '""'))
