"""The first module that the worker imports. The lesson and its templates are packed beside it."""

import gc
import marshal
import sys
from _pickle import loads
from collections.abc import MutableMapping
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from pathlib import Path
from typing import Any
from zipimport import zipimporter

from jinja2 import BaseLoader, Environment, Template, TemplateNotFound

from pycore.app import App

__loader__: zipimporter
FILE_LIBRARY = Path("/files/file-library.zip")


class FileLibraryFinder:
    """Finds what the first library lacks in the second, which arrives when a file is opened.

    Both hold parts of the same packages, so a second entry in sys.path would not do.
    """

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if not FILE_LIBRARY.exists():
            return None
        *packages, module = name.split(".")
        importer = zipimporter(str(FILE_LIBRARY.joinpath(*packages)))
        return importer.find_spec(name) or self._compiled(importer, name, module)

    def _compiled(self, importer: zipimporter, name: str, module: str) -> ModuleSpec | None:
        """A compiled module can be loaded only from a file of its own."""
        file = FILE_LIBRARY.with_name(module + EXTENSION_SUFFIXES[0])
        try:
            file.write_bytes(importer.get_data(importer.prefix + file.name))
        except OSError:
            return None
        return ModuleSpec(name, ExtensionFileLoader(name, str(file)), origin=str(file))


class PackedTemplates(BaseLoader):
    def __init__(self) -> None:
        self.codes: dict[str, bytes] = {}
        self.has_all = False

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        self.codes = self.codes or marshal.loads(_packed("templates.marshal"))
        if name not in self.codes and not self.has_all and FILE_LIBRARY.exists():
            later = zipimporter(str(FILE_LIBRARY)).get_data("later-templates.marshal")
            self.codes, self.has_all = self.codes | marshal.loads(later), True
        if name not in self.codes:
            raise TemplateNotFound(name)
        return Template.from_code(environment, marshal.loads(self.codes[name]), globals or {})


def _packed(name: str) -> bytes:
    return __loader__.get_data(str(Path(__file__).with_name(name)))


sys.meta_path.append(FileLibraryFinder())
answer = App(loads(_packed("lesson.pickle")), PackedTemplates()).answer
# Otherwise a collection in mid-answer would walk through every module.
gc.freeze()
