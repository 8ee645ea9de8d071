"""Drives one activity through the call that the browser makes, without a browser."""

import json
import random
from functools import cache

from bs4 import BeautifulSoup

from pycore.app import Editions

editions = cache(Editions)
LABS = ("wald", "replicates", "strata", "scores", "threshold")
ACTIVITIES = (
    "denominators",
    "ranking",
    "matrix",
    "narrowing",
    "repeated-samples",
    "left-out",
    *LABS,
    "check",
    "practice",
    "worksheets",
    "make-it-mine",
)
TEXTS = (
    *(
        "0",
        "1",
        "2",
        "25",
        "50",
        "80",
        "99",
        "100",
        "240",
        "300",
        "301",
        "1,000",
        "20000",
        "100000",
    ),
    *("999999999", "1000000000", "1000000001", "0.0001", "0.01", "99.9", "99,9999", "240/300"),
    *(
        "",
        " ",
        "-1",
        "1.5",
        "1.000",
        "nan",
        "٢٤",
        "<b id=x>",
        '"',
        "{{ 7 * 7 }}",
        "\ud800",
        "9" * 99,
    ),
)
SCORE_LISTS = (
    "1 5",
    "2.5;3,25;4",
    "<b id=x>\n3\n4",
    "4,5",
    "3 3 3.000001",
    "-2 900",
    "</textarea>",
)


class Student:
    def __init__(self, player, activity, edits=""):
        self.player, self.activity, self.state, self.edits = player, activity, None, edits
        self.do()

    def do(self, *events):
        self.request = json.dumps(
            {"activity": self.activity, "edits": self.edits, "state": self.state, "events": events}
        )
        self.answer = json.loads(editions(self.player).answer(self.request))
        self.state = self.answer["state"]
        self.page = BeautifulSoup(self.answer["html"], "html.parser")
        return self

    def wait(self):
        """Until the simulation is done."""
        while self.answer["more"]:
            self.do()
        return self

    def type(self, name, text):
        """Key by key over the old text, then leaving the field."""
        keys = [("edit", name, text[:length]) for length in range(1, len(text))]
        return self.do(*keys, ("edit", name, text), ("commit", name, ""))

    def open(self, query):
        return self.do(("link", "", query))

    def reloaded(self, player=None):
        """The same student on a fresh page, which has only what the browser stored."""
        later = Student(player or self.player, self.activity, self.edits)
        return later.do(("restore", "", json.dumps(self.answer["progress"]))).wait()

    def press(self, label):
        button = next(b for b in self.page.select("button") if b.get_text().startswith(label))
        return self.do(("press", button["name"], button.get("value", "")))

    def text(self, selector):
        return " ".join(" ".join(part.get_text() for part in self.page.select(selector)).split())

    def value(self, name):
        return self.page.select_one(f'input[name="{name}"]')["value"]

    def rate(self, metric):
        return self.text(f'[data-metric="{metric}"] .value').replace("95% interval ", "")

    @property
    def stale(self):
        return bool(self.page.select(".stage.stale, .question.stale, .editor-bar .caution"))

    @property
    def done(self):
        return [task["data-task"] for task in self.page.select("[data-task].done")]


def wander(player, activity, seed, moves):
    """A student who uses the page's controls at random, yielded after each move."""
    rng, student = random.Random(seed), Student(player, activity)
    for _ in range(moves):
        if student.answer["more"] and rng.random() < 0.5:
            yield student.do()
            continue
        wrong = student.page.select("[aria-invalid]")
        if wrong and rng.random() < 0.7:
            yield student.do(("edit", wrong[0]["name"], rng.choice(TEXTS[:9])))
            continue
        control = rng.choice(student.page.select("input, textarea, button[name]:not([name=save])"))
        name = control.get("name") or control["data-slides"]
        if control.name == "button":
            events = [("press", name, control.get("value", ""))]
        elif control.get("type") == "range":
            events = [
                ("slide", name, str(rng.randint(0, int(control["max"])))),
                ("commit", name, ""),
            ]
        elif rng.random() < 0.1:
            events = [("link", "", f"{name}={rng.choice(TEXTS)}")]
        else:
            texts = SCORE_LISTS if control.name == "textarea" else TEXTS
            text = control["value"] if control.get("type") == "radio" else rng.choice(texts)
            events = [("edit", name, text), (rng.choice(["commit", "enter"]), name, "")]
        yield student.do(*events)
