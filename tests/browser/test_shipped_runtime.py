"""The runtime holds only the modules that the build saw imported. Is that enough?"""

import json
import runpy
from compression import zstd
from pathlib import Path

import pytest

from accuracy_lesson.build.node import node_modules, run
from tests.activities.student import ACTIVITIES, SCENES, random_use

HERE = Path(__file__).parent


def in_shipped_pyodide(site, tmp_path, script):
    library = tmp_path / "library.zip"
    library.write_bytes(zstd.decompress(next(site.glob("assets/library.*")).read_bytes()))
    arguments = (HERE / "run_in_pyodide.mjs", node_modules() / "pyodide", library, script)
    return run("node", *arguments, cwd=tmp_path, purpose="run the core's tests").split()


@pytest.mark.parametrize("file", ["test_reference_values.py", "test_reference_labs.py"])
def test_known_answers_hold_in_the_shipped_library(site, tmp_path, file):
    tests = HERE.parent / "stats" / file
    passed = in_shipped_pyodide(site, tmp_path, tests)
    assert len(passed) == tests.read_text("utf-8").count("\ndef test_") > 10


# The results step needs its files, and has tests of its own.
@pytest.mark.parametrize("activity", [name for name in ACTIVITIES + SCENES if name != "results"])
def test_pyodide_answers_exactly_as_cpython_does(lesson, app, activity):
    for student in random_use(app, activity, seed=2, moves=8 if "/" in activity else 60):
        answer = lesson.page.evaluate(
            "async request => JSON.stringify(await python.ask(JSON.parse(request), true))",
            student.request,
        )
        assert json.loads(answer) == student.reply


def test_a_seed_gives_the_same_bounds_to_the_last_bit(site, tmp_path, capsys):
    runpy.run_path(str(HERE / "seeded_bounds.py"))
    in_cpython = capsys.readouterr().out.split()
    assert in_shipped_pyodide(site, tmp_path, HERE / "seeded_bounds.py") == in_cpython
    assert len(set(in_cpython)) > 100
