"""The shape of a lesson's data. The generator fills it from a lesson folder."""

from enum import StrEnum
from typing import NamedTuple

from pycore.stats.denominators import Counts
from pycore.stats.matrix import ConfusionMatrix

# The name of a template that holds a passage of the lesson's prose.
Text = str
Rows = tuple[tuple[int, ...], ...]
# Values for an activity's inputs, by their names.
Settings = dict[str, int | float | str]


class Provenance(StrEnum):
    RECORDED = "recorded"
    ILLUSTRATIVE = "illustrative"
    HYPOTHETICAL = "hypothetical"


class Option(NamedTuple):
    text: Text
    why: Text
    right: bool = False


class Prediction(NamedTuple):
    """The step's first task settles it."""

    ask: Text
    options: tuple[Option, ...]


class Task(NamedTuple):
    goal: str
    ask: Text
    found: Text
    # The further figure that it stands beside, if not the step's first.
    figure: str = ""


class Preset(NamedTuple):
    """Settings with a name. A text makes it a button, and a task can name it as its goal."""

    inputs: Settings = {}  # noqa: RUF012 (never mutated)
    text: Text = ""
    # Inputs that must be, or are put back to, what they were at the start.
    keeps: tuple[str, ...] = ()


class Question(NamedTuple):
    """With `otherwise` the answer is typed, and the options are the values to recognise."""

    ask: Text
    options: tuple[Option, ...]
    otherwise: Text = ""
    provenance: Provenance = Provenance.HYPOTHETICAL


class Section(NamedTuple):
    title: str
    body: Text
    folded: bool
    figure: str = ""


class Step(NamedTuple):
    name: str
    label: str
    title: str
    intro: Text
    sections: tuple[Section, ...] = ()
    activity: bool = True
    minutes: int = 0
    # Numbers that only this step's prose uses.
    given: dict[str, int] = {}  # noqa: RUF012 (never mutated)
    start: Settings = {}  # noqa: RUF012
    presets: dict[str, Preset] = {}  # noqa: RUF012
    predict: Prediction | None = None
    tasks: tuple[Task, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def choices(self) -> list[Question | Prediction]:
        """Everything in the step that has options, one of them right."""
        return [*self.questions, self.predict] if self.predict else [*self.questions]


class Recorded(NamedTuple):
    system: str
    classes: dict[str, int]
    valid: int
    correct: int

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(self.classes.values())

    @property
    def counts(self) -> Counts:
        return Counts(self.correct, self.valid, sum(self.sizes))


class System(NamedTuple):
    name: str
    counts: Counts


class Rate(NamedTuple):
    k: int
    n: int


class DenominatorsData(NamedTuple):
    start: Counts
    target: Counts


class MatrixData(NamedTuple):
    always: str
    illustrative: Rows
    rare: Rows


class NarrowingData(NamedTuple):
    start: Rate
    target: Rate
    margin: float


class SamplesData(NamedTuple):
    rate: float
    n: int
    lower_level: int


class LeftOutData(NamedTuple):
    rate: float
    large_leak: int
    small_leak: int
    sizes: tuple[int, ...]


class Lesson(NamedTuple):
    number: int
    title: str
    recorded: Recorded
    denominators: DenominatorsData
    systems: dict[str, System]
    matrix: MatrixData
    narrowing: NarrowingData
    samples: SamplesData
    left_out: LeftOutData
    steps: tuple[Step, ...]
    labs: tuple[Step, ...] = ()

    @property
    def pages(self) -> tuple[Step, ...]:
        return self.steps + self.labs

    def position(self, step: Step) -> int:
        return [each.name for each in self.pages].index(step.name)

    def lab_number(self, step: Step) -> int:
        """From 1, or 0 for a step of the lesson itself."""
        return max(0, self.position(step) - len(self.steps) + 1)

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.recorded.classes)

    @property
    def always_name(self) -> str:
        return f"Always {self.matrix.always}"

    @property
    def always_matrix(self) -> ConfusionMatrix:
        """The recorded cases, decided by a system that gives one answer every time."""
        rows = tuple(
            (*(size if name == self.matrix.always else 0 for name in self.classes), 0)
            for size in self.recorded.sizes
        )
        return ConfusionMatrix(self.classes, rows)
