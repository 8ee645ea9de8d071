"""The R and the formulas on offer, run by R and by LibreOffice: `make test-recipes`."""

import csv
import subprocess

import pytest

from tests.recipes.offered import LINKS, assert_as_shown, assert_printed_as_shown, offered

# Tabs between cells, UTF-8, and formulas worked out, as on a paste.
AS_PASTED = "CSV:9,34,76,1,,1033,false,false,false,false,false,0,true"


@pytest.mark.parametrize("link", LINKS)
def test_r_prints_the_figures_numbers(app, link, tmp_path):
    code, student = offered(app, link, "r")
    (script := tmp_path / "recipe.R").write_text(code, "utf-8")
    done = subprocess.run(["Rscript", script], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert_printed_as_shown(done.stdout, student)


@pytest.fixture(scope="module")
def sheets(app, tmp_path_factory):
    folder, students = tmp_path_factory.mktemp("sheets"), {}
    for number, link in enumerate(LINKS):
        text, students[link] = offered(app, link, "sheet")
        (folder / f"{number}.csv").write_text(text, "utf-8")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    options = (profile, "--headless", f"--infilter={AS_PASTED}")
    saved_as = (
        "--convert-to",
        "csv:Text - txt - csv (StarCalc):44,34,76",
        "--outdir",
        folder / "out",
    )
    subprocess.run(["soffice", *options, *saved_as, *folder.glob("*.csv")], check=True)
    return {
        link: (students[link], (folder / f"out/{number}.csv").read_text("utf-8"))
        for number, link in enumerate(LINKS)
    }


@pytest.mark.parametrize("link", LINKS)
def test_the_formulas_give_the_figures_numbers(sheets, link):
    student, text = sheets[link]
    assert not any(error in text for error in ("Err:", "#"))
    lines, width = [], 1 if text.startswith("Test") else 3
    for name, *cells in csv.reader(text.splitlines()):
        if name.startswith("Working") or not name:
            if "TP" not in name:
                break
        elif name == "Verdict":
            assert cells[0] == student.text("[data-verdict=bounds] .large")
        elif name not in ("Rate", "Test", "Required") and cells[0] != "undefined":
            lines.append((name, [float(each) for each in cells[:width] if each]))
    assert_as_shown(lines, student)
