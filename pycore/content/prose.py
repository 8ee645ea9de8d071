"""One step's passages, with their numbers worked out."""

from collections.abc import Mapping
from functools import cache

from jinja2 import Environment
from markupsafe import Markup

from pycore.content.lesson import Lesson, Option, Prediction, Question, Step, Text

Facts = dict[str, object]


class Prose:
    def __init__(self, environment: Environment, lesson: Lesson, step: Step, facts: Facts) -> None:
        presets = {name: step.start | preset.inputs for name, preset in step.presets.items()}
        data = {"lesson": lesson, "study": lesson.recorded, "start": step.start, "presets": presets}
        self.environment, self.facts = environment, data | facts | step.given
        # For a passage that quotes nothing of the activity's current numbers.
        self.text = cache(self.render)

    def render(self, passage: Text, view: Mapping[str, object] = {}) -> Markup:
        return Markup(self.environment.get_template(passage).render(self.facts, **view))

    def holds(self, condition: bool | Text) -> bool:
        return condition if isinstance(condition, bool) else bool(self.text(condition))

    def worded(self, asked: Question | Prediction) -> Question:
        """The same question in its final words, with each option right or wrong."""
        question = asked if isinstance(asked, Question) else Question(*asked, id="predict")
        options = tuple(
            Option(self.text(text), self.text(why), self.holds(right))
            for text, why, right in question.options
        )
        otherwise = question.otherwise and self.text(question.otherwise)
        return question._replace(ask=self.text(question.ask), options=options, otherwise=otherwise)
