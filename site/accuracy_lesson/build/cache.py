"""Folders that are slow to make and depend only on their inputs."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path


def fingerprint(parts: Iterable[bytes]) -> str:
    digests = b"".join(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(digests).hexdigest()[:12]


def cached_folder(kind: str, inputs: Iterable[bytes], fill: Callable[[Path], None]) -> Path:
    """The folder for these inputs. One that has lost any of its files is made again."""
    root = Path(os.environ.get("ACCURACY_LESSON_CACHE") or user_cache_path("accuracy-lesson"))
    root = root.resolve()
    folder, draft = root / f"{kind}-{fingerprint(inputs)}", root / f"{kind}.draft"
    seal = folder.with_suffix(".seal")
    root.mkdir(parents=True, exist_ok=True)
    with FileLock(root / f"{kind}.lock"):
        # Under the lock, any draft is that of a build that was killed.
        shutil.rmtree(draft, ignore_errors=True)
        if not (seal.exists() and seal.read_bytes() == _listing(folder)):
            shutil.rmtree(folder, ignore_errors=True)
            draft.mkdir()
            fill(draft)
            draft.rename(folder)
            seal.write_bytes(_listing(folder))
    return folder


def _listing(folder: Path) -> bytes:
    """Changes with the name or the size of any file."""
    paths = sorted(Path(top, name) for top, _, names in os.walk(folder) for name in names)
    sizes = [(path.name, path.lstat().st_size) for path in paths]
    return fingerprint([ascii(sizes).encode()]).encode()
