"""Two short cuts through Jinja, which spent a sixth of each answer on calls and on escaping."""

import re
from collections.abc import Callable
from typing import Any

from jinja2.compiler import CodeGenerator
from jinja2.runtime import Context
from markupsafe import Markup, escape

has_markup = re.compile("[&<>\"']").search


def escaped(value: object) -> str:
    """The text of `escape(value)`. What is only joined into the output need not be Markup."""
    kind = type(value)
    if kind is Markup or (kind is str and not has_markup(value)):  # type: ignore[call-overload]
        return value  # type: ignore[return-value]
    return str(value) if kind is int or kind is float else escape(value)


class QuickCode(CodeGenerator):
    def write_commons(self) -> None:
        super().write_commons()
        self.writeline("escape = environment.filters['escaped']")


class QuickContext(Context):
    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Only a function that asks for the context needs Jinja's own search for what to pass."""
        if hasattr(function, "jinja_pass_arg"):
            return super().call(function, *args, **kwargs)
        if kwargs:
            kwargs.pop("_block_vars", None)
            kwargs.pop("_loop_vars", None)
        return function(*args, **kwargs)
