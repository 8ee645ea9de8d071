import gzip
import inspect
import os
import re
import shutil
import socket
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from accuracy_lesson.build.node import node_modules
from accuracy_lesson.build.output import write_site
from accuracy_lesson.commands.cli import main
from pycore import wilson

ROOT = Path(__file__).parents[2]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def test_build_py_gives_the_same_bytes(site, tmp_path):
    subprocess.run([sys.executable, ROOT / "build.py"], cwd=tmp_path, check=True)
    assert contents(tmp_path / "dist") == contents(site)


def test_a_build_from_nothing_gives_the_same_bytes(site, lessons, tmp_path):
    """With another folder, hash seed and cache. Only the downloaded packages are shared."""
    packages = node_modules().parent
    shutil.copytree(packages, tmp_path / "cache" / packages.name, symlinks=True)
    shutil.copy(packages.with_suffix(".seal"), tmp_path / "cache")
    environment = os.environ | {"ACCURACY_LESSON_CACHE": "cache", "PYTHONHASHSEED": "7"}
    lessons.rename(tmp_path / "my lesson")
    arguments = [sys.executable, "-m", "accuracy_lesson", "build", "--lessons", "my lesson"]
    subprocess.run(arguments, cwd=tmp_path, env=environment, check=True)
    assert contents(tmp_path / "dist") == contents(site)


def test_new_never_writes_over_a_folder(tmp_path, capsys):
    (tmp_path / "lesson.toml").write_text("mine")
    assert main(["new", str(tmp_path)]) == 1
    assert "not an empty folder" in capsys.readouterr().err
    assert contents(tmp_path) == {Path("lesson.toml"): b"mine"}


def test_a_mistake_leaves_the_last_good_build(site, lessons, tmp_path, capsys):
    out = shutil.copytree(site, tmp_path / "out")
    (lessons / "steps/matrix.md").unlink()
    assert main(["build", "--lessons", str(lessons), "--out", str(out)]) == 1
    assert "take its name out of lesson.toml" in capsys.readouterr().err
    assert contents(out) == contents(site)


def test_a_full_disk_leaves_the_last_good_build(tmp_path, monkeypatch):
    write_site({"assets/a.bin": b"1", "index.html": b"1"}, tmp_path)
    before, write = contents(tmp_path), Path.write_bytes

    def write_until_full(path, content):
        if content == b"full":
            raise OSError("No space left on device")
        write(path, content)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(OSError, match="No space"):
        write_site({"index.html": b"2", "assets/b.bin": b"full"}, tmp_path)
    assert contents(tmp_path) == before


def test_show_the_python_is_the_real_source(site):
    page = BeautifulSoup((site / "index.html").read_text("utf-8"), "html.parser")
    assert inspect.getsource(wilson) in page.select_one("#narrowing pre").get_text()


def test_no_link_is_dead_or_leads_outside(site):
    page = BeautifulSoup((site / "index.html").read_text("utf-8"), "html.parser")
    ids = [each["id"] for each in page.select("[id]")]
    assert len(ids) == len(set(ids))
    for address in (link["href"] for link in page.select("a[href]")):
        assert address[1:] in ids if address.startswith("#") else (site / address).is_file()


def test_the_site_ships_its_licences(site):
    text = gzip.decompress(next(site.glob("assets/licences.*")).read_bytes()).decode()
    for name in ("Mozilla Public License", "Python Software Foundation", "Pallets", "Open Font"):
        assert name in text


def test_a_rebuild_removes_only_its_own_files(tmp_path):
    write_site({"assets/old.bin": b"1", "index.html": b"1"}, tmp_path)
    (tmp_path / "assets/notes.txt").write_text("mine")
    write_site({"assets/new.bin": b"2", "index.html": b"2"}, tmp_path)
    assert sorted(path.name for path in tmp_path.glob("assets/*")) == ["new.bin", "notes.txt"]
    assert (tmp_path / "index.html").read_bytes() == b"2"


def test_someone_elses_page_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["build", "--out", str(tmp_path)]) == 1
    assert "no build wrote it" in capsys.readouterr().err
    assert contents(tmp_path) == {Path("index.html"): b"mine"}


def test_a_missing_npm_is_explained(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("ACCURACY_LESSON_CACHE", str(tmp_path))
    assert main(["build", "--out", str(tmp_path / "out")]) == 1
    assert "Install Node.js" in capsys.readouterr().err


def test_a_busy_port_is_explained(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert "Try another --host or --port" in capsys.readouterr().err


def test_the_wheel_builds_and_serves_outside_the_checkout(site, tmp_path):
    def run(*command):
        subprocess.run(command, cwd=tmp_path, check=True)

    scripts = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT)
    run(sys.executable, "-m", "venv", "venv")
    run(scripts / "python", "-m", "pip", "install", "--quiet", *tmp_path.glob("*.whl"))
    run(scripts / "accuracy-lesson", "build")
    assert len(contents(tmp_path / "dist")) == len(contents(site))

    command = [scripts / "accuracy-lesson", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            announced = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stdout)
            address = next(filter(None, announced))[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(address, timeout=30) as response:
                assert response.read() == (tmp_path / "dist/index.html").read_bytes()
        finally:
            server.terminate()
