"""Import all that reading any file takes, so that the build sees which modules that is."""

from codecs import lookup
from importlib import import_module
from pkgutil import walk_packages

import pycore.results
from pycore.results.read.decoding import ENCODINGS, decode

# Imported only on use: by chardet to read its data from a zip, by calamine for a date, by re
# for an odd pattern, and by zipfile and ElementTree.
ON_USE = (
    "importlib.resources.readers",
    "importlib.readers",
    "datetime",
    "warnings",
    "encodings.cp437",
    "pyexpat",
)
TEXT = "reference;decision\nCafé;Кошка;猫\n" * 20


def read_every_format() -> None:
    own = walk_packages(pycore.results.__path__, "pycore.results.")
    for name in (*(module.name for module in own), *ON_USE):
        import_module(name)
    for encoding in ENCODINGS:
        decode(TEXT.encode(lookup(encoding).name, "ignore"), "")
