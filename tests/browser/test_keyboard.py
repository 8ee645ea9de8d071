"""Every scene is finished, and left, by keys alone."""

import pytest
from playwright.sync_api import expect

from tests.activities.student import SCENES
from tests.exercises.written import BALANCED, RATES, WILSON

CODE = {"rates": RATES, "balanced": BALANCED, "wilson": WILSON}
STEPS = list(dict.fromkeys(address.split("/")[0] for address in SCENES))


class Typist:
    def __init__(self, lesson, script):
        self.lesson, self.script, self.scene = lesson, script, script.scene
        self.keyboard = lesson.page.keyboard

    def reach(self, selector):
        target = self.lesson.find(selector).first
        if not target.evaluate("element => element === document.activeElement"):
            self.lesson.tab_to(target)
        return target

    def press(self, selector):
        self.reach(selector)
        self.keyboard.press("Enter")
        self.lesson.settle()

    def arrows(self, count):
        for _ in range(abs(count)):
            self.keyboard.press("ArrowRight" if count > 0 else "ArrowLeft")
        self.lesson.settle()

    def set(self, name, value):
        control, full_name = self.script.controls[name], f"{self.scene.id}:{name}"
        named = f'[name="{full_name}"]'
        if control.slides:
            slider = self.reach(f'[data-slides="{full_name}"]')
            self.arrows(int(control.text(value)) - int(slider.input_value()))
        elif control.kind == "counter":
            while not self.is_done:
                self.press(named)
        elif control.kind == "number":
            self.reach(named)
            self.keyboard.type(str(value))
        elif control.kind == "menu":
            self.reach(named)
            for _ in range([*control.options].index(value) + 1):
                self.keyboard.press("ArrowDown")
        else:
            self.reach(named)
            self.arrows([*control.options].index(value))

    @property
    def is_done(self):
        return self.lesson.find(".scene.done").count() == 1

    def finish(self):
        scene, question = self.scene, self.script.question
        for name, wanted in self.script.prose.table(scene.solution).items():
            for value in wanted if isinstance(wanted, tuple) else [wanted]:
                self.set(name, value)
        for number, card in enumerate(scene.cards):
            self.press(f'[value="{number} {card.bin}"]')
        if scene.exercise:
            self.reach(".cm-content")
            self.keyboard.press("Control+a")
            self.keyboard.insert_text(CODE[scene.exercise])
            self.keyboard.press("Escape")
            self.press("[data-runs]")
        elif scene.otherwise:
            self.reach("[data-action] input")
            for part in question.right.text.split("/") if scene.fraction else [question.right.text]:
                self.keyboard.type(part)
                self.keyboard.press("Tab")
        elif question:
            self.press(f'.options [value="{question.options.index(question.right)}"]')
        if scene.button or scene.otherwise:
            self.press(f'[name="{scene.id}:check"]')


@pytest.mark.parametrize("step", STEPS)
def test_each_scene_is_finished_and_left_by_keys(lesson, app, step):
    addresses = [address for address in SCENES if address.startswith(f"{step}/")]
    scripts = app.original.activity(step).scripts
    lesson.go(addresses[0])
    for address in addresses:
        expect(lesson.part).to_have_id(address)
        typist = Typist(lesson.settle(), scripts[address.split("/")[1]])
        if typist.script.has_action:
            typist.finish()
            expect(lesson.find(".scene.done .feedback"), address).to_be_visible()
            expect(lesson.find(".feedback.mistaken"), address).to_have_count(0)
        typist.press("[data-next]")
    expect(lesson.part).not_to_have_id(addresses[-1])
