"""An instructor's own story: its fields, and the lesson retold with it and without the study."""

from markupsafe import escape

from pycore.content.lesson import Addresses, Lesson, Recorded, Step
from pycore.content.scene import Card, Scene
from pycore.content.story import RuleLine, Starter, Story
from pycore.editing.fields import FieldReader
from pycore.forms.inputs import Texts
from pycore.text.names import MAX_CLASSES, read_name

RULE_LINES = [f"rule{number}" for number in range(1, MAX_CLASSES + 1)]
SETTINGS = ("story", "story.setting", "story.unit", "story.system", "story.real")


def example_cases(lesson: Lesson) -> dict[str, Card]:
    """By their fields' prefixes. Each keeps its mark, since later scenes count on those."""
    scenes = (scene for step in lesson.steps for scene in step.scenes if scene.figure == "marking")
    cards = next((scene.cards for scene in scenes), ())
    return {f"case{number}": card for number, card in enumerate(cards, 1)}


def example_fields(lesson: Lesson) -> list[str]:
    cases = [f"{case}.{key}" for case in example_cases(lesson) for key in ("text", "response")]
    return [f"{line}.{key}" for line in RULE_LINES for key in ("text", "decision")] + cases


def class_pickers(typed: Texts) -> list[str]:
    """The fields that hold a class's number."""
    ends = (".decision", ".response")
    return ["always", *(key for key in typed if key.endswith(ends) and typed[key].isdecimal())]


def starter_texts(lesson: Lesson, starter: Starter) -> Texts:
    """All but its matrices."""
    numbers = {name: str(number) for number, name in enumerate(starter.classes, 1)}
    settings = ("yes", starter.setting, starter.unit, starter.system, "")
    texts = dict.fromkeys(example_fields(lesson), "") | dict(zip(SETTINGS, settings, strict=True))
    for line, (text, decision) in zip(RULE_LINES, starter.rule, strict=False):
        texts |= {f"{line}.text": text, f"{line}.decision": numbers.get(decision, "")}
    for case, (text, response) in zip(example_cases(lesson), starter.cases, strict=False):
        texts |= {f"{case}.text": text, f"{case}.response": numbers.get(response, response)}
    return texts | {"lesson.title": starter.title}


def retold(fields: FieldReader, lesson: Lesson) -> Lesson:
    """The starting matrix becomes the results of the story's system."""
    study, data = fields.original.lesson.recorded, lesson.matrix
    system = fields.read("story.system", read_name, "")
    if system.casefold() == study.system.casefold():
        fields.refuse("story.system", "That is the study’s system. Give yours another name.")
    rows = zip(data.classes, data.start, strict=True)
    valid = sum(sum(row[:-1]) for row in data.start)
    correct = sum(row[index] for index, row in enumerate(data.start))
    recorded = Recorded(system, {name: sum(row) for name, row in rows}, valid, correct)
    if (correct, valid, sum(recorded.sizes)) == (study.correct, study.valid, sum(study.sizes)):
        fields.refuse("start.r1c1", "These are the study’s counts. Give your story its own.")
    lines = [line for line in RULE_LINES if fields.typed[f"{line}.text"].strip()]
    rule = tuple(_rule_line(fields, data.classes, line) for line in lines or RULE_LINES[:1])
    unit, is_real = fields.read("story.unit", read_name, ""), bool(fields.typed["story.real"])
    cards = tuple(_card(fields, data.classes, *each) for each in example_cases(lesson).items())
    return lesson._replace(
        story=Story(fields.passage("story.setting"), unit, rule, is_real),
        recorded=recorded,
        matrix=data._replace(illustrative=data.start),
        steps=tuple(_step(step, cards) for step in lesson.steps),
        labs=tuple(_step(step, ()) for step in lesson.labs),
        addresses=Addresses("", *lesson.addresses[1:]),
    )


def _picked(fields: FieldReader, classes: tuple[str, ...], field: str) -> str:
    by_number = {str(number): name for number, name in enumerate(classes, 1)}
    if fields.typed[field] not in by_number:
        fields.refuse(field, "Pick one of the classes.")
    return by_number.get(fields.typed[field], "")


def _rule_line(fields: FieldReader, classes: tuple[str, ...], line: str) -> RuleLine:
    text = fields.read(f"{line}.text", lambda text: read_name(text, 80), "")
    return RuleLine(text, _picked(fields, classes, f"{line}.decision"))


def _card(fields: FieldReader, classes: tuple[str, ...], case: str, card: Card) -> Card:
    field = f"{case}.response"
    if card.bin != "invalid":
        response = _picked(fields, classes, field)
    else:
        response = fields.read(field, lambda text: read_name(text, 80), "")
        if response.casefold().strip(".!") in map(str.casefold, classes):
            fields.refuse(field, "That is a decision. Write a response that decides nothing.")
    label = fields.stating(field, (str(escape(response)),))
    return card._replace(text=fields.passage(f"{case}.text"), label=label)


def _step(step: Step, cards: tuple[Card, ...]) -> Step:
    return step._replace(scenes=tuple(_scene(scene, cards) for scene in step.scenes))


def _scene(scene: Scene, cards: tuple[Card, ...]) -> Scene:
    body, answer, hint, why = scene.retold
    if cards and scene.figure == "marking":
        scene = scene._replace(cards=tuple(each._replace(hint=hint, why=why) for each in cards))
    return scene._replace(body=body or scene.body, answer=answer or scene.answer)
