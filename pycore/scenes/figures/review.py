"""What each step taught, and whether the student should go back to it."""

from typing import Literal, NamedTuple

from pycore.content.lesson import Step
from pycore.scenes.figures.setting import Setting


class Show(NamedTuple):
    pass


class Line(NamedTuple):
    step: Step
    takeaway: str
    standing: Literal["learned", "revisit", "unfinished"]
    # The scene to go to, as STEP/ID, or else the step.
    address: str


class View(NamedTuple):
    lines: list[Line]


def view(show: Show, setting: Setting) -> View:
    return View([_line(step, setting) for step in setting.lesson.steps if step.takeaway])


def _line(step: Step, setting: Setting) -> Line:
    """A wrong guess or a second try is how a scene teaches. A later question is the test."""
    outcomes, own, takeaway = setting.outcomes, f"{step.name}/", setting.text(step.takeaway)
    failed = [
        taught.address
        for other in setting.lesson.steps
        for scene in other.scenes
        if (taught := setting.lesson.reviewed(scene))
        and taught.step is step
        and outcomes.get(f"{other.name}/{scene.id}", "") not in ("", "right")
    ]
    played = {address: each for address, each in outcomes.items() if address.startswith(own)}
    if failed := failed + [address for address, each in played.items() if each == "shown"]:
        return Line(step, takeaway, "revisit", failed[0])
    unfinished = [address for address, each in played.items() if each in ("", "missed")]
    if unfinished or not played:
        return Line(step, takeaway, "unfinished", [*unfinished, step.name][0])
    return Line(step, takeaway, "learned", step.name)
