"""The speed goals, each interleaved with its baseline: stock Pyodide, or the last release."""

import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from accuracy_lesson.build.cache import cached_folder
from tests.benchmarks.answers import NOTE_READY, open_ready, time_inputs
from tests.benchmarks.classroom import slowed
from tests.benchmarks.scenes import DRAG, MOTION, MOVE, MOVING, ONE_DOT, drawn_frames
from tests.browser.chromium import launch

RELEASE = "18f4072"
SLOWNESS = 4
ROUNDS = 3
INPUTS_A_ROUND = 20
# Both builds have these.
FIGURES = [
    ("denominators", "correct", range(100, 200)),
    ("ranking", "denominator", ["valid", "assigned"] * 50),
    ("matrix", "r1c1", range(100)),
    ("narrowing", "n", range(100, 1000, 9)),
    ("left-out", "leaked", [step / 2 for step in range(100)]),
    ("strata", "k1", range(1, 101)),
    ("threshold", "k", range(100)),
]
SCENES = ("denominators/perfect", "luck/interval", "narrowing/more", "compare/shared")


def released_site():
    """Built from the repository's history, with its own libraries."""

    def build(folder):
        with TemporaryDirectory() as scratch:
            for command in (
                ["git", "clone", "--quiet", Path(__file__).parents[2], "."],
                ["git", "checkout", "--quiet", RELEASE],
                [sys.executable, "-m", "venv", ".venv"],
                [".venv/bin/pip", "install", "--quiet", "--editable", "."],
                [".venv/bin/accuracy-lesson", "build", "--out", folder],
            ):
                subprocess.run(command, cwd=scratch, check=True, capture_output=True)

    return cached_folder("release", [RELEASE.encode()], build)


def _slow_end(times):
    return statistics.quantiles(times, n=20)[-1]


def input_ratios(playwright, ours, released):
    times = {}
    with launch(playwright) as browser:
        pages = {address: open_ready(browser, address) for address in (released, ours)}
        with slowed(browser, SLOWNESS):
            for turn in range(ROUNDS):
                for link, field, values in [("check", "", range(100)), *FIGURES]:
                    typed = [*values][turn :: len(values) // INPUTS_A_ROUND]
                    for address, page in pages.items():
                        runs = time_inputs(page, address, link, field, typed, finish=False)
                        name = link if field else "a heading alone"
                        times.setdefault((name, address), []).extend(each[0] for each in runs)
                for scene in SCENES:
                    times.setdefault((scene, ours), []).extend(
                        pages[ours].evaluate(DRAG, [scene, INPUTS_A_ROUND])
                    )
    groups = {"whole figures": [each[0] for each in FIGURES], "scenes": SCENES}
    for group, names in groups.items():
        for address in pages:
            times[group, address] = [it for name in names for it in times.get((name, address), [])]
    print(
        f"Input to paint, CPU slowed {SLOWNESS} times: median and p95 in ms, ours and {RELEASE}'s"
    )
    for name in dict.fromkeys(name for name, _ in times):
        own, old = (
            times[name, ours],
            times.get((name, released)) or times["whole figures", released],
        )
        figures = "".join(f"{statistics.median(it):6.0f}{_slow_end(it):5.0f}" for it in (own, old))
        print(f"  {name:24}{figures}{_slow_end(own) / _slow_end(old):7.2f}x")


def dropped_frames(playwright, ours):
    print(
        f"Frames dropped while dots move, CPU slowed {SLOWNESS} times: median of 5, and one dot's"
    )
    for width in (390, 1366):
        with launch(playwright) as browser:
            page = open_ready(browser, ours, width)
            with slowed(browser, SLOWNESS):
                for address in MOVING:
                    runs = [
                        [drawn_frames(page, address, it) for it in (MOVE, ONE_DOT)]
                        for _ in range(5)
                    ]
                    drawn = map(statistics.median, zip(*runs, strict=True))
                    shares = "".join(f"{max(0, 1 - it / (MOTION * 0.06)):5.0%}" for it in drawn)
                    print(f"  {address:20}{width:5} px {shares}")


def _start(context, address):
    page = context.new_page()
    page.add_init_script(NOTE_READY)
    page.goto(address, wait_until="commit")
    page.wait_for_function("window.readyAt", polling=200, timeout=120_000)
    return page


def start_ratios(playwright, addresses, rounds=9):
    """With no wait before navigating. A second visit is in a browser that was closed in between."""
    times = {}
    for _ in range(rounds):
        for name, address in addresses.items():
            with TemporaryDirectory() as profile:
                for visit in (name, "a second visit")[: 1 + (name == "hosted")]:
                    with launch(playwright, profile=profile) as context:
                        page = _start(context, address)
                        times.setdefault(visit, []).append(page.evaluate("readyAt"))
                        if name == "hosted":
                            page.wait_for_selector("#works-offline:not([hidden])", state="attached")
                            page.wait_for_timeout(2000)  # The snapshot is stored last.
    stock = statistics.median(times["stock"])
    print(f"Until Python is ready, on loopback: median of {rounds}")
    for name, each in times.items():
        print(
            f"  {name:24}{statistics.median(each):6.0f} ms{statistics.median(each) / stock:6.2f}x"
        )
