"""What each lab shows. Intervals expected here are statsmodels' or SciPy's, rounded."""

from urllib.parse import urlencode

import pytest
from scipy.stats import binom

from tests.activities.student import LABS, Student


def reading(student, key):
    return student.text(f"[data-interval={key}] .reading")


@pytest.mark.parametrize(
    ("preset", "wald", "wilson", "three", "fault"),
    [
        ("0 of 40", "0.00 to 0.00%", "0.00 to 8.76%", "0.00 to 7.50%", "No width"),
        ("3 of 3", "100.00 to 100.00%", "43.85 to 100.00%", "0.00 to 100.00%", "No width"),
        ("1 of 29", "−3.19 to 10.09%", "0.61 to 17.18%", "does not apply", "below 0%"),
    ],
)
def test_wald_presets(app, preset, wald, wilson, three, fault):
    student = Student(app, "wald").press(preset)
    assert [reading(student, key) for key in ("wald", "wilson", "three")] == [wald, wilson, three]
    assert fault in student.text("[data-interval=wald]")
    assert student.text(".presets [aria-pressed=true]") == preset


def test_a_bound_just_past_the_end_does_not_read_as_the_end(app):
    student = Student(app, "wald").open("k=99999&n=100000")
    assert reading(student, "wald") == "99.997 to 100.001%"


def test_both_capture_rates(app):
    student = Student(app, "wald").open("size=592&rate=0.5")
    assert student.text("[data-capture] .large") == "79.22% 96.88%"


def test_exact_copies_are_worth_only_their_items(app):
    student = Student(app, "replicates").type("agreement", "100").wait()
    assert student.text("[data-effective], [data-design-effect]") == "200 5.00"
    assert student.page.select_one(".gauge i")["style"] == "width:0.0%"
    assert "nothing to measure" in student.text("[data-interval=fixed]")
    now, more_replicates, _ = (
        plan.select("span")[-1] for plan in student.page.select("[data-plan]")
    )
    assert now == more_replicates


def test_one_replicate_makes_rows_and_items_alike(app):
    student = Student(app, "replicates").open("replicates=1")
    assert reading(student, "rows") == reading(student, "items")
    assert "cannot be told apart" in student.text(".budget")


@pytest.mark.parametrize("seed", range(6))
def test_the_reported_interval_is_never_the_narrower(app, seed):
    student = Student(app, "replicates").open(f"items=10&replicates=2&agreement=0&seed={seed}")
    reported, fixed = (float(reading(student, key).split()[0]) for key in ("reported", "fixed"))
    assert reported <= fixed


def test_the_grid_draws_the_test_that_is_counted(app):
    student = Student(app, "replicates").open("items=30&replicates=7&rate=80")
    correct, wrong = (path["d"].count("M") for path in student.page.select(".outcomes path"))
    assert f"{correct} of {correct + wrong} rows" in student.text(".outcomes")
    assert correct + wrong == 210


def test_the_default_simulation_gives_the_known_capture_rates(app):
    labels = Student(app, "replicates").wait().page.select(".series .middle")
    rates = [float(label.get_text().rstrip("%")) for label in labels]
    assert rates == pytest.approx([95, 91, 79, 67, 54, *[95] * 5], abs=2)


def test_strata_start_from_the_worked_cells(app):
    student = Student(app, "strata")
    assert "7.80% 95% interval 6.91–8.80%" in student.text("[data-cell=k2]")
    assert "undefined" in student.text("[data-cell=kunset]")
    assert student.rate("overall") == "3.56% 3.14–4.03%"
    assert student.rate("worst") == "0.00% 0.00–0.14%"  # proportion_confint at alpha = 0.05 / 2
    assert "241 of 7,772" in student.text("[data-metric=unanswered]")
    assert "241 of 6,772, and 1,000 not measured" in student.text("[data-metric=unmeasured]")


