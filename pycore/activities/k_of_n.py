"""The rules of any activity that has the inputs k and n."""

from collections.abc import Sequence

from pycore.engine.activity import Activity
from pycore.engine.state import Event, State
from pycore.forms.inputs import Problem, Values

# From the tiny tests where formulas part ways, to the large ones where they agree.
SIZE_STOPS = (*range(1, 21), *range(25, 51, 5), *range(60, 101, 10), 150, 200, 300, 500, 1000)


class KOfN(Activity):
    def stops(self, name: str, values: Values) -> Sequence[int]:
        return range(values["n"] + 1) if name == "k" else super().stops(name, values)

    def conflicts(self, values: Values) -> dict[str, Problem]:
        return too_many_correct(values, "k", "n")

    def react(self, state: State, event: Event) -> None:
        """The slider for n pushes k down. Typing never does: 240 passes through 2."""
        if event.kind == "slide" and event.name in ("k", "n"):
            values, _ = self.read(state["typed"])
            if "k" in values and "n" in values and values["k"] > values["n"]:
                state["typed"]["k"] = str(values["n"])


def too_many_correct(values: Values, k: str, n: str) -> dict[str, Problem]:
    cases = values[n]
    if values[k] <= cases:
        return {}
    message = f"Correct cannot be more than the number of cases, which is {cases:,}."
    return {k: Problem(message, f"Lower correct to {cases:,}", f"{k}={cases}")}
