"""The pre-rendered page, and its parts that Python never holds in the browser."""

import inspect
import json
import re
from collections.abc import Callable
from textwrap import dedent
from typing import NamedTuple

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from accuracy_lesson.build.cache import fingerprint
from accuracy_lesson.build.runtime import FILE_LIBRARY
from accuracy_lesson.build.scripts import EDITOR
from pycore.engine.edition import Edition
from pycore.engine.page import document

SINGLE_FILE = "accuracy-lesson.html"
# The lesson starts without these.
LATER_FILES = (FILE_LIBRARY, EDITOR)
# A host might unpack a .gz on the way.
LICENCES = "licences.gzip"
# Names, signs and spaces have no colour, and their tags would be most of the source.
PLAIN_TOKEN = re.compile(r'<span class="(?:n|nb|bp|o|p|w)">([^<]*)</span>')
FONT_FACES = {
    "sans.woff2": 'font-family: "Lesson Sans"; font-weight: 200 900',
    "serif.woff2": 'font-family: "Lesson Serif"; font-weight: 200 900',
    "math.woff2": 'font-family: "Lesson Math"',
}


class Assets(NamedTuple):
    # By name: where each is, and for the runtime's files, its size once unpacked.
    addresses: dict[str, str]
    sizes: dict[str, int]
    # By address, for a browser to check a download. Only hosted assets have one.
    hashes: dict[str, str]


def render_page(edition: Edition, scripts: dict[str, str], assets: Assets) -> bytes:
    return document(edition, _parts(scripts, assets).__getitem__, "", bool(assets.hashes)).encode()


def service_worker(scripts: dict[str, str], page: bytes, assets: Assets) -> bytes:
    """Any change to the page or an asset changes these bytes, which makes browsers update."""
    build = json.dumps({"id": fingerprint([page]), "assets": assets.hashes})
    return f"self.BUILD = {build};\n{scripts['offline']}".encode()


def _parts(scripts: dict[str, str], assets: Assets) -> dict[str, Markup]:
    """Each is one element with that id, so that "Save a copy" can take it from the open page."""
    addresses, sizes, hashes = assets
    listed = {
        name: f'<script type="text/plain" data-name="{name}" data-size="{size}">'
        f"{addresses[name]}</script>"
        for name, size in sizes.items()
    }
    later = "".join(map(listed.pop, LATER_FILES))
    fonts = "".join(
        f"@font-face {{ {face}; font-display: swap; src: url({addresses[name]}); }}\n"
        for name, face in FONT_FACES.items()
    )
    script, text = "script", 'script type="text/plain"'
    elements = {
        "gate": (script, scripts["gate"]),
        "worker-source": (text, scripts["worker"]),
        "python-bridge": (script, scripts["launcher"]),
        "runtime": ("template", "".join(listed.values())),
        "hashes": (text, json.dumps(hashes)),
        "launch": (script, 'if (canRun) python.start("default");'),
        "styles": ("style", fonts + scripts["styles"]),
        "painter-source": (text, scripts["painter"]),
        "bridge": (script, scripts["main"]),
        "later-files": ("template", later),
        "licences": (f'a href="{addresses[LICENCES]}" download="licences.txt.gz"', "Licences"),
    }
    return {
        name: Markup(f'<{tag} id="{name}">{content}</{tag.split()[0]}>')
        for name, (tag, content) in elements.items()
    }


def source_passages(edition: Edition) -> dict[str, str]:
    """For "Show the Python": each activity's real source, as a template of plain HTML."""
    activities = [edition.activity(step.name) for step in edition.lesson.pages if step.activity]
    return {
        f"source of {each.step.name}": "{% raw %}"
        + "\n".join(map(_highlighted, each.shown_code))
        + "{% endraw %}"
        for each in activities
    }


def _highlighted(function: Callable[..., object]) -> str:
    file = function.__module__.replace(".", "/") + ".py"
    source = f"# {file}\n{dedent(inspect.getsource(function))}"
    return PLAIN_TOKEN.sub(r"\1", highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)))
