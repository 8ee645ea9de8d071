"""Columns that are repeated runs, turned into replicates."""

import re
from collections.abc import Sequence
from itertools import count, repeat

from pycore.results.infer.draft import Block, Draft
from pycore.results.messages import Choice, Question, choice, listed
from pycore.results.read.column_names import REPLICATE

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
    for role in ("decision", "verdict", "outcome", "score"):
        names = getattr(draft.roles, role)
        if said and names[1:]:
            # Columns of decisions are models already.
            is_done = said == "models" and role in ("decision", "verdict")
            return None if is_done else _fold(draft, role, names, said == "runs")
        if are_runs(names) and any(map(draft.is_guessed, names)):
            runs = [name for name in names if RUN.search(name)]
            raise Question(
                f"Are {listed(runs, 3)} repeated runs on the same items?",
                choice("Yes: they are replicates", "columns", "runs"),
                choice("No: score each on its own", "columns", "models"),
            )
    return None


def _fold(draft: Draft, role: str, names: Sequence[str], as_replicates: bool) -> None:
    roles = draft.roles
    if others := [name for name in roles.responses if name not in names]:
        draft.notes.append(f"Did not use {listed(others)} beside {listed(names, 2)}.")
    models = list(names)
    if as_replicates:
        models = [without_run(name) if are_runs(names) else "" for name in names]
    is_one = len(set(models)) == 1
    blocks: list[Block] = [
        {f"{role}:{model * is_one}": draft.column(name).texts()}
        | ({} if is_one else {"model": repeat(model or "runs")})
        | ({} if roles.item else {"item": count()})
        for name, model in zip(names, models, strict=True)
    ]
    unused = (*roles.responses, *roles.ignore, *(() if role == "decision" else roles.reference))
    draft.repeat_rows("", roles.without(*unused), blocks)
