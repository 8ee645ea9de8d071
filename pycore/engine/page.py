"""An edition as a whole page, with each activity as it is before Python starts."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple
from zlib import crc32

from markupsafe import Markup

from pycore.content.lesson import Section
from pycore.content.outline import Place
from pycore.engine.activity import Activity
from pycore.engine.edition import Edition, Editor
from pycore.engine.rendering import render
from pycore.engine.scene_steps import render_scene
from pycore.figures.axis import WHOLE_RANGE
from pycore.figures.dots import dots
from pycore.forms.inputs import Texts
from pycore.scenes.script import Script


class Page(NamedTuple):
    place: Place
    # Where the browser stores its progress, and where version 1 did.
    key: str
    version_1_key: str
    activity: Activity[Any]
    # The activity's live part, or else the step's introduction and its sections.
    html: Markup
    sections: list[tuple[Section, Markup]]
    scenes: list[tuple[Script, Markup]]


def edits_stamp(typed: Texts) -> str:
    return f"{crc32(json.dumps(typed, sort_keys=True).encode()):08x}" if typed else "original"


def lesson_html(edition: Edition) -> Markup:
    """All that an instructor's edits can change: the step lists, and every step."""
    lesson, places = edition.lesson, edition.places.values()
    labs = [place for place in places if place.kind == "lab"]
    html = edition.environment.get_template("page/lesson.html").render(
        lesson=lesson,
        study=lesson.recorded,
        study_dots=dots(lesson.recorded.counts, "assigned"),
        axis=WHOLE_RANGE,
        define=edition.activity(lesson.steps[0].name).prose.text,
        pages=[_page(edition, place) for place in places],
        opening=[place for place in places if place.is_first],
        steps=[place for place in places if place.kind == "core" and not place.is_first],
        labs=labs,
        has_labs_page=any(place.kind == "labs" for place in places),
        labs_by_question={
            question: [place for place in labs if place.step.question == question]
            for question in (place.step.question for place in labs)
        },
        tools=[edition.places[tool.name] for tool in lesson.offered_tools],
    )
    return Markup(html)


def document(edition: Edition, part: Callable[[str], Markup], record: str, hosted: bool) -> str:
    """`part` gives the scripts, styles and runtime, and `record` is the edits as text."""
    return edition.environment.get_template("page/document.html").render(
        title=edition.lesson.title,
        steps=lesson_html(edition),
        lesson_id=edition.id,
        audience=edition.lesson.audience,
        edits=record,
        edits_stamp=edits_stamp(edition.edits.typed),
        part=part,
        hosted=hosted,
    )


def _page(edition: Edition, place: Place) -> Page:
    step = place.step
    activity = edition.activity(step.name)
    owner = activity.edition if isinstance(activity, Editor) else edition
    exact_key = f"{edits_stamp(owner.edits.typed)} {step.name}"
    # A draft continues from one file's edits, and a trial is no student's progress.
    key = exact_key if owner.tried_over or isinstance(activity, Editor) else step.name
    key = f"trying {key}" if owner.tried_over else key
    state, text = activity.finished_state(activity.opening_texts()), activity.prose.text
    scenes = [
        (script, render_scene(edition, step.name, scene, state, None))
        for scene, script in activity.scripts.items()
    ]
    if step.activity:
        html = render(activity, place, state)
        return Page(place, key, exact_key, activity, html, [], scenes)
    sections = [(section, text(section.body)) for section in step.sections]
    return Page(place, key, exact_key, activity, text(step.intro), sections, scenes)
