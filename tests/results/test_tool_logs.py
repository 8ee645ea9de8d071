"""Logs that evaluation tools wrote. logs/README.md says how."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.results.files import json_lines
from tests.results.kinds import KINDS, LOGS, headline_counts

INSPECT = json.loads((LOGS / "inspect.json").read_bytes())
PROMPTFOO = json.loads((LOGS / "promptfoo.json").read_bytes())
HARNESS = {f"dummy/{path.name}": path.read_bytes() for path in sorted(LOGS.glob("dummy/*"))}


def log(name):
    return (LOGS / name).read_bytes()


def deflated(header, samples, **others):
    """As Inspect zipped its logs before it used zstd."""
    members = {f"samples/{s['id']}_epoch_{s['epoch']}.json": s for s in samples}
    saved = BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for name, content in (
            header | members | {f"{k}.json": v for k, v in others.items()}
        ).items():
            archive.writestr(name, json.dumps(content))
    return saved.getvalue()


def harness_samples(task):
    (content,) = (each for name, each in HARNESS.items() if task in name)
    return [json.loads(line) for line in content.splitlines()]


def as_older(samples):
    newer = ("filter", "metrics", "doc_hash", "prompt_hash", "target_hash")
    return [{key: value for key, value in each.items() if key not in newer} for each in samples]


def test_inspects_forms_agree(command):
    header = {key: value for key, value in INSPECT.items() if key != "samples"}
    thin = [{key: each[key] for key in ("id", "epoch")} for each in INSPECT["samples"]]
    found = command.estimates(log("inspect.json"))
    assert command.estimates(log("inspect.eval")) == found
    assert (
        command.estimates(deflated({"header.json": header}, INSPECT["samples"], summaries=thin))
        == found
    )
    primary = found["primary_accuracy mockllm/model"]
    assert (primary["point"], primary["parameters"]["items"]) == (7 / 12, 6)
    assert found["primary_accuracy mockllm/model short"]["point"] == 1


@pytest.mark.parametrize(
    ("name", "theirs", "reason"),
    [
        ("inspect.eval", 0.7, "It leaves out the 2 responses that failed"),
        ("inspect-best-of-two.eval", 0.8, "It reduces each item’s epochs by max"),
    ],
)
def test_inspects_own_figure_is_shown_with_the_reason(command, name, theirs, reason):
    words = f"accuracy {theirs} for match, over 5 samples, where we find 0.5833. {reason}"
    assert words in command.text(log(name))
    assert words in command.run(log(name), "--json")[2]


def test_a_figure_that_agrees_is_not_repeated(command):
    whole = INSPECT | {"samples": [each for each in INSPECT["samples"] if "error" not in each]}
    text = command.text(json.dumps(whole))
    assert "Inspect reports" not in text
    assert "holds 10 of the 12 responses that were planned" in text


def test_no_answer_is_invalid_and_a_failed_grader_is_not_the_models_fault(command):
    text = command.text(log("inspect-no-answer.eval"))
    assert "2 correct, 3 valid, 5 assigned\n  Unscorable, with no reference or mark: 1" in text
    assert "Invalid: “no answer (N)” in 1" in text


def test_several_scorers(command):
    found = command.estimates(log("inspect-scorers.eval")).values()
    overall = {
        each["metric"]: (each["point"], each["k"], each["n"])
        for each in found
        if not each["stratum"]
    }
    assert overall == {
        "parts.tone": (3 / 6, 3, 6),
        "parts.facts": (5 / 6, 5, 6),
        "coverage": (4 / 6, 4, 6),
        "partial": (2 / 6, None, 6),
        "rubric": (16 / 5, None, 5),
    }


def test_a_cancelled_sample_is_not_held_against_the_model(command):
    content = json.dumps(INSPECT).replace("RuntimeError(", "CancelledError(")
    assert command.counts(content, model="mockllm/model") == (7, 10, 10)


def test_the_logs_own_clusters_are_the_items(command):
    clustered = json.loads(log("inspect.json"))
    clustered["results"]["scores"][0]["metrics"]["stderr"]["params"] = {"cluster": "length"}
    found = command.estimates(json.dumps(clustered))["primary_accuracy mockllm/model"]
    assert found["parameters"]["items"] == 2


def test_an_unfinished_run_says_so(command):
    start = {"_journal/start.json": {key: INSPECT[key] for key in ("version", "eval", "plan")}}
    assert "The run did not finish" in command.text(deflated(start, INSPECT["samples"][:4]))


def test_a_list_beside_the_logs_is_passed_over(command):
    folder = {"a.eval": log("inspect.eval"), "tasks.json": '{"tasks": [{"id": 1, "model": "m"}]}'}
    assert "Passed over “tasks.json”" in command.text(folder)


def test_two_logs_of_one_model_are_not_pooled(command):
    found = command.estimates({"a.eval": log("inspect.eval"), "b.json": log("inspect.json")})
    assert headline_counts(found.values()) == {
        f"mockllm/model / {name}": (7, 10, 12) for name in "ab"
    }


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (INSPECT | {"samples": None}, "holds no samples"),
        (INSPECT | {"samples": [{"id": 1}]}, "not as Inspect writes it"),
        ({"results": {"pick": {"acc,none": 0.6}}, "versions": {}}, "only the totals"),
    ],
)
def test_a_log_with_nothing_to_read(command, document, message):
    assert message in command.refusal(json.dumps(document))


def test_promptfoos_repeats_are_replicates_in_each_of_its_forms(command):
    results = PROMPTFOO["results"]["results"]
    found = command.estimates(log("promptfoo.json"))
    assert {each["parameters"]["items"] for key, each in found.items() if "primary" in key} == {3}
    assert command.estimates(json_lines(results)) == found
    older = [
        {key: each[key] for key in each if key not in ("failureReason", "testCase", "testIdx")}
        for each in results
    ]
    found = command.estimates(json.dumps({"results": {"version": 2, "results": older}}))
    assert headline_counts(found.values()) == KINDS["promptfoo"].answer


def test_the_harnesss_folder_gives_its_own_figures(command):
    found = command.estimates(HARNESS)
    assert {key: each["point"] for key, each in found.items()} == {
        "acc dummy next / none": 0,
        "acc dummy pick / none": 0.625,
        "exact_match dummy words / lower": 0.5,
        "exact_match dummy words / upper": 0.25,
    }


def test_an_older_files_filters_are_not_pooled(command):
    found = command.estimates(json.dumps(as_older(harness_samples("words")), indent=2))
    assert headline_counts(found.values()) == {"filter 1": (4, 8), "filter 2": (2, 8)}


def test_older_tasks_in_one_file_are_not_taken_for_filters(command):
    found = command.estimates(
        json_lines(as_older(harness_samples("pick") + harness_samples("next")))
    )
    assert (found["acc"]["k"], found["acc"]["n_effective"]) == (5, 16)


@pytest.mark.parametrize("age", [list, as_older])
@pytest.mark.parametrize(("task", "left_out"), [("next", "“perplexity”"), ("pick", "“f1”, “mcc”")])
def test_only_a_mean_is_reported_as_a_mean(command, age, task, left_out):
    content = json_lines(age(harness_samples(task)))
    assert list(command.estimates(content)) == ["acc"]
    assert f"Left out {left_out}: such a metric may not be a mean" in command.text(content)


def test_the_harness_before_version_four(command):
    samples = [
        {
            "doc_id": i,
            "prompt_0": "Q",
            "logit_0": -1.5,
            "truth": 0,
            "acc": str(i / 2 // 1),
            "ppl": "-2.5",
        }
        for i in range(3)
    ]
    assert [(key, each["k"]) for key, each in command.estimates(json.dumps(samples)).items()] == [
        ("acc", 1)
    ]
