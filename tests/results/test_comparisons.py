"""Two models on the items that they share, and the mean of many scores."""

import json
import random

import pytest
from scipy.stats import ttest_rel

from tests.results.files import delimited


def compared(command, content, *options):
    status, out, error = command.run(content, *options, "--json")
    assert status == 0, error
    return json.loads(out)["comparisons"]


def run_of(right, items):
    return delimited([["id", "ok"], *([f"c{item}", int(item < right)] for item in items)])


def test_files_are_paired_by_id_and_not_by_row(command):
    files = {"p.csv": run_of(21, range(26)), "q.csv": run_of(14, range(24)[::-1])}
    (found,) = compared(command, files)
    assert found == {
        **{"metric": "ok", "first": "p", "second": "q", "n": 24, "only_first": 7, "only_second": 0},
        "point": 7 / 24,
        "interval": {
            **{"method": "tango", "level": 0.95},
            **{"lower": pytest.approx(0.11344176), "upper": pytest.approx(0.49168064)},
        },
        "p_value": pytest.approx(0.008150971593502705),
        "unshared": {"first": 2, "second": 0},
    }
    text = command.text(files)
    assert "p minus q, in ok: 29.2 points (95% interval 11.3 to 49.2, on 24 shared items)" in text
    assert "Left out: 2 items that only p has" in text


def test_columns_are_paired_by_row_and_an_invalid_response_is_not_right(command):
    content = "gold,p,q,r\nA,A,?,A\nB,B,A,B\nA,B,A,A\nB,B,B,A\n"
    assert compared(command, content) == []
    (found,) = compared(command, content, "--compare", "Q", "p")
    assert (found["first"], found["only_first"], found["only_second"], found["point"]) == (
        "q",
        1,
        2,
        -0.25,
    )
    text = command.text(content, "--compare", "p", "q")
    assert "cannot tell which is higher. There may still be a real gap" in text
    assert "equal" not in text
    assert "No model is called “s”" in command.refusal(content, "--compare", "p", "s")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("model,ok\np,1\np,0\nq,1\nq,1\n", "no item id says"),
        ("model,id,ok\np,1,1\np,2,0\nq,3,1\nq,4,1\n", "share no scored item"),
        ("model,id,question,ok\np,1,Who?,1\nq,1,Why?,0\n", "different questions"),
        ("model,id,gold,pred\np,1,A,A\np,2,B,B\nq,1,B,A\nq,2,A,A\n", "different right answers"),
    ],
)
def test_what_cannot_be_paired_is_not(command, content, reason):
    assert compared(command, content) == []
    assert reason in command.text(content)


def test_columns_of_scores_can_be_models(command):
    (found,) = compared(command, "score_p,score_q\n4,1\n3,3\n5,2\n", "--columns", "models")
    assert (found["first"], found["n"], found["point"]) == ("score_p", 3, 2)


def test_a_few_differing_items_are_not_called_proof(command):
    assert "luck may explain it" in command.text(
        {"p.csv": run_of(9, range(10)), "q.csv": run_of(5, range(10))}
    )


def test_repeating_a_run_does_not_turn_a_few_items_into_proof(command):
    twice = {
        f"{name}.csv": run_of(right, [*range(100)] * 2)
        for name, right in zip("pq", (90, 86), strict=True)
    }
    assert "luck may explain it" in command.text(twice)


def test_a_gap_that_differs_only_by_floating_point_has_no_interval(command):
    content = "score_p,score_q\n0.3,0.2\n0.4,0.3\n0.8,0.7\n"
    assert compared(command, content, "--columns", "models")[0]["interval"] is None


def test_replicates_and_scores_use_the_items_differences(command):
    rng = random.Random(0)
    rows = [
        [m, i, int(rng.random() < 0.6), rng.randint(1, 5)]
        for m in "pq"
        for i in range(15)
        for _ in "12"
    ]
    found = compared(command, delimited([["model", "id", "ok", "score"], *rows]))
    assert [each["metric"] for each in found] == ["ok", "score"]
    for column, each in enumerate(found, 2):
        means = [
            (one[column] + two[column]) / 2 for one, two in zip(rows[::2], rows[1::2], strict=True)
        ]
        theirs = ttest_rel(means[:15], means[15:])
        ours = (each["interval"]["lower"], each["interval"]["upper"], each["p_value"])
        assert ours == pytest.approx((*theirs.confidence_interval(), theirs.pvalue))


@pytest.mark.parametrize(
    ("scores", "options", "method"),
    [
        ([item % 5 for item in range(1000)], (), "abc"),
        ([item % 5 for item in range(999)], (), "bootstrap_bca"),
        ([item % 5 for item in range(1000)], ("--resamples", "100"), "bootstrap_bca"),
        ([item < 3 and 2.5 for item in range(1000)], (), "bootstrap_bca"),
    ],
)
def test_many_scores_get_abc_unless_they_are_lopsided(command, scores, options, method):
    content = delimited([["score"], *([float(score)] for score in scores)])
    found = command.estimates(content, *options)["score"]
    assert (found["interval"]["method"], found["point"]) == (method, sum(scores) / len(scores))


def test_the_cells_of_a_large_table_get_abc_too(command):
    rows = ([f"t{item % 50}" if item > 20 else "rare", item % 7] for item in range(10_000))
    found = command.estimates(delimited([["topic", "score"], *rows]))
    assert [found[f"score {cell}"]["interval"]["method"] for cell in ("t1", "rare")] == [
        "abc",
        "bootstrap_bca",
    ]


def test_a_billion_counted_scores_are_not_expanded(command):
    found = command.estimates("score,n\n1,500000000\n3,500000000\n", "--count", "n")["score"]
    assert (found["point"], found["n"]) == (2, 10**9)
    assert found["interval"]["upper"] == pytest.approx(2 + 1.96 / 10**4.5, abs=1e-12)
