"""A test's outcomes as tiles: a column for each item, and a tile for each replicate."""

from typing import NamedTuple

MOST_COLUMNS = 40
LEAST_ROWS = 5


class OutcomeGrid(NamedTuple):
    """Two paths in a box of `width` by `height` tiles."""

    columns: int
    width: int
    height: int
    correct: str
    wrong: str


def outcome_grid(rounds: list[list[bool]]) -> OutcomeGrid:
    tiles: dict[bool, list[str]] = {True: [], False: []}
    for row, outcomes in enumerate(rounds):
        for column, outcome in enumerate(outcomes[:MOST_COLUMNS]):
            tiles[outcome].append(f"M{column}.15 {row}.08h.7v.84h-.7z")
    columns, height = min(MOST_COLUMNS, len(rounds[0])), max(LEAST_ROWS, len(rounds))
    return OutcomeGrid(columns, MOST_COLUMNS, height, "".join(tiles[True]), "".join(tiles[False]))
