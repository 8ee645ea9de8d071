"""Reads each of the editor's fields alone. A stand-in for a bad one lets it find the others."""

from collections.abc import Callable

from pycore.content.passage import Text, Words
from pycore.editing.markdown import read_markdown
from pycore.editing.words import common_blanks
from pycore.engine.edition import Edition
from pycore.forms.inputs import Problem, Problems, Texts
from pycore.text.numbers import MAX_COUNT, InputError, read_count


class FieldReader:
    def __init__(self, original: Edition, defaults: Texts, changes: Texts) -> None:
        self.original, self.defaults, self.typed = original, defaults, defaults | changes
        self.problems: Problems = {}
        self.words: dict[Text, Words] = {}

    def refuse(self, field: str, message: str) -> None:
        self.problems.setdefault(field, Problem(message))

    def read[Value](self, field: str, read: Callable[[str], Value], stand_in: Value) -> Value:
        try:
            return read(self.typed[field])
        except InputError as error:
            self.refuse(field, str(error))
            return stand_in

    def count(self, field: str, least: int = 0, most: int = MAX_COUNT) -> int:
        return self.read(field, lambda text: read_count(text, least, most), 1)

    def passage(self, field: str, *, may_be_empty: bool = False) -> Text:
        """The field's Markdown, as a passage of the edition."""
        blanks = common_blanks(self.original.environment)
        terms = {term.id for term in self.original.lesson.terms}
        words: Words = ()
        words = self.read(
            field, lambda text: read_markdown(text, blanks, terms, may_be_empty=may_be_empty), words
        )
        return self.stating(field, words)

    def stating(self, name: str, words: Words) -> Text:
        self.words[f"own: {name}"] = words
        return f"own: {name}"