def test_cells_can_be_added_renamed_and_removed(app):
    student = Student(app, "strata").press("Add a group").type("name3", "<i>Odd")
    student.type("n3", "29").type("k3", "9").type("nunset", "1").press("×")
    assert [student.value(key) for key in ("name1", "name2", "n2")] == [
        "Short cases",
        "<i>Odd",
        "29",
    ]
    assert "3,120 cases, 250 correct" in student.text("[data-metric=overall]")
    assert "Short cases the only large group" in student.text("[data-metric=worst]")
    assert "name3" not in student.answer["query"]
    assert "no group has 30 cases" in student.press("×").text("[data-metric=worst]")


def test_a_removed_starting_cell_stays_removed_in_the_link(app):
    query = Student(app, "strata").press("×").press("×").answer["query"]
    assert Student(app, "strata").open(query).rate("overall").startswith("undefined")


def test_the_table_stops_at_twenty_cells(app):
    student = Student(app, "strata").do(*[("press", "add", "")] * 25)
    assert len(student.page.select("[name=remove]")) == 20
    assert "20 groups is the limit" in student.text(".stage")


def test_the_worst_of_ten_equal_cells(app):
    student = Student(app, "strata").wait()
    rates = [float(rate.rstrip("%")) for rate in student.text("[data-capture] .large").split()]
    # Of 100 cases, the plain interval reaches 80% from 73 correct, and the widened from 69.
    exact = [100 * binom.sf(least - 1, 100, 0.8) ** 10 for least in (73, 69)]
    assert rates == pytest.approx(exact, abs=2)
    assert not student.text("[data-falls-short]")
    assert student.open("size=30&rate=99").wait().text("[data-falls-short]")


def test_three_intervals_for_a_skewed_rubric(app):
    student = Student(app, "scores").press("Ceiling-heavy").wait()
    assert [reading(student, key) for key in ("percentile", "bca", "t")] == [
        "3.90 to 4.75",
        "3.75 to 4.70",
        "3.86 to 4.84",
    ]
    assert "acceleration = −0.071" in student.text("[data-corrections]")


@pytest.mark.parametrize(
    ("preset", "note", "t"),
    [("Constant", "not certainty", "4.00 to 4.00"), ("A single", "unknown, not zero", "needs two")],
)
def test_no_width_is_explained(app, preset, note, t):
    student = Student(app, "scores").press(preset).wait()
    assert note in student.text(".diagnostics")
    assert reading(student, "t").startswith(t)


@pytest.mark.parametrize(("summary", "point"), [("min", 2), ("max", 4), ("median", 3)])
def test_other_summaries_say_why_they_have_no_interval(app, summary, point):
    student = Student(app, "scores").type("summary", summary).wait()
    assert student.text("[data-point]").endswith(f" {point}.00")
    assert not student.page.select("[data-interval]")
    assert summary in student.text("[data-no-interval]").split(".", 1)[1]


def test_the_resample_on_show_is_one_of_those_in_the_histogram(app):
    # Seed 0 picks positions 3, 3, 1, 1 and then 2, 1, 3, 1.
    student = Student(app, "scores").open("scores=1+2+3+4")
    assert student.text("[data-resample]") == "mean 3.00"
    assert student.press("Next resample").text("[data-resample]") == "mean 2.75"


def test_each_problem_with_scores_offers_its_fix(app):
    student = Student(app, "scores").do(("edit", "scores", "4,5 7,5"))
    assert "Score 2 is 7.5" in student.press("It means 4.5").text(".problem")
    assert student.press("Make the scale 1 to 10").text("[data-point]") == "mean 6.00"


