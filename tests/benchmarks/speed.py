"""Start-up and bytes beside stock Pyodide, and the time to answer. Run it with `make bench`."""

import gzip
import os
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from accuracy_lesson.authoring.lesson_folder import bundled_folder, copy_bundled
from accuracy_lesson.build.generator import generate
from accuracy_lesson.build.node import node_modules
from accuracy_lesson.build.output import write_site
from accuracy_lesson.build.page import SINGLE_FILE
from tests.benchmarks.answers import input_times, open_ready, simulation_times
from tests.benchmarks.classroom import Host, slowed
from tests.benchmarks.goals import dropped_frames, input_ratios, released_site, start_ratios
from tests.benchmarks.homework import report_times
from tests.benchmarks.scenes import code_times, long_list_times, scene_times
from tests.benchmarks.steadiness import layout_shifts, memory_growth
from tests.browser.chromium import launch

STOCK_PAGE = """<!doctype html><html data-python="loading"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("import math");
document.documentElement.dataset.python = "ready";
</script>"""
MORE_SCENE = """
## Scene `more{number}`: Question {number}

```toml
figure = "dots"
show = {{ counts = "{{{{ Counts({number}, 550, 600) }}}}" }}
ask = "Is {number} under 600?"
options = [{{ text = "Yes", right = true, why = "It is." }}, {{ text = "No", why = "It is." }}]
```
"""
SCHOOL_LINK = 10_000_000
SCHOOL_CPU = 4
NOTE_READABLE = """;(function look() {
  if (document.querySelector(".step .dots")?.offsetParent) window.readableAt = performance.now();
  else if (!window.readyAt) requestAnimationFrame(look);
})()"""


def cold_starts(playwright, host, title, rounds, slowness=1):
    addresses = {"stock": f"{host.address}stock/"} | ours(host)
    addresses |= {f"earlier {name}": each for name, each in ours(host, "earlier").items()}
    times, sent = {name: [] for name in addresses}, {}
    for _ in range(rounds):
        for name, address in addresses.items():
            with launch(playwright) as browser:
                host.sent.clear()
                page = open_ready(browser, address, script=NOTE_READABLE, slowness=slowness)
                times[name].append(page.evaluate("[readyAt, window.readableAt ?? 0]"))
                sent[name] = dict(host.sent)
    print(f"\n{title}: median of {rounds}, interleaved")
    stock = statistics.median(ready for ready, _ in times["stock"])
    for name, pairs in times.items():
        ready, painted = map(statistics.median, zip(*pairs, strict=True))
        print(
            f"  {name:20} ready {ready:6.0f} ms {ready / stock:5.2f}x  readable {painted:5.0f} ms"
            f"  fetched {sum(sent[name].values()) / 1e6:5.2f} MB"
            f"  page {sent[name].get('index.html', 0) / 1e3:4.0f} kB"
        )


def ours(host, build="lesson"):
    single_file = (host.folder / build / SINGLE_FILE).as_uri()
    return {"hosted": f"{host.address}{build}/", "single file": single_file}


def goals(playwright, folder):
    with Host(folder, compresses=False) as host:
        earlier = {f"earlier {name}": each for name, each in ours(host, "earlier").items()}
        start_ratios(playwright, {"stock": f"{host.address}stock/"} | ours(host) | earlier)
        input_ratios(playwright, ours(host)["hosted"], earlier["earlier hosted"])
        dropped_frames(playwright, ours(host)["hosted"])


def starts(playwright, folder):
    print(f"Single file: {(folder / 'lesson' / SINGLE_FILE).stat().st_size / 1e6:.2f} MB")
    page = (folder / "lesson/index.html").read_bytes()
    first_step = gzip.compress(page[: page.index(b'id="cases"')], 6)
    print(f"The page as far as the end of its first step, gzipped: {len(first_step) / 1e3:.0f} kB")
    with Host(folder, compresses=False) as host:
        cold_starts(playwright, host, "Loopback, uncompressed", 7)
    with Host(folder, compresses=True, bits_a_second=SCHOOL_LINK) as host:
        cold_starts(playwright, host, "10 Mbit/s, gzip", 3)
        cold_starts(playwright, host, "10 Mbit/s, gzip, CPU slowed 4 times", 3, SCHOOL_CPU)


def inputs(playwright, folder):
    with Host(folder, compresses=False) as host:
        for name, address in ours(host).items():
            print(f"\n{name.title()}")
            with launch(playwright) as browser:
                page = open_ready(browser, address)
                input_times(page, address)
                simulation_times(page, address)
                if name == "hosted":
                    print("With the CPU slowed 4 times")
                    with slowed(browser, SCHOOL_CPU):
                        input_times(page, address, every=5)


def scenes(playwright, folder):
    with Host(folder, compresses=False) as host:
        for name, address in ours(host).items():
            for slowness in (1, SCHOOL_CPU):
                print(f"\n{name.title()}, CPU slowed {slowness} times")
                with launch(playwright) as browser:
                    page = open_ready(browser, address, width=390)
                    with slowed(browser, slowness):
                        scene_times(page)


def long_lists(playwright, folder):
    for count in (20, 500):
        copy_bundled(lessons := folder / f"{count} more")
        with (lessons / "steps/check.md").open("a") as file:
            file.writelines(MORE_SCENE.format(number=number) for number in range(count))
        start = time.perf_counter()
        write_site(generate(lessons), folder / str(count))
        print(f"\n{count} more scenes in one step, built in {time.perf_counter() - start:.0f} s")
        with Host(folder, compresses=False) as host:
            for address in ours(host, str(count)).values():
                with launch(playwright) as browser:
                    long_list_times(open_ready(browser, address), count)


def code(playwright, folder):
    with Host(folder, compresses=False) as host:
        for name, address in ours(host).items():
            for slowness in (1, SCHOOL_CPU):
                print(f"\n{name.title()}, CPU slowed {slowness} times")
                with launch(playwright) as browser:
                    page = open_ready(browser, address)
                    with slowed(browser, slowness):
                        code_times(page)


def reports(playwright, folder):
    with Host(folder, compresses=False) as host, launch(playwright) as browser:
        report_times(browser, ours(host), folder)


def steadiness(playwright, folder):
    with Host(folder, compresses=True, bits_a_second=10 * SCHOOL_LINK) as host:
        for measure in (layout_shifts, memory_growth):
            with launch(playwright) as browser:
                measure(browser, ours(host)["hosted"])


def builds(playwright, folder):
    command = [sys.executable, "-m", "accuracy_lesson", "build", "--out", folder / "out"]
    environment = os.environ | {"ACCURACY_LESSON_CACHE": str(folder / "cache")}
    for name in ("First build", "Later build"):
        start = time.perf_counter()
        subprocess.run(command, env=environment, check=True, capture_output=True)
        print(f"{name}: {time.perf_counter() - start:.1f} s")


def main(wanted):
    parts = {
        part.__name__: part
        for part in (goals, starts, inputs, scenes, long_lists, code, reports, steadiness, builds)
    }
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        write_site(generate(bundled_folder()), folder / "lesson")
        shutil.copytree(node_modules() / "pyodide", folder / "stock")
        (folder / "stock/index.html").write_text(STOCK_PAGE)
        shutil.copytree(released_site(), folder / "earlier")
        for name in wanted or parts:
            parts[name](playwright, folder)


if __name__ == "__main__":
    main(sys.argv[1:])
