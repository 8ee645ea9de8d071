"""The short cuts give what Jinja gives by itself."""

import pytest
from jinja2 import DictLoader, Environment, UndefinedError
from markupsafe import Markup

from pycore.text.templating import make_environment

TEMPLATE = """{% macro box(a, b="") %}
<i>{{ a }}{{ b }}{{ caller() if caller is defined }}</i>{% endmacro %}
{%- set held %}{{ value }}{% endset %}{{ value }}{{ held ~ value }}{{ box(value, b=held) }}
{%- for each in [value] %}{% call box(each) %}{{ each }}{% endcall %}{% endfor %}
{%- block own %}{{ value }}{% endblock %}{{ self.own() }}"""


class Sly(int):
    def __str__(self):
        return "<script>"


@pytest.mark.parametrize(
    "value", [*"&<>\"'", "a", "", "é\n<b>", Markup("<b>"), 3, -0.5, True, None, ["<"], Sly()]
)
def test_a_value_is_written_as_stock_jinja_writes_it(value):
    stock = Environment(autoescape=True, trim_blocks=True).from_string(TEMPLATE)
    ours = make_environment(DictLoader({})).from_string(TEMPLATE)
    assert ours.render(value=value) == stock.render(value=value)


@pytest.mark.parametrize("template", ["{{ missing }}", "{{ missing() }}"])
def test_an_unknown_name_is_still_an_error(template):
    with pytest.raises(UndefinedError):
        make_environment(DictLoader({})).from_string(template).render()
