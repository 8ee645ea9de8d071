"""What an activity remembers. The page holds it between answers, as JSON."""

from typing import Any, Literal, NamedTuple, TypedDict

# A link from the results step says where its counts came from. The address does not keep that.
ORIGIN_KEY = "origin"
EXAMPLE_ORIGIN = "the hypothetical example"


class Event(NamedTuple):
    """Something that the user did.

    edit: a field or choice changed.     slide: a slider moved; the value is its position.
    commit: the change was finished.     enter: Enter was pressed in a field.
    press: a button was pressed.         link: an address was opened; the value is its query.
    file: files were opened; the value is a JSON list of each one's id, size and path, and
    whether it came in a folder.
    restore: the page was loaded or started over; the value is the saved progress, as JSON.
    """

    kind: Literal["edit", "slide", "commit", "enter", "press", "link", "file", "restore"]
    name: str
    value: str


class Answer(TypedDict, total=False):
    """One question's answer as it is typed, and as it was last handed in."""

    typed: str
    handed_in: str
    right_first_time: bool
    solved: bool
    working_shown: bool


class Origin(TypedDict):
    name: str
    is_example: bool
    # It holds only while these inputs stay as the link set them.
    typed: dict[str, str]


class State(TypedDict):
    # Each input exactly as typed, and as it last stood when all of them made sense.
    typed: dict[str, str]
    last_good: dict[str, str]
    # The activity's own notes. Reset clears them.
    memory: dict[str, Any]
    # For each finished task, what was said at that moment.
    findings: dict[str, str]
    # And the inputs that finished it, where they differ from the defaults.
    found_with: dict[str, dict[str, str]]
    # The finding that stays on screen until it is dismissed.
    pinned: str
    prediction: str
    answers: dict[str, Answer]
    # How many slices of the simulation for the last good inputs are on show.
    slices: int
    dragging: bool
    # What could not be read of a link, or of saved progress.
    notices: list[str]
    origin: Origin | None
