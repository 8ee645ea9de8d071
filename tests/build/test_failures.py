"""What a damaged cache, a killed build or a failing Node leaves behind."""

import shutil

import pytest

from accuracy_lesson.build.cache import cached_folder
from accuracy_lesson.build.node import run
from accuracy_lesson.build.output import write_site
from accuracy_lesson.errors import BuildError


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ACCURACY_LESSON_CACHE", str(tmp_path))
    return tmp_path


def fill(folder):
    (folder / "part").mkdir()
    (folder / "part/runtime").write_text("whole")


@pytest.mark.parametrize(
    "damage",
    [
        shutil.rmtree,
        lambda folder: shutil.rmtree(folder / "part"),
        lambda folder: (folder / "part/runtime").write_text(""),
    ],
)
def test_a_damaged_entry_is_made_again_and_a_sound_one_is_not(cache, damage):
    damage(cached_folder("kind", [b"1"], fill))
    assert (cached_folder("kind", [b"1"], fill) / "part/runtime").read_text() == "whole"
    cached_folder("kind", [b"1"], pytest.fail)


def test_the_next_build_clears_a_killed_ones_drafts(cache):
    def killed(folder):
        fill(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached_folder("kind", [b"1"], killed)
    folder = cached_folder("kind", [b"2"], fill)
    assert [path for path in cache.iterdir() if path.is_dir()] == [folder]

    for name in (".draft-building", ".draft-x1y2z3_4", ".draft-notes"):
        (cache / "out" / name).mkdir(parents=True)
    write_site({"index.html": b"1"}, cache / "out")
    assert [path.name for path in cache.glob("out/.draft*")] == [".draft-notes"]


def test_a_failure_under_node_shows_its_cause(tmp_path):
    (tmp_path / "minified.js").write_text(
        "void 0;" * 900 + "throw Error('No memory');" + "0;" * 900
    )
    with pytest.raises(BuildError, match="Error: No memory") as failure:
        run("node", "minified.js", cwd=tmp_path, purpose="try")
    assert len(str(failure.value)) < 400
