"""Three counts, and the three rates that they give."""

from dataclasses import dataclass

from pycore.stats.estimate import Estimate
from pycore.stats.wilson import estimate_rate


@dataclass(frozen=True)
class Counts:
    correct: int
    valid: int
    assigned: int

    def __post_init__(self) -> None:
        if not 0 <= self.correct <= self.valid <= self.assigned:
            raise ValueError(
                "counts must satisfy 0 <= correct <= valid <= assigned, "
                f"not {self.correct}, {self.valid}, {self.assigned}"
            )

    @property
    def wrong(self) -> int:
        return self.valid - self.correct

    @property
    def invalid(self) -> int:
        return self.assigned - self.valid

    def primary_accuracy(self) -> Estimate:
        """An invalid or missing response stays in the denominator."""
        return estimate_rate(self.correct, self.assigned, "primary_accuracy")

    def coverage(self) -> Estimate:
        """The share of cases that got a valid response."""
        return estimate_rate(self.valid, self.assigned, "coverage")

    def conditional_accuracy(self) -> Estimate:
        """Accuracy among valid responses only. Report it with coverage."""
        return estimate_rate(self.correct, self.valid, "conditional_accuracy")

    def accuracy_over(self, denominator: str) -> Estimate:
        return self.conditional_accuracy() if denominator == "valid" else self.primary_accuracy()
