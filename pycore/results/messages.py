"""What is said instead of a result: the cause, or a question with its choices."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

NAMES_LISTED = 12
# An option of the command, without its dashes, and its value. A switch has "".
Setting = tuple[str, str]


class Choice(NamedTuple):
    """One answer: the page shows its label, and the command its settings."""

    label: str
    settings: tuple[Setting, ...]
    # What it would give, such as a column's commonest values.
    preview: str = ""


class ResultsError(ValueError):
    """One line for the user, which names the cause and where it is."""

    # The column at fault, if there is one.
    column = ""
    # The sheets that the user could choose instead.
    sheets: tuple[str, ...] = ()

    def within(self, place: str) -> ResultsError:
        self.args = (f"In {place}: {self}",)
        return self


class NoTableError(ResultsError):
    """The file is sound, but holds no results. Among others in a folder, it is passed over."""


class Question(ResultsError):
    """The reading is not certain. The likeliest choice comes first."""

    def __init__(
        self,
        ask: str,
        first: Choice,
        *others: Choice,
        evidence: str = "",
        takes_pattern: bool = False,
    ) -> None:
        """With `takes_pattern`, a pattern of the user's own is an answer too."""
        super().__init__(f"{evidence} {ask}".strip())
        self.ask, self.evidence, self.takes_pattern = ask, evidence, takes_pattern
        self.choices = (first, *others)

    def within(self, place: str) -> ResultsError:
        self.evidence = f"In {place}: {self.evidence}".strip()
        return super().within(place)

    @property
    def is_fault(self) -> bool:
        """Whether the only way on is to leave something out."""
        return all(option == "ignore" for each in self.choices for option, _ in each.settings)


def choice(label: str, option: str, *values: str, preview: str = "") -> Choice:
    return Choice(label, tuple((option, value) for value in values or [""]), preview)


def all_of(option: str, names: Sequence[str]) -> list[Choice]:
    return [choice("All of these", option, *names)] if names[1:] else []


def quoted(text: str) -> str:
    """Users' text inside a message: on one line, and short."""
    text = " ".join(text[:200].split())
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"


def listed(names: Iterable[str], most: int = NAMES_LISTED) -> str:
    names = list(names)
    more = f" and {len(names) - most:,} more" if names[most:] else ""
    return ", ".join(map(quoted, names[:most])) + more
