"""What the worker imports. The generator packs the lesson and its templates beside this file."""

import pickle
from pathlib import Path
from pkgutil import get_data

from jinja2 import ModuleLoader

from pycore.player import Player

player = Player(
    pickle.loads(get_data("pycore", "lesson.pickle") or b""),
    ModuleLoader(Path(__file__).with_name("compiled")),
)
answer = player.answer
