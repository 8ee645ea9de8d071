import random
import re
from itertools import pairwise
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.figures.dots import dots
from pycore.stats.denominators import Counts
from tests.activities.student import ACTIVITIES, TEXTS, Student, random_use


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_random_use_shows_nothing_broken(app, activity):
    for student in random_use(app, activity, seed=0, moves=100):
        for box in student.page.find_all("input", type=False, placeholder=False):
            answer = student.state["answers"].get(box["name"], {}).get("typed", "")
            held = student.state["typed"] | (
                student.state["memory"] if activity == "hand-in" else {}
            )
            assert box["value"] == held.get(box["name"], answer)
            box.decompose()
        for box in student.page.find_all("textarea", attrs={"name": True}):
            text = box.extract().get_text()
            # A scene's words are all in one input.
            assert (
                box["name"].startswith("words ")
                or text == "\n" + student.state["typed"][box["name"]]
            )
        for quoting in student.page.find_all(class_="problem"):
            assert student.stale or quoting.find_parent(class_=["question", "signing"])
            quoting.decompose()
        assert not student.page.find(id="x")
        # A cell can be named "nan".
        for naming in student.page.select("[data-metric=worst] .name, .stage > [data-announce]"):
            naming.string = naming.get_text().replace("is nan,", "").replace("Worst: nan", "")
        assert not re.search(r"\b(nan|inf|\de[-+]\d)\b|None%", str(student.page))
        for mark in student.page.find_all(class_=["bar", "point", "ring", "truth"]):
            places = [mark[key] for key in ("x1", "x2", "y1", "cx", "cy") if mark.has_attr(key)]
            assert all(0 <= float(place.rstrip("%")) <= 100 for place in places)


@pytest.mark.parametrize("activity", [name for name in ACTIVITIES if name != "make-it-mine"])
def test_the_address_brings_the_inputs_back(app, activity):
    for student in random_use(app, activity, seed=1, moves=25):
        if "\ud800" not in student.state["typed"].values():
            reopened = Student(app, activity).open(student.answer["query"])
            assert reopened.state["typed"] == student.state["typed"]


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_a_link_of_random_keys_values_and_damage_is_answered(app, activity):
    rng, keys = (
        random.Random(0),
        [*app.original.activity(activity).form.inputs, "v", "end", "from", ""],
    )
    student = Student(app, activity)
    for _ in range(3):
        for start in range(0, len(keys), 1 + len(keys) // 12):
            chosen = keys[start : start + 1 + len(keys) // 12] + rng.sample(keys, 2)
            query = "&".join(
                f"{key}={quote(rng.choice(TEXTS), errors='replace')}" for key in chosen
            )
            cut = rng.randrange(2 * len(query))
            student.open(
                query[:cut] + rng.choice(["", "%", "%ff", "&&", "=", "?"]) + query[cut + 2 :]
            )
            assert not student.page.find(id="x")
            assert not student.stale or student.page.select(".problem, .notice, .caution")


def dots_inside(region):
    """By the shoelace formula: the outer outline's area, less the inner one's."""
    areas = []
    for outline in region.split("M0 0")[1:]:
        corners = [(0, 0)]
        for letter, length in re.findall(r"([HhVv])(-?\d+)", outline):
            x, y = corners[-1]
            step = int(length)
            corners.append(
                {"H": (step, y), "h": (x + step, y), "V": (x, step), "v": (x, y + step)}[letter]
            )
        areas.append(sum(a * d - b * c for (a, b), (c, d) in pairwise(corners)) / 2 / 100**2)
    return areas[0] - sum(areas[1:]) if areas else 0


@given(st.lists(st.integers(0, 700) | st.integers(0, 10**9), min_size=3, max_size=3).map(sorted))
def test_dots_stay_in_proportion_and_hide_no_group(numbers):
    figure = dots(Counts(*numbers), "assigned")
    drawn = [dots_inside(group.region) for group in figure.groups]
    assert sum(drawn) <= 300
    for size, group in zip(drawn, figure.groups, strict=True):
        assert (size > 0) == (group.cases > 0)
        if numbers[-1] <= 300:
            assert size == group.cases
        assert abs(size - group.cases / figure.cases_per_dot) <= 2
