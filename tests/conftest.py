import shutil

import pytest
from hypothesis import settings

from accuracy_lesson.cli import main
from accuracy_lesson.lesson_folder import bundled_folder, read_lesson
from tests.results.files import Command

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def player():
    return read_lesson(bundled_folder()).player()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built lesson, two folders below the root that the tests host."""
    out = tmp_path_factory.mktemp("host") / "course" / "lesson 7"
    assert main(["build", "--out", str(out)]) == 0
    return out


@pytest.fixture
def lessons(tmp_path):
    """A copy of the lesson folder to edit."""
    return shutil.copytree(bundled_folder(), tmp_path / "lessons")


@pytest.fixture
def command(tmp_path):
    return Command(tmp_path)
