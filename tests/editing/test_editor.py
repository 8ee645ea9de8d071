"""An instructor's edits: the lesson follows them, or the editor says which is in the way."""

import json
import random
import re
from fractions import Fraction

import pytest

from pycore.editing.reading import original_parts, read_edition
from pycore.editing.record import write_record
from pycore.engine.edition import Edits
from pycore.engine.tasks import judged
from tests.activities.student import TEXTS, Student

TWO_CLASSES = {
    "classes": "2",
    "class1": "<i>Spam",
    "class2": "{{ 7 * 7 }}",
    "always": "2",
    **{f"start.{cell}": "10" for cell in ("r1c1", "r1c2", "r1invalid")},
    **{"start.r2c1": "1", "start.r2c2": "8", "start.r2invalid": "1"},
    **{"rare.r2c1": "8", "rare.r2c2": "2", "rare.r2invalid": "0"},
}


def editor(app, edits=None):
    return Student(app, "make-it-mine").do(*(("edit", *each) for each in (edits or {}).items()))


def form_defaults(app):
    return {key: part[key] for part in original_parts(app.original).values() for key in part}


def pupil(app, step, edits):
    return Student(app, step, editor(app, edits).press("Try it here").answer["edits"])


def right_answers(student):
    goal = student.page.select_one("[data-task]")["data-task"]
    student.do(("press", "predict", "0"), ("press", "solve", goal)).wait()
    return [button.get_text() for button in student.page.select(".predict .right")]


def test_tasks_and_findings_follow_the_counts(app):
    counts = {"correct": "41", "valid": "45", "assigned": "50"}
    edits = {f"denominators.target.{key}": text for key, text in counts.items()}
    student = pupil(app, "denominators", edits)
    assert "45 valid responses, with 41 correct" in student.text(".predict")
    assert right_answers(student) == ["Primary"]
    assert "With 5 invalid responses, primary accuracy is 82.00%" in student.text(".finding")


def test_classes_stay_text_and_the_answer_follows_them(app):
    student = pupil(app, "matrix", TWO_CLASSES)
    assert student.text("tbody th") == "<i>Spam {{ 7 * 7 }}"
    assert student.text(".stage-labels") == "Hypothetical"
    # Always answering the class with 10 of 40 cases: accuracy 25%, balanced accuracy 50%.
    assert right_answers(student) == ["Higher"]
    assert student.rate("primary_accuracy").startswith("25.00%")
    assert not student.page.select("i")
    assert "<i>Spam" in pupil(app, "check", TWO_CLASSES).text("#check-q4")


def test_the_studys_matrix_keeps_its_own_classes(app):
    student = pupil(app, "matrix", TWO_CLASSES).press("GLM")
    assert student.text("tbody th") == "Allow Hold Deny"
    assert student.text(".stage-labels") == "Cells Illustrative Totals Recorded"
    assert student.rate("primary_accuracy").startswith("86.67%")


def test_renamed_classes_are_not_the_studys(app):
    assert pupil(app, "matrix", {"class1": "Pass"}).text(".stage-labels") == "Hypothetical"


def test_an_added_system_can_win(app):
    instructor = editor(app).press("Ranking").press("Add a system")
    for key, text in {"name": "Ours", "correct": "20", "valid": "20", "real": "yes"}.items():
        instructor.type(f"added1.{key}", text)
    student = Student(app, "ranking", instructor.press("Try it here").answer["edits"])
    assert right_answers(student) == ["Ours"]
    assert student.text("#ranking-row-added1 .tag") == "Supplied"


@pytest.mark.parametrize(
    "pasted", ["5\t1\t0 2\t7\t1 0\t0\t1,000", "[[5, 1, 0], [2, 7, 1], [0, 0, 1000]]"]
)
def test_a_real_matrix_can_be_pasted_and_is_supplied_only_until_it_is_edited(app, pasted):
    instructor = editor(app).press("Matrix").press("Add a matrix")
    instructor.do(("edit", "matrix1.r1c1", pasted))
    student = Student(app, "matrix", instructor.press("Try it here").answer["edits"])
    assert student.press("Matrix 1").text(".stage-labels") == "Supplied"
    assert student.text(".total") == "6 10 1,000"
    assert student.type("r1c1", "6").text(".stage-labels") == "Hypothetical"


def test_classes_go_from_2_to_10_and_a_removal_can_be_undone(app):
    instructor = editor(app).press("Matrix")
    for _ in range(7):
        instructor.press("Add a class")
    assert "10 is the limit" in instructor.text(".note")
    assert not instructor.stale
    instructor.press("Remove")
    assert (instructor.value("class1"), instructor.value("start.r1c1")) == ("Hold", "94")
    assert instructor.page.select_one("[name=always][checked]")["value"] == "1"
    assert instructor.press("Undo").value("start.r1c1") == "76"
    for _ in range(8):
        instructor.press("Remove")
    assert not instructor.page.select("[name=remove]")
    assert not instructor.stale


def test_a_link_does_not_cost_the_instructor_a_draft(app):
    instructor = editor(app, {"eager.name": "Solo"}).open("class1=Pass").press("Undo")
    assert instructor.press("Ranking").value("eager.name") == "Solo"


