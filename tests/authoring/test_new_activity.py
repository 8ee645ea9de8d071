"""The activity that the architecture page spells out, added to a copy of the source."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
USE_IT = """
from pathlib import Path
from accuracy_lesson.authoring.checks import check_lesson
from accuracy_lesson.authoring.lesson_folder import read_lesson
source = read_lesson(Path("lessons"))
check_lesson(source)
print(source.app().answer('{"activity": "my-idea", "events": [["link", "", "n=40"]]}'))
"""


def test_the_documented_activity_works(tmp_path, lessons):
    shutil.copytree(ROOT / "pycore", tmp_path / "pycore")
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    files = re.findall(r"^`(\S+my.idea\.\w+)`[^`]*```\w+\n(.*?)```", page, re.M | re.S)
    assert len(files) == 3
    for name, text in files:
        (tmp_path / name).write_text(text, "utf-8")
    listing = lessons / "lesson.toml"
    listing.write_text(
        listing.read_text("utf-8").replace("labs = [", 'labs = ["my-idea", '), "utf-8"
    )
    html = subprocess.check_output([sys.executable, "-c", USE_IT], cwd=tmp_path, text=True)
    # Wilson's lower bound at 40 of 40 is 40 / (40 + 1.96²).
    assert f"{100 * 40 / (40 + 1.96**2):.2f}" in html
