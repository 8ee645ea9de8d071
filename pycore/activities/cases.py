"""A handful of marked responses, and the two scores that they give."""

from typing import NamedTuple

from pycore.content.story import RuleLine
from pycore.engine.activity import Activity
from pycore.engine.state import State
from pycore.figures.board import KINDS
from pycore.forms.inputs import DENOMINATOR, Input, Values, choice
from pycore.scenes.figures import dots
from pycore.scenes.figures.setting import Setting, SortedCard
from pycore.stats.denominators import Counts

MARKS = {kind: kind.title() for kind in KINDS}


class View(NamedTuple):
    rule: list[RuleLine]
    responses: list[SortedCard]
    counts: Counts
    figure: dots.View


class Cases(Activity[None]):
    """Its cases are the cards of the step's marking scene."""

    shown_code = (Counts.primary_accuracy, Counts.conditional_accuracy)

    def declare(self) -> list[Input]:
        marks = [
            choice(f"case{number}", f"Case {number}", MARKS)._replace(default=card.bin)
            for number, card in enumerate(self._marking()[1], 1)
        ]
        return [*marks, DENOMINATOR]

    def view(self, values: Values, state: State[None]) -> View:
        marks = [value for name, value in values.items() if name != "denominator"]
        counts = Counts(marks.count("correct"), len(marks) - marks.count("invalid"), len(marks))
        over = values["denominator"]
        show = dots.Show(
            counts, over, rates=("conditional" if over == "valid" else "primary",), unnamed="Score"
        )
        return View(
            *self._marking(), counts, dots.view(show, Setting(self.lesson, self.prose.text))
        )

    def _marking(self) -> tuple[list[RuleLine], list[SortedCard]]:
        for script in self.scripts.values():
            if script.scene.figure == "marking":
                return script.figure(script.answer_in({})).view.rule, script.cards
        return [], []
