"""The bridge's one call. Each request says which edition of the lesson it is about."""

import json
from functools import lru_cache

from pycore.editing.record import read_record
from pycore.engine.player import Player
from pycore.engine.state import Event


class Editions:
    def __init__(self, original: Player) -> None:
        self.original = original
        self.player = lru_cache(maxsize=2)(self._player)

    def answer(self, request: str) -> str:
        """Both sides are JSON, and the answer depends on the request alone.

        With no activity, it is all the steps of that edition, or null for edits that do not fit.
        """
        asked = json.loads(request)
        player = self.player(asked.get("edits", ""))
        if "activity" not in asked or player is None:
            return json.dumps({"html": player and player.draw("page/lesson.html", player=player)})
        events = [Event(*event) for event in asked["events"]]
        return json.dumps(player.answer(asked["activity"], asked["state"], events))

    def _player(self, edits: str) -> Player | None:
        if not edits:
            return self.original
        # Only an edited lesson pays for this import.
        from pycore.editing.edition import read_edition

        typed = read_record(edits)
        return None if typed is None else read_edition(self.original, typed).player
