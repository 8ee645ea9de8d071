"""The pre-rendered page, and its parts that Python never holds in the browser."""

import inspect
import json
from collections.abc import Callable
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from accuracy_lesson.build.cache import fingerprint
from accuracy_lesson.build.runtime import FILE_LIBRARY
from pycore.engine.player import Player

HERE = Path(__file__).parents[1] / "web"
SINGLE_FILE = "accuracy-lesson.html"
STYLES = (
    *("theme", "page", "guide", "controls", "rates", "figures", "labs", "results", "tools"),
    *("dialogs", "forced-colours", "projector", "print"),
)
BRIDGE = (
    *("progress", "files", "showing", "activity", "steps", "sharing", "copy", "projector"),
    "main",
)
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


def render_page(player: Player, modules: Path, assets: Assets) -> bytes:
    part, hosted = _parts(modules, assets).__getitem__, bool(assets.hashes)
    context = {"player": player, "edits": "", "hosted": hosted, "single_file": SINGLE_FILE}
    return player.draw("page/document.html", part=part, **context).encode()


def service_worker(page: bytes, assets: Assets) -> bytes:
    """Any change to the page or an asset changes these bytes, which makes browsers update."""
    build = json.dumps({"id": fingerprint([page]), "assets": assets.hashes})
    return f"const BUILD = {build};\n{_own('scripts/offline.js')}".encode()


def _parts(modules: Path, assets: Assets) -> dict[str, Markup]:
    """Each is one element with that id, so that "Save a copy" can take it from the open page."""
    addresses, sizes, hashes = assets
    at_start = {name: addresses[name] for name in sizes if name != FILE_LIBRARY}
    fonts = "".join(
        f"@font-face {{ {face}; font-display: swap; src: url({addresses[name]}); }}\n"
        for name, face in FONT_FACES.items()
    )
    idiomorph = (modules / "idiomorph/dist/idiomorph.min.js").read_text("utf-8")
    bridge = "\n".join([idiomorph, *(_own(f"scripts/{name}.js") for name in BRIDGE)])
    script, text = "script", 'script type="text/plain"'
    elements = {
        "gate": (script, _own("scripts/gate.js")),
        "worker-source": (text, _own("scripts/worker.js")),
        "python-bridge": (script, _own("scripts/python.js")),
        "runtime": (text, json.dumps({"addresses": at_start, "sizes": sizes})),
        "hashes": (text, json.dumps(hashes)),
        "launch": (script, 'if (canRun) python.start("default");'),
        "styles": ("style", fonts + "".join(_own(f"styles/{name}.css") for name in STYLES)),
        "bridge": (script, bridge),
        "file-library": (text, addresses[FILE_LIBRARY]),
        "licences": (f'a href="{addresses["licences.txt"]}" download="licences.txt"', "Licences"),
    }
    return {
        name: Markup(f'<{tag} id="{name}">{content}</{tag.split()[0]}>')
        for name, (tag, content) in elements.items()
    }


def _own(name: str) -> str:
    return (HERE / name).read_text("utf-8")


def source_passages(player: Player) -> dict[str, str]:
    """For "Show the Python": each activity's real source, as a template of plain HTML."""
    activities = [player.activity(step.name) for step in player.lesson.pages if step.activity]
    return {
        f"source of {each.step.name}": "{% raw %}"
        + "\n".join(map(_highlighted, each.shown_code))
        + "{% endraw %}"
        for each in activities
    }


def _highlighted(function: Callable[..., object]) -> str:
    file = function.__module__.replace(".", "/") + ".py"
    source = f"# {file}\n{dedent(inspect.getsource(function))}"
    return highlight(source, PythonLexer(), HtmlFormatter(nowrap=True))
