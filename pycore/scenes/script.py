"""A step's scenes with one edition's numbers in them."""

from functools import cached_property
from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from pycore.content.homework import CHECK
from pycore.content.lesson import Lesson, Option, Provenance, Question, Step
from pycore.content.marking import Answer, own_answer
from pycore.content.prose import Prose
from pycore.content.scene import Choice, Scene
from pycore.forms.inputs import Texts, Values
from pycore.scenes.coding import CODE
from pycore.scenes.controls import Control, values_of
from pycore.scenes.examples import FUNCTIONS
from pycore.scenes.figures import figure_module
from pycore.scenes.figures.setting import Setting, SortedCard
from pycore.text.records import stamp
from pycore.text.wording import bare

LETTERS_IN_A_ROW = 36


class Figure(NamedTuple):
    name: str
    view: Any


class Script:
    """One scene: its final words, its controls, and its figure for any answer."""

    def __init__(self, scene: Scene, step: Step, lesson: Lesson, prose: Prose) -> None:
        self.scene, self.step, self.lesson, self.prose = scene, step, lesson, prose
        self.address = f"{step.name}/{scene.id}"
        # Starts the id of each of its elements.
        self.element_id = f"{step.name}--{scene.id}"
        self._last_figure: tuple[object, Figure] | None = None

    @cached_property
    def controls(self) -> dict[str, Control]:
        declared = self.prose.table(self.scene.controls)
        return {name: Control(**each) for name, each in declared.items()}

    @cached_property
    def bins(self) -> Texts:
        return self.prose.table(self.scene.bins)

    @cached_property
    def cards(self) -> list[SortedCard]:
        text = self.prose.text
        return [
            SortedCard(text(each.text), text(each.label), each.bin) for each in self.scene.cards
        ]

    @cached_property
    def choices(self) -> list[tuple[Choice, Values]]:
        """Each with the names that only its own passages have."""
        return [
            (choice, {"item": item})
            for choice in self.scene.options
            for item in self.prose.table(choice.each).get("each", [None])
        ]

    @cached_property
    def question(self) -> Question | None:
        """Whole in itself, so that it can be asked away from the scene's figure."""
        scene, text, render = self.scene, self.prose.text, self.prose.render
        if not scene.options:
            return None
        options = (
            Option(
                render(choice.text, own),
                render(choice.why, own),
                self.prose.holds(choice.right, own),
            )
            for choice, own in self.choices
        )
        quoted = self.settings(Answer())["text"] if scene.figure == "quote" else ""
        ask = Markup(" ").join(filter(None, (bare(text(scene.body)), quoted, text(scene.ask))))
        otherwise = text(scene.otherwise)
        label = None if scene.quote else Provenance.HYPOTHETICAL
        return Question(ask, tuple(options), otherwise, label, scene.id, scene.any_number)

    @cached_property
    def stamp(self) -> str:
        """An answer holds for as long as what it answered stays the same."""
        if self.question:
            return self.question.stamp
        if self.scene.exercise:  # No rewording should cost a student their code.
            return stamp(self.scene.exercise)
        stops = [(name, [*each.positions], each.options) for name, each in self.controls.items()]
        return stamp(self.prose.text(self.scene.ask), self.settings(Answer()), stops, self.cards)

    @property
    def has_action(self) -> bool:
        scene = self.scene
        return bool(scene.options or scene.cards or scene.goal or scene.button or scene.exercise)

    @property
    def scored(self) -> str:
        """Which answer earns a point, if the student's score rests on getting it right."""
        homework = self.lesson.homework
        is_counted = self.step.name == CHECK and CHECK in homework.counts
        return homework.scored if self.lesson.is_homework and is_counted and self.question else ""

    @cached_property
    def has_long_options(self) -> bool:
        texts = (
            [each.text for each in self.question.options] if self.question else self.bins.values()
        )
        return sum(len(bare(text)) for text in texts) > LETTERS_IN_A_ROW

    def answer_in(self, answers: dict[str, Answer]) -> Answer:
        answer = own_answer(answers, self.scene.id, self.stamp) if answers else Answer(self.stamp)
        if self.scene.continues:
            earlier = answers.get(self.scene.continues, Answer())
            is_current = earlier.run and earlier.run.code == earlier.inputs.get(CODE)
            answer = answer._replace(run=earlier.run if is_current else None)
        return answer

    def code(self, answer: Answer) -> str:
        from pycore.exercises.catalogue import EXERCISES  # Only this lab should wait for it.

        return answer.inputs.get(CODE, EXERCISES[self.scene.exercise].starter)

    def sorted_count(self, answer: Answer) -> int:
        cards = len(self.scene.cards)
        return int(Control("counter", "", 0, most=cards).value(answer.inputs.get("card")))

    def values(self, answer: Answer) -> Values:
        """A typed number counts once it is tried. A guess that nobody made has no value."""
        tried = answer.tried or {}
        typed = {name for name, each in self.controls.items() if each.kind == "number"}
        texts = answer.inputs | {name: tried.get(name, "") for name in typed}
        values = values_of(self.controls, texts)
        if self.scene.guess and answer.working_shown and not tried:
            values |= {name: None for name, each in self.controls.items() if not each.after}
        if self.scene.continues:
            values["intervals"] = answer.run.intervals if answer.run else []
        return values

    def settings(self, answer: Answer) -> Values:
        values, table = self.values(answer), self.prose.table
        settings = table(self.scene.show, values)
        if self.scene.quote:
            settings |= {"text": self.prose.text(self.scene.quote), "provenance": None}
        if answer.solved:
            settings |= table(self.scene.then, values)
        for index, (choice, own) in enumerate(self.choices):
            settings |= table(choice.show, values | own) if answer.typed == str(index) else {}
        return settings

    def figure(self, answer: Answer, outcomes: Texts | None = None) -> Figure:
        """A goal, a hint and the drawing all ask for the same one, so the last is kept."""
        asked = answer._replace(tried=None, misses=0), self.values(answer), outcomes or {}
        if self._last_figure is None or self._last_figure[0] != asked:
            self._last_figure = asked, self._figure(answer, outcomes)
        return self._last_figure[1]

    def _figure(self, answer: Answer, outcomes: Texts | None) -> Figure:
        module, count = figure_module(self.scene.figure), self.sorted_count(answer)
        setting = Setting(
            *(self.lesson, self.prose.text, self.bins, self.cards, count, outcomes or {}),
            *(self.scene.exercise, answer.run, answer.working_shown),
        )
        return Figure(self.scene.figure, module.view(module.Show(**self.settings(answer)), setting))

    def names(self, answer: Answer) -> Values:
        """What a goal, a hint and the answer can speak of."""
        return self.values(answer) | {"figure": self.figure(answer).view}


def scripts(environment: Environment, lesson: Lesson, step: Step) -> dict[str, Script]:
    """A scene is left out with the step that it reviews."""
    if not step.scenes:
        return {}
    prose = Prose(environment, lesson, step, FUNCTIONS)
    prose.facts |= prose.table(step.let)
    return {
        scene.id: Script(scene, step, lesson, prose)
        for scene in step.scenes
        if prose.allows(scene.only_if) and (not scene.review or lesson.reviewed(scene))
    }
