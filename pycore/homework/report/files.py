"""The files that an instructor gives, with those inside any zip."""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from html import unescape
from io import BytesIO
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from pycore.homework import hand_in_file
from pycore.homework.package import MANIFEST, PAGE
from pycore.results.given import File

MAX_FILES = 20_000
MAX_BYTES = 500_000_000
# The files of a folder that are opened. A browser or a mail program may add .txt.
SUFFIXES = (".json", ".txt", ".zip")
# A course site's zip can hold a student's own.
ZIP_DEPTH = 2
LARGEST_PAGE = 50_000_000
# What systems leave in folders and zips.
LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^/]+$|Thumbs\.db$|desktop\.ini$)")
BODY = re.compile(rb'<body data-edits="([^"]*)" data-lesson="([^"]*)"')
ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class ReportError(ValueError):
    """No report can be made. Its message names the cause."""


class Copy(NamedTuple):
    """The lesson as the class got it."""

    path: str
    edits: str
    lesson: str


class Unusable(NamedTuple):
    path: str
    reason: str


def sorted_out(given: Iterable[File]) -> list[File | Copy | Unusable]:
    """Nothing is read yet, but for zips and the lesson's own copies."""
    found: list[File | Copy | Unusable] = []
    size = 0
    for file in given:
        for each in _opened(file, ZIP_DEPTH):
            found.append(each)
            size += each.size if isinstance(each, File) else 0
            if len(found) > MAX_FILES or size > MAX_BYTES:
                limit = f"{MAX_FILES:,} files or {MAX_BYTES // 10**6} MB"
                raise ReportError(f"This is over the limit of {limit}.")
    return found


def content_of(file: File) -> bytes:
    try:
        return file.read()
    except ZIP_ERRORS:
        raise hand_in_file.HandInError("It could not be read.") from None


def _opened(file: File, depth: int) -> Iterator[File | Copy | Unusable]:
    name = file.path.lower()
    if LITTER.search(file.path) and file.in_folder:
        return
    try:
        if name.endswith(".zip") and depth and file.size <= (MAX_BYTES, LARGEST_PAGE)[depth == 1]:
            yield from _inside(file, depth)
        elif name.endswith((".html", ".htm")) and not file.in_folder and file.size <= LARGEST_PAGE:
            yield _copy(file.path, file.read())
        elif file.size > hand_in_file.MAX_BYTES or (file.in_folder and not name.endswith(SUFFIXES)):
            is_page = name.endswith((".html", ".htm"))
            hint = " It may be the lesson itself, in place of the saved answers." * is_page
            yield Unusable(file.path, hand_in_file.STRAY + hint)
        else:
            yield file
    except ZIP_ERRORS:
        yield Unusable(file.path, "It could not be opened: it is damaged, or has a password.")


def _inside(file: File, depth: int) -> Iterator[File | Copy | Unusable]:
    archive = ZipFile(BytesIO(file.read()))
    sizes = {each.filename: each.file_size for each in archive.infolist()}
    if MANIFEST in sizes and sizes.get(PAGE, LARGEST_PAGE) < LARGEST_PAGE:
        is_given = not file.in_folder
        yield _copy(file.path, archive.read(PAGE)) if is_given else _stray(file.path)
        return
    for each in archive.infolist():
        if not each.is_dir():
            path = f"{file.path}/{each.filename}"
            member = File(path, each.file_size, partial(archive.read, each), in_folder=True)
            yield from _opened(member, depth - 1)


def _copy(path: str, page: bytes) -> Copy | Unusable:
    if not (body := BODY.search(page)):
        return _stray(path)
    return Copy(path, *(unescape(each.decode(errors="replace")) for each in body.groups()))


def _stray(path: str) -> Unusable:
    return Unusable(path, hand_in_file.STRAY)
