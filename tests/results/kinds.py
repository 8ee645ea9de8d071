"""A small file for each way of being misread, with its right answer, counted from its rows.

The command, the step in CPython, and both forms of the page are all held to these.
"""

import json
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import xlsxwriter

from tests.results.files import (
    as_records,
    delimited,
    json_lines,
    old_workbook,
    open_workbook,
    workbook,
)

LOGS = Path(__file__).with_name("logs")


class Kind(NamedTuple):
    content: object
    # Correct, valid and assigned, by model. For an outcome, its k and n. Or a part of the message.
    answer: object
    # The choice that a question must offer: how its button starts, and its options.
    button: str = ""
    options: tuple = ()


def never_calculated(rows, formula):
    """As XlsxWriter saves formulas: each with the value 0."""
    saved = BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, [*row, formula.format(number + 1) if number else "ok"])
    return saved.getvalue()


PAIRS = [["gold", "pred"], ["A", "A"], ["A", "B"], ["B", "B"], ["B", ""]]
MERGED = [["gold", "pred"], ["A", "A"], [None, "B"], [None, "A"], ["B", "A"], [None, "B"]]
AVERAGED = [["model", "id", "gold", "pred"]] + [
    [model, item, "AB"[item % 2], "AB"[(item + (item < misses)) % 2]]
    for model, misses in (("tree", 30), ("forest", 20), ("Weighted average", 5))
    for item in range(120)
]
SUBTOTALS = "model,id,ok\n" + "".join(
    delimited([*([model, f"q{i}", int(i < right)] for i in range(8)), [model, "mean", right / 8]])
    for model, right in (("x", 6), ("y", 3))
)
SENTENCES = (
    "id,gold,output\n1,yes,Bats fly. The answer is yes.\n"
    "2,no,The answer is yes. No: the answer is no\n3,no,So the answer is yes.\n4,yes,Hard to say.\n"
)
SUMS = [[12, "12"], [3400, '"3,400"'], [7, "$7.00"], [95, "59"], [41, ""], [260, "260."], [8, "9"]]
LOGPROBS = [
    {"gold": "AB"[item < 100], "pred": "A", "logprobs": {f"t{item}-{k}": -1 for k in range(9)}}
    for item in range(400)
]
WIDE = [
    [*(f"pixel{i}" for i in range(1500)), *PAIRS[0]],
    *([*range(1500), *row] for row in PAIRS[1:]),
]
RUNS = {
    "first.csv": delimited([["id", "ok"], *([f"c{i}", int(i < 9)] for i in range(12))]),
    "second.tsv": delimited(
        [["ID", "OK"], *([f"c{i}", int(i < 4)] for i in range(12)[::-1])], "\t"
    ),
    "settings.json": '{"temperature": 0}',
    "notes.md": "# Notes",
}

