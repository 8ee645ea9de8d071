"""What every activity provides."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import urlencode

from pycore.content.lesson import Lesson, Provenance, Question, Step
from pycore.engine.simulation import Run, Runner, Simulation
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Problem, Values
from pycore.text.numbers import InputError

if TYPE_CHECKING:
    from pycore.engine.player import Player

Context = dict[str, Any]
# Renders the template with this name.
Draw = Callable[..., str]


class Activity:
    """A pure function from inputs to a template's context, with the rules of those inputs."""

    # The functions whose source "Show the Python" displays.
    shown_code: ClassVar[Sequence[Callable[..., object]]] = ()
    # Such an activity gets the file libraries, and any file that the user opens.
    reads_files: ClassVar[bool] = False
    # The editor's work belongs to the page, and not to the edition that is being tried.
    edits_lesson: ClassVar[bool] = False

    def __init__(self, player: "Player", step: Step) -> None:
        self.player = player
        self.lesson = player.lesson
        self.step = step
        self.say = lru_cache(maxsize=256)(partial(player.say, step))
        self._runner = Runner()
        # One answer reads the same texts several times.
        self._read_once = lru_cache(maxsize=2)(self._read)

    @staticmethod
    def facts(lesson: Lesson) -> Context:
        """What all of the step's prose can use, worked out from the lesson's data alone."""
        return {}

    def declare(self) -> list[Input]:
        raise NotImplementedError

    def view(self, values: Values, state: State) -> Context:
        """Everything that the template, the findings and the fold-outs show."""
        raise NotImplementedError

    def goals(self, values: Values) -> dict[str, bool]:
        """What a task can ask for, by the name that the lesson uses, and whether it is met."""
        return {
            name: all(values[key] == value for key, value in preset.items())
            for name, preset in self._preset_values.items()
        }

    def solution(self, goal: str) -> Mapping[str, object]:
        """Inputs that meet a goal, with the rest at their defaults. The projector plays them."""
        return self.preset_texts.get(goal, {})

    def provenance(self, goal: str, view: Context) -> Provenance:
        """The label of the numbers that this goal's finding quotes."""
        return Provenance(view.get("provenance", Provenance.HYPOTHETICAL))

    def questions(self, state: State) -> dict[str, Question]:
        return {f"q{number}": each for number, each in enumerate(self.step.questions, 1)}

    def opening_texts(self) -> dict[str, str]:
        return dict(self.defaults)

    def link_texts(self, typed: dict[str, str]) -> dict[str, str]:
        """All inputs in use, so that a link means the same in a copy with other defaults."""
        return {name: text for name, text in typed.items() if text or self.defaults[name]}

    def changes(self, typed: dict[str, str]) -> dict[str, str]:
        defaults = self.defaults
        return {name: text for name, text in typed.items() if text != defaults[name]}

    def simulation(self, values: Values) -> Simulation | None:
        """Any work too long for one answer. It is done in slices, and `run` gives it so far."""
        return None

    def conflicts(self, values: Values) -> dict[str, Problem]:
        """Problems between inputs that each make sense alone."""
        return {}

    def react(self, state: State, event: Event) -> None:
        """Let other inputs follow this event, or handle a button of the activity's own."""

    def stops(self, name: str, values: Values) -> Sequence[int]:
        return self.inputs[name].stops

    def label(self, name: str, values: Values) -> str:
        return self.inputs[name].label

    def is_complete(self, state: State) -> bool:
        solved = sum("solved" in answer for answer in state["answers"].values())
        return (len(state["findings"]), solved) == (len(self.step.tasks), len(self.step.questions))

    def has_more(self, state: State) -> bool:
        """Whether work remains. A problem in any field pauses a simulation."""
        if state["typed"] != state["last_good"]:
            return False
        return not self.run(self.read(state["typed"])[0], state).finished

    def advance(self, state: State) -> None:
        state["slices"] += 1

    def errands(self, state: State, events: list[Event], draw: Draw) -> dict[str, Any]:
        """What only the page can do: keep `files`, open `links`, try `edits`, or save something."""
        return {}

    def run(self, values: Values, state: State) -> Run:
        return self._runner.run(self.simulation(values), state["slices"])

    @cached_property
    def inputs(self) -> dict[str, Input]:
        return {each.name: each for each in self.declare()}

    @cached_property
    def defaults(self) -> dict[str, str]:
        start = self.step.start
        return {name: str(start.get(name, each.default)) for name, each in self.inputs.items()}

    @cached_property
    def preset_texts(self) -> dict[str, dict[str, str]]:
        """What each of the step's presets would type."""
        return {
            name: {key: self.defaults[key] for key in preset.keeps}
            | {key: str(value) for key, value in preset.inputs.items()}
            for name, preset in self.step.presets.items()
        }

    @cached_property
    def _preset_values(self) -> dict[str, Values]:
        return {
            name: {key: self.inputs[key].read(text) for key, text in preset.items()}
            for name, preset in self.preset_texts.items()
        }

    @cached_property
    def preset_buttons(self) -> dict[str, tuple[str, str, str]]:
        """The label, query and figure of each preset that is a button. It stands by its task."""
        figures = {task.goal: task.figure for task in self.step.tasks}
        return {
            name: (self.say(preset.text), urlencode(self.preset_texts[name]), figures.get(name, ""))
            for name, preset in self.step.presets.items()
            if preset.text
        }

    def read(self, typed: dict[str, str]) -> tuple[Values, dict[str, Problem]]:
        """The inputs that can be read, and what is wrong with any of them."""
        return self._read_once(*map(typed.__getitem__, self.inputs))

    def _read(self, *texts: str) -> tuple[Values, dict[str, Problem]]:
        values, problems = {}, {}
        for (name, declared), text in zip(self.inputs.items(), texts, strict=True):
            try:
                values[name] = declared.read(text)
            except InputError as error:
                fix = urlencode({name: error.mended}, errors="replace") if error.mended else ""
                problems[name] = Problem(str(error), error.fix_label, fix)
        return values, problems or self.conflicts(values)
