"""Roles, counts and intervals, through the command. Small files are counted by hand."""

import json
import random
import subprocess
import sys

import numpy as np
import pytest
from scipy.stats import norm, sem
from sklearn.metrics import balanced_accuracy_score, recall_score
from statsmodels.stats.proportion import proportion_confint

from pycore.stats.metrics import Metric, estimate_metric
from tests.results.files import RECORDS, delimited, json_lines

UNUSED_LABEL = "id,gold,answer\n1,A,A\n2,A,failed\n3,B,B\n4,B,\n5,C,E\n6,C,C\n"
TWO_PART_ID = "topic,question,run,expected,output\n" + "".join(
    f"{topic},1,{run},{truth},A\n" for topic, truth in ("xA", "yB") for run in range(3)
)


def test_invalid_values_are_listed_and_can_be_made_legal(command):
    assert command.counts(UNUSED_LABEL) == (3, 3, 6)
    for value in ("“failed”", "(blank)", "“E”"):
        assert f"Invalid: {value} in 1" in command.text(UNUSED_LABEL)
    assert command.counts(UNUSED_LABEL, "--labels", "A, b,C,E") == (3, 4, 6)
    balanced = command.estimates(UNUSED_LABEL, "--labels", "A,B,C,E")["balanced_accuracy"]
    assert (balanced["point"], balanced["parameters"]["classes"]) == (0.5, 3)
    assert "Line 6, column “gold”: “C” is not" in command.refusal(UNUSED_LABEL, "--labels", "A,B")


@pytest.mark.parametrize(
    ("content", "counts"),
    [
        ("truth,predicted\nNone,None\nNA,NA\nShop,None\nShop,\n", (2, 3, 4)),
        ("y_true,y_pred\n1,1.0\n0,0.000e+00\n1,0.0\n0,\n", (2, 3, 4)),
        ("reference,decision\n1.1,1.10\n1.10,1.10\n", (1, 2, 2)),
        ("true,pred\nTrue,true\nFalse,True\nFalse,&False\n", (1, 2, 3)),
        ("gold,pred\n1,True\n0,False\n0,True\n", (2, 3, 3)),
        ("id,label,pred,ref\n1,A,A,Smith\n2,B,A,Jones\n", (1, 2, 2)),
        ("id,gold,model\n1,A,A\n2,B,A\n", (1, 2, 2)),
        ('"gold","pred"\n"1","A","A"\n"2","B","B"\n"3","A","B"\n', (2, 3, 3)),
        ('"gold" "pred"\n"1" "A" "A"\n"2" "B" "A"\n', (1, 2, 2)),
        ("gold,pred\n+,+\n-,+\n-,-\n---,---\n", (3, 4, 4)),
        ("question,answer,prediction\nWho?,A,A\nWhy?,B,A\n", (1, 2, 2)),
        ("expected_output,model_output,output_tokens\nA,A,5\nB,A,7\n", (1, 2, 2)),
        ("label,response,answer\nA,I say A,A\nB,Surely A,A\n", (1, 2, 2)),
        (json_lines([{"doc": {"gold": "A"}, "pred": ["A"]}, {"doc": {"gold": "B"}}]), (1, 1, 2)),
    ],
)
def test_labels_and_roles(command, content, counts):
    assert command.counts(content) == counts


def test_every_row_is_accounted_for(command):
    content = "Week 3\n\nReference;Decision;Score\nA; a ;0,5\nB;B;1\n;;\nC;B;0,25\n;C;0,75\nA;A;\n"
    text = command.text(content)
    assert "Read 5 rows, and passed over 1 empty row.\nSkipped line 1 above" in text
    assert "3 correct, 4 valid, 4 assigned\n  Unscorable, with no reference or mark: 1" in text
    assert "Score: mean 0.625" in text
    assert "Not reported: 1" in text


def test_models_are_never_pooled(command):
    content = "model,label,prediction\nup,cat,cat\nup,dog,dog\ndown,cat,?\ndown,dog,?\n"
    for options in ((), ("--reference", "label", "--decision", "prediction")):
        assert command.counts(content, *options, model="up") == (2, 2, 2)
        assert command.counts(content, *options, model="down") == (0, 0, 2)
    found = command.estimates(content)
    assert found["conditional_accuracy down"]["point"] is None
    assert all(each["model"] for each in found.values())


