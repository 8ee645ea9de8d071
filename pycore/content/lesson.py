"""The shape of a lesson's data. The generator fills it from a lesson folder."""

from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from pycore.content.homework import HAND_IN, OWN_PROBLEMS, Audience, Homework
from pycore.content.passage import Table, Text, Words
from pycore.content.scene import Scene
from pycore.content.story import Starter, Story
from pycore.stats.denominators import Counts
from pycore.stats.matrix import ConfusionMatrix
from pycore.text.records import stamp

Rows = tuple[tuple[int, ...], ...]
# Values for an activity's inputs, by their names.
Settings = dict[str, int | float | str]
# Starts a path into lesson.toml, where a step's own settings could also be meant.
OF_LESSON = "lesson."
# The keys of what an instructor adds.
ADDED_SYSTEMS = [f"added{number}" for number in range(1, 9)]
ADDED_MATRICES = [f"matrix{number}" for number in range(1, 4)]


class Provenance(StrEnum):
    RECORDED = "recorded"
    ILLUSTRATIVE = "illustrative"
    HYPOTHETICAL = "hypothetical"
    # Real results that an instructor added.
    SUPPLIED = "supplied"


class Option(NamedTuple):
    text: Text
    why: Text
    # A condition, where the answer depends on the lesson's numbers.
    right: bool | Text = False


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

    inputs: Settings = {}
    text: Text = ""
    # Inputs that must be, or are put back to, what they were at the start.
    keeps: tuple[str, ...] = ()


class Question(NamedTuple):
    """With `otherwise` the answer is typed, and the options are the values to recognise."""

    ask: Text
    options: tuple[Option, ...]
    otherwise: Text = ""
    # An instructor's own question has no label, since only they know where its numbers are from.
    provenance: Provenance | None = Provenance.HYPOTHETICAL
    id: str = ""
    # A typed answer is otherwise a rate.
    any_number: bool = False

    @property
    def right(self) -> Option:
        return next(option for option in self.options if option.right)

    @property
    def stamp(self) -> str:
        """Of its final words. An answer holds for as long as this does."""
        marked = [(option.text, option.right) for option in self.options]
        # A typed answer does not depend on the mistakes that are recognised.
        return stamp(self.ask, *([self.right.text] if self.otherwise else chain(*marked)))


class Section(NamedTuple):
    title: str
    body: Text
    folded: bool
    figure: str = ""


class Adjustable(NamedTuple):
    """Numbers that the editor offers: their labels, by their keys in the record at a path."""

    title: str
    at: str
    fields: dict[str, str]


class Assumption(NamedTuple):
    """What a step's sentences need of its numbers, and the number to change if that fails."""

    that: Text
    field: str
    otherwise: Text


class Step(NamedTuple):
    name: str
    label: str
    title: str
    intro: Text
    sections: tuple[Section, ...] = ()
    activity: bool = True
    minutes: int = 0
    # Numbers that only this step's prose uses.
    given: dict[str, int] = {}
    start: Settings = {}
    presets: dict[str, Preset] = {}
    predict: Prediction | None = None
    tasks: tuple[Task, ...] = ()
    questions: tuple[Question, ...] = ()
    adjust: tuple[Adjustable, ...] = ()
    assumes: tuple[Assumption, ...] = ()
    scenes: tuple[Scene, ...] = ()
    # Names that all of its scenes can use.
    let: Table = ""
    # What it teaches, for the summary.
    takeaway: Text = ""
    # What a lab answers. Labs that share one stand together.
    question: str = ""


class Teaching(NamedTuple):
    step: Step
    # Of the scene, or of its step if the scene has been dropped.
    address: str


class Term(NamedTuple):
    id: str
    name: str
    definition: Text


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
    real: bool = False


class NamedMatrix(NamedTuple):
    name: str
    rows: Rows
    real: bool = False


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
    # With these, the hypothetical matrices leave the study's classes and sizes.
    classes: tuple[str, ...] = ()
    start: Rows = ()
    added: tuple[NamedMatrix, ...] = ()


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


