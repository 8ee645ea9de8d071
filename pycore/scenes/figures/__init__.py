"""The figures that a scene can show.

Each is a module, with its settings as `Show` and a `view` of them, and a template of the same name.
The template sets `description`, unless the figure is made of words.
"""

from importlib import import_module
from types import ModuleType

FIGURES = (
    *("dots", "marking", "bins", "ranking", "matrix", "pile", "candidate", "intervals"),
    *("samples", "quote", "review", "pairs", "screening", "groups", "reruns", "ratings"),
    "example",
)


def figure_module(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name}")
