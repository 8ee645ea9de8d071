"""The bridge's modules and the styles, bundled into the few elements that a page can hold."""

import gzip
import shutil
from pathlib import Path

from accuracy_lesson.build.cache import cached_folder
from accuracy_lesson.build.node import run

SOURCES = Path(__file__).parents[1] / "web/scripts"
ENTRIES = ("launcher", "main", "worker", "painter", "offline")
EDITOR = "editor.js.gz"
STYLES = (
    *("theme", "page", "guide", "controls", "rates", "figures", "labs", "results", "tools"),
    *("scenes", "scene-figures", "lab-scenes", "code", "homework"),
    *("dialogs", "forced-colours", "projector", "print"),
)


def bundled_editor(modules: Path) -> bytes:
    """As gzip, which the page can unpack by itself."""
    source = SOURCES.with_name("editor") / "editor.js"

    def bundle(folder: Path) -> None:
        # It is read from among the packages, so that esbuild finds them.
        options = ("--bundle", "--minify", "--legal-comments=none")
        purpose, esbuild = "bundle the code editor", modules / "esbuild-wasm/bin/esbuild"
        text = source.read_text("utf-8")
        bundled = run("node", esbuild, *options, cwd=modules.parent, purpose=purpose, given=text)
        (folder / EDITOR).write_bytes(gzip.compress(bundled.encode(), mtime=0))

    inputs = [source.read_bytes(), Path(__file__).read_bytes(), modules.parent.name.encode()]
    return (cached_folder("editor", inputs, bundle) / EDITOR).read_bytes()


def bundled_styles(modules: Path) -> str:
    text = "".join(
        (SOURCES.with_name("styles") / f"{name}.css").read_text("utf-8") for name in STYLES
    )

    def minify(folder: Path) -> None:
        esbuild = modules / "esbuild-wasm/bin/esbuild"
        options = ("--minify-whitespace", "--loader=css")
        minified = run(
            "node", esbuild, *options, cwd=folder, purpose="minify the styles", given=text
        )
        (folder / "styles.css").write_text(minified, "utf-8")

    inputs = [text.encode(), Path(__file__).read_bytes(), modules.parent.name.encode()]
    return (cached_folder("styles", inputs, minify) / "styles.css").read_text("utf-8")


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