class Addresses(NamedTuple):
    paper: str = ""
    previous: str = ""
    next: str = ""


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
    tools: tuple[Step, ...] = ()
    addresses: Addresses = Addresses()
    # Tells its progress from another lesson's, wherever and however often it is built.
    id: str = ""
    terms: tuple[Term, ...] = ()
    # The passages that have nothing to work out, so that the browser loads no template for them.
    plain: dict[Text, str] = {}
    homework: Homework = Homework()
    starters: tuple[Starter, ...] = ()
    # An edition sets these. With a story, `recorded` is the story's system, and no study is left.
    story: Story | None = None
    words: dict[Text, Words] = {}
    audience: Audience = ""

    @property
    def takes_hand_ins(self) -> bool:
        return any(tool.name == HAND_IN for tool in self.tools)

    @property
    def is_homework(self) -> bool:
        """Whether someone is waiting for the work, so that the page should lead to Hand in."""
        return self.takes_hand_ins and bool(self.audience or self.homework != Homework())

    @property
    def offered_tools(self) -> list[Step]:
        return [each for each in self.tools if each.name != OWN_PROBLEMS or self.homework.problems]

    @property
    def leading_label(self) -> Provenance:
        """Of the system that the lesson is about."""
        if not self.story:
            return Provenance.RECORDED
        return Provenance.SUPPLIED if self.story.is_real else Provenance.HYPOTHETICAL

    @property
    def pages(self) -> tuple[Step, ...]:
        return self.steps + self.labs + self.tools

    def is_tool(self, step: Step) -> bool:
        return any(tool.name == step.name for tool in self.tools)

    def reviewed(self, scene: Scene) -> Teaching | None:
        """Where the answer to this scene is taught, if that step is kept."""
        name, _, key = scene.review.partition("/")
        for step in self.pages:
            if step.name == name:
                is_there = any(each.id == key for each in step.scenes)
                return Teaching(step, scene.review if is_there else name)
        return None

    @property
    def classes(self) -> tuple[str, ...]:
        """The study's."""
        return tuple(self.recorded.classes)

    @property
    def illustrative_matrix(self) -> ConfusionMatrix:
        return ConfusionMatrix(self.classes, self.matrix.illustrative)

    @property
    def start_matrix(self) -> ConfusionMatrix:
        """Its classes are those of every hypothetical example."""
        data = self.matrix
        return ConfusionMatrix(data.classes or self.classes, data.start or data.illustrative)

    @property
    def has_real_results(self) -> bool:
        is_real = self.leading_label == Provenance.SUPPLIED
        return is_real or any(each.real for each in self.rivals.values())

    @property
    def rivals(self) -> dict[str, System]:
        """The systems that are ranked beside the study's and the one that always answers alike."""
        classes = self.start_matrix.classes
        return self.systems | {
            f"matrix{number}": System(name, ConfusionMatrix(classes, rows).counts, real)
            for number, (name, rows, real) in enumerate(self.matrix.added, 1)
        }

    @property
    def contenders(self) -> dict[str, System]:
        return {"recorded": System(self.recorded.system, self.recorded.counts)} | self.rivals

    def label_of(self, system: str) -> Provenance:
        if system == "recorded":
            return self.leading_label
        is_real = system in self.rivals and self.rivals[system].real
        return Provenance.SUPPLIED if is_real else Provenance.HYPOTHETICAL

    def provenance_of(self, cases: Counts | ConfusionMatrix) -> Provenance:
        """The label follows the numbers themselves, so no scene, edit or link can borrow it."""
        if cases == self.illustrative_matrix:
            return self.leading_label if self.story else Provenance.ILLUSTRATIVE
        return self.leading_label if cases == self.recorded.counts else Provenance.HYPOTHETICAL

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    @property
    def always_name(self) -> str:
        return f"Always {self.matrix.always}"

    @property
    def ranked_always(self) -> tuple[str, Counts]:
        """Its one answer, and its counts. Beside the study's system, it has the study's classes."""
        if self.start_matrix.classes == self.classes:
            return self.matrix.always, self.always_matrix.counts
        sizes = self.recorded.classes
        name, cases = max(sizes, key=sizes.__getitem__), sum(sizes.values())
        return name, Counts(sizes[name], cases, cases)

    @property
    def always_matrix(self) -> ConfusionMatrix:
        """The starting matrix's cases, decided by a system that gives one answer every time."""
        start = self.start_matrix
        rows = tuple(
            (*(size if name == self.matrix.always else 0 for name in start.classes), 0)
            for size in start.row_totals
        )
        return ConfusionMatrix(start.classes, rows)