KINDS = {
    "a model named like a total": Kind(
        delimited(AVERAGED),
        {"tree": (90, 120, 120), "forest": (100, 120, 120), "Weighted average": (115, 120, 120)},
    ),
    "a level named like a total": Kind(
        "level,ok\neasy,1\neasy,1\nhard,0\naverage,1\nhard,1\naverage,0\n", (4, 6)
    ),
    "a mean under each model": Kind(SUBTOTALS, {"x": (6, 8), "y": (3, 8)}),
    "an accuracy under the labels": Kind(delimited([*PAIRS, ["Accuracy", 0.5]]), (2, 3, 4)),
    "a model column with a longer name": Kind(
        "id,system_under_test,gold,pred\n1,p,A,A\n2,p,B,B\n3,q,A,B\n4,q,B,B\n",
        {"p": (2, 2, 2), "q": (1, 2, 2)},
    ),
    "a column that may name a model": Kind(
        "model_size,gold,pred\n7B,A,B\n7B,B,B\n70B,A,A\n70B,B,B\n",
        {"7B": (1, 2, 2), "70B": (2, 2, 2)},
        "Yes: score each",
        ("--model", "model_size"),
    ),
    "models named unalike": Kind(
        "gold,p_guess,q_response,r\nA,A,B,A\nB,B,B,C\nC,A,C,C\n",
        {"p_guess": (2, 3, 3), "q_response": (2, 3, 3), "r": (2, 3, 3)},
    ),
    "models named unalike, with numbers for classes": Kind(
        "label,p_pred,q_output,model_r\n0,0,1,0\n1,1,1,2\n2,0,2,2\n",
        {"p_pred": (2, 3, 3), "q_output": (2, 3, 3), "model_r": (2, 3, 3)},
    ),
    "runs as columns": Kind(
        "gold,seed1,seed2\nA,A,A\nB,A,B\nA,B,\n", (3, 5, 6), "Yes: they are", ("--columns", "runs")
    ),
    "runs of two models as columns": Kind(
        "gold,p_run1,p_run2,q_run1,q_run2\nA,A,A,B,A\nB,B,B,A,A\n",
        {"p": (4, 4, 4), "q": (1, 4, 4)},
        "Yes: they are",
        ("--columns", "runs"),
    ),
    "one wording for several items": Kind(
        json_lines(
            {"id": f"k{i}", "prompt": "Describe it." if i < 3 else f"Why {i}?", "is_right": i < 4}
            for i in range(6)
        ),
        (4, 6),
    ),
    "a model whose questions are blank": Kind(
        "model,prompt,gold,pred\np,Who?,A,A\np,Why?,B,A\nq,,A,A\nq,,B,B\n",
        {"p": (1, 2, 2), "q": (2, 2, 2)},
    ),
    "ids that start again": Kind("id,gold,pred\n1,A,A\n2,B,B\n1,B,A\n2,A,A\n", (3, 4, 4)),
    "the answer is the reference": Kind(
        "No,Answer,Model X,Model Y\n1,A,A,B\n2,B,B,B\n3,C,A,C\n4,A,A,B\n",
        {"Model X": (3, 4, 4), "Model Y": (2, 4, 4)},
    ),
    "no reference": Kind("id,prompt,pred\n1,Who?,A\n2,Why?,B\n", "no right answers to mark"),
    "answers in sentences": Kind(
        SENTENCES, (2, 3, 4), "The word after", ("--extract", r"(?i)answer(?: is|:)\W*(\w+)")
    ),
    "one model answers in sentences": Kind(
        "model,gold,pred\np,A,A\np,B,A\nq,A,I pick A here\nq,B,It is B\n",
        {"p": (1, 2, 2), "q": (2, 2, 2)},
        "The last class",
        ("--extract", r"\b(A|B)\b"),
    ),
    "a silent model among working ones": Kind(
        "gold,pred_p,pred_q\nyes,yes,Error: no response\nno,no,timeout\nno,yes,\n",
        {"pred_p": (2, 3, 3), "pred_q": (0, 0, 3)},
    ),
    "the only model is silent": Kind(
        "gold,pred\nA,\nB,\n", (0, 0, 2), "There is no answer", ("--as-read",)
    ),
    "open numbers": Kind(delimited([["target", "pred"], *SUMS]), (4, 6, 7)),
    "open numbers in sentences": Kind(
        delimited([["target", "pred"], *([n, f"2 steps give {n + (n > 50)}."] for n, _ in SUMS)]),
        (4, 7, 7),
        "The last number",
        ("--extract", r"(-?\d(?:[\d,]*\d)?(?:\.\d+)?)"),
    ),
    "a few answers, each its own": Kind(
        "gold,pred\nOslo,Oslo\nLima,Quito\nBern,Bern\n",
        (2, 3, 3),
        "Wrong: any",
        ("--answers", "open"),
    ),
    "a list of right answers": Kind(
        json_lines(
            {"answers": {"text": right, "answer_start": [0]}, "prediction": said}
            for right, said in (
                (["UK", "Britain"], "britain"),
                (["Peru"], "Chile"),
                (["a", "b"], ""),
            )
        ),
        (1, 2, 3),
    ),
    "a list in Python's spelling": Kind(
        """gold,pred\n"['USA', ""O'Hare""]",O'Hare\n['Peru'],Peru\n['Mali'],Chad\n""", (2, 3, 3)
    ),
    "lists on both sides": Kind(
        json_lines(
            {"true_labels": ["a", "b"], "predicted": said} for said in (["a"], ["a"], ["b", "a"])
        ),
        (1, 3, 3),
        "When it has",
        ("--answers", "all-of"),
    ),
    "right answers divided by bars": Kind(
        "gold,pred\nUK|Britain,UK\nPeru,Chile\nUS|USA,usa\n",
        (2, 3, 3),
        "Yes: any",
        ("--answers", "one-of"),
    ),
    "codes with leading zeros": Kind(
        delimited(
            [["gold", "pred"], *([f"00{n}", f"{'0' * (2 + n % 2)}{n}"] for n in range(10, 20))]
        ),
        (5, 10, 10),
    ),
    "worked solutions as the reference": Kind(
        delimited(
            [["answer", "prediction"], *([f"Add 1. #### {n}", n + (n > 50)] for n, _ in SUMS)]
        ),
        (4, 7, 7),
        "What follows",
        ("--extract", "#### *(.+)"),
    ),
    "a success and its prediction": Kind(
        "actual_success,predicted_success\n1,0\n0,1\n1,1\n", (1, 3, 3)
    ),
    "training rows among the test's": Kind(
        "split,ok\ntest,0\ntest,1\ntrain,1\ntrain,1\ntrain,1\n", (1, 2)
    ),
    "models with no telling name or id": Kind(
        delimited(
            [
                ["net", "gold", "pred"],
                *([n, "AB"[i % 3 > 0], a] for n, a in ("pA", "qB") for i in range(12)),
            ]
        ),
        {"p": (4, 12, 12), "q": (8, 12, 12)},
        "Yes: score each",
        ("--model", "net"),
    ),
    "a total with an unfamiliar name": Kind(
        "topic,correct,total\nart,8,10\nlaw,5,10\nEverything,13,20\n",
        (13, 20, 20),
        "A total",
        ("--totals", "drop"),
    ),
    "a block of sums after a gap": Kind(
        delimited([*PAIRS, *PAIRS[1:], ["", ""], ["Right", 4], ["Wrong", 2]]), (4, 6, 8)
    ),
    "a report of classes": Kind(
        ",precision,recall,f1-score,support\nA,0.8,0.9,0.85,10\n", "no table of cases"
    ),
    "only some cases in a report": Kind(
        json.dumps({"total": 400, "examples": as_records(PAIRS)}), "It states a total of 400"
    ),
    "arrays beside a summary": Kind(
        json.dumps(
            {"accuracy": 0.5, "classes": ["A", "B"], "y_true": [*"ABAB"], "y_pred": [*"ABBA"]}
        ),
        (2, 4, 4),
    ),
    "each model's cases inside its record": Kind(
        json.dumps(
            [
                {"model": name, "cases": as_records(PAIRS)[:size]}
                for name, size in (("p", 4), ("q", 2))
            ]
        ),
        {"p": (2, 3, 4), "q": (1, 2, 2)},
    ),
    "a matrix with bands": Kind(
        workbook(
            merged=["C1:D1", "A3:A4"],
            Data=[
                [None, None, "Predicted"],
                [None, None, "A", "B"],
                ["Actual", "A", 30, 5],
                [None, "B", 2, 18],
            ],
        ),
        (48, 55, 55),
    ),
    "a matrix with rates in its margins": Kind(
        "actual,A,B,recall\nA,30,5,0.86\nB,2,18,0.9\nprecision,0.94,0.78,\n", (48, 55, 55)
    ),
    "folds as files": Kind(
        {f"fold_{number}.csv": delimited(PAIRS) for number in range(3)},
        (6, 9, 12),
        "Parts of",
        ("--ignore", "(file)"),
    ),
    "padding": Kind("label,pred\n2,2\n-100,0\n0,2\n-100,-100\n0,0\n", (2, 3, 3)),
    "a marker for no label": Kind(
        "label,pred\n1,1\n-1,0\n0,1\n0,0\n", (2, 3, 3), "Yes: leave", ("--unscored=-1",)
    ),
    "a reference written once for a block": Kind(
        "gold,pred\nA,A\n,B\n,A\nB,A\n,B\n", (3, 5, 5), "A blank repeats", ("--fill", "gold")
    ),
    "a tick or a blank": Kind(
        "id,correct\n1,✓\n2,\n3,✓\n4,\n5,✓\n", (3, 3, 5), "Not correct", ("--verdict", "correct")
    ),
    "passes, failures and errors": Kind(
        "id,outcome\n1,pass\n2,fail\n3,crash\n4,pass\n",
        (2, 3, 4),
        "Count other",
        ("--verdict", "outcome"),
    ),
    "probabilities": Kind(
        "truth,prob\n1,0.5\n0,0.7\n1,0.2\n0,0.1\n1,\n",
        (2, 4, 5),
        "prob, with",
        ("--decision", "prob", "--cutoff", "0.5"),
    ),
    "probabilities called a score": Kind(
        "y_true,y_score\n1,0.9\n0,0.7\n0,0.1\n",
        (2, 3, 3),
        "y_score, with",
        ("--decision", "y_score", "--cutoff", "0.5"),
    ),
    "probabilities of the class that sorts first": Kind(
        "label,p_ham\nham,0.9\nspam,0.2\nspam,0.3\nham,0.4\n",
        (3, 4, 4),
        "p_ham, with",
        ("--decision", "p_ham", "--cutoff", "0.5"),
    ),
    "a wide matrix with totals": Kind(
        "True,pred_A,pred_B,No answer,Total\nA,30,5,5,40\nB,2,18,,20\nTotal,32,23,5,60\n",
        (48, 55, 60),
    ),
    "a matrix with bare names": Kind(
        ",A,B\nA,30,5\nB,2,18\n", (48, 55, 55), "The right answers", ("--rows", "reference")
    ),
    "a matrix with no names": Kind(
        "30,5,1\n2,18,0\n4,4,9\n", (57, 73, 73), "The right answers", ("--rows", "reference")
    ),
    "a matrix of shares": Kind("actual,A,B\nA,0.9,0.1\nB,0.2,0.8\n", "A matrix needs counts"),
    "a long matrix of a billion": Kind(
        "gold,pred,n\nA,A,900000000\nA,B,0\nB,A,50000000\nB,?,50000000\n",
        (900_000_000, 950_000_000, 10**9),
    ),
    "counts as NumPy writes them": Kind("gold,pred,n\nA,A,4.1E+01\nB,A,9.000e+00\n", (41, 50, 50)),
    "a count with one bad cell": Kind(
        "gold,pred,n\nA,A,41\nB,A,#REF!\nB,B,9\n", "Line 3, column “n”"
    ),
    "an overall row for each model": Kind(
        delimited(
            [
                ["subject", "model", "correct", "total"],
                ["art", "p", 8, 10],
                ["art", "q", 3, 10],
                ["law", "p", 5, 20],
                ["law", "q", 9, 20],
                ["Overall", "p", 13, 30],
                ["Overall", "q", 12, 30],
            ]
        ),
        {"p": (13, 30, 30), "q": (12, 30, 30)},
    ),
    "settings that are named like totals": Kind(
        "id,n,k,correct\n1,20,5,1\n2,20,5,0\n3,20,5,1\n", (2, 3)
    ),
    "a formula filled down past the data": Kind(
        workbook(
            Data=[
                ["id", "gold", "pred", "same"],
                [1, "A", "B", False],
                [2, "B", "B", True],
                *[[None, None, None, True]] * 3,
            ]
        ),
        (1, 2, 2),
    ),
    "counts for each site": Kind(
        "site_id,gold,pred,count\n1,A,A,40\n1,B,A,2\n2,A,A,7\n2,B,A,1\n",
        (47, 50, 50),
        "count counts",
        ("--count", "count"),
    ),
    "the correct answer, called correct": Kind(
        "id,n,correct,given\n1,9,4,4\n2,9,7,7\n3,9,4,7\n",
        (2, 3, 3),
        "The right answers",
        ("--reference", "correct"),
    ),
    "currencies and minus signs": Kind(
        "gold,pred\n€7,$7\n$8,$8.00\n-5,−5\n$9,$3\n£2,£2\n4,$4\n", (4, 6, 6)
    ),
    "a count with a dot in it": Kind(
        "gold;pred;count\nA;A;1.200\nB;A;20\n", "“1.200” is not a count"
    ),
    "the highest and lowest under a class": Kind(
        "name,score\nAnn,9\nBo,6\nMax,9\nMin,6\n", "Line 4 is labelled “Max”"
    ),
    "a total that does not add up": Kind(
        "topic,correct,total\nart,8,10\nlaw,5,10\nTotal,14,20\n", "Line 4 is labelled “Total”"
    ),
    "a column of errors": Kind(
        "model,correct,errors\np,80,20\n",
        {"p": (80, 100, 100)},
        "Wrong answers",
        ("--wrong", "errors"),
    ),
    "totals of 0 and 1": Kind(
        "model,correct,total\np,1,10\nq,0,10\n",
        {"p": (1, 10, 10), "q": (0, 10, 10)},
        "correct is a number",
        ("--correct", "correct", "--total", "total"),
    ),
    "four cells": Kind(
        "model,TP,FP,FN,TN\np,27,27,3,243\nq,20,1,10,269\n",
        {"p": (270, 300, 300), "q": (289, 300, 300)},
    ),
    "totals for each model": Kind(
        "model,n_correct,n_valid,n\np,260,267,300\nq,240,300,300\nTotal,500,567,600\n",
        {"p": (260, 267, 300), "q": (240, 300, 300)},
    ),
    "totals for each subject": Kind("subject,right,wrong\nart,8,2\nlaw,5,5\n", (13, 20, 20)),
    "totals for each unnamed thing": Kind(
        "name,passed,total\np,8,10\nq,5,10\n",
        {"p": (8, 10, 10), "q": (5, 10, 10)},
        "A model",
        ("--model", "name"),
    ),
    "an accuracy and its size": Kind("model,accuracy,n\np,0.865,200\n", {"p": (173, 200, 200)}),
    "an accuracy rounded too far": Kind(
        "model,accuracy,n\np,0.86,2000\n", "not one certain number"
    ),
    "mixed decimal marks": Kind('id,score\n1,"2,5"\n2,1.250\n3,3.500\n', "Line 3, column “score”"),
    "Python's printing": Kind(
        "{'gold': 'A', 'pred': 'A'}\n" * 2, "Line 1, column 2: this is not valid JSON"
    ),
    "very deep JSON": Kind('{"a":[' * 50_000 + "]}" * 50_000, "nested too deeply"),
    "JSON that is no table": Kind('{"name": "run", "layers": [1, 2], "size": 7}', "is no table"),
    "prose": Kind("Dear all\nThe run is done\nBest wishes\n", "no table of results"),
    "keys that are data": Kind(json_lines(LOGPROBS), (300, 400, 400)),
    "too many columns": Kind(delimited(WIDE), (2, 3, 4)),
    "quotation marks in a TSV": Kind(
        'text\tgold\tpred\n"So\tA\tA\nplain\tB\tA\n5 feet 2"\tB\tB\n"a ""b"""\tA\tA\n', (3, 4, 4)
    ),
    "merged cells in xlsx": Kind(workbook(merged=["A2:A4", "A5:A6"], Data=MERGED), (3, 5, 5)),
    "merged cells in xls": Kind(old_workbook(MERGED, [(0, 1, 3), (0, 4, 5)]), (3, 5, 5)),
    "merged cells in ods": Kind(open_workbook(MERGED, [(0, 1, 3), (0, 4, 5)]), (3, 5, 5)),
    "a merged title": Kind(
        workbook(merged=["A1:B1"], Data=[["Spring results"], *PAIRS]), (2, 3, 4)
    ),
    "a header of two rows": Kind(
        workbook(
            merged=["A1:A2", "B1:C1"],
            Data=[["gold", "pred"], [None, "p", "q"], ["A", "A", "B"], ["B", "B", "B"]],
        ),
        {"pred p": (2, 2, 2), "pred q": (1, 2, 2)},
    ),
    "formulas saved as 0": Kind(never_calculated(PAIRS, "=A{0}=B{0}"), "never calculated"),
    "formulas with no value": Kind(
        workbook(Data=[["id", "ok"], [1, "=1=1"], [2, "=1=2"]]), "never calculated"
    ),
    "a sheet for each model": Kind(
        workbook(p=PAIRS, q=PAIRS[:3]),
        {"p": (2, 3, 4), "q": (1, 2, 2)},
        "All of these",
        ("--sheet", "p", "--sheet", "q"),
    ),
    "a folder of runs": Kind(RUNS, {"first": (9, 12), "second": (4, 12)}),
    "a folder for each model": Kind(
        {"p/out.csv": delimited(PAIRS), "q/out.csv": delimited(PAIRS).replace("pred", "guess")},
        {"p": (2, 3, 4), "q": (2, 3, 4)},
    ),
    "files that disagree": Kind(
        {"p.csv": delimited(PAIRS), "q.csv": "id,pred\n1,A\n"},
        "“p” has a column “gold”, and “q” has none",
    ),
    "Inspect's JSON": Kind((LOGS / "inspect.json").read_bytes(), {"mockllm/model": (7, 10, 12)}),
    "Inspect's zip": Kind((LOGS / "inspect.eval").read_bytes(), {"mockllm/model": (7, 10, 12)}),
    "promptfoo": Kind(
        (LOGS / "promptfoo.json").read_bytes(),
        {
            "echo / Say {{word}}": (6, 6, 6),
            "echo / Repeat {{word}}": (4, 6, 6),
            "flaky / Say {{word}}": (4, 4, 6),
            "flaky / Repeat {{word}}": (2, 4, 6),
        },
    ),
}

