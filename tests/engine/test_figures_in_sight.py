"""While a value changes, Python draws only the figures in sight. Nothing else may fall behind."""

import json
import random

import pytest
from bs4 import BeautifulSoup

from tests.activities.student import ACTIVITIES, TEXTS, Student, random_use

WITH_NO_FIGURE = (
    "check",
    "practice",
    "worksheets",
    "make-it-mine",
    "problems",
    "hand-in",
    "report",
)


def drawn(app, student, event, figures):
    request = {"activity": student.activity, "state": student.state, "events": [event]}
    reply = json.loads(app.answer(json.dumps(request | {"figures": figures})))
    return reply, BeautifulSoup(reply["html"], "html.parser")


def words(page):
    return [str(each) for each in page.select(".words, .origin, .quiz, .more > .prose")]


@pytest.mark.parametrize("activity", sorted({*ACTIVITIES} - {*WITH_NO_FIGURE, "results", "cases"}))
def test_figures_alone_are_as_in_their_whole_step_whose_words_have_not_changed(app, activity):
    rng, lone = random.Random(0), 0
    for student in random_use(app, activity, seed=1, moves=12):
        field = rng.choice(student.page.select("[data-bench] :is(input, textarea)[name]"))
        benches = [each["data-bench"] for each in student.page.select("[data-bench]")]
        figures = rng.sample(benches, rng.randint(1, len(benches)))
        event = ("edit", field["name"], rng.choice(TEXTS[:12]))
        (reply, page), (whole_reply, whole) = (
            drawn(app, student, event, it) for it in (figures, [])
        )
        assert reply["state"] == whole_reply["state"]
        if reply["is_figures_only"]:
            lone += 1
            stages = [whole.select_one(f'[data-bench="{each}"] > .stage') for each in figures]
            assert page.find_all(recursive=False) == stages
            assert words(whole) == words(student.page)
        else:
            assert page == whole
    assert lone


def test_a_key_that_takes_a_finding_back_redraws_the_words(app):
    student = Student(app, "denominators").type("correct", "0")
    student.do(("edit", "valid", "0"), ("pause", "valid", ""))
    assert student.done
    reply, page = drawn(app, student, ("edit", "valid", "05"), [""])
    assert not reply["is_figures_only"]
    assert len(page.select("[data-task].done")) < len(student.done)
