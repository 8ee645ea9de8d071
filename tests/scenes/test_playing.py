"""Scenes as a student plays them. The intervals expected here are statsmodels', rounded."""

import json
import re

import pytest

from tests.activities.student import Student


class Player(Student):
    def __init__(self, app, address, edits=""):
        step, scene = address.split("/")
        super().__init__(app, step, edits, scene)

    def enter(self, **texts):
        for name, text in texts.items():
            self.type(f"{self.scene}:{name}", text)
        return self.do(("press", f"{self.scene}:check", ""))

    def drag(self, name, *values):
        """To these values, as the slider speaks them."""
        control = self.app.edition(self.edits, None).activity(self.activity)
        control = control.scripts[self.scene].controls[name]
        spoken = list(map(control.spoken, control.positions))
        return self.slide(f"{self.scene}:{name}", *map(spoken.index, values))

    def reveal(self):
        return self.do(("press", f"{self.scene}:show", ""))

    @property
    def feedback(self):
        return self.text(".feedback [data-announce]")

    @property
    def is_done(self):
        is_marked = bool(self.page.select(".scene.done"))
        assert is_marked == (self.text("[data-next]") != "Skip")
        return is_marked

    @property
    def outcome(self):
        return self.answer["outcomes"][f"{self.activity}/{self.scene}"]

    @property
    def dots(self):
        """Each as the element that it would be, even in a crowd."""
        dots = []
        for board in self.page.select("[data-figure] [data-travels]"):
            dots += board.select("i")
            groups = [
                (it["class"], iter(re.findall(r"M(\S+) (\d+)", it.path["d"]))) for it in board("g")
            ]
            for letter in board.get("data-crowd", ""):
                kinds, places = groups[ord(letter) - ord("a")]
                kind = {} if kinds == ["correct"] else {"class": kinds}
                dots.append(kind | {"style": "translate:{}cqw+{}cqw".format(*next(places))})
        return dots

    def crowd(self, selector):
        """How many dots these groups of a crowd have."""
        return sum(group.path["d"].count("M") for group in self.page.select(selector))

    def gauge(self, name):
        return self.text(f"[data-rate={name}] > p:first-child > :last-child")


def test_five_cases_are_marked_one_at_a_time(app):
    player = Player(app, "cases/mark").press("Wrong")
    assert "4 days old" in player.feedback
    for mark in ("Correct", "Wrong", "Correct", "Not a decision"):
        assert not player.press(mark).is_done
    assert player.press("Correct").is_done
    assert [dot.get("class") for dot in player.dots] == [None] * 3 + [["wrong"], ["invalid"]]
    assert player.outcome == "retried"


def test_an_answer_that_was_shown_is_not_praised(app):
    assert Player(app, "cases/mark").reveal().feedback.startswith("That followed")
    assert Player(app, "repeated-samples/hidden").reveal().feedback.startswith("Each bar")


def test_a_press_made_twice_while_python_loads_marks_one_card(app):
    press = ("press", "mark:card", "0 correct")
    player = Player(app, "cases/mark").do(press, press, ("press", "mark:card", "0 wrong"))
    assert "kettle" in player.text(".case-card")
    assert player.feedback.startswith("Right")


def test_both_scores_are_welcome_and_each_has_its_outline(app):
    player = Player(app, "cases/score")
    assert not player.press("4 out of 5").is_done
    assert not player.press("3 out of 5").page.select(".outside")
    assert len(player.press("3 out of 4").page.select(".outside")) == 1
    assert player.feedback.startswith("Right")


def test_the_studys_dots_are_recorded_and_the_five_are_not(app):
    player = Player(app, "cases/study")
    assert (len(player.dots), player.text(".tag")) == (5, "Hypothetical")
    assert (len(player.press("Show GLM").dots), player.text(".tag")) == (300, "Recorded")
    assert len(player.press("Undo").dots) == 5


