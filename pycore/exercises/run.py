"""What came of running a student's code. The sandbox writes it, and the lesson only shows it."""

import json
from typing import Literal, NamedTuple

from pycore.stats.estimate import Bounds
from pycore.text.records import from_data

# The size of the tests whose intervals a student's own function draws.
FIGURE_CASES = 40
# The page would turn a whole float into an int on its way back, so bounds are kept as ints.
UNITS = 10**9
# Only the page can know of these.
ENDINGS = {
    "stopped": "You stopped it. If it would not end by itself, look for an endless loop.",
    "slow": "It ran for too long, and was stopped. Look for an endless loop.",
    "crashed": "It brought Python down, perhaps by using all the memory. Your code is kept.",
    "unavailable": "Python could not start for your code. Check your connection, and try again.",
}


class Run(NamedTuple):
    code: str
    ending: Literal["passed", "failed", "stopped", "slow", "crashed", "unavailable"]
    advice: str = ""
    # The smallest call that failed, or else the example.
    call: str = ""
    returned: str = ""
    expected: str = ""
    line: int = 0
    printed: str = ""
    # For each count of FIGURE_CASES, from 0.
    lowers: tuple[int, ...] = ()
    uppers: tuple[int, ...] = ()

    @property
    def words(self) -> str:
        return ENDINGS.get(self.ending, self.advice)

    @property
    def intervals(self) -> list[Bounds]:
        if not len(self.lowers) == len(self.uppers) == FIGURE_CASES + 1:
            return []
        ends = zip(self.lowers, self.uppers, strict=True)
        return [Bounds(lower / UNITS, upper / UNITS) for lower, upper in ends]


def read_run(text: str) -> Run:
    return from_data(Run, json.loads(text))
