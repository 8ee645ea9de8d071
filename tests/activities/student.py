"""Drives one activity through the call that the browser makes, without a browser."""

import json
import random
from functools import cached_property

from bs4 import BeautifulSoup

from accuracy_lesson.authoring.lesson_folder import bundled_folder, read_lesson

LESSON = read_lesson(bundled_folder()).lesson
ACTIVITIES = [step.name for step in LESSON.pages if step.activity]
# They have no Reset.
HOMEWORK = ("problems", "hand-in", "report")
CORE_SCENES, LAB_SCENES = (
    [f"{step.name}/{scene.id}" for step in steps for scene in step.scenes]
    for steps in (LESSON.steps, LESSON.labs)
)
SCENES = CORE_SCENES + LAB_SCENES
LABS = [step.name for step in LESSON.labs if step.tasks]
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
    def __init__(self, app, activity, edits="", scene="", stored=None, audience=""):
        self.scene, self.outcomes, self.stored, self.audience = scene, {}, stored, audience
        self.app, self.activity, self.state, self.edits = app, activity, None, edits
        self.do()

    def do(self, *events, fault=False):
        self.request = json.dumps(
            {"activity": self.activity, "edits": self.edits, "state": self.state, "events": events}
            | {"scene": self.scene, "outcomes": self.outcomes}
            | {"stored": self.stored or {}, "audience": self.audience}
        )
        self.reply = json.loads(self.app.answer(self.request))
        assert bool(self.reply["fault"]) == fault, self.reply["fault"]
        effects = [each for effects in self.reply["effects"] for each in effects.items()]
        self.answer = self.reply | {name: value for name, value in effects if value is not None}
        self.state = self.answer["state"]
        vars(self).pop("page", None)
        return self

    @cached_property
    def page(self):
        return BeautifulSoup(self.answer["html"], "html.parser")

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

    def reloaded(self, app=None):
        """The same student on a fresh page, which has only what the browser stored."""
        return Student(app or self.app, self.activity, self.edits, self.scene).restore(
            self.answer["progress"]
        )

    def restore(self, progress):
        return self.do(("restore", "", json.dumps(progress))).wait()

    def slide(self, name, *positions):
        return self.do(*(("slide", name, str(each)) for each in positions), ("commit", name, ""))

    def press(self, label):
        button = next(
            b for b in self.page.select("button") if b.get_text().strip().startswith(label)
        )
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


def controls(page):
    found = page.find_all(["input", "textarea", "button"]) + page.select(".scene select")
    return [
        each for each in found if each.get("name", each.get("data-slides")) not in (None, "save")
    ]


def random_use(app, activity, seed, moves, edits=""):
    """A student who uses the page's controls at random, yielded after each move.

    The activity can be STEP/SCENE.
    """
    step, _, scene = activity.partition("/")
    rng, student = random.Random(seed), Student(app, step, edits, scene)
    for _ in range(moves):
        if student.answer["more"] and rng.random() < 0.5:
            yield student.do()
            continue
        wrong = student.page.find_all(attrs={"aria-invalid": True})
        if wrong and rng.random() < 0.7:
            yield student.do(("edit", wrong[0]["name"], rng.choice(TEXTS[:9])))
            continue
        if not controls(student.page):
            yield student
            return
        control = rng.choice(controls(student.page))
        name = control.get("name") or control["data-slides"]
        if control.name == "button":
            events = [("press", name, control.get("value", ""))]
        elif control.get("type") == "range":
            events = [
                ("slide", name, str(rng.randint(0, int(control["max"])))),
                ("commit", name, ""),
            ]
        elif control.name == "select":
            events = [("edit", name, rng.choice(control.select("option"))["value"])]
        elif rng.random() < 0.1 and not scene:
            events = [("link", "", f"{name}={rng.choice(TEXTS)}")]
        else:
            texts = SCORE_LISTS if control.name == "textarea" else TEXTS
            text = control["value"] if control.get("type") == "radio" else rng.choice(texts)
            events = [("edit", name, text), (rng.choice(["commit", "enter"]), name, "")]
        yield student.do(*events)