# Two classes in each encoding.
WORDS = {
    "cp1252": ("Genehmigt", "Zurückgewiesen"),
    "cp1250": ("żółty", "błękitny"),
    "cp1251": ("Принято", "Отказано"),
    "cp1253": ("σωστό", "λάθος"),
    "cp1254": ("Doğru", "Yanlış"),  # noqa: RUF001
    "cp932": ("はい、正しい", "いいえ、違う"),
    "gb18030": ("正面评价", "负面评价"),
    "cp949": ("좋은 평가입니다", "나쁜 평가입니다"),
}


def in_encoding(encoding):
    one, other = WORDS[encoding]
    return delimited(
        [["gold", "pred"], *[[one, one], [other, one], [other, other]] * 4], ";"
    ).encode(encoding)


def headline_counts(estimates):
    """Those of a Kind's answer, from the exported Estimates."""
    found = {}
    for each in estimates:
        if not each["stratum"] and each["k"] is not None:
            found.setdefault(each["model"], {}).setdefault(each["metric"], each)
    counts = {}
    for model, metrics in found.items():
        first = next(iter(metrics.values()))
        valid = [metrics["coverage"]["k"]] if first["metric"] == "primary_accuracy" else []
        counts[model] = (first["k"], *valid, first["n"])
    return counts.get(None) if list(counts) == [None] else counts
