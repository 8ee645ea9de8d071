"""The lesson's own scenes keep to the way that it teaches."""

import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from pycore.figures.score_pile import typical_counts
from pycore.stats.wilson import usual_scores, wilson
from tests.activities.student import CORE_SCENES, LAB_SCENES, LESSON, SCENES
from tests.scenes.test_playing import Player

# Everyday words, labels, and a unit. Each is explained where it is first used.
NEVER_HELD_BACK = {"case", "hypothetical", "illustrative", "percentage-point", "independent"}


@pytest.fixture(scope="module")
def pages(app):
    """Each scene before and after."""
    found = {}
    for address in SCENES:
        player = Player(app, address)
        before = player.page
        while player.page.select("[data-reveals]"):
            player.reveal()
        found[address] = before, player.page
    return found


def words(page):
    page = BeautifulSoup(str(page), "html.parser")
    for label in page.select(".kicker, .scene-nav, .tag"):
        label.decompose()
    spoken = [each["aria-label"] for each in page.select("[role=img]")]
    return " ".join([*page.get_text(" ").split(), *spoken]).lower()


def still_untaught(pages, addresses, untaught):
    untaught = dict(untaught)
    for address in addresses:
        named = {
            link["href"].removeprefix("#term-")
            for link in pages[address][1].select("strong > [data-term]")
        }
        assert len(named) <= 1, address
        for page in pages[address]:
            for link in page.select("strong > [data-term]"):
                untaught.pop(link["href"].removeprefix("#term-"), None)
            assert not [
                name for name in untaught.values() if re.search(rf"\b{name}\b", words(page))
            ], address
    return untaught


def test_a_scene_names_at_most_one_term_and_none_is_used_before_that(pages):
    every = {term.id: term.name.lower() for term in LESSON.terms if term.id not in NEVER_HELD_BACK}
    for_labs, left = still_untaught(pages, CORE_SCENES, every), []
    # Any lab can be the first that a student opens.
    for lab in LESSON.labs:
        own = [address for address in LAB_SCENES if address.startswith(f"{lab.name}/")]
        left.append(set(still_untaught(pages, own, for_labs)))
    assert not set.intersection(*left)


def test_no_interval_is_on_show_before_luck(pages):
    for address in SCENES[: SCENES.index("luck/interval")]:
        assert "interval" not in words(pages[address][1]), address


def test_the_prose_is_short(pages):
    for address, (before, _) in pages.items():
        assert len(before.select_one(".prose").get_text().split()) <= 60, address


def test_no_word_has_two_meanings(pages):
    for address, (_, after) in pages.items():
        assert not re.search(r"\bholds\b|\bheld\b|±", words(after)), address
        assert address.startswith("precision/") or "precision" not in words(after), address
        assert not (address.startswith("strata/") and "cell" in words(after)), address


def test_every_question_of_check_goes_back_to_an_earlier_scene():
    check = next(step for step in LESSON.steps if step.name == "check")
    assert {f"q{number}" for number in range(1, 11)} <= {scene.id for scene in check.scenes}
    assert {scene.review for scene in check.scenes} <= set(SCENES[: SCENES.index("check/q1")])


@given(st.integers(1, 2000), st.floats(0, 1), st.floats(0.001, 0.999))
def test_a_rate_is_in_wilsons_interval_just_when_the_score_is_usual_for_it(n, share, rate):
    k = round(share * n)
    lower, upper = usual_scores(rate, n)
    if min(abs(k / n - lower), abs(k / n - upper)) > 1e-9:
        assert (lower <= k / n <= upper) == (rate in wilson(k, n))


@pytest.mark.parametrize(("n", "rate"), [(100, 0.85), (3, 0.5), (40, 1), (5000, 0.9), (10**9, 0.3)])
def test_the_pile_has_the_binomials_shape(n, rate):
    expected = binom.ppf([(index + 0.5) / 100 for index in range(100)], n, rate)
    assert typical_counts(n, rate) == pytest.approx(list(expected), abs=int(n > 1000))
