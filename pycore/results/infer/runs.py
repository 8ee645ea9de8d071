"""Columns that are repeated runs, turned into replicates."""

import re
from collections.abc import Sequence

from pycore.results.infer.draft import Draft
from pycore.results.messages import Choice, Question, choice, listed
from pycore.results.read.column_names import REPLICATE
from pycore.results.read.table import Column, check_size

RUN = re.compile(
    rf"(?<![a-z])({'|'.join(sorted(REPLICATE))}|sample|try)[\s_#.-]*\d+", re.IGNORECASE
)


def without_run(name: str) -> str:
    """What the name says besides its run."""
    return RUN.sub("", name).strip(" _.-()")


def are_runs(names: Sequence[str]) -> bool:
    stems = [without_run(name) for name in names if RUN.search(name)]
    return len(set(stems)) < len(stems)


def as_runs(option: str, names: Sequence[str]) -> list[Choice]:
    """The choice that takes these columns for runs, if their names suggest it."""
    runs = [name for name in names if RUN.search(name)]
    settings = (*((option, name) for name in runs), ("columns", "runs"))
    return [Choice(f"{listed(runs, 2)}: runs of one model", settings)] if are_runs(runs) else []


def fold_runs(draft: Draft) -> None:
    said = draft.options.columns
    for role in () if said == "models" else ("decision", "verdict", "outcome", "score"):
        names = getattr(draft.roles, role)
        if said and names[1:]:
            return _fold(draft, role, names)
        if are_runs(names) and any(map(draft.is_guessed, names)):
            runs = [name for name in names if RUN.search(name)]
            raise Question(
                f"Are {listed(runs, 3)} repeated runs on the same items?",
                choice("Yes: they are replicates", "columns", "runs"),
                choice("No: score each on its own", "columns", "models"),
            )
    return None


def _fold(draft: Draft, role: str, names: tuple[str, ...]) -> None:
    table, roles = draft.table, draft.roles
    if others := [name for name in roles.responses if name not in names]:
        draft.notes.append(f"Did not use {listed(others)}, which belongs to no one run.")
    kept = roles.without(*roles.responses, *[] if role == "decision" else roles.reference)._replace(
        ignore=()
    )
    check_size(table.rows * len(names), len(kept.used) + 3)
    stems = [without_run(name) or "runs" for name in names] if are_runs(names) else [""]
    added = {role: [text for name in names for text in draft.column(name).texts()]}
    if len(set(stems)) > 1:
        added["model"] = [stem for stem in stems for _ in range(table.rows)]
    if not roles.item:
        added["item"] = [*map(str, range(table.rows))] * len(names)
    long = table._replace(columns={name: table.columns[name] for name in kept.used})
    long = long.taking([*range(table.rows)] * len(names))
    for each, texts in added.items():
        name = long.unused_name(
            stems[0]
            if each == role and len(set(stems)) == 1 and stems[0] not in ("", "runs")
            else each
        )
        long, kept = long.adding(Column.of(name, texts)), kept.plus(each, name)
    draft.reshape("", long, kept)
