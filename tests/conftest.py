import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

from accuracy_lesson.authoring.lesson_folder import bundled_folder, read_lesson
from accuracy_lesson.build.page import source_passages
from accuracy_lesson.commands.cli import main
from tests.browser.hosting import hosted
from tests.results.files import Command

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def app():
    source = read_lesson(bundled_folder())
    source.passages.update(source_passages(source.app().original))
    return source.app()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built lesson, two folders below the root that the tests host."""
    out = tmp_path_factory.mktemp("host") / "course" / "lesson 7"
    assert main(["build", "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="session")
def addresses(site, tmp_path_factory):
    # Alone in its folder, so that it cannot lean on the site's files.
    single_file = tmp_path_factory.mktemp("usb stick") / "accuracy-lesson.html"
    shutil.copy(site / single_file.name, single_file)
    with hosted(site.parents[1]) as root:
        yield {"hosted": f"{root}course/lesson%207/", "file": single_file.as_uri()}


@pytest.fixture
def lessons(tmp_path):
    """A copy of the lesson folder to edit."""
    return shutil.copytree(bundled_folder(), tmp_path / "lessons")


@pytest.fixture
def command(tmp_path):
    return Command(tmp_path)


@pytest.fixture(scope="session")
def room(site):
    """The port of a running `accuracy-lesson serve`."""
    arguments = [sys.executable, "-m", "accuracy_lesson", "serve", "--port", "0"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            announced = (re.search(r"127\.0\.0\.1:(\d+)/", line) for line in server.stdout)
            yield int(next(filter(None, announced))[1])
        finally:
            server.terminate()
