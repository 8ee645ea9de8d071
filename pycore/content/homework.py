"""What an instructor has chosen to count."""

from typing import Literal, NamedTuple

CHECK = "check"
HAND_IN = "hand-in"
OWN_PROBLEMS = "problems"
REPORT = "report"
EDITOR = "make-it-mine"
# They hold the keys, so a copy for students has none of them.
INSTRUCTORS_TOOLS = (EDITOR, REPORT, "worksheets")
MAX_PROBLEMS = 12
# Who a page is for. With "course", it is for students inside a course site.
Audience = Literal["", "students", "course"]


class Homework(NamedTuple):
    # Steps and labs, by name.
    counts: tuple[str, ...] = (CHECK,)
    # How many practice problems each student gets, with numbers of their own.
    problems: int = 0
    topic: Literal["mixed", "denominators", "matrices", "intervals", "compare", "precision"] = (
        "mixed"
    )
    # Which answer to a question earns its point.
    scored: Literal["final", "first"] = "final"
