"""An instructor's own questions, which become the last scenes of Check."""

from markupsafe import escape

from pycore.content.homework import CHECK
from pycore.content.lesson import Lesson, Option, Question
from pycore.content.marking import recognised
from pycore.content.scene import Choice, Scene
from pycore.editing.fields import FieldReader
from pycore.forms.inputs import Texts
from pycore.text.numbers import InputError, read_number, read_share

OWN_QUESTIONS = [f"question{number}" for number in range(1, 13)]
OPTIONS = ("1", "2", "3", "4")
WRITTEN = ("ask", "otherwise", *(key + each for each in OPTIONS for key in ("text", "why")))
# A blank kind is a choice. For a number, the first option is the right one.
QUESTION_KEYS = ("kind", "right", *WRITTEN)
NUMBER = "number"
TRY_AGAIN = "Check your working, and try again."


def is_begun(typed: Texts, question: str) -> bool:
    return any(typed[f"{question}.{key}"].strip() for key in WRITTEN)


def takes_questions(lesson: Lesson) -> bool:
    return any(step.name == CHECK and step.scenes for step in lesson.steps)


def with_questions(fields: FieldReader, lesson: Lesson, size: int) -> Lesson:
    begun = [each for each in OWN_QUESTIONS[:size] if is_begun(fields.typed, each)]
    if not begun:
        return lesson
    if not takes_questions(lesson):
        fields.refuse(f"{begun[0]}.ask", "Your questions go in Check. Bring that step back.")
    scenes = tuple(_scene(fields, each, number) for number, each in enumerate(begun, 1))
    steps = (
        step._replace(scenes=step.scenes + scenes, minutes=step.minutes + len(scenes))
        if step.name == CHECK
        else step
        for step in lesson.steps
    )
    return lesson._replace(steps=tuple(steps))


def _scene(fields: FieldReader, question: str, number: int) -> Scene:
    is_number = fields.typed[f"{question}.kind"] == NUMBER
    title = fields.stating(f"{question} title", (f"Your instructor’s question {number}",))
    ask = "Type your answer." if is_number else "Pick one."
    scene = Scene(question, title, "", "quote", ask=fields.stating(ask, (ask,)))
    scene = scene._replace(quote=fields.passage(f"{question}.ask"))
    used = [
        each
        for each in OPTIONS
        if (fields.typed[f"{question}.text{each}"] + fields.typed[f"{question}.why{each}"]).strip()
    ]
    return (_number if is_number else _choice)(fields, scene, used)


def _why(fields: FieldReader, scene: Scene, option: str) -> str:
    return fields.passage(f"{scene.id}.why{option}", may_be_empty=True)


def _choice(fields: FieldReader, scene: Scene, used: list[str]) -> Scene:
    unused = [each for each in OPTIONS if each not in used]
    used = sorted(used + unused[: max(0, 2 - len(used))])  # A choice needs two.
    right, texts = fields.typed[f"{scene.id}.right"], set()
    for each in used:
        field = f"{scene.id}.text{each}"
        if (text := fields.typed[field].strip().casefold()) and text in texts:
            fields.refuse(field, "Another option says the same.")
        texts.add(text)
    options = tuple(
        Choice(fields.passage(f"{scene.id}.text{each}"), _why(fields, scene, each), each == right)
        for each in used
    )
    if right not in used:
        fields.refuse(f"{scene.id}.right", "Mark the option that is right.")
    return scene._replace(options=options)


def _number(fields: FieldReader, scene: Scene, used: list[str]) -> Scene:
    any_number, options = not _is_rate(fields.typed[f"{scene.id}.text1"]), []
    known: list[Option] = []
    for each in sorted({"1", *used}):
        field = f"{scene.id}.text{each}"
        value = fields.read(field, read_number if any_number else read_share, None)
        if value and recognised(Question("", tuple(known), any_number=any_number), value):
            fields.refuse(field, "This is too near an answer above to be told from it.")
        known += [Option(fields.typed[field], "")] if value else []
        text = fields.stating(field, (str(escape(fields.typed[field].strip())),))
        options.append(Choice(text, _why(fields, scene, each), each == "1"))
    field = f"{scene.id}.otherwise"
    has_own = fields.typed[field].strip()
    otherwise = fields.passage(field) if has_own else fields.stating(field, (TRY_AGAIN,))
    return scene._replace(options=tuple(options), otherwise=otherwise, any_number=any_number)


def _is_rate(text: str) -> bool:
    """A student may round a rate to a whole percent, which would blur a very small one."""
    try:
        return ("%" in text or "/" in text) and 50 * read_share(text).value >= 1
    except InputError:
        return False
