"""Folders that are slow to make and depend only on their inputs."""

import hashlib
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path


def fingerprint(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[
        :12
    ]


def cached_folder(kind: str, inputs: Iterable[bytes], fill: Callable[[Path], None]) -> Path:
    """The folder for these inputs. It appears whole or not at all."""
    root = Path(os.environ.get("ACCURACY_LESSON_CACHE") or user_cache_path("accuracy-lesson"))
    folder = root.resolve() / f"{kind}-{fingerprint(inputs)}"
    if not folder.exists():
        root.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, kind)
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another build got there first.
                    raise
    return folder
