"""An endless series of problems. A topic, a seed and a number always give the same one."""

from functools import lru_cache
from random import Random

from pycore.forms.inputs import choice
from pycore.practice import comparisons, denominators, intervals, matrices, precision
from pycore.practice.problem import Problem

KINDS = {
    "denominators": denominators.KINDS,
    "matrices": matrices.KINDS,
    "intervals": intervals.KINDS,
    "compare": comparisons.KINDS,
    "precision": precision.KINDS,
}
# The labs are optional, so their topics are not in it.
MIXED = ("denominators", "matrices", "intervals")
TOPIC = choice("topic", "Topic", {"mixed": "Mixed"} | {name: name.title() for name in KINDS})


def topic_of(topic: str, number: int) -> str:
    return MIXED[(number - 1) % len(MIXED)] if topic == "mixed" else topic


@lru_cache(maxsize=512)
def problem(
    topic: str, seed: int, number: int, classes: tuple[str, ...], variant: int = 0
) -> Problem:
    """Numbered from 1. Every variant has the same kinds of problem, in the same order."""
    turn, name = (number - 1) // (len(MIXED) if topic == "mixed" else 1), topic_of(topic, number)
    kind = KINDS[name][turn % len(KINDS[name])]
    rng = Random(f"{topic} {seed} {variant} {number}")
    while (drawn := kind(rng, classes)) is None:
        pass
    return drawn
