"""Node and npm, which fetch the pinned packages and run Pyodide at build time."""

import shutil
import subprocess
from pathlib import Path

from accuracy_lesson.build.cache import cached_folder
from accuracy_lesson.errors import BuildError

SITE_PACKAGES = Path(__file__).with_name("npm_packages")


def run(program: str, *arguments: str | Path, cwd: Path, purpose: str, given: str = "") -> str:
    path = shutil.which(program)
    if path is None:
        raise BuildError(
            f"{program} is needed to {purpose}. Install Node.js 26 or later, with npm."
        )
    result = subprocess.run(
        [path, *arguments],
        input=given,
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        raise BuildError(f"{program} could not {purpose}:\n{_cause(result.stderr)}")
    return result.stdout


def _cause(output: str) -> str:
    """Node prints the line at fault, which in a minified script is all of it, and a stack."""
    lines = [line for line in output.splitlines() if line.strip(" ^") and len(line) < 500]
    return "\n".join([line for line in lines if not line.startswith("    at ")][-15:])


def node_modules(manifest_folder: Path = SITE_PACKAGES) -> Path:
    """The packages that a lock file pins. Only the first call needs a network."""
    manifests = [manifest_folder / "package.json", manifest_folder / "package-lock.json"]

    def install(folder: Path) -> None:
        for manifest in manifests:
            shutil.copy(manifest, folder)
        purpose = "download the pinned packages (the first build needs a network)"
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder, purpose=purpose)

    return cached_folder("npm", map(Path.read_bytes, manifests), install) / "node_modules"
