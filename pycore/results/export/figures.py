"""A model's estimates arranged as figures, for the page and for SVG downloads alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pycore.figures.axis import WHOLE_RANGE, Axis, axis_to_fit, round_axis
from pycore.results.analyse.report import Comparison, Measure, ModelReport
from pycore.results.export.sentences import cell_name, shortened
from pycore.stats.estimate import Estimate
from pycore.stats.formatting import counted
from pycore.text.wording import plain

# Every estimate in a figure can show these for itself.
PLAIN_TO_SEE = ("never_measured", "worst_of_several")
LONGEST_NAME = 70
WIDE_LETTERS = "MWmw@%&ÆŒæœ"
# A longer figure starts with its totals, and has an axis at each end.
LINES_ON_A_SCREEN = 14


class Line(NamedTuple):
    name: str
    detail: str
    estimate: Estimate
    style: str = ""

    @property
    def size(self) -> str:
        k, n = self.estimate.k, self.estimate.n
        if self.estimate.differs_from_k_over_n:
            return f"mean of {counted(int(self.estimate.parameters['items']), 'item')}"
        return counted(n, "row") if k is None else f"{k:,} of {n:,}"

    @property
    def effective_size(self) -> str:
        size = self.estimate.n_effective
        words = f"effective size {plain(round(size, 0 if size >= 20 else 1))}"
        return words if size != self.estimate.n else ""

    @property
    def details(self) -> list[str]:
        rate, lines = self.estimate, [self.detail]
        if rate.differs_from_k_over_n:
            lines = [
                self.detail and f"{self.detail}, item by item",
                f"from {rate.k:,} of {rate.n:,} rows",
            ]
        return list(filter(None, [*lines, self.effective_size]))


class Forest(NamedTuple):
    title: str
    lines: list[Line]
    axis: Axis
    is_score: bool = False

    @property
    def names(self) -> list[str]:
        return [line.name for line in self.lines]

    @property
    def legend(self) -> str:
        return f"Dot: the {'mean' if self.is_score else 'rate'}. Bar: its 95% interval"

    @property
    def is_long(self) -> bool:
        return len(self.lines) > LINES_ON_A_SCREEN

    @property
    def notes(self) -> list[tuple[list[str], str]]:
        """Each diagnostic once, with the lines that carry it."""
        carried: dict[str, list[str]] = {}
        for line in self.lines:
            for note in line.estimate.diagnostics:
                if note.code not in PLAIN_TO_SEE:
                    carried.setdefault(note.message, []).append(line.name)
        return [(names, message) for message, names in carried.items()]


def forests(model: ModelReport, measures: dict[int, Measure]) -> dict[str, Forest]:
    """Of its decisions, and of these of its measures, by their positions."""
    figures = {}
    if found := model.decisions:
        rates = [
            Line("Primary accuracy", "correct ÷ assigned", found.primary.overall, "chosen"),
            Line("Coverage", "valid ÷ assigned", found.coverage.overall),
            Line("Conditional accuracy", "correct ÷ valid", found.conditional.overall),
        ]
        figures["rates"] = Forest("The three rates", rates, WHOLE_RANGE)
        if found.by_class:
            recalls = _by_class(found.by_class.recalls, "recall")
            recalls.append(
                Line("Balanced accuracy", "the average recall", found.by_class.balanced, "ruled")
            )
            figures["recalls"] = Forest("Recall by class", recalls, WHOLE_RANGE)
            for key, title, name, estimates in (
                ("precision", "Precision", "precision", found.by_class.precisions),
                ("f1", "F1", "F1", found.by_class.f1s),
            ):
                if estimates:
                    lines = _by_class(estimates, name)
                    figures[key] = Forest(f"{title} by class", lines, WHOLE_RANGE)
        for number, forest in enumerate(_by_stratum("Primary accuracy", found.primary), 1):
            figures[f"strata-{number}"] = forest
    for position, measure in measures.items():
        name = measure.overall.metric
        splits = _by_stratum(name, measure) or [_forest(name, _overall(measure, ""), measure)]
        for number, forest in enumerate(splits, 1):
            figures[f"metric-{position}-{number}"] = forest
    return figures


def _by_class(estimates: list[Estimate], name: str) -> list[Line]:
    return [
        Line(f"{shortened(each.metric.partition(':')[2], LONGEST_NAME)} {name}", "", each, "minor")
        for each in estimates
    ]


def text_width(*texts: str) -> int:
    """The widest, in pixels of bold 14 px type and with room to spare. A file cannot measure it."""

    def width(letter: str) -> int:
        is_wide = letter in WIDE_LETTERS or letter > "\u036f"
        return 18 if letter > "\u2fff" else 15 if is_wide else 11 if letter.isupper() else 9

    return max(sum(map(width, text)) for text in texts)


def headlines(models: Sequence[ModelReport]) -> Forest | None:
    """Each model's headline figure. They share an axis, and nothing else."""
    scored = [model for model in models if model.decisions] or models
    first = scored[0].headlines[0]

    def head(model: ModelReport) -> Measure | None:
        """The first model's metric, or failing that one of the same kind."""
        alike = [each for each in model.headlines if each.is_score == first.is_score]
        same = [each for each in alike if each.overall.metric == first.overall.metric]
        return next(iter(same or alike), None)

    found = [(model, each.overall) for model in scored if (each := head(model))]
    if len(found) < 2:
        return None
    is_mixed = len({each.metric for _, each in found}) > 1
    lines = [
        Line(shortened(m.name, LONGEST_NAME), each.metric if is_mixed else "", each)
        for m, each in found
    ]
    metric = "Primary accuracy" if scored[0].decisions else first.overall.metric
    by = "model" if len({model.model for model in scored}) > 1 else "pack"
    forest = _forest(f"{'Results' if is_mixed else metric} by {by}", lines, first)
    return forest if forest.is_score else forest._replace(axis=WHOLE_RANGE)


