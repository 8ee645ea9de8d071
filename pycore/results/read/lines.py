"""A long text as lines, a batch at a time, so that no second copy of it is ever made."""

import re
from collections.abc import Iterator
from io import StringIO

BATCH_CHARACTERS = 200_000
LINE_END = re.compile(r"\r\n?|\n")


class Lines:
    """Lines end in \\n, whichever way the file ended them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    @property
    def share(self) -> float:
        return self.position / len(self.text)

    def batches(self) -> Iterator[list[str]]:
        while (start := self.position) < len(self.text):
            end = LINE_END.search(self.text, start + BATCH_CHARACTERS)
            self.position = end.end() if end else len(self.text)
            yield StringIO(self.text[start : self.position], newline=None).readlines()
