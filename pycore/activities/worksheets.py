"""Numbered variants of one worksheet, and their worked answers, to print."""

from typing import NamedTuple

from pycore.engine.activity import Activity
from pycore.engine.state import State
from pycore.forms.inputs import Input, Values, choice, count
from pycore.practice.problem import Problem
from pycore.practice.series import TOPIC, problem

MAX_VARIANTS = 40
MAX_PROBLEMS = 12


class View(NamedTuple):
    sheets: list[list[Problem]]
    is_key: bool
    topic: str
    seed: int


class Worksheets(Activity[None]):
    def declare(self) -> list[Input]:
        return [
            TOPIC,
            count("variants", "Variants", 2, least=1, most=MAX_VARIANTS),
            count("problems", "Problems", 6, least=1, most=MAX_PROBLEMS),
            count("seed", "Set", 1),
            choice("show", "Show", {"sheets": "Worksheets", "key": "Answer key"}),
        ]

    def view(self, values: Values, state: State[None]) -> View:
        topic, seed, classes = values["topic"], values["seed"], self.lesson.start_matrix.classes
        numbers = range(1, values["problems"] + 1)
        sheets = [
            [problem(topic, seed, number, classes, variant) for number in numbers]
            for variant in range(1, values["variants"] + 1)
        ]
        return View(sheets, values["show"] == "key", TOPIC.options[topic], seed)
