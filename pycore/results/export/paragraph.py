"""One model's results as a paragraph for a report."""

from collections.abc import Iterator

from pycore.results.analyse.report import (
    NOT_QUANTIFIED,
    Comparison,
    Decisions,
    Measure,
    ModelReport,
    Report,
)
from pycore.results.export.sentences import comparison_words, shortened
from pycore.stats.diagnostics import FEW_ITEMS_CODE
from pycore.stats.estimate import Estimate, Method
from pycore.stats.formatting import counted, rate_text, score_text
from pycore.text.wording import minus

# A paragraph is for the headlines. The downloads have the rest.
MOST_MEASURES = 3
METHODS = {
    Method.WILSON: "A rate has Wilson’s score interval.",
    Method.WILSON_CLUSTERED: "A rate has Wilson’s score interval, on its effective size.",
    Method.BOOTSTRAP_BCA: "A mean has a BCa interval ({resamples:,} resamples, seed {seed}).",
    Method.ABC: "A mean has an ABC interval.",
}


def paragraph(report: Report, model: ModelReport, is_example: bool = False) -> str:
    who = shortened(model.name, 80) if model.model or model.pack_id else "The system"
    repeats = f", in {counted(model.rows, 'row')} with repeats" * (model.rows != model.items)
    sentences = ["These are made-up results."] * is_example
    sentences.append(f"{who} was tested on {counted(model.items, 'item')}{repeats}.")
    if model.decisions:
        sentences += _of_decisions(model.decisions)
    for measure in model.measures[:MOST_MEASURES]:
        sentences += _of_measure(measure)
    if rest := model.measures[MOST_MEASURES:]:
        sentences.append(f"This summary leaves out {counted(len(rest), 'further metric')}.")
    own = [each for each in report.comparisons if model.name in (each.first, each.second)]
    sentences += map(_of_comparison, own[:1])
    quoted = model.headlines[: MOST_MEASURES + bool(model.decisions)]
    sentences += dict.fromkeys(filter(None, (_method(each.overall) for each in quoted)))
    sentences.append(
        "The intervals assume that the items were drawn at random and independently, and measure "
        f"sampling error alone. They leave out {NOT_QUANTIFIED}."
    )
    return " ".join(sentences)


def _of_decisions(found: Decisions) -> Iterator[str]:
    yield (
        "Its primary accuracy, which counts an invalid response as not correct, was "
        f"{_figure(found.primary.overall)}."
    )
    if found.counts.invalid:
        yield (
            f"Its coverage, the share of attempts with a valid response, was "
            f"{_figure(found.coverage.overall)}, and its accuracy on those was "
            f"{_figure(found.conditional.overall)}."
        )
    else:
        yield "Every response was valid."
    if found.unscorable:
        yield f"That leaves out {counted(found.unscorable, 'row')} with no right answer or mark."


def _of_measure(measure: Measure) -> Iterator[str]:
    name = f"“{shortened(measure.overall.metric, 60)}”"
    kind = f"mean {name}" if measure.is_score else f"rate of {name}"
    yield f"Its {kind} was {_figure(measure.overall)}."
    if any(note.code == FEW_ITEMS_CODE for note in measure.overall.diagnostics):
        yield "On so few items, neither that mean nor its interval is reliable."
    if measure.not_reported:
        yield f"That leaves out {counted(measure.not_reported, 'row')} with no value for it."


def _figure(estimate: Estimate) -> str:
    is_score, interval = estimate.k is None, estimate.interval
    text = score_text(estimate) if is_score else rate_text(estimate, 1)
    if text is None or interval is None:
        return "undefined, with nothing to count"
    if is_score:
        size = counted(int(estimate.parameters["items"]), "item")
    elif estimate.differs_from_k_over_n:
        size = f"the mean of {estimate.parameters['items']:,} items, from {estimate.k:,} of "
        size += f"{estimate.n:,} rows"
    else:
        size = f"{estimate.k:,} of {estimate.n:,}"
    point, lower, upper = (minus(each) + "%" * (not is_score) for each in text[:3])
    if not interval.width:
        return f"{point} ({size}; the scores are all alike, so its uncertainty is unknown)"
    if interval.method == Method.WILSON_CLUSTERED:
        size += f", effective size {estimate.n_effective:,.0f}"
    return f"{point} ({size}; 95% confidence interval {lower} to {upper})"


def _method(estimate: Estimate) -> str:
    interval = estimate.interval
    return (
        METHODS[interval.method].format(**estimate.parameters)
        if interval and interval.width
        else ""
    )


def _of_comparison(comparison: Comparison) -> str:
    words, interval = comparison_words(comparison), comparison.difference.interval
    method = ""
    if interval:
        is_tango = interval.method == Method.TANGO
        method = ", Tango’s interval" if is_tango else ", Student’s t on the items’ differences"
    figure = minus(f"{words.point} ({words.interval}") + method
    return f"Item by item, {words.title}, was {figure}). {' '.join(words.lines)}"
