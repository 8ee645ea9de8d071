"""Seeded tests whose replicates agree, to see which interval keeps its promise."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate
from operator import mul
from random import Random
from typing import NamedTuple

from pycore.stats.clustered import effective_size
from pycore.stats.wilson import wilson_bounds


class Population(NamedTuple):
    """Items whose own rates vary around `rate` as a beta distribution.

    `agreement` is the correlation of two replicates: 0 is chance, and 1 is always.
    """

    rate: float
    agreement: float

    def next_chance(self, correct: int, asked: int) -> float:
        """The chance that an item's next replicate is correct, given its earlier ones."""
        if asked == 0:
            return self.rate
        fresh = 1 - self.agreement
        return (fresh * self.rate + self.agreement * correct) / (fresh + self.agreement * asked)

    def score_chances(self, replicates: int) -> list[float]:
        """The chance that an item gets 0, 1, 2, … of its replicates correct."""
        chances = [1.0]
        for asked in range(replicates):
            up = [chance * self.next_chance(k, asked) for k, chance in enumerate(chances)]
            stay = [chance - moved for chance, moved in zip(chances, up, strict=True)]
            chances = [a + b for a, b in zip([*stay, 0.0], [0.0, *up], strict=True)]
        return chances


def draw_rounds(population: Population, items: int, replicates: int, seed: int) -> list[list[bool]]:
    """One test, as a list of outcomes for each round of asking. More rounds only append."""
    uniform = Random(seed).random
    rounds, correct = [], [0] * items
    for asked in range(replicates):
        chances = [population.next_chance(k, asked) for k in range(asked + 1)]
        rounds.append([uniform() < chances[k] for k in correct])
        correct = [k + outcome for k, outcome in zip(correct, rounds[-1], strict=True)]
    return rounds


def endless_totals(population: Population, items: int, replicates: int, seed: int) -> Iterator[int]:
    """The correct rows of one test after another, each with new items."""
    thresholds = list(accumulate(population.score_chances(replicates)[:-1]))
    uniform = Random(seed).random
    while True:
        yield sum([bisect_left(thresholds, uniform()) for _ in range(items)])


def endless_tests(
    population: Population, items: int, ladder: Sequence[int], seed: int
) -> Iterator[list[bool]]:
    """For one test after another, whether each interval holds the true rate.

    Each test gives two answers for each number of replicates on the ladder:
    counting rows, then on the effective size.
    """
    edges = [list(accumulate(population.score_chances(size)[:-1])) for size in ladder]
    odd_numbers = range(1, 2 * max(ladder), 2)
    uniform = Random(seed).random
    while True:
        # One draw an item says how well it does. Sorted, the items can be counted by score.
        draws = sorted([uniform() for _ in range(items)])
        held = []
        for replicates, thresholds in zip(ladder, edges, strict=True):
            at_least = [items - bisect_left(draws, edge) for edge in thresholds]
            total, squares = sum(at_least), sum(map(mul, odd_numbers, at_least, strict=False))
            rows = items * replicates
            p = total / rows
            variance = (items * squares - total * total) / (rows * replicates * (items - 1))
            for size in (rows, effective_size(p, variance, items, rows)):
                lower, upper = wilson_bounds(p, size)
                held.append(lower <= population.rate <= upper)
        yield held
