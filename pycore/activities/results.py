"""The user's own results. The work is in pycore.results, which the browser fetches on first use."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from pycore.engine.activity import Activity, Context, Draw
from pycore.engine.state import Event, State
from pycore.forms.inputs import Input, Values, count
from pycore.results import limits as file_limits
from pycore.stats.bootstrap import SEED
from pycore.text.numbers import read_count

if TYPE_CHECKING:
    from pycore.results.step.desk import Desk


def _read_resamples(text: str) -> int | None:
    """A blank leaves the method to the number of items."""
    return read_count(text, 100, file_limits.MAX_RESAMPLES) if text.strip() else None


class Results(Activity):
    reads_files = True
    # Where the worker puts the files that the user opens.
    folder: ClassVar[Path] = Path("/files")
    _desk: "Desk | None" = None

    def declare(self) -> list[Input]:
        return [
            Input("resamples", "Resamples", "", _read_resamples),
            count("seed", "Seed", SEED),
        ]

    def desk(self) -> "Desk | None":
        """None while the file libraries have not arrived."""
        if self._desk is None:
            try:
                from pycore.results.step.desk import Desk
            except ModuleNotFoundError:
                return None
            self._desk = Desk(self.lesson, self.folder)
        return self._desk

    def react(self, state: State, event: Event) -> None:
        memory, desk = state["memory"], self.desk()
        if event.kind == "commit" and event.name not in memory.get("typed", {}):
            return
        memory["unavailable"] = desk is None and event.kind != "link"
        values, problems = self.read(state["typed"])
        values = self.read(state["last_good"])[0] if problems else values
        if desk:
            desk.react(memory, event, values["seed"], values["resamples"])
            if event.name in ("cancel", "back") and memory["wanted"]:
                options = memory["wanted"].options
                state["typed"] |= {
                    "seed": str(options.seed),
                    "resamples": str(options.resamples or ""),
                }

    def has_more(self, state: State) -> bool:
        desk = self._desk_in_use(state)
        return bool(desk and desk.unfinished(state["memory"]))

    def advance(self, state: State) -> None:
        if desk := self._desk_in_use(state):
            desk.advance(state["memory"])

    def is_complete(self, state: State) -> bool:
        return bool(state["memory"].get("shown")) and super().is_complete(state)

    def errands(self, state: State, events: list[Event], draw: Draw) -> dict[str, Any]:
        memory, desk = state["memory"], self._desk_in_use(state)
        errands: dict[str, Any] = {"files": desk.files_in_use(memory) if desk else []}
        for event in events:
            if desk and event.kind == "press" and event.name in ("download", "carry"):
                errands |= desk.errand(memory, event, draw)
        return errands

    def view(self, values: Values, state: State) -> Context:
        memory, desk = state["memory"], self._desk_in_use(state)
        nothing = {"progress": None, "opened": None, "analysis": None}
        return (desk.view(memory) if desk else nothing) | {
            "cancelled": memory.get("cancelled"),
            "closed": memory.get("closed") and not memory.get("wanted"),
            "limits": file_limits,
            "unavailable": memory.get("unavailable") or (memory.get("wanted") and not desk),
        }

    def _desk_in_use(self, state: State) -> "Desk | None":
        return self.desk() if state["memory"].get("wanted") else None
