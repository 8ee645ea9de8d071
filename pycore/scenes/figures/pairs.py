"""Two systems on the same cases: their dots apart, paired up, and then only where they differ."""

from collections import Counter
from math import ceil
from typing import Literal, NamedTuple

from pycore.content.lesson import Provenance
from pycore.figures.axis import Axis, round_axis, round_up
from pycore.figures.board import WIDTH, Board, Dot, board, shuffled
from pycore.figures.dots import dot_counts
from pycore.scenes.figures.setting import Setting
from pycore.stats.paired import Difference, Lead, Pairs, lead_of, pairs_of, shared_mistakes
from pycore.text.differences import difference_digits, verdict_words
from pycore.text.wording import minus

MOST_PAIRS = 100
ACROSS = 25
# In the board's units: a column, a dot, the room for a caption, and the height of a row of pairs.
COLUMN = WIDTH / ACROSS
SIZE = 1.0
CAPTION = 2.0
PITCH = 2 * SIZE + 0.7
# Whether each system is right, in the order of a Pairs.
RIGHT = ((True, True), (True, False), (False, True), (False, False))
Place = tuple[float, float]


class Show(NamedTuple):
    # Each system's correct cases, of n, and those that both get wrong.
    first: int
    second: int
    n: int
    neither: int
    layout: Literal["apart", "paired", "sorted", "differences"] = "paired"
    # The interval of the difference, and what it shows.
    difference: bool = False
    verdict: bool = False
    # How many both get wrong, among the captions.
    overlap: bool = False


class View(NamedTuple):
    show: Show
    pairs: Pairs
    board: Board
    # A stroke behind each pair on show, and how far down each caption ends, in percent.
    links: str
    captions: list[float]
    per_dot: int
    difference: Difference
    digits: list[str]
    lead: Lead
    verdict: str
    axis: Axis
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    pairs, layout = pairs_of(*show[:4]), show.layout
    if min(pairs) < 0:
        raise ValueError("these two scores cannot share that many mistakes")
    per_dot = round(round_up(ceil(show.n / MOST_PAIRS)))
    sizes = dot_counts([*pairs], per_dot)
    kinds = [RIGHT[kind] for kind in (1, 2, 0, 3) for _ in range(sizes[kind])]
    kinds = kinds if layout == "sorted" else shuffled(kinds)
    places, tops, height = _arranged(kinds, layout)
    # Apart, the second system's dots are a block further down.
    drop = tops[1] - tops[0] if layout == "apart" else SIZE
    unlike = {"sorted": " outside", "differences": " gone"}.get(layout, "")
    dots = (
        Dot(("correct" if kind[side] else "wrong") + unlike * _agree(kind), x, y + side * drop)
        for side in (0, 1)
        for kind, (x, y) in zip(kinds, places, strict=True)
    )
    links = (
        f"M{x + SIZE / 2:.1f} {y + SIZE / 2:.2f}v{SIZE}"
        for kind, (x, y) in zip(kinds, places, strict=True)
        if layout != "apart" and not (unlike and _agree(kind))
    )
    found = pairs.difference()
    return View(
        show,
        pairs,
        board(dots, SIZE, height),
        "".join(links),
        [round(100 * top / height, 2) for top in tops],
        per_dot,
        found,
        list(map(minus, difference_digits(found))),
        lead_of(found),
        verdict_words(found, "A", "B"),
        _axis(show),
    )


def _agree(kind: tuple[bool, bool]) -> bool:
    return kind[0] == kind[1]


def _arranged(
    kinds: list[tuple[bool, bool]], layout: str
) -> tuple[list[Place], list[float], float]:
    """The place of each pair's upper dot, the top of each block, and the height of it all."""
    pitch, rows = COLUMN if layout == "apart" else PITCH, ceil(len(kinds) / ACROSS)

    def place(index: int, top: float) -> Place:
        return index % ACROSS * COLUMN, top + index // ACROSS * pitch

    places = [place(index, CAPTION) for index in range(len(kinds))]
    block = CAPTION + rows * pitch
    if layout == "apart":
        return places, [CAPTION, block + CAPTION + 0.4], 2 * block + 0.4
    if layout != "differences":
        return places, [CAPTION], block
    first, second = (max(1, ceil(kinds.count(kind) / ACROSS)) * pitch for kind in RIGHT[1:3])
    tops, filled = [CAPTION, 2 * CAPTION + first], Counter[bool]()
    for index, kind in enumerate(kinds):
        if not _agree(kind):
            places[index] = place(filled[kind[1]], tops[kind[1]])
            filled[kind[1]] += 1
    return places, tops, tops[1] + second


def _axis(show: Show) -> Axis:
    """For every overlap of these two scores, so that it stays still while the overlap moves."""
    overlaps = shared_mistakes(*show[:3])
    extremes = (pairs_of(*show[:3], each) for each in (overlaps[0], show.neither, overlaps[-1]))
    found = [interval for each in extremes if (interval := each.difference().interval)]
    low, high = min(0, *(e.lower for e in found)), max(0, *(e.upper for e in found))
    room = max((high - low) / 12, 1e-6)
    return round_axis(low - room, high + room, most_steps=5)