@pytest.mark.parametrize(
    ("query", "from_point", "from_bounds", "needed"),
    [
        ("k=3&n=3", "Clears", "Not enough evidence", "16 cases"),
        ("k=78&n=100", "Fails", "Not enough evidence", "1,537 cases"),
        ("k=60&n=100", "Fails", "Fails", "Already enough: it fails"),
        ("k=270&n=300", "Clears", "Clears", "a lower bound of 86.08%"),
        ("k=27&n=30", "Clears", "Not enough evidence", "62 cases"),
        ("k=80&n=100", "Clears", "Not enough evidence", "no number of cases"),
        ("k=800000001&n=1000000000", "Clears", "Not enough evidence", "over 1,000,000,000"),
    ],
)
def test_verdicts(app, query, from_point, from_bounds, needed):
    student = Student(app, "threshold").open(query)
    assert student.text("[data-verdict] .large") == f"{from_point} {from_bounds}"
    assert needed in student.text("[data-needed]")


def test_a_verdict_that_luck_often_gives_says_so(app):
    student = Student(app, "threshold").open("k=2&n=3&required=95")
    assert f"{100 * (1 - 0.95**3):.2f}% of the time" in student.text("[data-by-luck]")
    assert not student.open("k=16&n=16").text("[data-by-luck]")


def test_rounding_never_contradicts_the_verdict(app):
    # The lower bound of 16 out of 16 is 80.6387%.
    student = Student(app, "threshold").open("k=16&n=16&required=80.64")
    assert reading(student, "wilson") == "80.639 to 100.000%"
    assert "Not enough evidence" in student.text("[data-verdict=bounds]")


def test_an_outdated_record_cannot_be_copied(app):
    student = Student(app, "threshold").type("k", "x")
    assert student.page.select_one("[data-copies]").has_attr("disabled")
    assert "point" not in student.text(".record")


@pytest.mark.parametrize(
    ("lab", "settings", "cause"),
    [
        ("wald", {"size": 2001}, "limit of 2,000"),
        ("wald", {"k": 41}, "more than the number of cases"),
        ("replicates", {"items": 2001}, "limit of 2,000"),
        ("replicates", {"replicates": 51}, "limit of 50"),
        ("strata", {"cells": 101}, "limit of 100"),
        ("strata", {"size": 29}, "at least 30"),
        ("strata", {"name2": " long  CASES"}, "Another group has this name"),
        ("strata", {"name1": "(Unset)"}, "go in the (unset) row"),
        ("strata", {"name1": ""}, "Name it"),
        ("strata", {"name7": "New"}, "empty"),
        ("strata", {"kunset": 1}, "more than the number of cases"),
        ("scores", {"resamples": 20001}, "limit of 20,000"),
        ("scores", {"scores": "3 " * 5000, "resamples": 4001}, "limit is 4,000 resamples"),
        ("scores", {"low": 5}, "must be above"),
        ("threshold", {"required": 101}, "from 0 to 100"),
    ],
)
def test_refusals(app, lab, settings, cause):
    student = Student(app, lab).open(urlencode(settings))
    assert cause in student.text(".problem")
    assert student.stale
    assert not student.answer["more"]


@pytest.mark.parametrize("lab", LABS)
def test_a_lab_is_done_after_its_tasks_and_question_and_reset_keeps_that(app, lab):
    student, activity = Student(app, lab), app.original.activity(lab)
    for task in activity.step.tasks:
        student.open(urlencode(activity.preset_texts[task.goal])).wait()
    assert len(student.done) == len(activity.step.tasks) >= 3
    assert not student.answer["complete"]
    (question,) = activity.own_questions
    right = [option.right for option in question.options].index(True)
    answer = question.options[right].text if question.otherwise else str(right)
    student.do(("edit", "q1", answer), ("press", "q1", answer))
    assert student.press("Reset").answer["complete"]
    assert student.text(".question .verdict").startswith("Right")


def test_the_labs_are_outside_the_lessons_half_hour(app):
    assert 28 <= app.original.lesson.minutes <= 35


def test_no_rate_stands_beside_another_cell_after_a_removal(app):
    student = Student(app, "strata").type("kunset", "x").press("×")
    assert student.value("name1") == "Short cases"
    assert student.text("[data-cell=k1] .value b") == "7.80%"
