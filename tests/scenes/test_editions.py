"""An instructor's numbers, classes and steps run through every scene."""

import random
import re

import pytest

from pycore.editing.reading import read_edition
from pycore.editing.record import write_record
from pycore.engine.edition import Edits
from pycore.engine.scene_steps import render_scene
from pycore.scenes.playing import solved
from tests.activities.student import SCENES, Student, random_use
from tests.editing.test_editor import TWO_CLASSES, form_defaults
from tests.scenes.test_playing import Player, order

BILLION = str(10**9)
EXTREMES = [
    TWO_CLASSES,
    {f"denominators.start.{key}": "0" for key in ("correct", "valid", "assigned")},
    {
        f"denominators.target.{key}": text
        for key, text in (("correct", "1"), ("valid", "1"), ("assigned", "2"))
    },
    {"denominators.start.assigned": BILLION, "denominators.target.assigned": BILLION},
    {"narrowing.start.k": "1000000", "narrowing.start.n": "100000000"}
    | {"narrowing.target.k": "10000000", "narrowing.target.n": BILLION},
    {"narrowing.start.k": "10", "narrowing.start.n": "20", "narrowing.target.k": "150"},
    {"samples.n": "100000", "samples.rate": "99.5"},
    {"samples.n": "11", "samples.rate": "50", "samples.lower_level": "60"},
    {"start.r1c1": "900000000", "rare.r1c1": "900000000"},
    {"eager.correct": "0", "eager.valid": "0", "cautious.assigned": "180"},
    {"compare.start.n": "1000", "compare.start.first": "910", "compare.start.second": "900"}
    | {"compare.start.neither": "90"},
    {"compare.start.n": "20", "compare.start.first": "13", "compare.start.second": "7"}
    | {"compare.start.neither": "7"},
    {"wald.presets.none.n": "20"},
    {"wald.presets.none.n": "80"},
]


def record(edits):
    return write_record(Edits("id", edits))


def play_all(edition):
    for step in edition.lesson.pages:
        activity = edition.activity(step.name)
        for key, script in activity.scripts.items():
            answer = solved(script)
            assert not script.scene.goal or script.prose.holds(
                script.scene.goal, script.names(answer)
            ), key
            assert not script.question or any(each.right for each in script.question.options), key
            state = activity.first_state()._replace(answers={key: answer})
            for each in (activity.first_state(), state):
                yield render_scene(edition, step.name, key, each, {})


def assert_whole(html):
    html = re.sub(r"(?s)<(code|pre|textarea)\b.*?</\1>", "", str(html))  # Python has a real None.
    assert not re.search(r"\b(nan|inf|None|Undefined\()\b|\{\{ (?!7)|<i>Spam|<b id=x", html)
    for place in re.findall(r"(?:left|right|width|top|height):(-?[\d.]+)%", html):
        assert 0 <= float(place) <= 100.1


@pytest.mark.parametrize("edits", EXTREMES)
def test_every_scene_can_be_finished_at_the_extremes(app, edits):
    edition, problems = read_edition(app.original, Edits("", edits))
    assert not problems
    for html in play_all(edition):
        assert_whole(html)


def test_every_scene_can_be_finished_in_any_accepted_edition(app):
    rng, defaults, accepted = random.Random(0), form_defaults(app), 0
    own = r"(denominators|narrowing|samples|left_out|start|rare|eager|cautious|check"
    own += r"|compare|threshold|wald)\."
    numbers = [name for name, text in defaults.items() if text.isdigit() and re.match(own, name)]
    while accepted < 20:
        edits = {
            name: str(rng.randint(0, 2 * int(defaults[name]) + 2))
            for name in rng.sample(numbers, 3)
        }
        if edition := read_edition(app.original, Edits("", edits)).edition:
            accepted += 1
            for html in play_all(edition):
                assert_whole(html)


@pytest.mark.parametrize("scene", SCENES)
def test_random_use_shows_nothing_broken(app, scene):
    for student in random_use(app, scene, seed=0, moves=14, edits=record(TWO_CLASSES)):
        for box in student.page.find_all("input", type=False):
            box.decompose()
        assert_whole(str(student.page))


def test_counts_run_through_the_hints_and_the_answer(app):
    counts = {"correct": "30", "valid": "40", "assigned": "50"}
    edits = record({f"denominators.start.{key}": text for key, text in counts.items()})
    player = Player(app, "denominators/primary", edits)
    assert "the 10 invalid responses" in player.enter(top="30", bottom="40").feedback
    assert player.enter(top="30", bottom="50").gauge("primary") == "30 of 50: 60%"
    assert len(player.dots) == 50


def test_with_wrong_responses_both_accuracies_fall(app):
    edits = record({"denominators.target.correct": "200"})
    assert Player(app, "denominators/coverage", edits).press("Both").feedback.startswith("Right")


def test_other_class_names_are_kept_apart_from_the_study(app):
    edits = record({"class1": "Pass", "class2": "Wait"})
    assert Player(app, "cases/mark", edits).text(".rule b") == "Hold Allow Deny"
    assert "Always Hold" in Student(app, "ranking", edits).text(".standings")
    assert "responded Wait" in Player(app, "matrix/find", edits).text(".prose")
    classes = Player(app, "matrix/classes", edits).reveal()
    assert "GLM" not in classes.text(".scene")
    assert classes.text(".tag") == "Hypothetical"
    assert "Allow, Hold or Deny" in Player(app, "cases/study", edits).text(".prose")


def test_an_added_system_is_ranked_and_can_be_the_answer(app):
    ours = {"name": "Ours", "correct": "20", "valid": "20", "assigned": "300", "real": "yes"}
    edits = record({"systems": "1"} | {f"added1.{key}": text for key, text in ours.items()})
    player = Player(app, "ranking/flip", edits).press("Ours")
    assert (order(player)[0], player.feedback[:5]) == ("Ours", "Right")
    assert player.text(".tag.supplied") == "Supplied"


def test_check_and_the_summary_follow_the_steps_that_are_kept(app):
    left_out = ("matrix", "luck", "narrowing", "repeated-samples", "left-out")
    edits = record({f"show.{name}": "" for name in left_out})
    assert [*Player(app, "check/q1", edits).answer["outcomes"]] == [
        f"check/q{n}" for n in (1, 2, 3, 7)
    ]
    assert len(Player(app, "summary/review", edits).page.select(".review li")) == 3
    sentence = Player(app, "summary/sentence", edits).enter(count="all")
    assert sentence.is_done
    assert "interval" not in sentence.text(".scene")
    last = Player(app, "ranking/choose", edits)
    assert last.page.select_one("[data-next]")["href"] == "#check/q1"


def test_no_sentence_outlives_the_numbers_that_made_it_true(app):
    find = Player(app, "matrix/find", record({"start.r3c2": "0"})).reveal()
    assert "right answer was Hold, but the system responded Deny" in find.text(".prose")
    assert "It has 1 case." in find.feedback
    counts = {"start.k": "5", "start.n": "10", "target.k": "10", "target.n": "20"}
    edits = record({f"narrowing.{key}": text for key, text in counts.items()})
    assert "narrowing/halve" not in Player(app, "narrowing/more", edits).answer["outcomes"]
