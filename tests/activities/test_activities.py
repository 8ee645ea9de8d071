"""Each activity's rules. The intervals expected here are statsmodels', rounded."""

from fractions import Fraction
from pkgutil import iter_modules

import pytest

from pycore import activities
from pycore.activities.ranking import rank_systems
from pycore.content.lesson import System
from pycore.content.marking import matches
from pycore.stats.denominators import Counts
from pycore.text.numbers import read_share
from tests.activities.student import ACTIVITIES, Student


@pytest.mark.parametrize("order", [("valid", "correct"), ("correct", "valid")])
def test_denominators_in_either_order(app, order):
    student = Student(app, "denominators")
    for name in order:
        student.type(name, "240")
    assert student.rate("primary_accuracy") == "80.00% 75.11–84.13%"
    assert student.rate("conditional_accuracy") == "100.00% 98.42–100.00%"
    assert student.done == ["target"]


def test_a_conflict_keeps_what_was_typed_and_offers_the_fix(app):
    student = Student(app, "denominators").type("assigned", "200")
    assert student.stale
    assert [student.value(name) for name in ("assigned", "valid", "correct")] == [
        "200",
        "250",
        "250",
    ]
    assert "more than assigned" in student.text("#denominators-valid-problem")
    assert student.press("Lower valid").rate("primary_accuracy") == "100.00% 98.12–100.00%"


def test_sliders_push_their_neighbours(app):
    student = Student(app, "denominators").do(("slide", "valid", "0"))
    assert student.rate("conditional_accuracy").startswith("undefined")
    assert student.done == []
    assert student.do(("commit", "valid", "")).done == ["none_valid"]
    assert student.do(("slide", "correct", "280")).value("valid") == "280"


@pytest.mark.parametrize(("activity", "field"), [("denominators", "correct"), ("matrix", "r1c1")])
def test_an_edited_preset_is_hypothetical(app, activity, field):
    student = Student(app, activity).press("Load GLM" if activity == "denominators" else "GLM")
    assert "Recorded" in student.text(".stage .tag")
    assert student.type(field, "75").text(".stage .tag") == "Hypothetical"


def test_a_prediction_is_judged_only_after_its_task(app):
    student = Student(app, "denominators").press("Conditional")
    assert student.text(".verdict") == ""
    assert student.open("valid=240&correct=240").text(".verdict").startswith("You predicted")
    assert student.press("Primary").text(".verdict").startswith("You predicted")
    assert "Drag Valid down" in student.text(".pinned .onward")
    assert student.press("Got it").text(".pinned") == ""


def test_reset_restores_the_numbers_and_keeps_finished_tasks(app):
    student = Student(app, "denominators").open("valid=0&correct=0").press("Reset")
    assert (student.value("valid"), student.done, student.answer["query"]) == (
        "250",
        ["none_valid"],
        "",
    )


def test_a_link_names_what_it_could_not_use(app):
    student = Student(app, "denominators").open("VALID=260&vaild=1&denominator=all")
    assert student.value("valid") == "260"
    assert "“vaild”" in student.text(".notice")
    assert "“all”" in student.text(".problem")


def test_the_ranking_changes_with_the_denominator(app):
    student = Student(app, "ranking")
    assert student.text(".standings .name b") == "Eager GLM Cautious Always Hold"
    student.type("denominator", "valid")
    assert student.text(".standings .name b") == "Cautious GLM Eager Always Hold"
    assert student.text("#ranking-row-recorded .value b") == "89.00% 97.38%"


def test_ties_share_a_rank_and_undefined_has_none():
    counts = {"silent": (0, 0, 9), "a": (1, 3, 9), "b": (2, 6, 9), "wrong": (0, 9, 9)}
    systems = {key: System(key, Counts(*each)) for key, each in counts.items()}
    ranks = [(each.key, each.rank) for each in rank_systems(systems, "valid")]
    assert ranks == [("a", 1), ("b", 1), ("wrong", 3), ("silent", None)]


def test_made_up_cells_are_never_called_recorded(app):
    student = Student(app, "matrix")
    assert "Cells Illustrative" in student.text(".stage-labels")
    assert student.text("[data-metric=balanced_accuracy] .tag") == "Illustrative"
    assert "between 85.02% and 87.99%" in student.text("details")


def test_what_is_exact_by_construction_has_no_interval(app):
    student = Student(app, "matrix").press("Always Hold")
    assert student.rate("balanced_accuracy") == "33.33% on any test"
    assert [row["data-metric"] for row in student.page.select(".rate:has(.bar)")] == [
        "primary_accuracy"
    ]
    assert student.type("r1c1", "1").page.select("[data-metric=balanced_accuracy] .bar")


def test_an_empty_class_is_left_out(app):
    student = Student(app, "matrix").press("Always Hold").type("r3c2", "0")
    assert student.rate("recall:Deny").startswith("undefined")
    assert student.rate("balanced_accuracy").startswith("50.00%")
    assert "Deny has no cases" in student.text(".note")


