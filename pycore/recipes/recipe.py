"""One calculation in Python, in R and in a spreadsheet."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from pycore.text.spreadsheets import as_spreadsheet_text

LANGUAGES = {"python": "Python", "r": "R", "sheet": "Spreadsheet"}
LAST_DIGIT = "It may differ in the last digit, since libraries take z as 1.959964, and we as 1.96."
NOTES = {
    "python": f"Run it in Python, after pip install statsmodels scikit-learn. {LAST_DIGIT}",
    "r": f"Run it in R. {LAST_DIGIT}",
    "sheet": "Paste it into cell A1 of an empty sheet. Any functions have their English names.",
}
IMPORT = r"(?m)^((?:from|import) .*\n)\n?"
# With no decimal mark, it is read alike in every language.
Z_FORMULA = "=196/100"


class Recipe(NamedTuple):
    python: str
    r: str
    # Rows of cells, from A1.
    sheet: Sequence[Sequence[object]]
    # What else to know, by language.
    notes: dict[str, str] = {}

    def text(self, language: str) -> str:
        if language == "sheet":
            return "\n".join("\t".join(map(str, row)) for row in self.sheet)
        if language == "r":
            return self.r.strip()
        # Each part names its own imports, and they are gathered at the top.
        imports = "".join(sorted(re.findall(IMPORT, self.python)))
        return re.sub(r"\n{3,}", "\n\n", f"{imports}\n{re.sub(IMPORT, '', self.python)}").strip()

    def note(self, language: str) -> str:
        return f"{NOTES[language]} {self.notes.get(language, '')}".strip()

    def then(self, python: str, r: str, *rows: Sequence[object]) -> Recipe:
        return Recipe(self.python + python, self.r + r, [*self.sheet, *rows], self.notes)


def literal(name: str) -> str:
    """A user's name as a string that Python and R both read as text."""
    return json.dumps(_printable(name), ensure_ascii=False)


def label(name: str) -> object:
    """The same as a cell. On a paste, a quote would join it to the next."""
    return as_spreadsheet_text(_printable(name).replace('"', "”"))


def _printable(name: str) -> str:
    return " ".join("".join(each if each.isprintable() else " " for each in name).split())
