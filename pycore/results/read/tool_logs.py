"""What the readers of evaluation tools' logs share."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice

from pycore.results.messages import ResultsError
from pycore.results.read.json_text import Record

CORRECT, WRONG = "correct", "wrong"
MOST_METADATA = 100


def invalid(cause: object) -> str:
    """A verdict that is neither correct nor wrong, worded so that it can be taken for neither."""
    return f"error: {' '.join(str(cause)[:200].split())}"


def plain_fields(prefix: str, records: Sequence[Record]) -> dict[str, list[Hashable]]:
    """The fields that hold a word or a number, as columns."""
    keys = (key for key in dict.fromkeys(chain.from_iterable(records)) if not key.startswith("_"))
    columns = {prefix + key: [r.get(key) for r in records] for key in islice(keys, MOST_METADATA)}
    return {
        name: cells for name, cells in columns.items() if not {list, dict} & set(map(type, cells))
    }


@contextmanager
def schema_checked(tool: str) -> Iterator[None]:
    """A field that is missing, or of another type, shows as one of these."""
    try:
        yield
    except LookupError, TypeError, AttributeError, OverflowError:
        raise ResultsError(
            f"The file looks like the output of {tool}, but a part of it is missing or not as "
            f"{tool} writes it."
        ) from None
