"""The one Jinja environment, alike at build time and in the browser."""

from jinja2 import BaseLoader, Environment, StrictUndefined

from pycore.content.lesson import Lesson
from pycore.figures.axis import WHOLE_RANGE
from pycore.figures.dots import dots
from pycore.figures.interval_pile import interval_pile
from pycore.stats.formatting import counted, fixed, score_text
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.planning import cases_for_margin
from pycore.stats.wilson import Z, estimate_rate
from pycore.text import wording

FILTERS = (
    counted,
    fixed,
    score_text,
    wording.chance,
    wording.compact,
    wording.digits,
    wording.exact_percent,
    wording.listed,
    wording.minus,
    wording.number,
    wording.percent_span,
    wording.plain,
    wording.points,
    wording.rate,
    wording.rough_digits,
    wording.score_digits,
)
FUNCTIONS = (
    ConfusionMatrix,
    cases_for_margin,
    dots,
    estimate_rate,
    interval_pile,
    wording.tag,
)


def make_environment(lesson: Lesson, loader: BaseLoader) -> Environment:
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update({each.__name__: each for each in FILTERS})
    environment.globals.update({each.__name__: each for each in FUNCTIONS})
    environment.globals.update(lesson=lesson, study=lesson.recorded, z=Z, whole_range=WHOLE_RANGE)
    return environment
