"""A lesson folder in; the files of the hosted site and of the single file out."""

import gzip
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from accuracy_lesson.authoring.checks import check_lesson
from accuracy_lesson.authoring.lesson_folder import read_lesson
from accuracy_lesson.build.cache import fingerprint
from accuracy_lesson.build.fonts import font_files
from accuracy_lesson.build.licences import licence_text
from accuracy_lesson.build.node import node_modules
from accuracy_lesson.build.packing import packed
from accuracy_lesson.build.page import (
    LICENCES,
    SINGLE_FILE,
    Assets,
    render_page,
    service_worker,
    source_passages,
)
from accuracy_lesson.build.runtime import runtime_files, unpacked_size
from accuracy_lesson.build.scripts import EDITOR, bundled_editor, bundled_scripts, bundled_styles
from pycore.homework.package import PACKAGE_NAME, package

# Stated here, because a system's own table can be wrong: Windows may call a script plain text.
MEDIA_TYPES = {
    ".bin": "application/octet-stream",
    ".gzip": "application/octet-stream",
    ".html": "text/html;charset=utf-8",
    ".js": "text/javascript;charset=utf-8",
    ".woff2": "font/woff2",
}


def generate(lessons: Path, *, scorm: bool = False, for_students: bool = False) -> dict[str, bytes]:
    source = read_lesson(lessons, needs_hand_in=scorm)
    check_lesson(source)
    edition, modules = source.app().original, node_modules()
    source.passages.update(source_passages(edition))
    runtime = runtime_files(source, modules) | {EDITOR: bundled_editor(modules)}
    contents = runtime | font_files(modules, source.passages.values())
    contents[LICENCES] = gzip.compress(licence_text(modules).encode(), mtime=0)

    sizes = {name: unpacked_size(content) for name, content in runtime.items()}
    files, hosted, embedded = {}, Assets({}, sizes, {}), Assets({}, sizes, {})
    for name, content in contents.items():
        # A host might unpack a .zst on the way. The fingerprint keeps two builds from mixing.
        path = Path(f"{name}.bin" if name in runtime else name)
        address = f"assets/{path.stem}.{fingerprint([content])}{path.suffix}"
        files[address], hosted.addresses[name] = content, address
        hosted.hashes[address] = f"sha256-{b64encode(sha256(content).digest()).decode()}"
        embedded.addresses[name] = (
            packed(content)
            if name in runtime
            else f"data:{MEDIA_TYPES[path.suffix]};base64,{b64encode(content).decode()}"
        )

    scripts = bundled_scripts(modules) | {"styles": bundled_styles(modules)}
    if scorm:
        course = edition.for_audience("course")
        files[PACKAGE_NAME] = package(course, render_page(course, scripts, embedded))
    edition = edition.for_audience("students" if for_students else "")
    page = render_page(edition, scripts, hosted)
    # In this order, so that a page is never in place before what it needs.
    return files | {
        SINGLE_FILE: render_page(edition, scripts, embedded),
        "index.html": page,
        "offline.js": service_worker(scripts, page, hosted),
    }
