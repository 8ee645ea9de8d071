"""The study's system and its rivals, each a bar of its cases, in the order of one accuracy."""

from typing import Literal, NamedTuple

from pycore.content.lesson import Provenance, System
from pycore.figures.axis import percent_of
from pycore.scenes.figures.setting import Setting
from pycore.stats.estimate import Estimate
from pycore.stats.ranks import ranks

ROOMY = 4


class Show(NamedTuple):
    over: Literal["assigned", "valid"] = "assigned"
    # By name. With none, all of them.
    only: tuple[str, ...] = ()
    chosen: str = ""


class Row(NamedTuple):
    system: System
    place: int
    accuracy: Estimate
    # Each kind of response, in percent of the denominator.
    shares: dict[str, float]
    provenance: Provenance


class View(NamedTuple):
    over: str
    # In the lesson's order, so that each keeps its element as it moves.
    rows: list[Row]
    chosen: str
    is_crowded: bool


def view(show: Show, setting: Setting) -> View:
    lesson, over_valid = setting.lesson, show.over == "valid"
    systems = {k: s for k, s in lesson.contenders.items() if s.name in show.only or not show.only}
    order, rows = ranks({key: each.counts for key, each in systems.items()}, show.over), []
    for key, system in systems.items():
        counts = system.counts
        accuracy = counts.accuracy_over(show.over)
        sizes = {"correct": counts.correct, "wrong": counts.wrong}
        sizes["invalid"] = 0 if over_valid else counts.invalid
        shares = {kind: percent_of(size, accuracy.n) for kind, size in sizes.items()}
        place = [*order].index(key)
        rows.append(Row(system, place, accuracy, shares, lesson.label_of(key)))
    return View(show.over, rows, show.chosen, len(rows) > ROOMY)
