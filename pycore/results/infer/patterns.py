"""Common ways to find an answer inside a sentence, each tried on the user's own responses."""

import re
from collections import Counter
from collections.abc import Sequence

from pycore.results.infer.marking import extracted
from pycore.results.messages import Choice, choice, quoted
from pycore.results.options import LONGEST_PATTERN
from pycore.results.read.values import label_key

COMMON = {
    "The word after “answer is” or “answer:”": r"(?i)answer(?: is|:)\W*(\w+)",
    "What is inside \\boxed{}": r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}",
    "What is inside <answer> tags": r"<answer>([^<]*)</answer>",
    "What follows ####": r"#### *(.+)",
    "The last number": r"(-?\d(?:[\d,]*\d)?(?:\.\d+)?)",
    "The first word": r"^\W*(\w+)",
}
# For open answers, which may be several words.
TO_THE_END = {
    "All that follows “answer is” or “answer:”": r"(?i)answer(?: is|:)[\s:*]*(.+?)[\s.*]*(?:\n|$)"
}
# A long response's answer is near one of its ends, and the trial need not be exact.
TRIED_LENGTH = 1_000
# How many different responses a pattern is tried on.
TRIED = 200


def patterns_for(classes: Sequence[str]) -> dict[str, str]:
    if not classes:
        return TO_THE_END | {label: text for label, text in COMMON.items() if r"\w" not in text}
    names = "|".join(re.escape(name) for name in sorted(classes, key=len, reverse=True))
    # "a" is a word, so letters keep their case.
    named = rf"{'(?i)' * (min(map(len, classes)) > 1)}\b({names})\b"
    return COMMON | (
        {"The last class that it names": named} if len(named) <= LONGEST_PATTERN else {}
    )


def tried(pattern: str, text: str) -> str | None:
    if len(text) > 2 * TRIED_LENGTH:
        text = f"{text[:TRIED_LENGTH]} {text[-TRIED_LENGTH:]}"
    return extracted(re.compile(pattern), text)


def preview(pattern: str, classes: Sequence[str], responses: Counter[str]) -> tuple[str, int]:
    """What it finds, and in how many rows. Whether that is right plays no part."""
    keys = set(map(label_key, classes))
    answers = {text: answer for text in responses if (answer := tried(pattern, text))}
    answers = {text: each for text, each in answers.items() if label_key(each) in keys or not keys}
    text = next((text for text, answer in answers.items() if answer != text), None)
    if text is None:
        return f"It finds no answer inside any of the {responses.total():,} tried.", 0
    rows, ending = sum(map(responses.__getitem__, answers)), f"…{text[-36:]}" if text[37:] else text
    example = f"{quoted(ending)} gives {quoted(answers[text])}."
    return f"Finds an answer in {rows:,} of {responses.total():,} tried. {example}", rows


def offers(classes: Sequence[str], responses: Counter[str]) -> list[tuple[Choice, int]]:
    """Those that find something, each with its rows. One that finds far fewer comes last."""
    found = []
    for label, pattern in patterns_for(classes).items():
        shown, rows = preview(pattern, classes, responses)
        found += [(choice(label, "extract", pattern, preview=shown), rows)] * (rows > 0)
    most = max((rows for _, rows in found), default=0)
    return sorted(found, key=lambda each: each[1] < 0.8 * most)
