"""A range that the student has guessed with two marks."""

from pycore.stats.estimate import Bounds

# In either order, since the marks can cross. A guess that nobody made lacks an end.
Ends = tuple[float | None, float | None]


def guessed_range(ends: Ends) -> Bounds | None:
    made = [end for end in ends if end is not None]
    return Bounds(min(made), max(made)) if made[1:] else None
