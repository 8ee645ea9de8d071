"""A scene as HTML, for a student, the projector and paper alike."""

from typing import Any, NamedTuple

from jinja2 import Environment
from markupsafe import Markup

from pycore.content.lesson import Provenance
from pycore.content.marking import Answer, verdict
from pycore.content.outline import Link
from pycore.forms.inputs import Texts
from pycore.scenes.controls import Control
from pycore.scenes.feedback import feedback, is_concluded, offers_the_answer
from pycore.scenes.playing import FRACTION, is_fixed, problems, solved
from pycore.scenes.script import Script
from pycore.text.numbers import InputError
from pycore.text.wording import bare


class Way(NamedTuple):
    """Where a scene stands in its step, and the ways on from it."""

    number: int
    total: int
    back: Link | None
    onward: list[Link]
    # Of the whole lesson, if this scene opens it.
    minutes: int | None


class Drawing(NamedTuple):
    html: Markup
    # For a screen reader. A figure that is made of words needs none.
    description: str
    provenance: Provenance | None


class Field(NamedTuple):
    name: str
    control: Control
    text: str
    value: Any
    problem: str
    is_fixed: bool


class Button(NamedTuple):
    text: str
    value: str
    is_pressed: bool
    style: str
    is_fixed: bool = False


class Ending(NamedTuple):
    """How the scene ends, for a reader who cannot play it."""

    right: list[str]
    why: str
    answer: str
    drawing: Drawing | None


def draw_scene(
    script: Script, answer: Answer, way: Way, outcomes: Texts, *, with_ending: bool = False
) -> Markup:
    scene, text = script.scene, script.prose.text
    drawing, fields = _drawing(script, answer, outcomes), _fields(script, answer)
    html = script.prose.environment.get_template("scene.html").render(
        script=script,
        scene=scene,
        id=script.element_id,
        way=way,
        text=text,
        answer=answer,
        code=script.code(answer) if scene.exercise else "",
        drawing=drawing,
        is_term=any(term.id == drawing.provenance for term in script.lesson.terms),
        fields=fields,
        marks=[field for field in fields if field.control.kind == "mark"],
        problem=next((field.problem for field in fields if field.problem), ""),
        buttons=_bins(script, answer) if scene.cards else _options(script, answer),
        feedback=feedback(script, answer),
        conclusion=_conclusion(script, answer),
        offers_the_answer=offers_the_answer(script, answer),
        review=script.lesson.reviewed(scene),
        ending=_ending(script) if with_ending and script.has_action else None,
    )
    return Markup(html)


def drawn_figure(environment: Environment, name: str, view: Any, id: str) -> Drawing:
    """Its elements' ids start with this one."""
    template = environment.get_template(f"figures/{name}.html")
    module = template.make_module(view._asdict() | {"id": id, "view": view})
    description = bare(getattr(module, "description", ""))
    return Drawing(Markup(module), description, getattr(view, "provenance", None))


def _drawing(script: Script, answer: Answer, outcomes: Texts, role: str = "") -> Drawing:
    figure = script.figure(answer, outcomes)
    return drawn_figure(script.prose.environment, *figure, script.element_id + role)


def _conclusion(script: Script, answer: Answer) -> str:
    if not (script.scene.answer and is_concluded(script, answer)):
        return ""
    return script.prose.render(script.scene.answer, script.names(answer))


def _fields(script: Script, answer: Answer) -> list[Field]:
    is_current = answer.tried == answer.inputs and not answer.solved
    found = problems(script, answer.inputs) if is_current else {}
    fields = [
        Field(
            name,
            control,
            answer.inputs.get(name, control.text(control.start)),
            control.value(answer.inputs.get(name)),
            found.get(name, ""),
            is_fixed(script, answer, control) or (answer.solved and name in FRACTION),
        )
        for name, control in ((FRACTION if script.scene.fraction else {}) | script.controls).items()
        if control.only_if and (answer.solved or not control.after)
    ]
    if script.question and script.question.otherwise and not script.scene.fraction:
        error = verdict(script.question, answer)
        problem = str(error) if isinstance(error, InputError) else ""
        typed = Field(
            "answer", Control("number", "Your answer"), answer.typed, None, problem, answer.solved
        )
        return [typed, *fields]
    return fields


def _options(script: Script, answer: Answer) -> list[Button]:
    """Once it is done, those that are out of play fade. Long ones make room for the feedback."""
    question, scene, buttons = script.question, script.scene, []
    options = question.options if question and not question.otherwise else ()
    for index, option in enumerate(options):
        is_pressed = answer.typed == str(index)
        is_marked = (
            is_pressed or (answer.solved and scene.guess and option.right)
        ) and not scene.blind
        style = ("right" if option.right else "mistaken") if is_marked else ""
        if answer.solved and not (option.right or (is_pressed and scene.guess)):
            style, is_pressed = "spent", False
        if style != "spent" or not script.has_long_options:
            is_final = answer.solved and (scene.guess or not option.right)
            buttons.append(Button(option.text, str(index), is_pressed, style, is_final))
    return buttons


def _bins(script: Script, answer: Answer) -> list[Button]:
    picks = {f"{script.sorted_count(answer)} {key}": text for key, text in script.bins.items()}
    return [
        Button(text, pick, pick == answer.typed, "mistaken" * (pick == answer.typed))
        for pick, text in ({} if answer.solved else picks).items()
    ]


def _ending(script: Script) -> Ending:
    scene, answer, question = script.scene, solved(script), script.question
    right = [option.text for option in question.options if option.right] if question else []
    right += [script.bins[card.bin] for card in scene.cards]
    for name, value in script.values(answer).items():
        control = script.controls.get(name)
        if control and scene.goal and control.only_if and not scene.demonstration:
            words = control.options.get(value)
            right.append(words or f"{control.label}: {control.spoken(value)}")
    has_figure = scene.demonstration or scene.exercise
    drawing = _drawing(script, answer, {}, "-end") if has_figure else None
    return Ending(right, feedback(script, answer).text, _conclusion(script, answer), drawing)