@pytest.mark.parametrize("rate", ["locked", "free"])
@pytest.mark.parametrize("order", [("n", "k"), ("k", "n")])
def test_narrowing_in_any_order(app, rate, order):
    student = Student(app, "narrowing").type("rate", rate)
    for name in order:
        student.type(name, {"n": "300", "k": "270"}[name])
    assert student.text(".history .chosen .value").endswith("86.08–92.91%")
    assert student.done == ["target"]


def test_a_locked_rate_does_not_drift_and_keeps_only_finished_changes(app):
    student = Student(app, "narrowing").type("n", "7").type("n", "1000")
    assert student.value("k") == "900"
    assert student.text(".earlier .fraction") == "6 over 7 90 over 100"


def test_a_link_sets_the_locked_rate(app):
    assert Student(app, "narrowing").open("k=1&n=4").type("n", "400").value("k") == "100"


def test_wilson_is_worked_with_the_current_counts(app):
    worked = Student(app, "narrowing").open("k=81&n=263").text("details mn")
    assert {"81", "263", "0.25529", "0.36621"} <= set(worked.split())


def test_drawing_adds_to_the_same_samples(app):
    student = Student(app, "repeated-samples").open("rate=90&n=100&samples=0&seed=0")
    assert "undefined" in student.text("[data-tally]")
    assert "93 of 100" in student.press("Draw 1").text("figcaption")
    assert "92 of 100" in student.press("Draw 1").text("figcaption")
    assert student.text("[data-exact] b") == "93.64%"


def test_the_marked_misses_are_the_tallied_ones(app):
    student = Student(app, "repeated-samples").open("samples=100&level=50")
    marked = len(student.page.select("text.miss"))
    assert 30 < marked < 70
    assert f"; {marked} missed" in student.text("[data-tally]")


def test_drawing_stops_at_the_limit(app):
    student = Student(app, "repeated-samples").open("samples=19999").press("Draw 100")
    assert student.value("samples") == "20000"
    assert "limit" in student.text(".notice")


def test_sampling_tasks_wait_for_settings_where_their_findings_are_true(app):
    student = Student(app, "repeated-samples").open("rate=100&samples=1000")
    assert student.done == []
    assert student.text("[data-exact] b") == "100.00%"
    assert student.type("rate", "80").done == ["many"]


def test_the_planner_shows_a_lopsided_interval_as_lopsided(app):
    planner = Student(app, "narrowing").open("k=100&n=100").text(".planner")
    assert "takes about 45 cases" in planner
    assert "±" not in planner
    assert "7.87 points below the score and 0.00 above" in planner


def test_a_leak_fools_the_large_tests(app):
    student = Student(app, "left-out")
    assert student.text(".misses") == ""
    assert student.type("leaked", "10").text(".misses .name b") == "2,460 of 3,000 8,200 of 10,000"


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        *(
            (text, "Right")
            for text in (
                "80",
                "80%",
                "0.8",
                "0,8",
                "240/300",
                "80.00",
                "240/300 = 80%",
                "=240/300",
                "240/300 × 100 ≈ 80",
            )
        ),
        ("100", "correct ÷ valid"),
        ("20%", "invalid response"),
        ("0.8%", "Not quite (read as 0.80%)"),
        ("79.9", "Not quite"),
    ],
)
def test_typed_answers(app, typed, verdict):
    student = Student(app, "check").type("q1", typed)
    assert student.text(".verdict") == ""
    assert verdict in student.do(("enter", "q1", "")).text(".verdict")


def test_an_unreadable_answer_is_no_attempt(app):
    student = Student(app, "check").type("q1", "240").press("Check")
    assert "more than 100%" in student.text(".problem")
    assert "1 at the first try" in student.type("q1", "80").press("Check").text(".score")


def test_every_option_has_its_own_explanation(app):
    student, explanations = Student(app, "check"), []
    for button in student.page.select(".options button"):
        student.do(("press", button["name"], button["value"]))
        explanations.append(student.text(f"#check-{button['name']} .verdict"))
    assert len(student.page.select(".question")) >= 8
    assert len(set(filter(None, explanations))) == len(explanations)


@pytest.mark.parametrize("text", ["0.43333333333333335", "0.43333334", "13/30 = 0.4333 = 43%"])
def test_a_calculators_digits_are_right(text):
    assert matches(read_share(text), Fraction(13, 30))
    assert not matches(read_share("0.4333999"), Fraction(13, 30))


def test_working_that_contradicts_itself_is_no_attempt(app):
    student = Student(app, "check").type("q1", "240/240 = 80%").press("Check")
    assert "two sides" in student.text(".problem")


def test_every_activity_is_in_the_lesson_and_so_is_tested():
    modules = {each.name.replace("_", "-") for each in iter_modules(activities.__path__)}
    assert modules == set(ACTIVITIES)
