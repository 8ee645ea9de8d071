"""The pre-rendered page. Where its assets live is the caller's choice."""

import inspect
from collections.abc import Callable
from pathlib import Path
from textwrap import dedent

from jinja2 import ChoiceLoader, FileSystemLoader, PackageLoader
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from pycore.player import Player
from pycore.templating import make_environment

HERE = Path(__file__).parent


def render_page(
    player: Player,
    modules: Path,
    addresses: dict[str, str],
    runtime: list[str],
    single_file: str | None,
) -> bytes:
    """`single_file` is the address of the offline copy, which the hosted page offers."""
    loader = ChoiceLoader([FileSystemLoader(HERE / "templates"), PackageLoader("pycore")])
    environment = make_environment(player.lesson, loader)
    page = environment.get_template("page.html").render(
        player=player,
        python_source=python_source,
        own=lambda name: Markup((HERE / name).read_text("utf-8")),
        idiomorph=Markup((modules / "idiomorph/dist/idiomorph.min.js").read_text("utf-8")),
        addresses=addresses,
        runtime={name: addresses[name] for name in runtime},
        single_file=single_file,
    )
    return page.encode()


def python_source(function: Callable[..., object]) -> Markup:
    """The function's real source, under the name of its file."""
    file = function.__module__.replace(".", "/") + ".py"
    source = f"# {file}\n{dedent(inspect.getsource(function))}"
    return Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)))
