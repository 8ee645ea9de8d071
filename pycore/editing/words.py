"""The passages of a scene that an instructor can reword, and their own words for them."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment

from pycore.content.lesson import Lesson, Step
from pycore.content.passage import Text, Words
from pycore.content.scene import Retelling, Scene
from pycore.editing.markdown import read_markdown
from pycore.forms.inputs import Texts
from pycore.text.numbers import InputError
from pycore.text.records import RecordError, from_data

# One field holds all that were changed, as JSON, since the lesson has a thousand passages.
WORDS = "words"
COMMON_BLANKS_FILE = "blanks"
LABELS = {
    "title": "Title",
    "(body)?": "Text",
    r"(show|then)\.source": "Where it is quoted from",
    r"(show|then)\.text": "Quoted words",
    r"show\.rule\.(\d+)\.text": r"Line \1 of the rule",
    "ask": "Instruction",
    "button": "Button",
    r"cards\.(\d+)\.text": r"Card \1",
    r"cards\.(\d+)\.label": r"Card \1, second line",
    r"(?:cards\.(\d+)\.)?hint": r"Hint \1",
    r"(?:cards\.(\d+)\.)?why": r"After card \1",
    r"options\.(\d+)\.text": r"Option \1",
    r"options\.(\d+)\.why": r"Feedback on option \1",
    r"hints\.(\d+)\.text": r"Hint \1",
    "otherwise": "Feedback on any other answer",
    "answer": "Once it is done",
}


class Passage(NamedTuple):
    name: Text
    # Its place in the scene, such as options.2.why.
    key: str
    markdown: str
    # Those that it came with, and all that it can use.
    own_blanks: Texts
    blanks: Texts

    @property
    def label(self) -> str:
        found = ((re.fullmatch(key, self.key), label) for key, label in LABELS.items())
        return next((match.expand(label).strip() for match, label in found if match), "Figure")

    @property
    def rank(self) -> tuple[int, int, int]:
        """A card's or an option's passages stay together."""
        group, *numbers = re.findall(r"^\w*|\d+", self.key)
        places = [index for index, key in enumerate(LABELS) if re.fullmatch(key, self.key)]
        start = next((index for index, key in enumerate(LABELS) if key.startswith(f"{group}\\")), 0)
        own = min(places, default=len(LABELS))
        return (start, int(numbers[0]), own) if numbers else (own, 0, 0)


def passages_file(step: str) -> str:
    return f"blanks of {step}"


@cache
def _listed(environment: Environment, name: str) -> Any:
    return json.loads(environment.get_template(name).render())


def common_blanks(environment: Environment) -> Texts:
    blanks: Texts = _listed(environment, COMMON_BLANKS_FILE)
    return blanks


def passages_of(
    environment: Environment, lesson: Lesson, step: Step, scene: Scene
) -> list[Passage]:
    """Those in use. The values that a typed answer is matched against are not words."""
    place = _place(step, scene)
    written = _listed(environment, passages_file(step.name))
    in_use = {*_texts(scene._replace(retold=Retelling()))}
    in_use -= {each.text for each in scene.options if scene.otherwise}
    has_figure_words = not (lesson.story and scene.figure == "marking")
    # These are worked out from the lesson's numbers alone, so they hold in every passage.
    shared = dict(common_blanks(environment))
    for name in (scene.title, scene.body, scene.ask):
        shared |= written[name][1] if name in written else {}
    return [
        Passage(name, key, markdown, blanks, shared | blanks)
        for name, (markdown, blanks) in written.items()
        if f"{name}.".startswith(f"{place}.")
        for key in [name.removeprefix(place).removeprefix(".").removeprefix("retold.")]
        if name in in_use or (has_figure_words and re.search(r"(^|\.)(show|then)\.", key))
    ]


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, tuple):
        for each in value:
            yield from _texts(each)
    elif isinstance(value, str):
        yield value


def own_words(text: str) -> Texts:
    try:
        return from_data(Texts, json.loads(text or "{}"))
    except json.JSONDecodeError, RecordError, RecursionError:
        raise InputError("The link’s words cannot be read. Press Undo all.") from None


def with_words(text: str, passage: Passage, markdown: str) -> str:
    words = own_words(text) | {passage.name: markdown}
    if markdown == passage.markdown:
        del words[passage.name]
    return json.dumps(words, sort_keys=True) if words else ""


def read_passage(lesson: Lesson, passage: Passage, markdown: str) -> Words:
    is_body = passage.key in ("", "body")
    return read_markdown(
        markdown,
        passage.blanks,
        {term.id for term in lesson.terms},
        is_block=is_body,
        may_be_empty=is_body or passage.key.endswith(("why", "answer", "source")),
    )


def reworded(environment: Environment, lesson: Lesson, text: str) -> Lesson:
    """A message starts with the address of the scene at fault."""
    own, words = own_words(text), dict(lesson.words)
    for step in lesson.pages:
        for scene in step.scenes:
            place = _place(step, scene)
            is_changed = any(name.startswith(place) for name in own)
            for each in passages_of(environment, lesson, step, scene) if is_changed else ():
                try:
                    if each.name in own:
                        words[each.name] = read_passage(lesson, each, own[each.name])
                except InputError as error:
                    raise InputError(f"{step.name}/{scene.id}: {error}") from None
    return lesson._replace(words=words)


def _place(step: Step, scene: Scene) -> str:
    """How the names of a scene's passages start."""
    return f"steps/{step.name}.md: scenes.{scene.id}"
