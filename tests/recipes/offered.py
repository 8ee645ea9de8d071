"""What Take it with you offers, and whether a tool's output is what the figure shows."""

import re
from urllib.parse import urlencode

import pytest

from tests.activities.student import Student

ODD_NAMES = urlencode({"name1": '=1+1 "a" \\ {x}', "name2": "@é'); stop('%s"})
LINKS = [
    *("denominators?", "denominators?valid=0&correct=0", "ranking?denominator=valid", "luck?"),
    *("matrix?", "matrix?r3c1=0&r3c2=0&r3c3=0&r3invalid=0&r1c1=900000000", "narrowing?k=3&n=3"),
    *("repeated-samples?", "repeated-samples?level=80&n=7&rate=99", "repeated-samples?rate=100"),
    *("left-out?leaked=10", "wald?", "wald?k=1&n=29", "wald?k=0&n=40"),
    *("replicates?", "replicates?replicates=1", "replicates?rate=100", "replicates?agreement=0"),
    *("strata?", f"strata?{ODD_NAMES}&k1=1900&nunset=50&kunset=9"),
    *("scores?", "scores?scores=5+5+4+5+5+3+5+4+5+5+1+5", "scores?summary=median"),
    *("scores?scores=4+4", "scores?low=-1&high=1&scores=-0.25+0.5+0.75+0.125+1+0.3+0.6"),
    *("threshold?", "threshold?k=60", "threshold?k=16&n=16&required=80.64"),
    "threshold?k=5&n=5&required=100",
    *("compare?", "compare?n=300&first=270&second=258&neither=16", "compare?second=90&neither=10"),
    *("compare?n=6&first=6&second=0&neither=0", "compare?first=70&neither=3"),
    *("precision?", "precision?tp=0&fp=0", "precision?tp=2&fp=0&fn=8&tn=1000000000"),
]
DECIMAL = re.compile(r"-?\d+\.\d+")
VERDICT = re.compile("Clears|Fails|Not enough evidence")


def offered(app, link, language):
    """The text to copy, and the student who has it on show."""
    step, query = link.split("?")
    student = Student(app, step).open(query).wait().do(("press", "take", language))
    return student.page.select_one("[data-recipe]").extract().get_text(), student


def assert_as_shown(lines, student):
    """Each line is a name and its numbers. Each of those must be in the figure."""
    stage = student.page.select_one(".stage").get_text(" ").replace("−", "-")
    shown = DECIMAL.findall(stage)
    assert lines
    for name, numbers in lines:
        if name == "McNemar's p":
            assert (numbers[0] < 0.05) == ("cannot tell" not in stage)
        elif name == "BCa":
            ours = DECIMAL.findall(student.text("[data-interval=bca] .reading").replace("−", "-"))
            lower, upper = map(float, ours)
            assert numbers == pytest.approx([lower, upper], abs=0.15 * (upper - lower))
        else:
            for number in numbers:
                # Half of the page's last digit, and the tool's own rounding.
                gaps = (abs(number - float(e)) - 0.5 * 10 ** -len(e.split(".")[1]) for e in shown)
                assert min(gaps) <= 0.0051, (name, number, stage)


def assert_printed_as_shown(output, student):
    if verdict := VERDICT.search(output):
        assert verdict[0] == student.text("[data-verdict=bounds] .large")
    lines = [line.rpartition(": ") for line in output.splitlines() if ": " in line]
    numbers = [(name, re.findall(r"-?[\d.]*\d", rest)) for name, _, rest in lines]
    assert_as_shown([(name, list(map(float, each))) for name, each in numbers], student)
