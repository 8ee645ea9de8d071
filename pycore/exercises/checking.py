"""A student's function against ours: the smallest input that fails, and the mistake behind it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product
from math import isfinite
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from pycore.exercises.exercise import Exercise, Parts, Sizes

# Wide enough for four decimals, and for a z with more digits than 1.96.
CLOSE = 1e-4
ROUNDING = 0.0051
RANDOM_INPUTS = 200
# Every input of up to so many cases is tried, where it is made of so many counts or fewer.
SMALL_CASES, SMALL_COUNTS = 4, 6
MOST_SHRINKS = 500
FILL_THE_BLANKS = "Replace each ... with your own working."


class Outcome(NamedTuple):
    """Of one call."""

    returned: object = None
    error: BaseException | None = None


Function = Callable[[Sizes], Outcome]


def inputs(exercise: Exercise, seed: str) -> list[Sizes]:
    """The small ones in order of size, then the chosen, then random ones."""
    lengths, rng = sorted(set(map(len, exercise.chosen))), Random(seed)
    small = [
        sizes
        for length in lengths
        if length <= SMALL_COUNTS
        for sizes in product(range(SMALL_CASES + 1), repeat=length)
        if sum(sizes) <= SMALL_CASES
    ]
    drawn = [
        tuple(rng.randrange(10 ** rng.randint(0, 3) + 1) for _ in range(rng.choice(lengths)))
        for _ in range(RANDOM_INPUTS)
    ]
    return list(filter(any, [*sorted(small, key=_size), *exercise.chosen, *drawn]))


def parts_of(returned: object, count: int) -> Parts | None:
    """None unless it is so many finite numbers, or Nones."""
    parts = returned if count > 1 and isinstance(returned, tuple | list) else (returned,)
    if len(parts) != count or not all(each is None or isinstance(each, Real) for each in parts):
        return None
    with suppress(OverflowError):
        numbers = tuple(None if each is None else float(each) for each in parts)
        if all(each is None or isfinite(each) for each in numbers):
            return numbers
    return None


def is_right(exercise: Exercise, sizes: Sizes, outcome: Outcome) -> bool:
    parts = parts_of(outcome.returned, len(exercise.parts))
    return bool(parts and not outcome.error and _agree(parts, exercise.expected(sizes)))


def smallest_failure(exercise: Exercise, function: Function, tried: list[Sizes]) -> Sizes | None:
    """A wrong value comes before an error, since a wrong formula often causes the error too."""

    def is_wrong(sizes: Sizes) -> bool:
        outcome = function(sizes)
        return not (outcome.error or is_right(exercise, sizes, outcome))

    for fails in (is_wrong, lambda sizes: bool(function(sizes).error)):
        if failing := next(filter(fails, tried), None):
            for _ in range(MOST_SHRINKS):
                if not (smaller := next(filter(fails, _smaller(failing)), None)):
                    break
                failing = smaller
            return failing
    return None


def advice(exercise: Exercise, function: Function, failing: Sizes) -> str:
    """For an input that gave a wrong value. A mistake is named only if the example shows it too."""
    count, returned = len(exercise.parts), function(failing).returned
    if returned is ... or (isinstance(returned, tuple | list) and ... in returned):
        return FILL_THE_BLANKS
    if returned is None and function(exercise.chosen[0]).returned is None:
        return "It gave nothing back. End with return, and not only print."
    expected = exercise.expected(failing)
    if (parts := parts_of(returned, count)) is None:
        wanted = f"{count} values: {', '.join(exercise.parts)}" if count > 1 else "one number"
        undefined = " Only the undefined one is None, with no quotes." * (None in expected)
        return f"It must give back {wanted}.{undefined}"
    wrong = [index for index in range(count) if not _agree([parts[index]], [expected[index]])]
    seen = {failing: parts}
    for sizes in exercise.chosen[:2]:
        if found := parts_of(function(sizes).returned, count):
            seen[sizes] = found

    def always_gives(gives: Callable[..., Any], part: int | None, within: float = CLOSE) -> bool:
        with suppress(ZeroDivisionError):
            values = {sizes: gives(*exercise.arguments(sizes)) for sizes in seen}
            if part is None:
                return all(_agree(seen[sizes], each, within) for sizes, each in values.items())
            return all(_agree([seen[sizes][part]], [each]) for sizes, each in values.items())
        return False

    for gives, words, part in exercise.mistakes:
        if part in (None, *wrong) and always_gives(gives, part):
            return words
    if always_gives(lambda *each: [p and 100 * p for p in exercise.ours(*each)], None):
        return "Those are percentages. Give shares of one, such as 0.5."
    if always_gives(exercise.ours, None, ROUNDING):
        return "That is close. Do not round."
    if all(each is None or each % 1 == 0 for own in seen.values() for each in own):
        return "It gives only whole numbers. To divide, use / and not //."
    return f"Look again at your {exercise.parts[wrong[0]]}." if wrong else "It gave another result."


def _agree(theirs: Any, ours: Any, within: float = CLOSE) -> bool:
    return all(
        one is other if None in (one, other) else abs(one - other) <= within
        for one, other in zip(theirs, ours, strict=True)
    )


def _size(sizes: Sizes) -> tuple[int, int]:
    return sum(sizes), len(sizes)


def _smaller(sizes: Sizes) -> Iterator[Sizes]:
    """With one count lowered: by all of it, by half of it, and so on down to by one."""
    for index, size in enumerate(sizes):
        for shift in range(size.bit_length()):
            if any(lowered := (*sizes[:index], size - (size >> shift), *sizes[index + 1 :])):
                yield lowered
