"""A result only where the reading is certain: each kind of file, through the command."""

import json
import shlex
import subprocess
import sys

import pytest

from accuracy_lesson.commands.cli import main
from accuracy_lesson.commands.shell import shell_word
from tests.results.files import CLEAN, delimited, json_lines, workbook
from tests.results.kinds import (
    KINDS,
    LOGPROBS,
    PAIRS,
    RUNS,
    SENTENCES,
    SUBTOTALS,
    WIDE,
    WORDS,
    headline_counts,
    in_encoding,
    never_calculated,
)


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_gives_its_right_answer(command, name):
    content, answer, button, options = KINDS[name]
    if isinstance(answer, str):
        assert answer in command.refusal(content)
        return
    if button:
        assert shlex.join(options) in command.ways(content)
    assert headline_counts(command.estimates(content, *options).values()) == answer


@pytest.mark.parametrize("name", [name for name in KINDS if KINDS[name].button])
def test_no_choice_leads_back_to_its_own_question(command, name):
    content = KINDS[name].content
    asked = command.refusal(content).split(": ", 2)[2]
    for way in command.ways(content):
        assert asked not in command.run(content, *shlex.split(way))[2]


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("a model named like a total", "3 models, 120 cases each; right answers in “gold”."),
        ("runs as columns", "1 model, 3 cases, run 2 times; right answers in “gold”."),
        ("open numbers", "1 model, 7 cases; right answers in “target”, with no fixed classes."),
        ("a sheet for each model", "2 models, 2 to 4 cases each; right answers in “gold”."),
        ("totals for each model", "2 models, 300 cases each; read as a table of totals."),
        ("a folder of runs", "2 models, 12 cases each; outcomes in “ok”."),
    ],
)
def test_one_sentence_says_what_was_read(command, name, sentence):
    assert command.text(KINDS[name].content, *KINDS[name].options).startswith(sentence + "\n")


def test_open_answers_have_no_recalls(command):
    found = command.estimates(KINDS["open numbers"].content)
    assert list(found) == ["primary_accuracy", "coverage", "conditional_accuracy"]


def test_padding_is_reported_and_can_be_a_class(command):
    content = KINDS["padding"].content
    assert "Unscorable, with no reference or mark: 2" in command.text(content)
    assert command.counts(content, "--labels=-100,0,2") == (3, 5, 5)


@pytest.mark.parametrize(
    ("content", "options", "recall"),
    [
        (",Predicted A,Predicted B\nActual A,30,5\nActual B,2,18\n", (), (30, 35)),
        (",Actual A,Actual B\nPredicted A,30,5\nPredicted B,2,18\n", (), (30, 32)),
        ("Prediction,A,B\nA,30,5\nB,2,18\n", (), (30, 32)),
        ("actual/predicted,B,A\nA,5,30\nB,18,2\n", (), (30, 35)),
        (",A,B\nA,30,5\nB,2,18\n", ("--rows", "decision"), (30, 32)),
        ("true,A,B\nA,30,5\nB,2,18\n", ("--rows", "decision"), (30, 32)),
    ],
)
def test_which_way_a_matrix_lies(command, content, options, recall):
    found = command.estimates(content, *options)["recall:A"]
    assert (found["k"], found["n"]) == recall


def test_a_count_gives_what_its_rows_would(command):
    rows = [
        ["x", "A", "A", 4, 40],
        ["x", "A", "?", 1, 3],
        ["y", "B", "A", 2, 7],
        ["y", "B", "B", 5, 35],
    ]
    header = ["group", "gold", "pred", "score"]
    each = delimited([header, *(row[:-1] for row in rows for _ in range(row[-1]))])
    counted = delimited([[*header, "times"], *rows])
    assert command.estimates(counted, "--count", "times") == command.estimates(each)


def test_totals_for_each_item_are_its_replicates(command):
    found = command.estimates("task_id,n_correct,n_samples\na,3,3\nb,0,3\n")["primary_accuracy"]
    assert (found["k"], found["n"], found["n_effective"]) == (3, 6, 2)


def test_four_cells_for_each_item_are_clustered(command):
    found = command.estimates("id,tp,fp,fn,tn\na,5,0,0,5\nb,0,5,5,0\n")["primary_accuracy"]
    assert (found["k"], found["n"], found["n_effective"]) == (10, 20, 2)


