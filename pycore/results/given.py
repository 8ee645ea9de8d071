"""A file that the user has given, on the command line or to the page."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# Where the worker puts the files that the user opens.
WORKER_FOLDER = Path("/files")


class File(NamedTuple):
    # With forward slashes.
    path: str
    size: int
    read: Callable[[], bytes]
    # Found in a folder, and not named by the user. So it may be anything.
    in_folder: bool = False
