"""Long work is a generator that yields its progress and returns its result."""

import gc
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")


class Progress(NamedTuple):
    doing: str
    share: float


Work = Generator[Progress, None, Result]


class ResultsError(ValueError):
    """One line for the user, which names the cause and where it is."""

    # The sheets that the user could choose instead.
    sheets: tuple[str, ...] = ()


class SheetNeededError(ResultsError):
    def __init__(self, message: str, sheets: tuple[str, ...]) -> None:
        super().__init__(f"{message} Choose one of: {', '.join(map(quoted, sheets))}.")
        self.sheets = sheets


@contextmanager
def without_collecting() -> Iterator[None]:
    """Rows make no reference cycles, so searching millions of them for some only takes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def finish(work: Work[Result]) -> Result:
    try:
        with without_collecting():
            while True:
                next(work)
    except StopIteration as stop:
        result: Result = stop.value
        return result


def quoted(text: str) -> str:
    """Users' text inside a message: on one line, and short."""
    text = " ".join(text[:200].split())
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"
