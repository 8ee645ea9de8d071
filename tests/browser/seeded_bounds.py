"""Prints bounds in full, to be run by CPython and by the shipped Pyodide."""

from random import Random

from pycore.stats.metrics import Metric, estimate_metric

for seed in range(25):
    uniform = Random(seed).random
    scores = [(str(int(uniform() * 40)), uniform() * uniform()) for _ in range(60)]
    outcomes = [(item, score > 0.2) for item, score in scores]
    for found in (
        estimate_metric(Metric("bca", "continuous"), scores, seed=seed),
        estimate_metric(Metric("t", "continuous", student_t=True), scores),
        estimate_metric(Metric("rate", "binary"), outcomes),
    ):
        print(found.interval.lower.hex(), found.interval.upper.hex())
