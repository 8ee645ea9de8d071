"""One step's passages, with their numbers worked out."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from jinja2 import Environment, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from pycore.content.lesson import Lesson, Option, Prediction, Question, Step
from pycore.content.passage import Table, Text, Words

Facts = dict[str, object]


class Prose:
    def __init__(self, environment: Environment, lesson: Lesson, step: Step, facts: Facts) -> None:
        presets = {name: step.start | preset.inputs for name, preset in step.presets.items()}
        data = {"lesson": lesson, "study": lesson.recorded, "start": step.start, "presets": presets}
        taught = {"taught": [each.name for each in lesson.steps]}
        own = {"story": lesson.story, "words": self._within}
        self.environment, self.facts = environment, data | taught | own | facts | step.given
        self._plain, self._words = lesson.plain, lesson.words
        # For a passage that quotes nothing of the activity's current numbers.
        self.text = cache(self.render)

    def render(self, passage: Text, view: Mapping[str, object] = {}) -> Markup:
        if (words := self._words.get(passage)) is not None:
            return self.filled(words, view)
        if not passage or passage in self._plain:
            return Markup(self._plain.get(passage, ""))
        return Markup(self.environment.get_template(passage).render(self.facts, **view))

    def filled(self, words: Words, view: Mapping[str, object] = {}) -> Markup:
        pieces = (self.render(each, view) if i % 2 else each for i, each in enumerate(words))
        return Markup("".join(pieces))

    @pass_context
    def _within(self, context: Context, passage: Text) -> Markup:
        """One passage inside another, or inside a table."""
        return self.render(passage, context.get_all())

    def table(self, table: Table, view: Mapping[str, object] = {}) -> dict[str, Any]:
        if not table:
            return {}
        module = self.environment.get_template(table).make_module({**self.facts, **view})
        values: dict[str, Any] = vars(module)["table"]
        return values

    def allows(self, only_if: Text) -> bool:
        return not only_if or self.holds(only_if)

    def holds(self, condition: bool | Text, view: Mapping[str, object] = {}) -> bool:
        return condition if isinstance(condition, bool) else bool(self.render(condition, view))

    def worded(self, asked: Question | Prediction) -> Question:
        """The same question in its final words, with each option right or wrong."""
        question = asked if isinstance(asked, Question) else Question(*asked, id="predict")
        options = tuple(
            Option(self.text(text), self.text(why), self.holds(right))
            for text, why, right in question.options
        )
        ask, otherwise = self.text(question.ask), self.text(question.otherwise)
        return question._replace(ask=ask, options=options, otherwise=otherwise)
