"""The one Jinja environment, alike at build time and in the browser."""

from jinja2 import BaseLoader, Environment, StrictUndefined

from pycore.stats.formatting import counted, fixed, score_text
from pycore.stats.matrix import ConfusionMatrix
from pycore.stats.planning import cases_for_margin
from pycore.stats.wilson import Z, estimate_rate
from pycore.text import wording
from pycore.text.quick_jinja import QuickCode, QuickContext, escaped

FILTERS = (counted, escaped, fixed, score_text, *wording.FILTERS)
FUNCTIONS = (ConfusionMatrix, cases_for_margin, estimate_rate, wording.tag)


def make_environment(loader: BaseLoader) -> Environment:
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
    )
    environment.code_generator_class, environment.context_class = QuickCode, QuickContext
    environment.filters.update({each.__name__: each for each in FILTERS})
    environment.globals.update({each.__name__: each for each in FUNCTIONS}, z=Z)
    return environment
