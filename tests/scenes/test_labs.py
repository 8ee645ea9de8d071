"""The labs' scenes, and the two new whole figures. Intervals expected here are from numerical
likelihood for Tango's, and from statsmodels for Wilson's."""

import re

import pytest
from scipy.stats import betabinom, binom

from pycore.editing.reading import read_edition
from pycore.engine.edition import Edits
from tests.activities.student import LAB_SCENES, Student
from tests.scenes.test_editions import record
from tests.scenes.test_playing import Player


def missed(player):
    return int(re.search(r"(\d+) missed", player.text("[data-figure]"))[1])


def test_the_dots_pair_up_and_only_the_disagreements_are_left(app):
    paired = Player(app, "compare/pair").press("Pair them up").dots
    across = [re.search(r":(\d+)cqw", dot["style"])[1] for dot in paired]
    assert across[:100] == across[100:]
    left = Player(app, "compare/differ").press("Only one").dots
    assert len([dot for dot in left if "gone" not in dot.get("class", ())]) == 2 * (9 + 1)
    assert ["wrong" in dot.get("class", ()) for dot in left] == [
        "wrong" in dot.get("class", ()) for dot in paired
    ]


@pytest.mark.parametrize(("neither", "is_clear"), [("10", True), ("6", True), ("5", False)])
def test_the_verdict_turns_where_mcnemars_test_does(app, neither, is_clear):
    player = Player(app, "compare/shared").drag("neither", neither)
    assert "A minus B: 8.0 points" in player.text("[data-difference]")
    assert ("A is higher" in player.text(".ruling"), player.is_done) == (is_clear, not is_clear)


@pytest.mark.parametrize(
    ("query", "ends", "verdict"),
    [
        ("n=300&first=270&second=258&neither=30", "2.3 to 6.9", "A is higher"),
        ("n=300&first=270&second=258&neither=16", "−0.1 to 8.3", "cannot tell"),
        ("n=21&first=10&second=16&neither=4", "−51.7 to −2.6", "B is higher"),
        ("n=6&first=3&second=3&neither=3", "−39.0 to 39.0", "cannot tell"),
    ],
)
def test_the_whole_figure_of_compare(app, query, ends, verdict):
    student = Student(app, "compare").open(query)
    assert ends in student.text("[data-difference]")
    assert verdict in student.text(".ruling")
    assert "equal" not in student.text(".stage")


def test_an_overlap_that_cannot_be_is_refused_but_a_slider_takes_it_along(app):
    student = Student(app, "compare").type("neither", "11")
    assert "must be from 0 to 10" in student.text(".problem")
    assert student.press("Make it 10").slide("first", 97).value("neither") == "3"
    assert student.slide("n", 0).value("second") == "10"
    assert not student.stale


def test_an_instructors_scores_run_through_compare_or_are_refused(app):
    counts = {"n": "300", "first": "270", "second": "258", "neither": "30"}
    edits = {f"compare.start.{key}": text for key, text in counts.items()}
    assert "2.3 to 6.9" in Player(app, "compare/gap", record(edits)).text("[data-difference]")
    for key, text in (("neither", "16"), ("neither", "31"), ("second", "200"), ("n", "0")):
        assert read_edition(
            app.original, Edits("", edits | {f"compare.start.{key}": text})
        ).problems


def test_half_the_alarms_are_false_and_rarity_moves_only_precision(app):
    first = Player(app, "precision/alarm")
    assert "54" not in first.text(".scene")
    assert first.enter().gauge("precision") == "27 of 54: 50%"
    player = Player(app, "precision/rarer")
    for sick, precision in (("100", "90 of 110"), ("50", "45 of 70"), ("10", "9 of 38")):
        assert player.drag("sick", sick).gauge("recall").endswith(": 90%")
        assert player.gauge("precision").startswith(precision)
    assert player.is_done
    assert Player(app, "precision/both").drag("caught", "90").gauge("f1") == "64.29%"


def test_the_whole_figure_of_precision(app):
    student = Student(app, "precision")
    assert student.text('.stage [data-metric="f1:Sick"] .value').startswith(
        "64.29% 95% interval 51.84–75.06%"
    )
    assert student.open("tp=0&fp=0").rate("precision:Sick").startswith("undefined")


def test_wald_misses_whenever_a_test_sees_no_failure(app):
    player = Player(app, "wald/promise").press("About 450")
    assert player.feedback.startswith("Right")
    assert missed(player) == pytest.approx(1000 * (1 - 0.5531), abs=40)
    assert missed(player.type("promise:formula", "wilson")) == pytest.approx(46, abs=20)


def test_counting_reruns_as_cases_misses_as_often_as_it_should(app):
    # Agreement of 0.7 at a rate of 0.7. Wilson's on 100 contains 70% from 62 to 78 correct.
    totals = betabinom.rvs(5, 0.3, 0.9 / 7, size=(20_000, 20), random_state=0).sum(axis=1)
    expected = 1000 * ((totals < 62) | (totals > 78)).mean()
    assert missed(Player(app, "replicates/misses").reveal()) == pytest.approx(expected, abs=45)
    assert "Really worth 20" in Player(app, "replicates/worth").reveal().text("[data-figure]")


def test_the_vote_on_the_mix_shows_the_rates_and_the_worst_group_needs_99(app):
    assert "24 of 60: 40%" in Player(app, "strata/mix").text("[data-figure]")
    assert "7.80% (241 of 3,090)" in Student(app, "strata").text(".predict")
    player = Player(app, "strata/widen")
    assert missed(player) == pytest.approx(1000 * (1 - binom.sf(72, 100, 0.8) ** 5), abs=35)
    assert [player.drag("level", level).is_done for level in ("98", "99")] == [False, True]


def test_only_the_lowest_score_that_clears_is_the_answer(app):
    player = Player(app, "threshold/clear")
    assert [player.drag("correct", k).is_done for k in ("87", "95", "88")] == [False, False, True]


def test_scores_from_0_to_1_get_the_decimals_that_they_need(app):
    student = Student(app, "scores").type("scores", "0.912 0.915 0.913 0.918 0.911")
    # SciPy's t interval.
    assert (
        student.press("Make the scale 0 to 1").text("[data-interval=t] .reading")
        == "0.9104 to 0.9172"
    )


@pytest.mark.parametrize("address", LAB_SCENES)
def test_no_lab_scene_starts_done(app, address):
    player = Player(app, address)
    script = app.original.activity(player.activity).scripts[player.scene]
    assert script.has_action
    assert not (
        script.scene.goal
        and script.prose.holds(script.scene.goal, script.names(script.answer_in({})))
    )


def test_a_guess_that_nobody_made_is_not_drawn(app):
    assert "your guess, 0–1%" in Player(app, "wald/claim").press("Show it").text("[data-figure]")
    assert "your guess" not in Player(app, "wald/claim").reveal().text("[data-figure]")
