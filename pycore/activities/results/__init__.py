"""The user's own results. The readers arrive in a library of their own, with the first file."""

from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from pycore.activities.results.memory import Memory
from pycore.engine.activity import Activity, Effects
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values, count
from pycore.results import limits
from pycore.results.given import WORKER_FOLDER
from pycore.results.work import Progress
from pycore.stats.bootstrap import SEED
from pycore.text.numbers import read_count

if TYPE_CHECKING:
    from pycore.activities.results.analyst import Analyst
    from pycore.activities.results.views import AnalysisView, FileView


class View(NamedTuple):
    cancelled: bool
    closed: bool
    unavailable: bool
    progress: Progress | None = None
    opened: FileView | None = None
    analysis: AnalysisView | None = None
    limits: object = limits


def _read_resamples(text: str) -> int | None:
    """A blank leaves the method to the number of items."""
    return read_count(text, limits.LEAST_RESAMPLES, limits.MAX_RESAMPLES) if text.strip() else None


class Results(Activity[Memory]):
    first_memory = Memory()
    reads_files = True
    template = "results/step.html"
    folder: ClassVar[Path] = WORKER_FOLDER
    _analyst: Analyst | None = None

    def declare(self) -> list[Input]:
        return [Input("resamples", "Resamples", "", _read_resamples), count("seed", "Seed", SEED)]

    def analyst(self) -> Analyst | None:
        """None while the file libraries have not arrived."""
        if self._analyst is None:
            try:
                from pycore.activities.results.analyst import Analyst
            except ModuleNotFoundError:
                return None
            self._analyst = Analyst(self.lesson, self.folder)
        return self._analyst

    def react(self, state: State[Memory], event: Event) -> State[Memory]:
        if event.kind == "link" or (
            event.kind == "commit" and event.name not in state.memory.typed
        ):
            return state
        analyst, values = self.analyst(), self.latest_values(state)
        memory = state.memory._replace(unavailable=analyst is None)
        if analyst:
            memory = analyst.react(memory, event, values["seed"], values["resamples"])
        if event.name in ("cancel", "back") and memory.wanted:
            seed, resamples = memory.wanted.options.seed, memory.wanted.options.resamples
            state = state.typing({"seed": str(seed), "resamples": str(resamples or "")})
        return state._replace(memory=memory)

    def effects(self, state: State[Memory], event: Event) -> Effects | None:
        analyst = event.name in ("download", "carry") and self._analyst_in_use(state)
        return analyst.effects(state.memory, event, self.draw) if analyst else None

    def work(self, state: State[Memory]) -> object:
        return state.typed, state.memory.wanted

    def stored(self, memory: Memory) -> Memory:
        """Nothing of a user's file is ever stored, only that there was one."""
        return Memory(closed=bool(memory.wanted or memory.closed))

    def files(self, state: State[Memory]) -> list[str]:
        memories = (state.memory, *(each.memory for each in state.undo))
        return [file.id for memory in memories for each in memory.requests for file in each.files]

    def has_more(self, state: State[Memory]) -> bool:
        analyst = self._analyst_in_use(state)
        return bool(analyst and analyst.unfinished(state.memory))

    def advance(self, state: State[Memory]) -> State[Memory]:
        analyst = self._analyst_in_use(state)
        return state._replace(memory=analyst.advance(state.memory)) if analyst else state

    def is_complete(self, state: State[Memory]) -> bool:
        return bool(state.memory.shown) and super().is_complete(state)

    def view(self, values: Values, state: State[Memory]) -> View:
        memory, analyst = state.memory, self._analyst_in_use(state)
        unavailable = memory.unavailable or bool(memory.wanted and not analyst)
        shown = analyst.views(memory) if analyst else (None, None, None)
        return View(memory.cancelled, memory.closed and not memory.wanted, unavailable, *shown)

    def _analyst_in_use(self, state: State[Memory]) -> Analyst | None:
        return self.analyst() if state.memory.wanted else None
