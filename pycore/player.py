"""Events in, HTML out: the one entry point for the generator and for the browser."""

import json
from functools import cache, partial

from jinja2 import BaseLoader
from markupsafe import Markup

from pycore.activities import activity_class
from pycore.activities.base import Activity, Context
from pycore.events import apply_event, first_state, link_query
from pycore.fields import Fields
from pycore.forms.inputs import Values
from pycore.forms.state import Event, State
from pycore.lesson import Lesson, Provenance, Step
from pycore.questions import cards
from pycore.templating import make_environment
from pycore.wording import tag


class Player:
    def __init__(self, lesson: Lesson, loader: BaseLoader) -> None:
        self.lesson = lesson
        self.environment = make_environment(lesson, loader)
        self.activity = cache(self._make_activity)

    def answer(self, request: str) -> str:
        """The bridge's call. Both sides are JSON, and the answer depends on the request alone.

        While `more` is true, a request with no events brings the next slice of a simulation.
        """
        asked = json.loads(request)
        activity = self.activity(asked["activity"])
        state = asked["state"] or first_state(activity)
        events = [Event(*event) for event in asked["events"]]
        if asked["state"] and not events:
            self.advance(activity, state)
        for event in events:
            self.play(activity, state, event)
        return json.dumps(
            {
                "state": state,
                "html": self.render(activity, state),
                "query": link_query(activity, state),
                "complete": activity.is_complete(state),
                "more": activity.has_more(state),
                **activity.errands(state, events, self._draw),
            }
        )

    def play(self, activity: Activity, state: State, event: Event) -> None:
        apply_event(activity, state, event)
        values, problems = activity.read(state["typed"])
        if problems:
            return
        simulation = activity.simulation(values)
        if simulation and simulation != activity.simulation(activity.read(state["last_good"])[0]):
            state["slices"] = 0
        state["last_good"] = dict(state["typed"])
        self._judge_tasks(activity, state, values)

    def advance(self, activity: Activity, state: State) -> None:
        if activity.has_more(state):
            activity.advance(state)
            self._judge_tasks(activity, state, activity.read(state["last_good"])[0])

    def finished_state(self, activity: Activity, preset: str = "") -> State:
        """The first state with its simulation done, as the page is before Python starts."""
        state = first_state(activity)
        for texts in (state["typed"], state["last_good"]):
            texts.update(activity.preset_texts.get(preset, {}))
        while activity.has_more(state):
            activity.advance(state)
        return state

    def render(self, activity: Activity, state: State) -> str:
        """The step's live part. With a problem in any field, it shows the last good results."""
        readable, problems = activity.read(state["typed"])
        values = activity.read(state["last_good"])[0] if problems else readable
        view = activity.view(values, state)
        reached = {} if problems or not activity.preset_buttons else activity.goals(values)
        origin = state["origin"]
        is_as_carried = origin and origin["typed"].items() <= state["last_good"].items()
        return self.environment.get_template(f"{activity.step.name}.html").render(
            view,
            step=activity.step,
            state=state,
            stale=bool(problems),
            origin=origin if is_as_carried else None,
            fields=Fields(activity, state, values | readable, values, problems),
            preset_buttons=[
                (*button, reached.get(name)) for name, button in activity.preset_buttons.items()
            ],
            cards=cards(activity, state),
            say=activity.say,
            say_live=partial(self.say, activity.step, view=view),
        )

    def say(self, step: Step, text: str, view: Context | None = None) -> Markup:
        """A passage of the lesson's prose, with its numbers worked out."""
        presets = {name: step.start | preset.inputs for name, preset in step.presets.items()}
        context = {"start": step.start, "presets": presets} | step.given | (view or {})
        return Markup(self.environment.get_template(text).render(context))

    def _judge_tasks(self, activity: Activity, state: State, values: Values) -> None:
        if state["dragging"]:  # Passing a goal in mid-drag is no achievement.
            return
        met = activity.goals(values)
        for task in activity.step.tasks:
            if met[task.goal] and task.goal not in state["findings"]:
                if not activity.run(values, state).finished:  # A finding quotes final numbers.
                    return
                view = activity.view(values, state)
                state["pinned"] = task.goal
                label = tag(view.get("provenance", Provenance.HYPOTHETICAL))
                state["findings"][task.goal] = (
                    f"{self.say(activity.step, task.found, view)} {label}"
                )

    def _draw(self, template: str, /, **context: object) -> str:
        return self.environment.get_template(template).render(context)

    def _make_activity(self, name: str) -> Activity:
        step = next(step for step in self.lesson.pages if step.name == name)
        return activity_class(name)(self.lesson, step, cache(partial(self.say, step)))
