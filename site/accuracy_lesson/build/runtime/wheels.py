"""The compiled package that the browser needs: calamine, built for Pyodide by its makers."""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

from accuracy_lesson.build.cache import cached_folder
from accuracy_lesson.errors import BuildError

REQUIREMENT = (
    "python-calamine==0.12.0 "
    "--hash=sha256:5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603"
)
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


def calamine_files() -> dict[str, bytes]:
    """The wheel's files, by their paths in it. Only the first call needs a network."""
    folder = cached_folder("wheel", [" ".join((REQUIREMENT, *PLATFORM)).encode()], _download)
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        return {name: wheel.read(name) for name in wheel.namelist()}


def _download(folder: Path) -> None:
    (folder / "requirements.txt").write_text(REQUIREMENT, "utf-8")
    options = ("--no-deps", "--only-binary", ":all:", "--requirement", "requirements.txt")
    command = [sys.executable, "-m", "pip", "download", *options, *PLATFORM]
    result = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        raise BuildError(
            "pip could not download the browser's workbook reader (the first build needs a "
            f"network):\n{result.stderr.strip()[-2000:]}"
        )
