"""Events in, HTML out: one lesson, for the generator and for the browser alike."""

from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from jinja2 import BaseLoader, Environment
from markupsafe import Markup

from pycore.activities import activity_class
from pycore.content.lesson import Lesson, Prediction, Question, Step
from pycore.engine import progress
from pycore.engine.activity import Activity, Context
from pycore.engine.events import apply_event, first_state
from pycore.engine.links import link_query
from pycore.engine.questions import cards
from pycore.engine.state import Event, State
from pycore.forms.fields import Fields
from pycore.text.templating import make_environment
from pycore.text.wording import tag

Asked = TypeVar("Asked", Question, Prediction)


class Player:
    def __init__(
        self,
        lesson: Lesson,
        loader: BaseLoader,
        original: "Player | None" = None,
        edits: dict[str, str] | None = None,
    ) -> None:
        """An instructor's edition knows the original's player, and what was typed to change it."""
        self.lesson, self.loader = lesson, loader
        self.original, self.edits = original or self, edits or {}
        self.activity = cache(self._make_activity)
        # Whatever follows from the lesson alone, worked out once.
        self.once: Callable[[Callable[[Lesson], Any]], Any] = cache(lambda work: work(lesson))
        self._facts = cache(self._find_facts)

    @cached_property
    def environment(self) -> Environment:
        return make_environment(self.lesson, self.loader)

    def answer(self, name: str, state: State | None, events: list[Event]) -> dict[str, Any]:
        """While `more` is true, a call with no events brings the next slice of a simulation."""
        activity = self.activity(name)
        if state and not events:
            self._advance(activity, state)
        state = state or first_state(activity)
        for event in events:
            if event.kind == "restore":
                state = progress.restored(activity, event.value)
            else:
                self._play(activity, state, event)
        link = link_query(activity, state)
        return {
            "state": state,
            "html": self.render(activity, state),
            "link": link,
            "query": "" if state["typed"] == activity.opening_texts() else link,
            "progress": progress.saved(activity, state),
            "complete": activity.is_complete(state),
            "more": activity.has_more(state),
            **activity.errands(state, events, self.draw),
        }

    def finished_state(self, activity: Activity, inputs: Mapping[str, object] = {}) -> State:
        """The first state with its simulation done, as the page is before Python starts."""
        state = first_state(activity)
        for texts in (state["typed"], state["last_good"]):
            texts.update({name: str(value) for name, value in inputs.items()})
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
        if isinstance(text, Markup):  # Generated prose is already whole.
            return text
        # Editions share the original's loaded passages, since the editor makes one a keystroke.
        passage = self.original.environment.get_template(text)
        return Markup(passage.render(self._facts(step.name) | (view or {})))

    def holds(self, step: Step, condition: bool | str) -> bool:
        return condition if isinstance(condition, bool) else bool(self.say(step, condition))

    def judge_tasks(self, activity: Activity, state: State) -> None:
        if state["dragging"]:  # Passing a goal in mid-drag is no achievement.
            return
        values = activity.read(state["last_good"])[0]
        met = activity.goals(values)
        for task in activity.step.tasks:
            if met[task.goal] and task.goal not in state["findings"]:
                if not activity.run(values, state).finished:  # A finding quotes final numbers.
                    return
                view = activity.view(values, state)
                state["pinned"] = task.goal
                found = self.say(activity.step, task.found, view)
                label = tag(activity.provenance(task.goal, view))
                state["found_with"][task.goal] = activity.changes(state["last_good"])
                state["findings"][task.goal] = f"{found} {label}"

    def draw(self, template: str, /, **context: object) -> str:
        return self.environment.get_template(template).render(context)

    def _play(self, activity: Activity, state: State, event: Event) -> None:
        apply_event(activity, state, event)
        values, problems = activity.read(state["typed"])
        if problems:
            return
        simulation = activity.simulation(values)
        if simulation and simulation != activity.simulation(activity.read(state["last_good"])[0]):
            state["slices"] = 0
        state["last_good"] = dict(state["typed"])
        self.judge_tasks(activity, state)

    def _advance(self, activity: Activity, state: State) -> None:
        if activity.has_more(state):
            activity.advance(state)
            self.judge_tasks(activity, state)

    def _step(self, name: str) -> Step:
        return next(step for step in self.lesson.pages if step.name == name)

    def _find_facts(self, name: str) -> Context:
        step = self._step(name)
        presets = {key: step.start | preset.inputs for key, preset in step.presets.items()}
        facts = activity_class(name).facts(self.lesson) if step.activity else {}
        return {"lesson": self.lesson, "start": step.start, "presets": presets} | facts | step.given

    def _make_activity(self, name: str) -> Activity:
        step = self._step(name)

        def marked(asked: Asked) -> Asked:
            options = (each._replace(right=self.holds(step, each.right)) for each in asked.options)
            return asked._replace(options=tuple(options))

        predict = marked(step.predict) if step.predict else None
        questions = tuple(map(marked, step.questions))
        return activity_class(name)(self, step._replace(predict=predict, questions=questions))
