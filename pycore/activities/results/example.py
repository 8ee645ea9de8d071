"""Made-up results that show every part of the analysis."""

import csv
from collections.abc import Sequence
from io import StringIO
from random import Random

ITEMS = 150
REPLICATES = 2
# How much harder each topic is, with a blank for the items that were never labelled.
TOPICS = (("Billing", 0.0), ("Access", 0.05), ("Safety", 0.2)) * 5 + (("", 0.05),)
# Each model's chances of a wrong answer, and of an invalid one.
MODELS = {"Quick": (0.12, 0.02), "Careful": (0.01, 0.16)}
INVALID = ("", "", "timeout", "Not sure")


def example_csv(classes: Sequence[str]) -> bytes:
    uniform = Random(0).random
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(["item", "run", "topic", "model", "reference", "decision", "rubric"])
    for item in range(1, ITEMS + 1):
        (topic, hardness), truth = TOPICS[item % len(TOPICS)], int(uniform() * len(classes))
        for model, (wrong, invalid) in MODELS.items():
            for run in range(1, REPLICATES + 1):
                if run == 1 or uniform() < 0.4:  # Otherwise it repeats its first answer.
                    is_wrong, is_invalid = uniform() < wrong + hardness, uniform() < invalid
                    step = 1 + int(uniform() * (len(classes) - 1)) if is_wrong else 0
                    decision = classes[(truth + step) % len(classes)]
                    decision = INVALID[int(uniform() * len(INVALID))] if is_invalid else decision
                rubric = "" if is_invalid else (1 if is_wrong else 3) + int(uniform() * 3)
                writer.writerow([item, run, topic, model, classes[truth], decision, rubric])
    return text.getvalue().encode()
