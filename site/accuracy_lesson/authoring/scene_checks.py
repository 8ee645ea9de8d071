"""Refuse a scene that could not be played, by playing it."""

import re
from typing import Any

from pydantic import TypeAdapter, ValidationError

from pycore.content.lesson import Step
from pycore.content.scene import Scene
from pycore.exercises.catalogue import EXERCISES
from pycore.scenes.controls import Control
from pycore.scenes.figures import FIGURES, figure_module
from pycore.scenes.playing import solved
from pycore.scenes.script import Script
from pycore.text.numbers import read_share


def check_outline(step: Step, scene: Scene) -> None:
    """What can be seen without the lesson's numbers."""
    ids = [*(each.id for each in step.scenes), *(each.id for each in step.questions), "predict"]
    is_fit = re.fullmatch(r"[a-z][a-z0-9-]*", scene.id) and ids.count(scene.id) == 1
    require(is_fit, "give it an id of its own, in small letters, digits and hyphens")
    require(scene.figure in FIGURES, f"figure “{scene.figure}” is not one of: {', '.join(FIGURES)}")
    actions = [scene.options, scene.cards, scene.goal or (scene.button and not scene.options)]
    remedy = "give it one action: options, cards, a goal, a button or an exercise"
    require(sum(map(bool, [*actions, scene.exercise])) <= 1, remedy)
    require(scene.exercise in ("", *EXERCISES), f"the exercises are: {', '.join(EXERCISES)}")
    require(
        bool(scene.exercise) == (scene.figure == "example"),
        "an exercise goes with the figure example",
    )
    written = [each.id for each in step.scenes if each.exercise]
    require(
        scene.continues in ("", *written), "continues must be the id of a scene with an exercise"
    )
    require(not (scene.button and scene.options) or scene.otherwise, "options need no button")
    require(scene.options or not scene.otherwise, "otherwise needs options, one of them right")
    require(scene.otherwise or not scene.fraction, "a fraction is typed, so add otherwise")
    require(not (scene.guess and scene.otherwise), "to guess a number, use a control and a button")
    require(
        not scene.goal or (scene.controls and scene.solution),
        "a goal needs controls and a solution",
    )
    has_cards = scene.figure in ("marking", "bins")
    require(has_cards == bool(scene.cards), "cards go with the figure marking or bins")


def check_action(script: Script) -> None:
    scene, prose, question = script.scene, script.prose, script.question
    for name, settings in prose.table(scene.controls).items():
        control = _typed(Control, settings, f"controls.{name}")
        require(control.positions or not control.slides, f"controls.{name}: a slider needs stops")
        needs_options = control.kind in ("switch", "menu", "cell")
        require(
            bool(control.options) == needs_options,
            f"controls.{name}: options go with a switch, menu or cell",
        )
    for name in prose.table(scene.solution):
        require(name in script.controls, f"solution: there is no control called {name}")
    for card in scene.cards:
        require(
            card.bin in script.bins, f"bin “{card.bin}” is not one of: {', '.join(script.bins)}"
        )
    if question:
        require(
            any(option.right for option in question.options), "mark an option with right = true"
        )
        for option in question.options if question.otherwise else ():
            read_share(option.text)
        require("/" in question.right.text or not scene.fraction, "write the right fraction as 3/5")


def check_playing(script: Script) -> None:
    scene, prose = script.scene, script.prose
    first, end = script.answer_in({}), solved(script)
    picks = [first._replace(typed=str(index)) for index in range(len(script.choices))]
    for answer in (first, *picks, end):
        _typed(figure_module(scene.figure).Show, script.settings(answer), "show")
    require(
        not scene.goal or prose.holds(scene.goal, script.names(end)),
        "its solution does not meet its goal",
    )
    for hint in scene.hints:
        names = script.names(first._replace(solved=True) if scene.guess else end)
        prose.render(hint.when, names), prose.render(hint.text, names)


def require(condition: object, remedy: str) -> None:
    if not condition:
        raise ValueError(remedy)


def _typed(shape: Any, settings: dict[str, Any], place: str) -> Any:
    for value in settings.values():
        bool(value)  # A name that is not defined says so only when it is used.
    try:
        return TypeAdapter(shape).validate_python(settings, extra="forbid")
    except ValidationError as error:
        fault = error.errors()[0]
        keys = ", ".join(shape._fields) or "none"
        raise ValueError(
            f"{place}.{fault['loc'][0]}: {fault['msg']}. The keys are: {keys}"
        ) from None
