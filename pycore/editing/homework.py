"""The editor's fields for what counts."""

from pycore.content.homework import CHECK, MAX_PROBLEMS, OWN_PROBLEMS, Homework
from pycore.content.lesson import Lesson, Step
from pycore.editing.fields import FieldReader
from pycore.forms.inputs import choice
from pycore.practice.series import TOPIC

SCORED = choice("scored", "A point is for", {"final": "The final answer", "first": "The first try"})


def countable(lesson: Lesson) -> dict[str, list[Step]]:
    """By their fields. The steps that teach share one."""
    check = [step for step in lesson.steps if step.name == CHECK]
    others = [step for step in lesson.steps if step.name != CHECK]
    groups = {"count.check": check, "count.lesson": others}
    for lab in lesson.labs:
        if (lab.scenes or lab.questions) and not any(scene.exercise for scene in lab.scenes):
            groups[f"count.{lab.name}"] = [lab]
    return {field: steps for field, steps in groups.items() if steps}


def homework_form(lesson: Lesson) -> dict[str, object]:
    counts, problems, topic, scored = lesson.homework
    form: dict[str, object] = {
        field: any(step.name in counts for step in steps)
        for field, steps in countable(lesson).items()
    }
    return form | {
        "homework.problems": problems,
        "homework.topic": topic,
        "homework.scored": scored,
    }


def read_homework(fields: FieldReader, lesson: Lesson) -> Homework:
    original = fields.original.lesson
    counts = [*original.homework.counts]
    for field, steps in countable(original).items():
        if fields.typed[field] != fields.defaults[field]:
            names = [step.name for step in steps]
            counts = [name for name in counts if name not in names] + names * bool(
                fields.typed[field]
            )
    if counts != [CHECK]:
        counts = [step.name for step in lesson.pages if step.name in counts]
    has_problems = any(tool.name == OWN_PROBLEMS for tool in lesson.tools)
    problems = fields.count("homework.problems", 0, MAX_PROBLEMS * has_problems)
    topic = fields.read("homework.topic", TOPIC.read, original.homework.topic)
    return Homework(
        tuple(counts), problems, topic, fields.read("homework.scored", SCORED.read, "final")
    )