def test_a_wrong_try_gets_its_own_hint_and_a_second_offers_the_answer(app):
    player = Player(app, "denominators/primary").enter(top="250", bottom="250")
    assert "leaves out the 50 invalid" in player.feedback
    assert not player.enter().page.select(".help button")
    assert "was invalid" in player.enter(top="50", bottom="300").feedback
    assert player.press("Show me").gauge("primary") == "250 of 300: 83.33%"
    assert (player.value("primary:top"), player.outcome) == ("250", "shown")


@pytest.mark.parametrize(
    ("top", "bottom", "cause"),
    [
        ("", "", "empty"),
        ("2.5", "3", "whole number"),
        ("300", "250", "part"),
        ("0", "0", "least 1"),
    ],
)
def test_an_unreadable_fraction_is_no_try(app, top, bottom, cause):
    player = Player(app, "denominators/primary").enter(top=top, bottom=bottom)
    assert cause in player.text(".problem")
    assert (player.value("primary:top"), player.feedback) == (top, "")
    assert player.enter(top="5", bottom="6").outcome == "right"


def test_a_guess_stays_drawn_beside_the_result(app):
    player = Player(app, "denominators/conditional").drag("guess", "70%")
    assert player.gauge("conditional") == "?"
    assert "onditional accuracy" not in str(player.page)
    assert player.press("Drop").gauge("conditional") == "250 of 250: 100%"
    assert player.crowd(".outside") == 50
    assert player.drag("guess", "100%").text(".guess-pin") == "your guess, 70%"


def test_a_guess_that_nobody_made_is_not_drawn(app):
    for address in ("denominators/conditional", "narrowing/more", "luck/pile"):
        assert "our guess" not in Player(app, address).reveal().text("[data-figure], .feedback")


def test_a_guessed_option_cannot_be_changed(app):
    player = Player(app, "denominators/coverage").press("Conditional").press("Primary")
    assert player.feedback.startswith("Not quite")
    assert [player.gauge(name) for name in ("primary", "conditional", "coverage")] == [
        "240 of 300: 80%",
        "240 of 240: 100%",
        "240 of 300: 80%",
    ]


def test_a_goal_is_judged_when_the_slider_is_let_go(app):
    player = Player(app, "denominators/perfect").drag("wrong", "0")
    assert "looks perfect" in player.feedback
    assert not player.drag("correct", "10", "30").is_done
    assert "no correct response" in player.drag("correct", "0").feedback
    assert player.do(("slide", "perfect:correct", "5")).feedback == ""
    assert player.do(("commit", "perfect:correct", "")).is_done
    assert (player.drag("wrong", "90").feedback, player.is_done) == ("", True)
    assert player.drag("wrong", "0").feedback.startswith("Right. It looks perfect")


def test_no_valid_response_is_undefined(app):
    player = Player(app, "denominators/undefined").press("0%")
    assert player.gauge("conditional") == "0 of 0: undefined"


def test_the_studys_three_rates(app):
    player = Player(app, "denominators/product").press("Under 89%")
    assert [player.gauge(name) for name in ("coverage", "conditional", "primary")] == [
        "267 of 300: 89%",
        "260 of 267: 97.38%",
        "260 of 300: 86.67%",
    ]


def order(player):
    rows = sorted(player.page.select("[data-place]"), key=lambda row: int(row["data-place"]))
    return [row.b.get_text() for row in rows]


def test_the_order_flips_and_can_be_flipped_back(app):
    player = Player(app, "ranking/flip")
    assert order(player) == ["Eager", "GLM", "Cautious"]
    assert order(player.press("Eager")) == ["Cautious", "GLM", "Eager"]
    assert order(player.type("flip:over", "assigned")) == ["Eager", "GLM", "Cautious"]


def test_the_choice_needs_coverage(app):
    player = Player(app, "ranking/choose")
    assert "leaves 120 cases" in player.press("Cautious").feedback
    assert not player.press("Eager").is_done
    assert player.press("GLM").is_done


def test_the_same_dots_go_from_the_block_to_the_matrix(app):
    block = Player(app, "denominators/headline").dots
    kinds = [dot.get("class") for dot in block]
    assert [str(dot) for dot in Player(app, "matrix/classes").dots] == list(map(str, block))
    assert [dot.get("class") for dot in Player(app, "matrix/find").dots] == kinds


