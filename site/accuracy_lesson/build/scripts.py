"""The bridge's modules, bundled into the few scripts that a page can hold."""

import shutil
from pathlib import Path

from accuracy_lesson.build.cache import cached_folder
from accuracy_lesson.build.node import run

SOURCES = Path(__file__).parents[1] / "web/scripts"
ENTRIES = ("launcher", "main", "worker", "offline")


def bundled_scripts(modules: Path) -> dict[str, str]:
    paths = sorted(SOURCES.glob("*.js"))

    def bundle(folder: Path) -> None:
        # Copied, so that the output does not depend on where the package is installed.
        shutil.copytree(SOURCES, folder / "source")
        shutil.copy(modules / "idiomorph/dist/idiomorph.esm.js", folder)
        options = ("--bundle", "--minify", "--outdir=.", "--alias:idiomorph=./idiomorph.esm.js")
        esbuild, entries = modules / "esbuild-wasm/bin/esbuild", (f"source/{e}.js" for e in ENTRIES)
        run("node", esbuild, *entries, *options, cwd=folder, purpose="bundle the page's scripts")

    inputs = [path.read_bytes() for path in (*paths, Path(__file__))]
    folder = cached_folder("scripts", [*inputs, modules.parent.name.encode()], bundle)
    # The gate stays in its own old syntax.
    files = {name: folder / f"{name}.js" for name in ENTRIES} | {"gate": SOURCES / "gate.js"}
    return {name: path.read_text("utf-8") for name, path in files.items()}
