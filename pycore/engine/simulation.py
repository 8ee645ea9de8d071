"""Long work in slices, so that it shows progress and a newer input can cancel it."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

# The first slice is short, so that an input is answered at once.
FIRST_SLICE = 1 / 5


class Simulation(NamedTuple):
    """The first `total` outcomes of `draw(*settings)`. Equal simulations give equal outcomes."""

    draw: Callable[..., Iterator[Any]]
    settings: tuple[Any, ...]
    total: int
    # About a frame's worth. A count and not a time, so that every machine shows the same pictures.
    per_slice: float


class Run:
    """The outcomes so far. It stays one object until they change, so it can key a cache."""

    def __init__(self, outcomes: list[Any], total: int) -> None:
        self.outcomes = outcomes
        self.total = total
        self.done = len(outcomes)
        self.finished = len(outcomes) == total


class Runner:
    """Keeps the latest simulation's outcomes. It is only a cache: a new one would redo them."""

    def __init__(self) -> None:
        self.simulation: Simulation | None = None
        self.source: Iterator[Any] = iter(())
        self.outcomes: list[Any] = []
        self.latest = Run([], 0)

    def run(self, simulation: Simulation | None, slices: int) -> Run:
        if simulation is None:
            return Run([], 0)
        if simulation != self.simulation:
            self.simulation, self.outcomes, self.latest = simulation, [], Run([], 0)
            self.source = simulation.draw(*simulation.settings)
        wanted = int(simulation.per_slice * (FIRST_SLICE + slices))
        wanted = min(simulation.total, max(slices + 1, wanted))
        if wanted != len(self.latest.outcomes):
            self.outcomes += islice(self.source, max(0, wanted - len(self.outcomes)))
            self.latest = Run(self.outcomes[:wanted], simulation.total)
        return self.latest
