"""Where each step stands in the lesson: its number, and the ways on from it."""

from typing import Literal, NamedTuple

from pycore.content.homework import HAND_IN, OWN_PROBLEMS, REPORT
from pycore.content.lesson import Lesson, Step

# The page that offers the labs. A lesson has it if any of them says what question it answers.
LABS_PAGE = Step("labs", "Optional labs", "What do you want to know next?", "", activity=False)


class Link(NamedTuple):
    address: str
    label: str
    is_main: bool = True


class Place(NamedTuple):
    step: Step
    kind: Literal["core", "lab", "tool", "labs"]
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
    has_page = any(lab.question for lab in lesson.labs) and all(
        step.name != LABS_PAGE.name for step in lesson.pages
    )
    to_labs = Link(f"#{LABS_PAGE.name}", "More labs")
    for index, step in enumerate(path):
        following, is_lab = next(iter(path[index + 1 :]), None), index >= len(steps)
        numeral = chr(ord("A") + index - len(steps)) if is_lab else str(index)
        kicker = f"Optional lab {numeral}" if is_lab else f"Step {index} of {len(steps) - 1}"
        kicker += f" · {step.minutes} min" if step.minutes else ""
        onward = [Link(f"#{following.name}", f"Next: {following.label}") if following else contents]
        if step is steps[-1]:
            labs = Link((to_labs if has_page else onward[0]).address, LABS_PAGE.label, False)
            next_lesson = Link(addresses.next, f"Next: Lesson {lesson.number + 1}")
            onward = [labs] * bool(following) + [next_lesson] * bool(addresses.next)
            onward += [Link(f"#{HAND_IN}", "Hand in")] * lesson.is_homework
        if is_lab and has_page:  # Labs are picked one at a time, and not read in order.
            following, back, onward = None, to_labs, [to_labs]
        if index == 0:
            kicker = f"About {lesson.minutes} minutes"
        places[step.name] = Place(
            step, "lab" if is_lab else "core", numeral, kicker, index == 0, following, back, onward
        )
        back = Link(f"#{step.name}", step.label)
        if step is steps[-1] and has_page:
            places[LABS_PAGE.name] = Place(LABS_PAGE, "labs", "", "", False, None, back, [])
    for tool in lesson.tools:
        kicker = "Homework" if tool.name in (HAND_IN, OWN_PROBLEMS, REPORT) else "Extras"
        places[tool.name] = Place(tool, "tool", "", kicker, False, None, contents, [])
    return places
