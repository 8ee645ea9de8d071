"""Events in, HTML out: the one entry point for the generator and for the browser."""

import json
from bisect import bisect_left
from functools import cache, partial
from typing import NamedTuple

from jinja2 import BaseLoader
from markupsafe import Markup

from pycore.activities import activity_class
from pycore.activities.base import Activity, Context
from pycore.events import apply_event, first_state, link_query
from pycore.forms.inputs import Input, Problem, Values
from pycore.forms.state import Event, State
from pycore.lesson import Lesson, Provenance, Step
from pycore.templating import make_environment
from pycore.wording import tag


class Field(NamedTuple):
    """One input as its control shows it."""

    id: str
    input: Input
    text: str
    value: object
    problem: Problem | None
    slider_position: int
    slider_end: int


class Player:
    def __init__(self, lesson: Lesson, loader: BaseLoader) -> None:
        self.lesson = lesson
        self.environment = make_environment(lesson, loader)
        self.activity = cache(self._make_activity)

    def answer(self, request: str) -> str:
        """The bridge's call. Both sides are JSON, and nothing is kept between calls."""
        asked = json.loads(request)
        activity = self.activity(asked["activity"])
        state = asked["state"] or first_state(activity)
        for event in asked["events"]:
            self.play(activity, state, Event(*event))
        return json.dumps(
            {
                "state": state,
                "html": self.render(activity, state),
                "query": link_query(activity, state),
                "complete": activity.is_complete(state),
            }
        )

    def play(self, activity: Activity, state: State, event: Event) -> None:
        apply_event(activity, state, event)
        values, problems = activity.read(state["typed"])
        if problems:
            return
        state["last_good"] = dict(state["typed"])
        if event.kind == "slide":  # Passing a goal in mid-drag is no achievement.
            return
        met = activity.goals(values)
        for task in activity.step.tasks:
            if met[task.goal] and task.goal not in state["findings"]:
                view = activity.view(values, state)
                state["pinned"] = task.goal
                label = tag(view.get("provenance", Provenance.HYPOTHETICAL))
                state["findings"][task.goal] = (
                    f"{self.say(activity.step, task.found, view)} {label}"
                )

    def render(self, activity: Activity, state: State) -> str:
        """The step's live part. With a problem in any field, it shows the last good results."""
        readable, problems = activity.read(state["typed"])
        values = activity.read(state["last_good"])[0] if problems else readable
        view = activity.view(values, state)
        return self.environment.get_template(f"{activity.step.name}.html").render(
            view,
            step=activity.step,
            state=state,
            stale=bool(problems),
            fields=_fields(activity, state, values | readable, values, problems),
            say=activity.say,
            say_live=partial(self.say, activity.step, view=view),
        )

    def say(self, step: Step, text: str, view: Context | None = None) -> Markup:
        """A passage of the lesson's prose, with its numbers worked out."""
        return Markup(self.environment.get_template(text).render(step.given | (view or {})))

    def _make_activity(self, name: str) -> Activity:
        step = next(step for step in self.lesson.steps if step.name == name)
        return activity_class(name)(self.lesson, step, cache(partial(self.say, step)))


def _fields(
    activity: Activity, state: State, latest: Values, good: Values, problems: dict[str, Problem]
) -> dict[str, Field]:
    fields = {}
    for name, declared in activity.inputs.items():
        stops = activity.stops(name, good)
        end = len(stops) - 1
        position = min(end, bisect_left(stops, latest[name]))
        field_id, text = f"{activity.step.name}-{name}", state["typed"][name]
        fields[name] = Field(
            field_id, declared, text, latest[name], problems.get(name), position, end
        )
    return fields
