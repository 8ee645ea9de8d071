"""One card at a time, over the bins that the earlier ones went to."""

from typing import NamedTuple

from pycore.scenes.figures.setting import Setting, SortedCard


class Show(NamedTuple):
    pass


class View(NamedTuple):
    card: SortedCard | None
    number: int
    total: int
    # The labels of the cards in each, by its name.
    bins: dict[str, list[str]]


def view(show: Show, setting: Setting) -> View:
    placed, waiting = setting.cards[: setting.placed], setting.cards[setting.placed :]
    bins = {
        name: [card.label or card.text for card in placed if card.bin == key]
        for key, name in setting.bins.items()
    }
    return View(next(iter(waiting), None), len(placed) + 1, len(setting.cards), bins)
