"""What a figure can know besides its own settings."""

from collections.abc import Callable
from typing import NamedTuple

from pycore.content.lesson import Lesson
from pycore.content.passage import Text
from pycore.exercises.run import Run
from pycore.forms.inputs import Texts


class SortedCard(NamedTuple):
    text: str
    label: str
    bin: str


class Setting(NamedTuple):
    lesson: Lesson
    # Gives a passage's words.
    text: Callable[[Text], str]
    bins: Texts = {}
    cards: list[SortedCard] = []
    # How many of the cards are in their bins.
    placed: int = 0
    # How the student did in each scene of the lesson, by STEP/ID.
    outcomes: Texts = {}
    # The function to write, its latest run, and whether our working has been asked for.
    exercise: str = ""
    run: Run | None = None
    is_worked: bool = False
