"""What the results step remembers: which files, and what was said of them. Never their rows."""

from typing import Any, NamedTuple

from pycore.results.options import Options
from pycore.results.roles import Roles

EXAMPLE = "example"


class Opened(NamedTuple):
    """A file as the page announces it."""

    id: str
    size: int
    path: str
    in_folder: bool = False


class Request(NamedTuple):
    files: tuple[Opened, ...]
    options: Options = Options()

    @property
    def name(self) -> str:
        first = self.files[0]
        tops = list(dict.fromkeys(each.path.partition("/")[0] for each in self.files))
        if not tops[1:]:
            return tops[0] if first.in_folder else first.path
        return f"{tops[0]} and {tops[1] if not tops[2:] else f'{len(tops) - 1:,} more'}"

    @property
    def is_example(self) -> bool:
        return self.files[0].id == EXAMPLE

    def having(self, **changes: Any) -> Request:
        return self._replace(options=self.options._replace(**changes))


class Pick(NamedTuple):
    """How things stood before one column's menu was first moved.

    Arrow keys choose every role on the way, so each further move starts from here again.
    """

    menu: str
    options: Options
    # With those that were proposed.
    roles: Roles


class Memory(NamedTuple):
    # The latest request, and the latest that had a report.
    wanted: Request | None = None
    shown: Request | None = None
    # What is half done in a menu, in a field, or in the pair of models to compare.
    pick: Pick | None = None
    typed: dict[str, str] = {}
    pair: dict[str, str] = {}
    # The positions of the model on show, and of the rate that would go into the lesson.
    model: int = 0
    carried: int = 0
    cancelled: bool = False
    stopped: bool = False
    closed: bool = False
    unavailable: bool = False
    # Of a wide file, only a part is drawn: this measure, the columns from this one, and the first
    # lines of each long figure but this one.
    measure: int = 0
    first_column: int = 0
    unfolded: str = ""

    @property
    def requests(self) -> list[Request]:
        return [each for each in (self.wanted, self.shown) if each]
