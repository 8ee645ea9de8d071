"""What a student's code finds around it: four modules, and a `print` with a limit.

This gives plain messages, and is no wall. The wall is the worker, which holds nothing of the
lesson's and has no origin.
"""

import builtins
import fractions
import math
import random
import statistics
from types import ModuleType
from typing import Any

MODULES = {each.__name__: each for each in (math, statistics, fractions, random)}
MOST_PRINTED = 2_000
LEFT_OUT = ("input", "open", "help", "breakpoint")


class NotHereError(ImportError):
    """A module or a function that is not there, said in plain words."""


class Printer:
    def __init__(self, *, echoes: bool = False) -> None:
        self.text, self.is_on, self.is_cut, self.echoes = "", True, False, echoes

    def write(self, text: str) -> None:
        if self.is_on:
            room = MOST_PRINTED - len(self.text)
            self.text, self.is_cut = self.text + text[:room], self.is_cut or len(text) > room
            if self.echoes and room:
                print(text[:room], end="", flush=True)

    def flush(self) -> None:
        pass

    @property
    def shown(self) -> str:
        cut = f"\n… Only the first {MOST_PRINTED:,} characters are shown." * self.is_cut
        return self.text.rstrip("\n") + cut


def fresh_globals(printer: Printer) -> dict[str, Any]:
    def print_here(*values: object, **options: Any) -> None:
        options["file"] = printer
        print(*values, **options)

    def refusing(name: str) -> object:
        def refuse(*_: object, **__: object) -> None:
            raise NotHereError(f"{name}() is not available here. Your function gets its arguments.")

        return refuse

    own = {name: refusing(name) for name in LEFT_OUT} | {"print": print_here, "__import__": _import}
    return {"__name__": "__main__", "__builtins__": vars(builtins) | own}


def _import(name: str, *_: object, **__: object) -> ModuleType:
    """A copy, so that what one run does to a module is gone by the next."""
    if name not in MODULES:
        raise NotHereError(f"{name} is not available here. You can import: {', '.join(MODULES)}.")
    copy = ModuleType(name)
    vars(copy).update(vars(MODULES[name]))
    return copy
