"""Counts of which each is a part of the next, such as correct, valid and assigned."""

from itertools import pairwise
from urllib.parse import urlencode

from pycore.forms.inputs import Problem, Problems, Values

# The inputs' names from the smallest count up, each with what a message calls it.
Order = dict[str, str]
THREE_COUNTS = {"correct": "correct", "valid": "valid", "assigned": "assigned"}
K_OF_N = {"k": "correct", "n": "the number of cases"}


def out_of_order(order: Order, values: Values) -> Problems:
    names = [*order]
    for part, whole in reversed([*pairwise(names)]):
        if values[part] > (limit := values[whole]):
            lowered = {each: limit for each in names[: names.index(whole)] if values[each] > limit}
            name = order[part]
            subject = name[0].upper() + name[1:]
            message = f"{subject} cannot be more than {order[whole]}, which is {limit:,}."
            return {part: Problem(message, f"Lower {name} to {limit:,}", urlencode(lowered))}
    return {}


def pushed(order: Order, values: Values, name: str, moved_to: int) -> list[str]:
    """The counts that a slider runs into.

    One that was already on its wrong side stays as typed: the slider is on its way to mend that.
    """
    if name not in order:
        return []
    names, was = [*order], values[name]
    below, above = names[: names.index(name)], names[names.index(name) + 1 :]
    return [each for each in below if moved_to < values[each] <= was] + [
        each for each in above if was <= values[each] < moved_to
    ]
