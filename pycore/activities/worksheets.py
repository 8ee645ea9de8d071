"""Numbered variants of one worksheet, and their worked answers, to print."""

from fractions import Fraction

from pycore.engine.activity import Activity, Context
from pycore.engine.state import State
from pycore.forms.inputs import Input, Values, choice, count
from pycore.practice.series import TOPIC, problem

MAX_VARIANTS = 40
MAX_PROBLEMS = 12


class Worksheets(Activity):
    def declare(self) -> list[Input]:
        return [
            TOPIC,
            count("variants", "Variants", 2, least=1, most=MAX_VARIANTS),
            count("problems", "Problems", 6, least=1, most=MAX_PROBLEMS),
            count("seed", "Set", 1),
            choice("show", "Show", {"sheets": "Worksheets", "key": "Answer key"}),
        ]

    def is_complete(self, state: State) -> bool:
        return False

    def view(self, values: Values, state: State) -> Context:
        topic, seed, classes = values["topic"], values["seed"], self.lesson.start_matrix.classes
        numbers = range(1, values["problems"] + 1)
        return {
            "sheets": [
                [problem(topic, seed, number, classes, variant) for number in numbers]
                for variant in range(1, values["variants"] + 1)
            ],
            "share": Fraction,
            "is_key": values["show"] == "key",
            "topic": TOPIC.options[topic],
            "seed": seed,
        }