def test_an_items_score_is_not_displaced_by_its_counts(command):
    found = command.estimates("id,accuracy,fluency,total\n1,5,4,9\n2,2,3,5\n")
    assert found["accuracy"]["point"] == 3.5


def test_totals_of_repeated_runs_are_not_added_up(command):
    found = command.estimates("model,seed,correct,total\np,1,8,10\np,2,7,10\n")
    assert headline_counts(found.values()) == {"p / 1": (8, 10, 10), "p / 2": (7, 10, 10)}


def test_runs_as_columns_count_items(command):
    found = command.estimates("id,ok_run1,ok_run2\na,1,1\nb,0,0\nc,1,1\n", "--columns", "runs")
    assert [(each["k"], each["n"], each["n_effective"]) for each in found.values()] == [(4, 6, 3)]


def test_totals_can_be_put_back(command):
    content = "name,score\nAnn,8\nBo,6\nAverage,7\n"
    assert "Left out 1 row of totals (“Average”), from line 4.\nTo count" in command.text(content)
    assert command.estimates(content)["score"]["n"] == 2
    assert command.estimates(content, "--totals", "keep")["score"]["n"] == 3
    assert command.ways(content.replace(",7", ",9")) == ["--totals drop", "--totals keep"]
    assert "Left out 2 rows of totals" in command.text(SUBTOTALS)


@pytest.mark.parametrize(
    ("content", "note"),
    [
        (
            "gold,pred,judge_model\nA,A,j\nB,A,j\n",
            "“judge_model”, which may hold the name of a model",
        ),
        ("pred,score\nA,1\nB,2\n", "“pred”, which may hold a model’s answers"),
        ("y,pred,svm\n0,0,1\n1,0,1\n1,1,0\n", "“svm”, which may hold a model’s answers"),
        ("gold,pred,q_output\nA,A,\nB,A,\n", "“q_output”, which may hold a model’s answers"),
    ],
)
def test_what_may_be_a_model_is_not_passed_over_in_silence(command, content, note):
    assert note in command.text(content)


def test_choices_hold_every_column_that_could_be_right(command):
    content = "gold,x,note,z\n0,0,fine,1\n1,1,late,1\n1,0,fine,0\n"
    ways = ["--decision x", "--decision z", "--decision x --decision z", "--decision note"]
    assert command.ways(content) == ways


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (delimited([*CLEAN[:-1], ["d", "Café", "", "?"]]), ("--reference", "2", "--decision", "3")),
        (never_calculated(PAIRS, "=A{0}=B{0}"), ("--reference", "gold", "--decision", "pred")),
        (never_calculated(PAIRS, "=A{0}=B{0}"), ("--ignore", "ok")),
        (delimited(WIDE).replace("gold,pred", "u,v"), ("--reference", "u", "--decision", "1502")),
        (
            json_lines({"gold": g, "pred": p, "stratum": {"tag": f"{g}{p}"}} for g, p in PAIRS[1:]),
            ("--ignore", "tag"),
        ),
    ],
    ids=["a bad score", "formulas", "formulas ignored", "unnamed among many", "a stratum"],
)
def test_what_the_user_said_wins(command, content, options):
    assert command.counts(content, *options) == (2, 3, 4)


def test_a_named_model_settles_which_column_it_is(command):
    content = "who,judge_model,ok\np,j,1\np,j,0\np,k,1\np,k,1\n"
    assert "p: 4 rows" in command.text(content, "--model", "who")


def test_a_field_among_keys_that_are_data_can_be_named(command):
    found = command.estimates(json_lines(LOGPROBS), "--score", "logprobs.t399-0", "--as-read")
    assert [(each["point"], each["n"]) for each in found.values()] == [(-1, 1)]


def test_a_pattern_of_ones_own(command):
    assert command.counts(SENTENCES, "--extract", r"answer is (\w+)") == (2, 3, 4)
    assert "not a regular expression" in command.refusal(SENTENCES, "--extract", "(")
    assert "matches no response" in command.refusal(SENTENCES + "5,no,no\n", "--extract", "zzz")
    assert "The pattern finds no" in command.refusal(SENTENCES, "--extract", "nothing")


def test_a_code_for_no_score(command):
    content = "score\n4\n-1\n2\n"
    assert command.ways(content) == ["--unscored=-1", "--as-read"]
    assert command.estimates(content, "--unscored=-1")["score"]["point"] == 3
    assert command.estimates("score\n1\n-1\n0\n")["score"]["point"] == 0


