"""A state as HTML. The generator pre-renders with this, and the browser answers with it."""

from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from pycore.content.lesson import Section
from pycore.content.outline import Place
from pycore.engine.activity import Activity
from pycore.engine.guide import Card, Guide, card, guides
from pycore.engine.state import Origin, State
from pycore.forms.form import Fields
from pycore.recipes.recipe import LANGUAGES
from pycore.scenes.drawing import drawn_figure


class Offer(NamedTuple):
    """The figure's calculation in the chosen language. While a field is bad, it has no text."""

    chosen: str = ""
    text: str = ""
    note: str = ""
    languages: dict[str, str] = LANGUAGES


class Frame(NamedTuple):
    """What every activity's template gets, besides the activity's own view."""

    place: Place
    intro: Markup
    figure_sections: list[tuple[Section, Markup]]
    open_sections: list[tuple[Section, Markup]]
    fold_outs: list[tuple[Section, Markup]]
    fields: Fields
    # With a problem in any field, the view is of the last good inputs.
    stale: bool
    notices: tuple[str, ...]
    origin: Origin | None
    is_as_carried: bool
    # The action that Undo would take back.
    undoes: str
    prediction: Card | None
    guides: dict[str, Guide]
    pinned: str
    cards: list[Card]
    offer: Offer | None
    copied: str
    # The figures to draw, with nothing round them. The step's first has no name.
    only: tuple[str, ...]


def render(
    activity: Activity[Any], place: Place, state: State[Any], only: tuple[str, ...] = ()
) -> Markup:
    step, prose, asked = activity.step, activity.prose, activity.prediction
    shown = activity.view(activity.values(state), state)
    view, stale = shown._asdict(), bool(activity.form.read(state.typed).problems)
    sections = () if only else step.sections
    plain = [(each, prose.text(each.body)) for each in sections if not each.folded]
    latest = activity.latest_values(state)
    frame = Frame(
        place,
        prose.text(step.intro),
        figure_sections=[each for each in plain if each[0].figure],
        open_sections=[each for each in plain if not each[0].figure],
        fold_outs=[(each, prose.render(each.body, view)) for each in sections if each.folded],
        fields=Fields(step.name, activity.form, state.typed, latest, activity.stops),
        stale=stale,
        notices=state.notices,
        origin=state.origin,
        is_as_carried=bool(state.origin and state.origin.typed.items() <= state.last_good.items()),
        undoes=state.undo[-1].replaced_by if state.undo else "",
        prediction=asked and card(asked, state, step.tasks[0].goal in state.findings),
        guides=guides(activity, state),
        pinned=state.pinned,
        cards=[card(question, state) for question in activity.questions(state) if not only],
        offer=_offer(activity, shown, state.language, stale),
        copied=state.copied,
        only=only,
    )
    scene_figure = partial(drawn_figure, activity.environment)
    return activity.draw(
        template_of(activity), scene_figure=scene_figure, **view, **frame._asdict()
    )


def _offer(activity: Activity[Any], view: object, language: str, stale: bool) -> Offer | None:
    if type(activity).recipe is Activity.recipe:
        return None
    if language in LANGUAGES and not stale and (recipe := activity.recipe(view)):
        return Offer(language, recipe.text(language), recipe.note(language))
    return Offer(language)


def template_of(activity: Activity[Any]) -> str:
    return activity.template or f"{activity.step.name.replace('-', '_')}.html"
