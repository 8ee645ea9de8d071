"""A scene in the editor: its passages to reword, and how it now reads."""

from typing import NamedTuple

from markupsafe import Markup

from pycore.content.lesson import Option
from pycore.editing.words import Passage, passages_of, read_passage
from pycore.engine.edition import Edition
from pycore.forms.inputs import Texts, Values
from pycore.scenes.drawing import Drawing, drawn_figure
from pycore.scenes.playing import solved
from pycore.scenes.script import Script
from pycore.text.numbers import InputError
from pycore.text.wording import bare


class ScenePreview(NamedTuple):
    title: Markup
    body: Markup
    figure: str
    drawing: Drawing
    ask: Markup
    options: tuple[Option, ...]


class WordsField(NamedTuple):
    passage: Passage
    label: str
    markdown: str
    problem: str
    # As a student reads it, if that differs.
    reads: Markup
    # What each of its own blanks now holds.
    blanks: dict[str, Markup]


def script_at(edition: Edition, address: str) -> Script | None:
    step, _, scene = address.partition("/")
    return edition.activity(step).scripts.get(scene) if step in edition.places else None


def scene_preview(script: Script) -> ScenePreview:
    scene, text = script.scene, script.prose.text
    drawing = drawn_figure(
        script.prose.environment, *script.figure(script.answer_in({})), "preview"
    )
    options = script.question.options if script.question else ()
    words = text(scene.title), text(scene.body)
    return ScenePreview(*words, scene.figure, drawing, text(scene.ask), options)


def editable(script: Script) -> list[Passage]:
    """In the order in which a student meets them."""
    passages = passages_of(script.prose.environment, script.lesson, script.step, script.scene)
    return sorted(passages, key=lambda each: each.rank)


def words_fields(script: Script, own: Texts) -> list[WordsField]:
    fields = []
    for passage in editable(script):
        markdown, names = own.get(passage.name, passage.markdown), _names(script, passage)
        prose, problem, reads = script.prose, "", Markup()
        try:
            reads = prose.filled(read_passage(script.lesson, passage, markdown), names)
        except InputError as error:
            problem = str(error)
        blanks = {name: bare(prose.render(it, names)) for name, it in passage.own_blanks.items()}
        is_plain = reads.striptags() == " ".join(markdown.split())
        fields.append(
            WordsField(
                passage,
                _label(script, passage),
                markdown,
                problem,
                Markup() if is_plain else reads,
                blanks,
            )
        )
    return fields


def _label(script: Script, passage: Passage) -> str:
    """A typed answer has no options to count."""
    for choice in script.scene.options if script.scene.otherwise else ():
        if choice.why == passage.name:
            return f"Feedback on the answer {script.prose.text(choice.text)}"
    return passage.label


def _names(script: Script, passage: Passage) -> Values:
    """As they are when the passage is read."""
    if passage.key in ("", "body", "title", "ask"):
        return {}
    for choice, own in script.choices:
        if passage.name in (choice.text, choice.why):
            return own
    is_guessed = script.scene.guess and passage.key.startswith("hints")
    first = script.answer_in({})
    return script.names(first._replace(solved=True) if is_guessed else solved(script))


def dropped_scenes(edition: Edition) -> list[Markup]:
    """The titles of those that the edition's numbers do not suit."""
    return [
        bare(script.prose.text(script.scene.title))
        for step in edition.lesson.steps
        for key, script in edition.original.activity(step.name).scripts.items()
        if script.scene.only_if and key not in edition.activity(step.name).scripts
    ]
