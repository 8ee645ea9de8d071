"""A lesson folder in; the files of the hosted site and of the single file out."""

from base64 import b64encode
from pathlib import Path

from accuracy_lesson.cache import fingerprint
from accuracy_lesson.lesson_checks import check_lesson
from accuracy_lesson.lesson_folder import read_lesson
from accuracy_lesson.licences import licence_text
from accuracy_lesson.node import node_modules
from accuracy_lesson.page import render_page
from accuracy_lesson.runtime import FILE_LIBRARY, runtime_files

SINGLE_FILE = "accuracy-lesson.html"
VARIABLE_FONT = "@fontsource-variable/{0}/files/{0}-latin-wght-normal.woff2"
FONTS = {
    "sans.woff2": VARIABLE_FONT.format("source-sans-3"),
    "serif.woff2": VARIABLE_FONT.format("source-serif-4"),
    "math.woff2": "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
}
MEDIA_TYPES = {".woff2": "font/woff2", ".txt": "text/plain;charset=utf-8"}


def generate(lessons: Path) -> dict[str, bytes]:
    source = read_lesson(lessons)
    check_lesson(source)
    modules = node_modules()
    runtime = runtime_files(source)
    assets = runtime | {name: (modules / path).read_bytes() for name, path in FONTS.items()}
    assets["licences.txt"] = licence_text(modules).encode()

    files, hosted, embedded = {}, {}, {}
    for name, content in assets.items():
        # A host would unpack a .gz on the way. The fingerprint keeps two builds from mixing.
        path = Path(f"{name}.bin" if name in runtime else name)
        hosted[name] = f"assets/{path.stem}.{fingerprint([content])}{path.suffix}"
        files[hosted[name]] = content
        media_type = MEDIA_TYPES.get(path.suffix, "application/octet-stream")
        embedded[name] = f"data:{media_type};base64,{b64encode(content).decode()}"

    player, at_start = source.player(), [name for name in runtime if name != FILE_LIBRARY]
    files[SINGLE_FILE] = render_page(player, modules, embedded, at_start, None)
    files["index.html"] = render_page(player, modules, hosted, at_start, SINGLE_FILE)
    return files