def difference_axis(comparison: Comparison) -> Axis:
    """With 0 in its middle."""
    interval = comparison.difference.interval
    reach = max(-interval.lower, interval.upper) if interval else 1
    return round_axis(-reach, reach, most_steps=6)


def _by_stratum(name: str, measure: Measure) -> list[Forest]:
    figures = []
    for keys, cells, worst in measure.splits:
        lines = [
            Line(shortened(cell_name(cell), LONGEST_NAME), _left_out(cell), cell) for cell in cells
        ]
        totals = _overall(measure, "ruled")
        if worst:
            compared = worst.parameters["cells"]
            detail = (
                f"lowest of {compared:,} large groups, so widened"
                if compared > 1
                else "the only large group"
            )
            totals.append(
                Line(f"Worst: {shortened(cell_name(worst), LONGEST_NAME)}", detail, worst)
            )
        if len(lines) > LINES_ON_A_SCREEN:
            lines, totals = totals, [lines[0]._replace(style="ruled"), *lines[1:]]
        lines += totals
        figures.append(_forest(f"{name} by {' and '.join(keys)}", lines, measure))
    return figures


def _overall(measure: Measure, style: str) -> list[Line]:
    lines = [Line("Overall", _left_out(measure.overall), measure.overall, style)]
    if measure.if_assigned:
        lines.append(Line("With blanks as failures", "if they were assigned", measure.if_assigned))
    return lines


def _left_out(estimate: Estimate) -> str:
    rows = estimate.parameters.get("never_measured")
    return f"{counted(int(rows), 'row')} left out" if rows else ""


def _forest(title: str, lines: list[Line], measure: Measure) -> Forest:
    estimates = [line.estimate for line in lines]
    axis = _score_axis(estimates) if measure.is_score else axis_to_fit(estimates)
    return Forest(title, lines, axis, measure.is_score)


def _score_axis(estimates: Iterable[Estimate]) -> Axis:
    values = [
        value
        for each in estimates
        for value in (
            each.point,
            *((each.interval.lower, each.interval.upper) if each.interval else ()),
        )
        if value is not None
    ] or [0]
    low, high = min(values), max(values)
    margin = max((high - low) / 20, abs(high) * 1e-6, 1e-5) if low < high else abs(low) / 10 or 1
    return round_axis(low - margin, high + margin, most_steps=4)
