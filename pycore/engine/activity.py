"""The protocol: all that the engine may ask of an activity."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Protocol, cast

from jinja2 import Environment
from markupsafe import Markup

from pycore.content.lesson import Lesson, Provenance, Question, Step
from pycore.content.prose import Facts, Prose
from pycore.engine.simulation import Run, Runner, Simulation
from pycore.engine.state import Event, State
from pycore.forms.form import Form
from pycore.forms.inputs import Input, Problems, Texts, Values
from pycore.forms.ordered_counts import Order, out_of_order
from pycore.recipes.recipe import Recipe
from pycore.scenes.script import Script, scripts


class View(Protocol):
    """A record of everything that the template, the findings and the fold-outs show."""

    def _asdict(self) -> dict[str, Any]: ...


class SavedFile(NamedTuple):
    name: str
    text: str


class Effects(NamedTuple):
    """What only the page can do."""

    download: SavedFile | None = None
    # A page of the lesson, which still lacks its scripts, styles and runtime.
    copy: SavedFile | None = None
    # Queries, by the steps to open them in.
    links: dict[str, str] | None = None
    # An edition to try.
    edits: str | None = None
    # Such a page to go into a package for a course site, and its edits.
    package: tuple[SavedFile, str] | None = None
    # What to store for other steps, in place of what they have.
    records: dict[str, Any] | None = None


class Activity[Memory](ABC):
    """The rules of some inputs, and their view. It keeps nothing of the user's but caches."""

    first_memory = cast("Memory", None)
    # The functions whose source "Show the Python" displays.
    shown_code: ClassVar[Sequence[Callable[..., object]]] = ()
    # Counts of which each is a part of the next.
    order: ClassVar[Order] = {}
    # Such an activity gets the file libraries, and any file that the user opens.
    reads_files: ClassVar[bool] = False
    # Its code comes with those libraries, and not with the lesson's start.
    comes_later: ClassVar[bool] = False
    # It is told of every other step's progress.
    looks_back: ClassVar[bool] = False
    # Every tab shows the same inputs, and not each its own.
    has_one_draft: ClassVar[bool] = False
    # Needed only where it is not the file of the module's own name.
    template: ClassVar[str] = ""

    def __init__(self, lesson: Lesson, step: Step, environment: Environment) -> None:
        self.lesson, self.step, self.environment = lesson, step, environment
        self.prose = Prose(environment, lesson, step, self.facts())
        self._runner = Runner()

    # Its inputs.

    @abstractmethod
    def declare(self) -> list[Input]: ...

    @cached_property
    def form(self) -> Form:
        return Form(self.declare(), self.step.start, self.conflicts)

    def conflicts(self, values: Values) -> Problems:
        """Problems between inputs that each make sense alone."""
        return out_of_order(self.order, values)

    def stops(self, name: str, values: Values) -> Sequence[int]:
        names = [*self.order]
        return range(values[names[-1]] + 1) if name in names[:-1] else self.form.inputs[name].stops

    def opening_texts(self) -> Texts:
        return self.form.defaults

    def link_texts(self, typed: Texts) -> Texts:
        """All inputs in use, so that a link means the same in a copy with other defaults."""
        return {name: text for name, text in typed.items() if text or self.form.defaults[name]}

    def values(self, state: State[Memory]) -> Values:
        return self.form.read(state.last_good).values

    def latest_values(self, state: State[Memory]) -> Values:
        """As the fields stand, even in conflict. One that cannot be read has its last value."""
        return self.values(state) | self.form.read(state.typed).values

    # Its own part in an event.

    def react(self, state: State[Memory], event: Event) -> State[Memory]:
        """Let other inputs follow this event, or handle a button of the activity's own."""
        return state

    def spared(self, before: State[Memory], state: State[Memory], event: Event) -> State[Memory]:
        """After a link or Reset, with whatever of the earlier work must outlive that."""
        return state

    def effects(self, state: State[Memory], event: Event) -> Effects | None:
        return None

    def work(self, state: State[Memory]) -> object:
        """What the user would be sorry to lose."""
        return state.typed, state.answers

    def stored(self, memory: Memory) -> Memory:
        return memory

    def files(self, state: State[Memory]) -> list[str]:
        """The ids of the opened files that the page must keep."""
        return []

    # Work too long for one answer.

    def simulation(self, values: Values) -> Simulation | None:
        return None

    def run(self, values: Values, state: State[Memory]) -> Run:
        return self._runner.run(self.simulation(values), state.slices)

    def has_more(self, state: State[Memory]) -> bool:
        """A problem in any field pauses a simulation."""
        return state.typed == state.last_good and not self.run(self.values(state), state).finished

    def advance(self, state: State[Memory]) -> State[Memory]:
        return state._replace(slices=state.slices + 1)

    # What it shows.

    def facts(self) -> Facts:
        """What all of the step's prose can use, worked out from the lesson's data alone."""
        return {}

    @abstractmethod
    def view(self, values: Values, state: State[Memory]) -> View: ...

    def recipe(self, view: Any) -> Recipe | None:
        """The same calculation, for other tools. An activity offers it by defining this."""
        return None

    def draw(self, template: str, /, **context: object) -> Markup:
        data = {"lesson": self.lesson, "study": self.lesson.recorded}
        return Markup(self.environment.get_template(template).render(data, **context))

    # Its tasks and questions.

    @cached_property
    def preset_texts(self) -> dict[str, Texts]:
        return {
            name: {key: self.form.defaults[key] for key in preset.keeps}
            | {key: str(value) for key, value in preset.inputs.items()}
            for name, preset in self.step.presets.items()
        }

    @cached_property
    def _preset_values(self) -> dict[str, Values]:
        return {
            name: {key: self.form.inputs[key].read(text) for key, text in texts.items()}
            for name, texts in self.preset_texts.items()
        }

    def goals(self, values: Values) -> dict[str, bool]:
        """What a task can ask for, by the name that the lesson uses, and whether it is met."""
        return {
            name: all(values[key] == value for key, value in wanted.items())
            for name, wanted in self._preset_values.items()
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        """Inputs that meet a goal, with the rest at their defaults. The projector plays them."""
        return self.preset_texts.get(goal, {})

    def solved_texts(self, goal: str) -> Texts:
        return self.form.with_defaults(self.solution(goal))

    def provenance(self, goal: str, values: Values) -> Provenance:
        """The label of the numbers that this goal's finding quotes."""
        return Provenance.HYPOTHETICAL

    @cached_property
    def prediction(self) -> Question | None:
        return self.step.predict and self.prose.worded(self.step.predict)

    @cached_property
    def own_questions(self) -> list[Question]:
        return list(map(self.prose.worded, self.step.questions))

    @property
    def prediction_and_questions(self) -> list[Question]:
        return [each for each in (self.prediction, *self.own_questions) if each]

    def questions(self, state: State[Memory]) -> list[Question]:
        return self.own_questions

    @cached_property
    def scripts(self) -> dict[str, Script]:
        return scripts(self.environment, self.lesson, self.step)

    def is_complete(self, state: State[Memory]) -> bool:
        """Once its scenes are, or its tasks and questions. A tool has no end."""
        solved = {key for key, answer in state.answers.items() if answer.solved}
        if self.scripts:
            if all(key in solved for key, script in self.scripts.items() if script.has_action):
                return True
            if not (self.step.tasks or self.own_questions):
                return False
        return (
            not self.lesson.is_tool(self.step)
            and all(task.goal in state.findings for task in self.step.tasks)
            and all(question.id in solved for question in self.own_questions)
        )

    def first_state(self) -> State[Memory]:
        return State(self.opening_texts(), self.opening_texts(), self.first_memory)

    def finished_state(self, typed: Texts) -> State[Memory]:
        """These inputs, with their simulation done."""
        state = State(typed, typed, self.first_memory)
        while self.has_more(state):
            state = self.advance(state)
        return state


class Nothing(NamedTuple):
    pass


class NoFigure(Activity[None]):
    """A step with no figure of its own. It may still have scenes."""

    def declare(self) -> list[Input]:
        return []

    def view(self, values: Values, state: State[None]) -> Nothing:
        return Nothing()