def test_cutoffs(command):
    content = "label,risk\nsick,0.9\nwell,0.6\nwell,0.1\n"
    assert command.ways(content, "--cutoff", "0.7") == ["--positive sick", "--positive well"]
    assert command.counts(content, "--cutoff", "0,7", "--positive", "Sick") == (3, 3, 3)
    assert command.counts(content, "--cutoff", "0.5", "--positive", "sick") == (2, 3, 3)
    assert "between 0 and 1" in command.refusal(content, "--cutoff", "50", "--positive", "sick")
    assert "A cutoff needs" in command.refusal(delimited(PAIRS), "--cutoff", "0.5")


@pytest.mark.parametrize("encoding", WORDS)
def test_an_encoding_is_found_and_named(command, encoding):
    assert {f"recall:{word}" for word in WORDS[encoding]} < command.estimates(
        in_encoding(encoding)
    ).keys()


def test_the_encoding_can_be_overridden(command):
    assert "The text is Windows-1251" in command.text(in_encoding("cp1251"))
    content = delimited([["gold", "pred"], ["да", "да"], ["нет", "да"]]).encode("koi8-r")
    assert "recall:нет" in command.estimates(content, "--encoding", "KOI8-R")
    assert "Line 2 is not text in UTF-8" in command.refusal(content, "--encoding", "utf8")
    assert "No text encoding is called" in command.refusal(content, "--encoding", "hex")


def test_excels_hint_is_no_row(command):
    assert "Read 4 rows.\n" in command.text("sep=;\n" + delimited(PAIRS, ";"))


def test_a_hidden_sheet_is_not_offered_but_can_be_named(command):
    book = workbook(hidden=["Old"], One=PAIRS, Old=PAIRS[:2], Two=PAIRS)
    assert command.ways(book) == ["--sheet One", "--sheet Two", "--sheet One --sheet Two"]
    assert command.counts(book, "--sheet", "old") == (1, 1, 1)


def test_a_folder_says_what_it_passed_over(command):
    assert "Passed over “notes.md”, “settings.json”" in command.text(RUNS)
    assert "In “bad.csv”: Line 2" in command.refusal(RUNS | {"bad.csv": 'id,ok\n"1,1\n'})
    assert "Line 2 of “bad”, column “ok”" in command.refusal(RUNS | {"bad.csv": "id,ok\n1,so-so\n"})


def test_files_can_be_runs_of_one_model(command):
    found = command.estimates(RUNS, "--replicate", "file")["ok"]
    assert (found["k"], found["n"], found["parameters"]["items"]) == (13, 24, 12)


def test_several_files_by_name(tmp_path, capsys):
    (tmp_path / "p.csv").write_text("id,ok\n1,1\n2,0\n")
    (tmp_path / "q.csv").write_text("id,model,ok\n1,named,1\n2,named,1\n")
    assert main(["estimate", str(tmp_path / "p.csv"), str(tmp_path / "q.csv"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["estimates"]
    assert headline_counts(found) == {"p": (1, 2), "named": (2, 2)}


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("gold", "gold"),
        ("Model A", '"Model A"'),
        (r"a|(\w+)", r'"a|(\w+)"'),
        ('5" \\', '"5"" \\\\"'),
    ],
)
def test_options_are_quoted_for_windows(monkeypatch, text, typed):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell_word(text) == typed


def test_a_console_that_lacks_a_letter_gets_no_traceback(tmp_path):
    (tmp_path / "猫.csv").write_bytes(in_encoding("cp1251"))
    for arguments in (["new", tmp_path / "課程"], ["estimate", tmp_path / "猫.csv"]):
        command = [sys.executable, "-m", "accuracy_lesson", *arguments]
        done = subprocess.run(command, capture_output=True, env={"PYTHONIOENCODING": "cp1252"})
        assert (done.returncode, done.stderr, b"\\u" in done.stdout) == (0, b"", True)


def test_the_best_cell_is_not_named_the_worst(command):
    content = "group,ok\n" + "big,1\n" * 40 + "small,0\n" * 5
    assert not any("worst" in key for key in command.estimates(content))
    assert "worst:ok big" in command.estimates(
        content.replace("big,1", "big,0").replace("small,0", "small,1")
    )
