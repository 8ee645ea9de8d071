"""Start-up beside stock Pyodide, and the time to answer an input. Run it with `make bench`."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from accuracy_lesson.generator import SINGLE_FILE, generate
from accuracy_lesson.lesson_folder import bundled_folder
from accuracy_lesson.node import node_modules
from accuracy_lesson.output import write_site
from tests.browser.chromium import launch
from tests.browser.hosting import hosted

ROUNDS = 7
STOCK_PAGE = """<!doctype html><html data-python="loading"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("import math");
document.documentElement.dataset.python = "ready";
</script>"""
NOTE_READY = """new MutationObserver(() => {
  if (document.documentElement.dataset.python === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-python"] });"""
# From the input event until the answer is in the page and laid out.
TIME_INPUTS = """async ([name, values]) => {
  const form = document.querySelector(".current [data-activity]");
  const times = [];
  for (const value of values) {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const field = form.querySelector(`[name=${name}][value="${value}"]`) ?? form.elements[name];
    const start = performance.now();
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => new MutationObserver((_, observer) => {
      if (form.getAttribute("aria-busy") === "false") done(observer.disconnect());
    }).observe(form, { attributeFilter: ["aria-busy"] }));
    form.offsetHeight;
    times.push(performance.now() - start);
  }
  return times;
}"""
BILLION = 10**9
INPUTS = [
    ("denominators", "correct", range(100, 200)),
    (f"denominators?assigned={BILLION}&valid={BILLION}", "correct", range(7, BILLION, 10**7)),
    ("ranking", "denominator", ["valid", "assigned"] * 50),
    ("matrix", "r1c1", range(100)),
    (f"matrix?r2c2={BILLION}", "r1c1", range(7, BILLION, 10**7)),
    ("narrowing", "n", range(100, 1000, 9)),
    ("narrowing?rate=locked", "n", range(7, BILLION, 10**7)),
    ("repeated-samples?samples=1000", "n", range(100, 1000, 9)),
    ("repeated-samples?samples=20000", "n", range(90_000, 100_000, 100)),
    ("left-out", "leaked", [step / 2 for step in range(100)]),
]


def open_ready(browser, address):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(NOTE_READY)
    page.goto(address)
    page.wait_for_function("window.readyAt", polling=200)
    return page


def cold_starts(playwright, addresses):
    times = {name: [] for name in addresses}
    for _ in range(ROUNDS):
        for name, address in addresses.items():
            with launch(playwright) as browser:
                time.sleep(1)  # The browser's own start is not the page's.
                times[name].append(open_ready(browser, address).evaluate("readyAt"))
    medians = {name: statistics.median(each) for name, each in times.items()}
    print(f"Cold start to ready, median of {ROUNDS}, interleaved")
    for name, median in medians.items():
        print(f"  {name:12} {median:6.0f} ms  {median / medians['stock']:.2f}x")


def input_times(playwright, name, address):
    print(f"Input to laid-out answer, {name}: median and 95th percentile")
    with launch(playwright) as browser:
        page = open_ready(browser, address)
        for link, field, values in INPUTS:
            page.goto(f"{address}#{link}")
            page.wait_for_timeout(300)
            times = page.evaluate(TIME_INPUTS, [field, list(map(str, values))])
            slow = statistics.quantiles(times, n=20)[-1]
            print(f"  {link:52} {statistics.median(times):5.1f} ms {slow:5.1f} ms")


def build_times():
    with TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "accuracy_lesson", "build", "--out", f"{scratch}/out"]
        environment = os.environ | {"ACCURACY_LESSON_CACHE": f"{scratch}/cache"}
        for name in ("First build", "Later build"):
            start = time.perf_counter()
            subprocess.run(command, env=environment, check=True, capture_output=True)
            print(f"{name}: {time.perf_counter() - start:.1f} s")


def main():
    build_times()
    with TemporaryDirectory() as scratch, hosted(scratch) as root, sync_playwright() as playwright:
        files = generate(bundled_folder())
        write_site(files, Path(scratch, "lesson"))
        shutil.copytree(node_modules() / "pyodide", Path(scratch, "stock"))
        Path(scratch, "stock/index.html").write_text(STOCK_PAGE)
        runtime = sum(len(content) for name, content in files.items() if name.endswith(".bin"))
        print(f"Runtime {runtime / 1e6:.2f} MB, single file {len(files[SINGLE_FILE]) / 1e6:.2f} MB")
        ours = {
            "hosted": f"{root}lesson/",
            "single file": Path(scratch, "lesson", SINGLE_FILE).as_uri(),
        }
        cold_starts(playwright, {"stock": f"{root}stock/"} | ours)
        for name, address in ours.items():
            input_times(playwright, name, address)


if __name__ == "__main__":
    main()