@pytest.mark.parametrize(
    ("edits", "field", "message"),
    [
        ({"denominators.start.correct": "251"}, "denominators.start.correct", "more than valid"),
        ({"denominators.target.valid": "300"}, "denominators.target.valid", "invalid response"),
        (
            {"denominators.start.valid": "240", "denominators.start.correct": "240"},
            "denominators.start.correct",
            "done from the start",
        ),
        ({"narrowing.start.k": "80"}, "narrowing.target.n", "such as 240 of 300"),
        ({"narrowing.start.k": "100", "narrowing.target.k": "300"}, "narrowing.start.k", "root"),
        ({"samples.n": "2", "samples.rate": "50"}, "samples.n", "one miss in twenty"),
        ({"eager.name": " glm "}, "eager.name", "recorded"),
        ({"cautious.valid": "301"}, "cautious.valid", "more than assigned"),
        ({"class2": "ALLOW"}, "class2", "Another class"),
        ({"rare.r3c3": "82"}, "matrix.rare", "must be rare"),
        ({"rare.r3c1": "0", "rare.r3c2": "0"}, "matrix.rare", "hide the smallest class"),
        ({"check.given.valid": "150"}, "check.given.valid", "its own answer"),
        ({"addresses.paper": "javascript:alert(1)"}, "addresses.paper", "https://"),
        ({"start.r1c1": "1000000000"}, "start.r1c1", "row has 1,000,000,013 cases"),
        ({"rare.r1c2": "1000000000"}, "rare.r1c1", "limit is 1,000,000,000"),
        (
            {"start.r2c2": "0", "start.r2c1": "0", "start.r2c3": "0", "start.r2invalid": "0"},
            "start.r2c2",
            "needs a case",
        ),
        ({f"strata.start.{key}": "" for key in ("name1", "k1", "n1")}, "strata.start.k1", "empty"),
        ({"cautious.name": "Eager"}, "cautious.name", "Another system"),
        ({"always": "7"}, "always", "one of Allow"),
        ({"classes": "11"}, "classes", "cannot be read"),
    ],
)
def test_a_number_that_would_mislead_is_refused_beside_its_field(app, edits, field, message):
    instructor = editor(app, edits).press("Save a copy")
    assert "copy" not in instructor.answer
    assert re.search(message, instructor.text(f'[id="make-it-mine-{field}-problem"]'))


def test_a_step_that_is_left_out_is_gone_and_cannot_block(app):
    html = editor(app, {"narrowing.margin": "x", "show.narrowing": ""}).press("Save a copy")
    page = html.answer["copy"]["text"]
    assert "#narrowing" not in page
    assert "Step 4 of 9" in page


def test_no_field_reaches_a_recorded_value(app):
    names = form_defaults(app)
    assert not [name for name in names if "recorded" in name or "illustrative" in name]
    edition = read_edition(app.original, Edits("", {"recorded.correct": "1", "class1": "Other"}))[0]
    assert edition.lesson.recorded == app.original.lesson.recorded
    assert edition.lesson.matrix.illustrative == app.original.lesson.matrix.illustrative


def test_format_1_of_edits_opens_and_can_be_edited_again(app):
    edits = '{"version": 1, "id": "0", "typed": {"class1": "Pass", "show.wald": ""}}'
    instructor = Student(app, "make-it-mine", edits).press("Matrix")
    assert instructor.value("class1") == "Pass"
    assert instructor.press("Undo all").press("Try it here").answer["edits"] == ""


@pytest.mark.parametrize(
    "edits", ["{", '{"version": 2, "typed": {}}', write_record(Edits("0", {"class1": ""}))]
)
def test_edits_that_do_not_fit_give_no_lesson(app, edits):
    assert json.loads(app.answer(json.dumps({"edits": edits}))) == {"html": None}


def test_in_any_accepted_edition_every_task_can_be_done_and_the_answers_are_true(app):
    rng, defaults, accepted = random.Random(0), form_defaults(app), 0
    numbers = [name for name, text in defaults.items() if text.isdigit() and "." in name]
    for _ in range(120):
        edits = {
            name: str(
                rng.choice([0, 1, 2, 30, *(rng.randint(0, 2 * int(defaults[name]) + 2),) * 6])
            )
            for name in rng.sample(numbers, 2)
        }
        if (edition := read_edition(app.original, Edits("", edits)).edition) is None:
            continue
        accepted += 1
        for before, step in zip(app.original.lesson.pages, edition.lesson.pages, strict=True):
            if step.tasks and (step != before or step in edition.lesson.steps):
                for task in step.tasks:
                    activity = edition.activity(step.name)
                    state = activity.finished_state(
                        activity.form.with_defaults(activity.solution(task.goal))
                    )
                    assert task.goal in judged(activity, state).findings, edits
        always = edition.lesson.always_matrix
        lift = Fraction(always.counts.correct, always.counts.assigned) - Fraction(1, 3)
        marked = [option.right for option in edition.activity("matrix").prediction.options]
        assert marked == [lift > 0, lift == 0, lift < 0]
    assert accepted > 20


def test_the_last_step_that_is_kept_can_be_finished(app):
    edits = {f"show.{step.name}": "" for step in app.original.lesson.labs}
    student = pupil(app, "left-out", edits | {"show.check": "", "show.summary": ""})
    assert (
        student.type("leaked", "30").type("leaked", "10").text(".onward span") == "All tasks done."
    )


def test_no_text_in_any_field_is_a_fault(app):
    rng, defaults = random.Random(1), form_defaults(app)
    groups = {name.rpartition(".")[0] for name, text in defaults.items() if text and "." in name}
    for group in sorted(groups - {"show"}):
        names = [name for name, text in defaults.items() if text and name.startswith(f"{group}.")]
        for text in ("", "0", "1", "1000000000", *rng.sample(TEXTS, 2)):
            for chosen in (names, [rng.choice(names)]):
                edition, problems = read_edition(
                    app.original, Edits("", dict.fromkeys(chosen, text))
                )
                assert bool(edition) != bool(problems)
                assert problems.keys() <= defaults.keys()
