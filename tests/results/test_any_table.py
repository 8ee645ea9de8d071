"""Seeded random tables and answers: a result that adds up, a question, or a cause."""

import json
import random

import pytest

from pycore.results.analyse.analysis import analyse
from pycore.results.export.estimates import as_csv, as_json
from pycore.results.export.figures import forests, headlines
from pycore.results.export.sentences import what_was_read
from pycore.results.export.text import report_lines
from pycore.results.given import File
from pycore.results.infer.draft import Draft
from pycore.results.infer.proposal import propose
from pycore.results.messages import Question, ResultsError
from pycore.results.options import Options
from pycore.results.read.files import read_files
from pycore.results.read.grouping import Groups
from pycore.results.roles import ROLE_OF_OPTION
from pycore.results.work import finish
from tests.results.files import as_records, delimited

LABELS = (
    ["A", "B"],
    ["0", "1"],
    ["A", "B", "", "Total"],
    ["1", "-100", "0", "-1"],
    ["['A', 'B']", "A"],
)
TEXTS = (["It is A.", "so 7", "B|A", "?"], ["p", "q"], ["p", "q", "", "mean"], ["train", "test"])
NUMBERS = (["0.2", "0.9", ""], ["0", "3", "10"], ["10"], ["1", "2"], ["50%", "1e9"], ["1", ""])
COLUMNS = {
    **dict.fromkeys(("gold", "label", "pred", "answer", "output", "run_1", "run_2", "x"), LABELS),
    **dict.fromkeys(("model", "question", "topic", "judge_model", "name", "response"), TEXTS),
    **dict.fromkeys(("score", "prob", "correct", "total", "n", "id", "run", "A", "B"), NUMBERS),
    **dict.fromkeys(("passed", "accuracy", "wrong", "doc_id", "filtered_resps"), NUMBERS),
}
SAID = (("cutoff", "0.5"), ("extract", r"(\w+)\W*$"), ("rows", "reference"), ("columns", "runs"))


def random_files(rng):
    names = rng.sample(sorted(COLUMNS), rng.randint(1, 3)) + rng.choice(
        [[], ["gold", "pred"], ["correct", "total"]]
    )
    files = []
    for name in "ab"[: rng.choice([1, 1, 2])]:
        header = list(dict.fromkeys(each for each in names if rng.random() < 0.95)) or ["x"]
        pools = [rng.choice(COLUMNS[each]) for each in header]
        rows = [
            header,
            *([rng.choice(pool) for pool in pools] for _ in range(rng.choice([1, 2, 4, 12]))),
        ]
        data = rng.choice([delimited(rows, "\t"), json.dumps(as_records(rows))]).encode()
        files.append(File(name, len(data), lambda data=data: data))
    return files


def result_or_message(rng):
    files, options = random_files(rng), Options(resamples=100)
    groups = Groups(finish(read_files(files, options.reading)))
    if rng.random() < 0.4:
        role = (rng.choice(sorted(ROLE_OF_OPTION)), rng.choice(sorted(groups.table.columns)))
        options = options.saying([rng.choice([role, role, rng.choice(SAID)])])
    for _ in range(12):
        draft = Draft(groups, options)
        try:
            return draft, finish(analyse(finish(propose(draft)), options))
        except Question as question:
            answered = options.saying(rng.choice(question.choices).settings)
            assert answered != options, f"a choice changes nothing: {question}"  # noqa: PT017
            options = answered
    raise AssertionError("the questions do not end")


@pytest.mark.parametrize("seed", range(4))
def test_any_table_and_any_answers(seed):
    results = 0
    for turn in range(250):
        try:
            draft, report = result_or_message(random.Random(f"{seed} {turn}"))
        except ResultsError:
            continue
        results += 1
        assert "nan" not in (as_json(report) + as_csv(report)).lower().replace("unanswered", "")
        assert what_was_read(draft, report).endswith(".")
        assert list(report_lines(report))
        headlines(report.models)
        for model in report.models:
            assert forests(model, dict(enumerate(model.measures, 1)))
            if found := model.decisions:
                assert found.counts.assigned + found.unscorable == model.rows
    assert results > 50