def test_packs_are_never_pooled(command):
    records = [{"item_id": 1, "pack_id": pack, "outcome": {"ok": pack == "a"}} for pack in "ab"]
    found = command.estimates(json_lines(records))
    assert {key: each["point"] for key, each in found.items()} == {"ok a": 1, "ok b": 0}


def test_a_column_for_each_model(command):
    content = "truth,Ann,Bob,note\nA,A,B,x\nB,B,,y\n"
    assert command.counts(content, model="Ann") == (2, 2, 2)
    assert command.counts(content, model="Bob") == (0, 1, 2)


def test_two_possible_references_are_asked_about(command):
    content = "true_fine,true_coarse,pred_fine_a,pred_fine_b,pred_coarse_a\n3,1,3,2,1\n2,0,2,2,0\n"
    assert "--reference true_fine or --reference true_coarse" in command.refusal(content)
    found = command.estimates(content, "--reference", "true_fine")
    assert {each["model"] for each in found.values()} == {"pred_fine_a", "pred_fine_b"}


def test_an_outcome_shows_both_readings_of_a_blank_and_invents_no_coverage(command):
    found = command.estimates(
        '"",group,passed\r\n1,"b\nc",TRUE\r\n2,a,FALSE\r\n3,,TRUE\r\n4,a,\r\n'
    )
    assert {key: (each["k"], each["n"]) for key, each in found.items()} == {
        "passed": (2, 3),
        "passed:blanks_as_failures": (2, 4),
        "passed a": (0, 1),
        "passed b\nc": (1, 1),
        "passed (unset)": (1, 1),
    }


def test_item_records_need_no_options(command):
    found = command.estimates(json_lines(RECORDS))
    ok, mark = found["ok"], found["mark"]
    assert (ok["k"], ok["n"], ok["parameters"]["items"], ok["point"]) == (3, 4, 3, 2 / 3)
    assert ok["interval"]["method"] == "wilson_clustered"
    assert found["ok (unset)"]["stratum"] == {"tier": "(unset)"}
    assert (mark["parameters"]["items"], round(mark["point"], 4)) == (3, 3.1667)
    assert found == command.estimates(json_lines(RECORDS[::-1]), "--by", "tier")


def test_lm_evaluation_harness_samples(command):
    samples = [
        {"doc_id": i, "doc": {"answer": "3"}, "target": "3", "filtered_resps": ["three"]}
        | {"filter": name, "metrics": ["exact_match", "f1"], "exact_match": float(hit), "f1": 0.5}
        for name, hit in (("strict", False), ("flexible", True))
        for i in range(4)
    ]
    found = command.estimates(json_lines(samples))
    assert {key: (each["point"], each["n"]) for key, each in found.items()} == {
        "exact_match strict": (0, 4),
        "f1 strict": (0.5, 4),
        "exact_match flexible": (1, 4),
        "f1 flexible": (0.5, 4),
    }


@pytest.mark.parametrize("listed", ['["bleu", "f1"]', "['bleu', 'f1']", '["bleu", "f'])
def test_harness_samples_exported_as_csv(command, listed):
    quoted = '"{}"'.format(listed.replace('"', '""'))
    rows = [[i, "three", quoted, i / 4] for i in range(5)]
    found = command.estimates(delimited([["doc_id", "filtered_resps", "metrics", "bleu"], *rows]))
    assert found["bleu"]["point"] == 0.5


def test_an_id_of_two_columns(command):
    for options in ((), ("--item", "topic", "--item", "question")):
        primary = command.estimates(TWO_PART_ID, *options)["primary_accuracy"]
        assert (primary["k"], primary["n"], primary["n_effective"]) == (3, 6, 2)
    refusal = command.refusal(TWO_PART_ID, "--item", "question")
    assert "Line 5, column “expected”: item “1” has two references" in refusal


