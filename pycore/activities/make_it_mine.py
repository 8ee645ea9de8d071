"""The editor: an instructor's own numbers, classes and steps, to try here or to save as a copy."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from pycore.content.lesson import Step
from pycore.editing import form, tables
from pycore.editing.edition import GENERAL, Edition, read_edition
from pycore.editing.paths import field_name
from pycore.editing.record import write_record
from pycore.engine.activity import Activity, Context, Draw
from pycore.engine.state import Event, State
from pycore.forms.class_names import cell_names
from pycore.forms.inputs import Input, Problem, Values

if TYPE_CHECKING:
    from pycore.engine.player import Player

COPY_NAME = "my-accuracy-lesson.html"
# These steps have tables of their own in the editor.
TABLED = ("ranking", "matrix")


class MakeItMine(Activity):
    """Its defaults are the original's numbers in every edition, so a copy can be edited again."""

    edits_lesson = True

    def __init__(self, player: "Player", step: Step) -> None:
        super().__init__(player, step)
        self.original = player.original.lesson
        self._edition = lru_cache(maxsize=2)(self._read_edition)

    def declare(self) -> list[Input]:
        defaults = self.player.original.once(form.form_defaults)
        return [Input(name, name, text, str) for name, text in defaults.items()]

    def opening_texts(self) -> dict[str, str]:
        return self.defaults | {k: v for k, v in self.player.edits.items() if k in self.defaults}

    def link_texts(self, typed: dict[str, str]) -> dict[str, str]:
        return self.changes(typed)

    def conflicts(self, values: Values) -> dict[str, Problem]:
        return self.edition(values).problems

    def edition(self, typed: dict[str, str]) -> Edition:
        return self._edition(tuple(self.changes(typed).items()))

    def react(self, state: State, event: Event) -> None:
        typed, memory = state["typed"], state["memory"]
        if event.kind != "commit":
            memory["saved"] = False
        match event:
            case ("press", "part", part):
                memory["part"] = part
            case ("press", "add", table):
                memory.pop("undo", None)
                tables.add(typed, table)
            case ("press", "remove", row):
                memory["undo"] = self.changes(typed)
                table, index = row.split()
                tables.remove(typed, table, int(index))
            case ("press", "original", _):
                memory["undo"] = self.changes(typed)
                state["typed"] = dict(self.defaults)
            case ("link", _, _) if state["last_good"] not in (typed, self.defaults):
                memory["undo"] = self.changes(state["last_good"])
                state["notices"].append("The link replaced your changes. Undo brings them back.")
            case ("press", "undo", _) if "undo" in memory:
                state["typed"] = self.defaults | memory.pop("undo")
                state["notices"] = []
            case ("press", "save" | "try", _):
                parts = self.edition(typed).parts
                memory["saved"] = event.name == "save" and not parts
                memory["part"] = next(iter(parts.values()), memory.get("part", GENERAL))
            case ("edit", name, _) if name in typed:
                memory.pop("undo", None)
                tables.spread_pasted(typed, name)

    def errands(self, state: State, events: list[Event], draw: Draw) -> dict[str, Any]:
        pressed = {event.name for event in events if event.kind == "press"}
        player = self.edition(state["typed"]).player
        if player is None or not pressed & {"save", "try"}:
            return {}
        edits = write_record(player.edits)
        if "try" in pressed:
            return {"edits": edits}
        # The page fills in the parts that Python does not hold: its scripts, styles and runtime.
        part = Markup("<!--part:{}-->").format
        html = player.draw(
            "page/document.html", player=player, edits=edits, part=part, hosted=False
        )
        return {"copy": {"name": COPY_NAME, "html": html}}

    def is_complete(self, state: State) -> bool:
        return False

    def view(self, values: Values, state: State) -> Context:
        typed, memory = state["typed"], state["memory"]
        edition, pages = self.edition(typed), form.optional_pages(self.original)
        editable = {step.name: step for step in pages if step.adjust or step.name in TABLED}
        step = editable.get(memory.get("part", ""))
        good = edition.player or self.edition(values).player
        is_shown = step and good and any(each.name == step.name for each in good.lesson.pages)
        classes = form.size_of(typed, "classes")
        return {
            "original": self.original,
            "pages": pages,
            "editable": editable,
            "open_step": step,
            "preview": good.activity(step.name) if good and step and is_shown else None,
            "field_name": field_name,
            "problem_parts": edition.parts,
            "changed": len(self.changes(typed)),
            "systems": [key.lower() for key in self.original.systems],
            "added_systems": form.ADDED_SYSTEMS[: form.size_of(typed, "systems")],
            "classes": [typed[f"class{number}"] for number in range(1, classes + 1)],
            "cell_names": cell_names(classes),
            "added_matrices": form.grids(typed)[2:],
            "sizes": form.SIZES,
            "saved": COPY_NAME if memory.get("saved") else "",
            "can_undo": "undo" in memory,
        }

    def _read_edition(self, edits: tuple[tuple[str, str], ...]) -> Edition:
        return read_edition(self.player.original, dict(edits))
