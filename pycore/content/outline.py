"""Where each step stands in the lesson: its number, and the ways on from it."""

from typing import Literal, NamedTuple

from pycore.content.lesson import Lesson, Step


class Link(NamedTuple):
    address: str
    label: str
    is_main: bool = True


class Place(NamedTuple):
    step: Step
    kind: Literal["core", "lab", "tool"]
    numeral: str
    kicker: str
    is_first: bool
    # The next step or lab.
    following: Step | None
    back: Link | None
    onward: list[Link]


def outline(lesson: Lesson) -> dict[str, Place]:
    steps, path, addresses = lesson.steps, lesson.steps + lesson.labs, lesson.addresses
    contents, places = Link(f"#explore/{steps[0].name}", "To the contents"), {}
    back = Link(addresses.previous, f"Lesson {lesson.number - 1}") if addresses.previous else None
    for index, step in enumerate(path):
        following, is_lab = next(iter(path[index + 1 :]), None), index >= len(steps)
        numeral = chr(ord("A") + index - len(steps)) if is_lab else str(index)
        kicker = f"Optional lab {numeral}" if is_lab else f"Step {index} of {len(steps) - 1}"
        kicker += f" · {step.minutes} min" if step.minutes else ""
        onward = [Link(f"#{following.name}", f"Next: {following.label}") if following else contents]
        if step is steps[-1]:
            labs = Link(onward[0].address, "Optional labs", is_main=False)
            next_lesson = Link(addresses.next, f"Next: Lesson {lesson.number + 1}")
            onward = [labs] * bool(following) + [next_lesson] * bool(addresses.next)
        if index == 0:
            kicker = f"About {lesson.minutes} minutes"
        places[step.name] = Place(
            step, "lab" if is_lab else "core", numeral, kicker, index == 0, following, back, onward
        )
        back = Link(f"#{step.name}", step.label)
    for tool in lesson.tools:
        places[tool.name] = Place(tool, "tool", "", "Extras", False, None, contents, [])
    return places
