"""One browser's storage, and a student who works in it."""

import json
import random
from urllib.parse import urlencode

from pycore.editing.record import write_record
from pycore.engine.edition import Edits
from pycore.homework.assignment import Assignment
from pycore.homework.hand_in_file import HandInFile, write_hand_in
from pycore.homework.work import Attempt
from pycore.scenes.playing import solved
from tests.activities.student import Student

LABS = ("compare", "threshold", "precision", "strata", "wald", "replicates", "scores")
EVERYTHING = {f"count.{name}": "yes" for name in ("lesson", *LABS)} | {"homework.problems": "12"}


def edits(typed):
    return write_record(Edits("class", typed))


class Tab(Student):
    def __init__(self, device, address):
        step, _, scene = address.partition("/")
        self.device = device
        super().__init__(device.app, step, device.edits, scene, device.stored, device.audience)
        self.do(("restore", "", device.stored.get(step, "null")))

    def do(self, *events):
        super().do(*events)
        if self.answer["progress"]:
            self.device.stored[self.activity] = json.dumps(self.answer["progress"])
        if self.answer.get("records"):
            self.device.store(self.answer["records"])
            super().do()
        return self

    def enter(self, text):
        name = f"{self.scene}:answer" if self.scene else self.page.select_one("input")["name"]
        return self.type(name, text).do(("enter", name, ""))


class Device:
    def __init__(self, app, edits="", audience="students"):
        self.app, self.edits, self.audience, self.stored = app, edits, audience, {}

    def at(self, address):
        return Tab(self, address)

    def store(self, records):
        for step, record in records.items():
            self.stored.pop(step, None)
            self.stored.update({step: json.dumps(record["saved"])} if record else {})

    def hand_in(self, name, moment="2027-01-06T10:00:00.000Z 0.5"):
        tab = self.at("hand-in").type("name", name).do(("press", "save", moment))
        return tab.answer["download"]["text"]

    def open(self, text):
        return self.at("hand-in").do(("text", "", text))

    def outcomes(self):
        steps = [step for step in self.stored if step != "hand-in"]
        found = (self.at(step).answer["outcomes"] for step in steps)
        return {address: it for each in found for address, it in each.items() if it}

    def sync(self, suspend_data="", interactions=0, is_new=True):
        site = {"suspend_data": suspend_data, "interactions": interactions, "is_new": is_new}
        request = {"edits": self.edits, "audience": "course", "site": site, "stored": self.stored}
        update = json.loads(self.app.answer(json.dumps(request)))
        self.store(update["records"])
        return update | {"values": dict(update["values"])}

    def finish(self, seed=0):
        """Every scene, question and task, each after a mistake wherever one can be made."""
        rng, assignment = random.Random(seed), Assignment(self.app.edition(self.edits, None))
        for step in assignment.steps:
            tab, problem_set = self.at(step), 0
            if step == "problems":
                problem_set = tab.do(("press", "begin", str(seed))).state["memory"]["seed"]
            for key, item in assignment.items(step, problem_set).items():
                tab.do(*_events(item, rng)).wait()
                if step == "problems" and key != "p12":
                    tab.do(("press", "step", "1"))
        return self


def _events(item, rng):
    script, question = item.script, item.question
    name = f"{item.key}:answer" if script else item.key
    if item.task:
        return [("press", "solve", item.task.goal)]
    if question and not question.otherwise:
        picks = sorted(enumerate(question.options), key=lambda each: bool(each[1].right))
        return [("press", name, str(index)) for index, _ in (picks[0], picks[-1])]
    if question:
        tries = [f"{rng.randrange(1, 9)}/{rng.randrange(997, 9999)}", question.right.text]
        fields = (
            [f"{item.key}:top", f"{item.key}:bottom"] if script and script.scene.fraction else None
        )
        return [
            event
            for text in tries
            for pairs in [zip(fields, text.split("/"), strict=True) if fields else [(name, text)]]
            for event in (*(("edit", *pair) for pair in pairs), ("enter", name, ""))
        ]
    return [(kind, f"{item.key}:{part}", value) for kind, part, value in _moves(script, rng)]


def _moves(script, rng):
    if script.scene.exercise:
        run = json.dumps({"code": (code := f"secret = {rng.random()}"), "ending": "passed"})
        return [("edit", "code", code), ("run", "code", run)]
    if cards := script.scene.cards:
        wrong = next(key for key in script.bins if key != cards[0].bin)
        picks = [f"0 {wrong}", *(f"{index} {each.bin}" for index, each in enumerate(cards))]
        return [("press", "card", pick) for pick in picks]
    controls = {name: each for name, each in script.controls.items() if not each.after}
    sliders = [name for name, each in controls.items() if each.slides]
    moves = [("slide", name, str(rng.randrange(len(controls[name].positions)))) for name in sliders]
    moves += [("press", "check", "")]
    end = solved(script).inputs
    for name in controls:
        keys = (f"{name}_lowest", f"{name}_highest", name)
        moves += [("edit", name, end[key]) for key in keys if key in end]
    return [*moves, ("press", "check", "")]


def class_files(edition, size, seed=0, skill=0.6):
    """Hand-in files by name, written directly, since playing thousands would be slow."""
    rng, assignment, files = random.Random(seed), Assignment(edition), {}
    ends = {it.key + it.step: solved(it.script) for it in assignment.counted() if it.script}

    def tries(item):
        question, script = item.question, item.script
        if question:
            given = [
                it.text if question.otherwise else str(i) for i, it in enumerate(question.options)
            ]
            right = (
                str(given[question.options.index(question.right)]) if item.has_right_answer else "0"
            )
            first = (
                right
                if rng.random() < skill
                else str(rng.choices(given, range(len(given), 0, -1))[0])
            )
            return right if rng.random() < 0.9 else first, first
        end = ends[item.key + item.step]
        moved = {
            f"{name}_highest": str(
                rng.randrange(int(end.inputs.get(f"{name}_highest", 0)), len(it.positions))
            )
            for name, it in script.controls.items()
            if it.slides
        }
        return (end.typed or urlencode(end.inputs | moved),) * 2

    for number in range(size):
        problem_set, answers = rng.randrange(1, 2**32), {}
        for item in assignment.counted(problem_set):
            if rng.random() < 0.97:
                answers.setdefault(item.step, {})[item.key] = Attempt(item.stamp, *tries(item))
        about = edition.id, assignment.stamp, f"{number:016x}", f"Student {number + 1}"
        file = HandInFile(*about, "2027-01-06T10:00:00Z", problem_set, answers)
        files[f"accuracy-Student-{number + 1}.json"] = write_hand_in(file)
    return files
