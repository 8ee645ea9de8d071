"""Long work is a generator that yields its progress and returns its result."""

import gc
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import NamedTuple

# How long the page works before it listens for Cancel.
SECONDS_A_SLICE = 0.1


class Progress(NamedTuple):
    doing: str
    share: float


type Sliced[Result] = Generator[Progress, None, Result]


@contextmanager
def without_collecting() -> Iterator[None]:
    """Rows make no reference cycles, so searching millions of them for some only takes time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def finish[Result](work: Sliced[Result]) -> Result:
    try:
        with without_collecting():
            while True:
                next(work)
    except StopIteration as stop:
        result: Result = stop.value
        return result
