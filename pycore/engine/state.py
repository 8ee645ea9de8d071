"""What the user did, and what an activity remembers. The page holds both, as JSON."""

from typing import Literal, NamedTuple

from pycore.content.marking import Answer
from pycore.forms.inputs import Texts


class Event(NamedTuple):
    kind: Literal[
        "edit",  # A field or a choice changed.
        "paste",  # The value keeps its lines, even in a field of one.
        "slide",  # The value is the slider's position.
        "pause",  # Typing stopped for a moment.
        "commit",  # The change was finished.
        "enter",
        "press",
        "link",  # The value is the address's query.
        "file",  # The value is a JSON list of the opened files.
        "text",  # The value is the text of one small file.
        "run",  # The value is what came of running the named field's code, as JSON.
        "restore",  # The value is the stored progress, as JSON, named "own" if this tab wrote it.
        "merge",  # The same, after another tab has changed it.
    ]
    name: str = ""
    value: str = ""


class Origin(NamedTuple):
    """The results file that a link's counts came from."""

    name: str
    is_example: bool
    # It holds only while these inputs stay as the link set them.
    typed: Texts


class Finding(NamedTuple):
    """The inputs that finished a task, and what was said of them."""

    inputs: Texts
    html: str


class Snapshot[Memory](NamedTuple):
    """All that one action can replace. Memory is an activity's own notes: a record, or None."""

    typed: Texts
    last_good: Texts
    memory: Memory
    answers: dict[str, Answer]
    origin: Origin | None
    replaced_by: str = ""


class State[Memory](NamedTuple):
    # Each input exactly as typed, and as it last stood when all of them made sense.
    typed: Texts
    last_good: Texts
    memory: Memory
    answers: dict[str, Answer] = {}
    origin: Origin | None = None
    # Where the inputs are from. A link, a preset or Reset "loaded" them.
    source: Literal["stored", "loaded", "typed"] = "stored"
    undo: tuple[Snapshot[Memory], ...] = ()
    # By goal, oldest first. The pinned one stays on screen until it is dismissed.
    findings: dict[str, Finding] = {}
    pinned: str = ""
    # The latest step of a change that is not finished.
    unsettled: Event | None = None
    # If the typing of that change has paused, the tasks that were done before it did.
    done_before_pause: tuple[str, ...] | None = None
    before_drag: Texts = {}
    # How many slices of the simulation for the last good inputs are on show.
    slices: int = 0
    # What could not be read of a link, or of stored progress.
    notices: tuple[str, ...] = ()
    # The language in which the calculation is on offer, if one is open.
    language: str = ""
    # The id of the text that was copied, until the next event.
    copied: str = ""
    # False while storing this state could only write over something better.
    is_worth_storing: bool = False
    # The other steps' stored progress, for a step that looks back. It lasts for one request.
    others: Texts = {}

    def typing(self, texts: Texts) -> State[Memory]:
        return self._replace(typed=self.typed | texts)

    def snapshot(self, replaced_by: str = "") -> Snapshot[Memory]:
        return Snapshot(
            self.typed, self.last_good, self.memory, self.answers, self.origin, replaced_by
        )

    def back_to(self, snapshot: Snapshot[Memory]) -> State[Memory]:
        typed, last_good, memory, answers, origin, _ = snapshot
        return self._replace(
            typed=typed, last_good=last_good, memory=memory, answers=answers, origin=origin
        )