def places(player):
    """In hundredths of the board's units."""
    size = float(player.page.select_one("[data-travels]")["style"].removeprefix("--size:"))
    return [[size * int(each) for each in re.findall(r"\d+", dot["style"])] for dot in player.dots]


def test_each_dot_keeps_its_row_as_they_slide_into_one_column(app):
    before = places(Player(app, "matrix/find"))
    always = Player(app, "matrix/always").press("Let it")
    rows = [[y // 650 for _, y in each] for each in (before, places(always))]
    assert rows[0] == rows[1]
    assert [rows[1].count(row) for row in range(3)] == [89, 111, 100]
    assert {(x - 520) // 620 for x, _ in places(always)} == {1}
    assert always.gauge("primary") == "111 of 300: 37%"


def test_a_cell_is_found_by_row_then_column(app):
    player = Player(app, "matrix/find")
    assert "opposite mistake" in player.type("find:cell", "r1c2").feedback
    assert "It has 2 cases" in player.type("find:cell", "r2c1").feedback
    assert player.text(".tag") == "Illustrative"


def test_recall_and_balanced_accuracy(app):
    recall = Player(app, "matrix/recall")
    assert "invalid responses in this row" in recall.enter(top="76", bottom="78").feedback
    assert "add up the whole top row" in recall.enter(top="76", bottom="88").feedback
    assert "85.39%" in recall.enter(top="76", bottom="89").feedback
    balanced = Player(app, "matrix/balanced")
    assert "every row once" in balanced.enter(answer="37").feedback
    assert balanced.enter(answer="33%").gauge("balanced") == "average of 3: 33.33%"
    assert Player(app, "matrix/rare").press("Balanced").gauge("balanced").endswith("96.07%")


def test_scores_vary_and_each_drops_on_the_axis(app):
    player, scores = Player(app, "luck/sample"), set()
    for _ in range(5):
        assert not player.is_done
        k = int(player.press("Run").text(".figure-heading b").split()[1])
        assert player.crowd(".drawing-from g.correct") == k
        scores.add(k)
    assert (player.is_done, len(player.page.select(".landed")), len(scores)) == (True, 5, 5)


def test_a_range_is_praised_only_if_it_is_tight(app):
    wide = Player(app, "luck/pile").drag("low", "73%").press("Run")
    assert "a tighter one would do" in wide.feedback
    tight = Player(app, "luck/pile").drag("low", "72%").drag("high", "88%").press("Run")
    assert "Good guess" in tight.feedback


def test_dragging_paints_exactly_wilsons_interval(app):
    player = Player(app, "luck/interval")
    assert "83% fits" in player.drag("rate", "83%").text(".supposed")
    assert player.text(".found-end") == ""
    assert "82.5% does not fit" in player.drag("rate", "82.5%").text(".supposed")
    assert (player.text(".found-end"), player.is_done) == ("82.56%", False)
    assert player.drag("rate", "94%", "94.5%", "90%").text(".found-end") == "82.56% 94.48%"
    assert player.is_done


def test_more_cases_narrow_it_slowly(app):
    player = Player(app, "narrowing/more")
    assert "86.08" not in str(player.page)
    player.drag("low", "92%").drag("high", "88%").press("Show it")
    assert "too narrow" in player.feedback
    assert "86.08–92.91%" in player.text(".lane")
    halving = Player(app, "narrowing/halve")
    assert "natural guess" in halving.enter(cases="200").feedback
    assert "180 of 200" in halving.type("halve:cases", "9").text(".lane")
    assert "at least 100" in halving.enter().text(".problem")
    assert "fewer" in halving.enter(cases="1,000").feedback
    assert halving.enter(cases="380").is_done
    assert "43.85–100.00%" in Player(app, "narrowing/three").press("100%").text(".lane")


def test_samples_are_drawn_until_one_misses(app):
    player = Player(app, "repeated-samples/miss")
    while not player.page.select(".missing"):
        assert not player.is_done
        player.press("Run")
    assert player.is_done
    assert not player.page.select(".help")


def test_the_red_share_of_the_stack_is_the_share_that_missed(app):
    player = Player(app, "repeated-samples/level")
    for level in ("usual", "lower"):
        bars = player.type("level:level", level).page.select(".missing")
        height = sum(float(re.search(r"height:([\d.]+)", bar["style"])[1]) for bar in bars)
        assert round(10 * height) == int(player.text(".miss-count b")) > 0


def test_a_blind_guess_is_never_marked(app):
    for letter in "ABCD":
        player = Player(app, "repeated-samples/hidden")
        assert not player.page.select(".missing, .known")
        assert len(player.press(letter).page.select(".missing")) == 1
        assert not player.page.select(".mistaken, .right")


def test_more_cases_do_not_cure_a_leak(app):
    player = Player(app, "left-out/leak")
    while not player.is_done:
        player.press("Use more")
    assert player.text(".missing b") == "300 cases 1,000 cases 3,000 cases 10,000 cases"


def test_a_wrong_answer_in_check_links_to_the_scene_that_teaches_it(app):
    player = Player(app, "check/q1").enter(answer="100")
    assert player.page.select_one("[data-reviews]")["href"] == "#denominators/primary"
    assert not player.enter(answer="240/300").page.select("[data-reviews]")
    player.scene = ""
    assert player.do().text(".score").startswith("1 of 13 solved, 0 at the first try")


def test_the_honest_sentence(app):
    player = Player(app, "summary/sentence")
    assert "Pick one" in player.enter().text(".problem")
    assert "leaves out" in player.enter(count="valid", interval="all", limit="luck").feedback
    assert "a leak" in player.enter(count="all", limit="flaws").feedback
    assert not player.page.select(".tag")
    assert "260 of 300 (86.67%), with a 95% confidence interval of 82.35–90.05%" in player.enter(
        limit="luck"
    ).text(".clipping")
    assert (player.is_done, player.text(".tag")) == (True, "Recorded")


def test_the_review_sends_the_student_back_to_what_went_wrong(app):
    player = Player(app, "summary/review")
    player.outcomes = {
        "cases/mark": "retried",
        "denominators/primary": "right",
        "check/q3": "retried",
        "ranking/flip": "right",
        "ranking/choose": "",
        "matrix/find": "shown",
    }
    lines = player.do().page.select(".review li")[:5]
    assert [(line["class"][0], line.a and line.a["href"]) for line in lines] == [
        ("learned", None),
        ("revisit", "#denominators/undefined"),
        ("unfinished", "#ranking/choose"),
        ("revisit", "#matrix/find"),
        ("unfinished", "#luck"),
    ]


def test_a_step_is_complete_when_its_scenes_are_and_a_reload_keeps_them(app):
    player = Player(app, "ranking/flip").press("GLM")
    assert not player.answer["complete"]
    player.scene = "choose"
    again = player.do().press("GLM").reloaded()
    assert again.answer["complete"]
    assert again.answer["html"] == player.answer["html"]


def test_scenes_and_the_whole_figure_leave_each_other_alone(app):
    player = Player(app, "denominators/perfect").drag("wrong", "0").open("correct=7")
    assert player.text(".keys .correct") == "200 correct"
    player.scene = ""
    assert player.do().value("correct") == "7"
    player.press("Reset").scene = "perfect"
    assert player.do().text(".keys .wrong") == "0 wrong"


@pytest.mark.parametrize("address", ["denominators/perfect", "cases/mark", "matrix/find"])
def test_damaged_inputs_in_stored_progress_fall_back_to_the_start(app, address):
    player = Player(app, address)
    inputs = dict.fromkeys(("correct", "wrong", "card", "cell"), "9999")
    progress = player.reveal().do(("press", f"{player.scene}:again", "")).answer["progress"]
    progress["work"]["answers"][player.scene]["inputs"] = inputs
    restored = Player(app, address).do(("restore", "", json.dumps(progress)))
    assert restored.text("[data-figure]") == Player(app, address).text("[data-figure]")
