"""Packed in place of each module that is imported at start-up but never used.

Pyodide's event loop and package installer, and Jinja's compiler, would bring a third of the
library with them. The lesson awaits nothing, installs nothing, and has its templates compiled.
"""

from pathlib import Path

# Pyodide reads or calls these while it starts.
SITE_PACKAGES = DSO_DIR = Path("/lib")


def _initialize_event_loop() -> None:
    pass


def init_loaded_packages() -> None:
    pass


class LeftOut:
    def __init__(self, *_: object, **__: object) -> None:
        raise NotImplementedError("this part of Python is left out of the lesson's runtime")


def __getattr__(name: str) -> type[LeftOut]:
    if name.startswith("__"):
        raise AttributeError(name)
    return LeftOut
