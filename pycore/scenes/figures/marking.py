"""A rule, and one response at a time to mark against it. Each marked card becomes a dot."""

from typing import NamedTuple

from pycore.content.lesson import Provenance
from pycore.content.story import RuleLine
from pycore.figures.board import KINDS, WIDTH, Board, Dot, board
from pycore.scenes.figures.setting import Setting, SortedCard

SIZE = 2.6
# Where a card stands, above its dot's row.
CARD_Y = -6


class Show(NamedTuple):
    rule: tuple[dict[str, str], ...]


class View(NamedTuple):
    rule: list[RuleLine]
    card: SortedCard
    number: int
    is_marked: bool
    board: Board
    slots: Board
    provenance: Provenance = Provenance.HYPOTHETICAL


def view(show: Show, setting: Setting) -> View:
    """The scene's bins are correct, wrong and invalid."""
    cards, placed, story = setting.cards, setting.placed, setting.lesson.story
    size = min(SIZE, WIDTH / len(cards))
    places = [(WIDTH - len(cards) * size) / 2 + index * size for index in range(len(cards))]
    # In the order of the dots figure, so that each travels on to its own place there.
    order = sorted(range(len(cards)), key=lambda index: KINDS.index(cards[index].bin))
    waiting = Dot("unmarked", (WIDTH - size) / 2, CARD_Y)
    dots = (Dot(cards[i].bin, places[i], 0) if i < placed else waiting for i in order)
    return View(
        [*story.rule] if story else [RuleLine(**line) for line in show.rule],
        cards[min(placed, len(cards) - 1)],
        min(placed + 1, len(cards)),
        placed == len(cards),
        board(dots, size, size),
        board((Dot("slot", x, 0) for x in places[placed:]), size, size),
    )