@pytest.mark.parametrize("options", [(), ("--outcome", "passed")])
@pytest.mark.parametrize("name", ["id", "Item ID", "question_id", "doc_id", "prompt"])
def test_repeated_ids_are_replicates_by_default(command, name, options):
    rows = [["row", name, "passed"], *([i, f"q{i // 3}", i // 3 % 2] for i in range(12))]
    assert command.estimates(delimited(rows), *options)["passed"]["n_effective"] == 4


@pytest.mark.parametrize(
    ("header", "question", "ignored"),
    [(["thing", "take"], "Values of “thing” repeat", "thing"), (["thing", "run"], "“run”", "run")],
)
def test_possible_repeats_are_asked_about(command, header, question, ignored):
    rows = [[*header, "passed"], *([f"q{i // 2}", i % 2, i // 2 % 2] for i in range(24))]
    refusal = command.refusal(delimited(rows))
    assert question in refusal
    assert f"--item thing or --ignore {ignored}" in refusal
    assert command.estimates(delimited(rows), "--item", "thing")["passed"]["n_effective"] == 12
    independent = ("--ignore", "thing", "--ignore", header[1])
    assert command.estimates(delimited(rows), *independent)["passed"]["n_effective"] == 24


def test_an_id_that_repeats_only_across_models_is_no_replicate(command):
    found = command.estimates("id,model,passed\n1,a,1\n2,a,0\n1,b,1\n2,b,1\n")
    assert found["passed a"]["interval"]["method"] == "wilson"


def test_a_blank_id_matters_only_where_ids_repeat(command):
    assert command.estimates("id,passed\n1,1\n,0\n3,1\n")["passed"]["n_effective"] == 3
    assert "Line 4, column “id”: this is blank" in command.refusal("id,passed\n1,1\n1,0\n,1\n")


@pytest.mark.parametrize("name", ["id", "model"])
def test_a_name_written_once_for_a_block_is_asked_about(command, name):
    content = f"{name},run,passed\na,0,0\n,1,0\nb,0,1\n,1,1\n"
    options = ("--ignore", "run") if name == "model" else ()
    refusal = command.refusal(content, *options)
    assert f"Line 3, column “{name}”: this is blank" in refusal
    assert f"Pass --fill {name} or --ignore {name}" in refusal
    found = command.estimates(content, *options, "--fill", name)
    sizes = {key: each["n_effective"] for key, each in found.items()}
    assert sizes == ({"passed": 2} if name == "id" else {"passed a": 2, "passed b": 2})


@pytest.mark.parametrize(
    "content",
    [
        "task,run,correct\na,0,1\na,1,1\nb,0,0\nb,1,0\n",
        "sample_id,task_id,correct\n0,a,1\n1,a,1\n0,b,0\n1,b,0\n",
        "sample_id,question,run,correct\n1,a,1,1\n2,a,2,1\n3,b,1,0\n4,b,2,0\n",
    ],
)
def test_the_item_is_told_from_the_number_of_its_sample(command, content):
    assert command.estimates(content)["correct"]["n_effective"] == 2


@pytest.mark.parametrize(
    ("content", "ways"),
    [
        ("task,correct\na,1\na,1\nb,0\nb,0\n", "--item task or --ignore task"),
        ("id,setup,correct\n1,x,1\n2,x,1\n1,y,0\n2,y,0\n", "--model setup or --replicate setup"),
        ("subject,id,correct\na,1,1\na,2,1\nb,1,1\nb,2,1\n", "--item subject --item id"),
        ("doc_id,item_id,ok\n1,a,1\n1,a,0\n1,b,1\n2,c,0\n", "--item doc_id or --item item_id"),
        ("id,outcome,prediction\n1,1,1\n2,0,0\n", "--reference outcome or --outcome outcome"),
        ("label,pred,is_true_positive\n1,1,1\n1,0,0\n0,0,0\n", "or --reference label"),
        ("gold,pred,size\nA,A,90\nA,B,10\nB,A,5\nB,B,80\n", "--count size or --ignore size"),
    ],
)
def test_two_readings_are_asked_about_and_each_answer_works(command, content, ways):
    refusal = command.refusal(content)
    assert ways in refusal
    for way in command.ways(content):
        assert command.estimates(content, *way.split())


def test_no_model_is_dropped_and_none_invented(command):
    content = (
        "id,gold,ann,weak,bob_pred,pred_correct,note\n1,A,A,?,A,1,x\n2,B,B,?,A,0,y\n3,A,B,A,A,1,z"
    )
    found = command.estimates(content)
    assert {each["model"] for each in found.values()} == {"ann", "weak", "bob_pred", None}
    assert found["pred_correct"]["k"] == 2
    assert "Not used: “note”." in command.text(content)


def test_json_mode_still_lists_invalid_values(command):
    assert "Invalid: “E” in 1" in command.run(UNUSED_LABEL, "--json")[2]


def test_a_large_file_beside_other_libraries(command):
    rng = np.random.default_rng(0)
    truth, group = rng.integers(0, 3, 400).repeat(3), rng.integers(0, 4, 400).repeat(3)
    right = rng.random(1200) < rng.random(400).repeat(3)
    decided = np.where(right, truth, rng.integers(0, 5, 1200))
    rows = zip(np.arange(400).repeat(3), group, truth, decided, strict=True)
    found = command.estimates(delimited([["item", "group", "truth", "prediction"], *rows]))

    def clustered(hits, alpha=None):
        scores = hits.reshape(-1, 3).mean(axis=1)
        size = scores.mean() * (1 - scores.mean()) / sem(scores) ** 2
        alpha = alpha or 2 * norm.sf(1.96)
        return pytest.approx(proportion_confint(scores.mean() * size, size, alpha, "wilson"))

    def bounds(key):
        return found[key]["interval"]["lower"], found[key]["interval"]["upper"]

    hits = decided == truth
    assert bounds("primary_accuracy") == clustered(hits)
    assert bounds("primary_accuracy 2") == clustered(hits[group == 2])
    assert bounds("recall:1") == clustered(hits[truth == 1])
    lowest = min(range(4), key=lambda cell: hits[group == cell].mean())
    assert bounds(f"worst:primary_accuracy {lowest}") == clustered(hits[group == lowest], 0.05 / 4)
    recalls = recall_score(truth, decided, labels=range(3), average=None)
    assert [found[f"recall:{label}"]["point"] for label in range(3)] == pytest.approx(recalls)
    balanced = balanced_accuracy_score(truth, np.where(decided > 2, (truth + 1) % 3, decided))
    assert found["balanced_accuracy"]["point"] == pytest.approx(balanced)


def test_scores_get_the_cores_own_bootstrap(command):
    rng = random.Random(0)
    rows = [(f"q{rng.randrange(30)}", rng.random()) for _ in range(80)]
    found = command.estimates(
        delimited([("id", "score"), *rows]), "--seed", "7", "--resamples", "500"
    )
    expected = estimate_metric(Metric("score", "continuous"), rows, seed=7, resamples=500)
    assert found["score"] == json.loads(json.dumps(expected.to_dict()))


def test_several_strata_are_each_split_and_crossed(command):
    found = command.estimates("a,b,passed\nx,p,1\nx,q,0\ny,q,1\n", "--by", "a", "--by", "b")
    sizes = {key.removeprefix("passed "): each["n"] for key, each in found.items()}
    assert sizes == {"passed": 3, "x": 2, "y": 1, "p": 1, "q": 2, "x p": 1, "x q": 1, "y q": 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--reference", "text", "--decision", "passed"), "“0” is marked against “Essay 0”"),
        (("--outcome", "passed", "--by", "text"), "3,000 groups, and the limit is 500"),
        (("--outcome", "passed", "--model", "text"), "3,000 models, and the limit is 200"),
        (("--outcome", "size"), "Make the column a score"),
        (("--outcome", "nope"), "No column is called “nope”. There are “text”, “passed”, “size”"),
        (("--reference", "passed", "--decision", "passed"), "both the reference and a decision"),
        (("--score", "size", "--resamples", "100000", *(f"--by={c}" for c in "abc")), "draws"),
    ],
)
def test_roles_that_make_no_sense(command, options, message):
    rows = ([f"Essay {i}", i % 2, i, i % 3, i % 5, i % 7] for i in range(3000))
    assert message in command.refusal(
        delimited([["text", "passed", "size", *"abc"], *rows]), *options
    )


def test_a_label_cannot_control_the_terminal(command):
    assert "\x1b" not in command.text('reference,decision\n"\x1b[2Jx\ny",z\n', "--as-read")


def test_the_command_itself(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-X", "utf8=0", "-m", "accuracy_lesson", "estimate", *arguments]
        return subprocess.run(command, capture_output=True, env={"PYTHONIOENCODING": "ascii"})

    (tmp_path / "empty").mkdir()
    (tmp_path / "a.csv").write_text("reference,decision\n猫,猫\n", "utf-8")
    assert b"1 correct, 1 valid, 1 assigned" in run(tmp_path / "a.csv").stdout
    for arguments, cause in (
        ([tmp_path / "none.csv"], b"No such file"),
        ([tmp_path / "empty"], b"no file with a table"),
        ([tmp_path / "a.csv", "--resamples", "0"], b"at least 100"),
    ):
        failed = run(*arguments)
        assert failed.returncode != 0
        assert (failed.stdout, failed.stderr.count(b"\n")) == (b"", 1)
        assert cause in failed.stderr
