"""Some words set apart, such as a claim to weigh or a sentence being built."""

from typing import NamedTuple

from pycore.content.lesson import Provenance
from pycore.scenes.figures.setting import Setting


class Show(NamedTuple):
    text: str
    # Where the words would be found.
    source: str = ""
    provenance: Provenance | None = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> Show:
    return show
