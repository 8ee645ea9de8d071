"""Reading and analysing results files: time, memory and a peer. Run it with `make bench-results`.

Set TOUCHSTONE to the `touchstone` command of touchstone-dqi, to time it beside ours.
"""

import csv
import json
import os
import random
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import Workbook
from playwright.sync_api import sync_playwright

from accuracy_lesson.authoring.lesson_folder import bundled_folder
from accuracy_lesson.build.generator import generate
from accuracy_lesson.build.output import write_site
from accuracy_lesson.build.page import SINGLE_FILE
from tests.benchmarks.answers import open_ready
from tests.benchmarks.goals import released_site
from tests.browser.chromium import launch
from tests.browser.hosting import hosted
from tests.results.kinds import LOGS

COMMAND = [str(Path(sys.executable).with_name("accuracy-lesson")), "estimate"]
OPENPYXL = """import sys, openpyxl
book = openpyxl.load_workbook(open(sys.argv[1], "rb"), read_only=True, data_only=True)
for row in book.worksheets[0].iter_rows(values_only=True): pass"""
REPLICATES = 5
CLASSES = ("Allow", "Hold", "Deny")
# From the change event until the first figure is in the page, and until all work is done.
WATCH = """() => {
  const form = document.querySelector("[data-activity=results]");
  window.timed = new Promise((done) => form.addEventListener("change", () => {
    const start = performance.now();
    let first, longest = 0, last = start;
    new MutationObserver((_, observer) => {
      const now = performance.now();
      [longest, last] = [Math.max(longest, now - last), now];
      if (form.querySelector(".analysis, [data-question]")) first ??= now - start;
      if (form.getAttribute("aria-busy") !== "false") return;
      observer.disconnect();
      done([first, now - start, longest].map((ms) => ms / 1000));
    }).observe(form, { attributeFilter: ["aria-busy"] });
  }, { once: true, capture: true }));
}"""


def rows_of(count):
    rng = random.Random(count)
    for item in range(count // REPLICATES):
        rate, rung = rng.random(), rng.choice(["low", "middle", "high", "top"])
        for replicate in range(REPLICATES):
            yield f"item-{item:06}", rung, replicate, rng.random() < rate, rng.randint(1, 5)


def write_records(path, count, *, scores=False):
    with path.open("w") as file:
        for item, rung, replicate, passed, score in rows_of(count):
            record = {"item_id": item, "stratum": {"rung": rung}, "replicate": replicate}
            record |= {"outcome": {"passed": passed}} | ({"score": {"s": score}} if scores else {})
            print(json.dumps(record), file=file)


def decision_rows(count):
    yield "item", "group", "run", "reference", "decision"
    for item, rung, replicate, passed, score in rows_of(count):
        truth = int(item[-3:]) % 3
        yield item, rung, replicate, CLASSES[truth], CLASSES[truth if passed else score % 3]


def write_csv(path, count):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(decision_rows(count))


def write_workbook(path, count):
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in decision_rows(count):
        sheet.append(row)
    book.save(path)


def write_marks(path, count, kind, topics):
    """One row an item: its outcome, or a score that is hardly ever the same twice."""
    rng = random.Random(count)
    with path.open("w") as file:
        print(f"id,topic,{kind}", file=file)
        for item in range(count):
            value = rng.betavariate(5, 2)
            mark = f"{value:.6f}" if kind == "score" else value > 0.6
            print(f"q{item},t{rng.randrange(topics)},{mark}", file=file)


def write_wide(path, count, outcomes):
    rng = random.Random(outcomes)
    with path.open("w") as file:
        for item in range(count):
            marks = {f"check{number}": rng.random() < 0.7 for number in range(outcomes)}
            record = {"item_id": f"q{item}", "stratum": {"topic": f"t{rng.randrange(40)}"}}
            print(json.dumps(record | {"outcome": marks}), file=file)


def write_sentences(path, count):
    with path.open("w", newline="") as file:
        (header, *rows), writer = decision_rows(count), csv.writer(file)
        writer.writerow(header)
        for number, (*row, said) in enumerate(rows):
            writer.writerow([*row, f"After {number} steps, the answer is {said}."])


def write_models(path, count):
    """Two models on the same items, so that they are compared too."""
    with path.open("w", newline="") as file:
        (header, *rows), writer = decision_rows(count // 2), csv.writer(file)
        writer.writerow(["model", *header])
        writer.writerows(["first", *row] for row in rows)
        writer.writerows(["second", *row[:-1], row[-1 - n % 2]] for n, row in enumerate(rows))


def write_inspect_log(path, count):
    log = json.loads((LOGS / "inspect.json").read_bytes())
    log["eval"]["dataset"], log["results"], first = {}, None, log["samples"][0]
    log["samples"] = [
        first | {"id": item, "epoch": run + 1, "scores": {"match": {"value": "IC"[passed]}}}
        for item, _, run, passed, _ in rows_of(count)
    ]
    path.write_text(json.dumps(log))


LARGE = 100_000
FILES = {
    "records": (write_records, (1_000, LARGE, 1_000_000)),
    "records with a score": (partial(write_records, scores=True), (1_000, LARGE)),
    "CSV of decisions": (write_csv, (1_000, LARGE, 1_000_000)),
    "xlsx of decisions": (write_workbook, (1_000, LARGE)),
    "outcomes": (partial(write_marks, kind="passed", topics=4), (LARGE,)),
    "scores": (partial(write_marks, kind="score", topics=4), (LARGE,)),
    "outcomes, 57 topics": (partial(write_marks, kind="passed", topics=57), (LARGE,)),
    "scores, 57 topics": (partial(write_marks, kind="score", topics=57), (LARGE,)),
    "100 outcomes, 40 topics": (partial(write_wide, outcomes=100), (2_000,)),
    "500 outcomes, 40 topics": (partial(write_wide, outcomes=500), (2_000,)),
    "two models": (write_models, (1_000, LARGE)),
    "answers in sentences": (write_sentences, (1_000, LARGE)),
    "Inspect's JSON": (write_inspect_log, (1_000, LARGE)),
}
# The page asks about this one, and the time is until it has.
OPTIONS = {"answers in sentences": ["--extract", r"answer is (\w+)"]}


def write_files(folder):
    files = {}
    for name, (write, counts) in FILES.items():
        for count in counts:
            path = files[name, count] = folder / f"{name} {count}" / "items.jsonl"
            path.parent.mkdir()
            write(path, count)
    return files


def run(command):
    """Seconds, and the most memory in MB. The peak is read after the child has replaced our own."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        while child.poll() is None:
            status = Path(f"/proc/{child.pid}/status").read_text()
            peak = max(
                [peak, *(int(line.split()[1]) for line in status.splitlines() if "HWM" in line)]
            )
            time.sleep(0.005)
    assert child.returncode == 0, command
    return time.perf_counter() - start, peak / 1000


def command_times(files):
    print("The command: seconds, MB of memory, MB of file")
    for (name, count), path in files.items():
        seconds, memory = sorted(run([*COMMAND, path, *OPTIONS.get(name, ())]) for _ in range(3))[1]
        size = path.stat().st_size / 1e6
        print(f"  {name:22}{count:>10,}{seconds:8.2f}{memory:7.0f}{size:7.1f}")


def beside_baselines(files):
    print("The command beside its baseline on 100,000 rows, medians of 5 interleaved runs")
    book = files["xlsx of decisions", LARGE]
    pairs = {
        "xlsx, and openpyxl reading it": ([*COMMAND, book], [sys.executable, "-c", OPENPYXL, book])
    }
    for topics in ("", ", 57 topics"):
        both = (files[kind + topics, LARGE] for kind in ("scores", "outcomes"))
        pairs[f"scores, and outcomes{topics}"] = [[*COMMAND, path] for path in both]
    for name, commands in pairs.items():
        report(name, [[run(command)[0] for command in commands] for _ in range(5)])


def report(name, times):
    ours, baseline = map(statistics.median, zip(*times, strict=True))
    print(f"  {name:34}{ours:6.2f} s against {baseline:.2f} s: {ours / baseline:.2f} of its time")


def beside_the_peer(files, peer):
    print("Beside touchstone, on 100,000 records by one stratum key, interleaved")
    for name, rounds in (("records", 7), ("records with a score", 3)):
        path = files[name, 100_000]
        commands = [*COMMAND, path, "--by", "rung"], [peer, "estimate", path.parent, "--by", "rung"]
        times = [[run(command)[0] for command in commands] for _ in range(rounds)]
        ours, theirs = map(statistics.median, zip(*times, strict=True))
        printed = subprocess.run([*commands[0], "--json"], capture_output=True, check=True).stdout
        found = {(e["metric"], str(e["stratum"])): e for e in json.loads(printed)["estimates"]}
        gaps = []
        for other in json.loads((path.parent / "estimates.json").read_bytes())["estimates"]:
            if other["metric"] == "passed":
                own = found["passed", str(other["stratum"])]
                pairs = (
                    (own["point"], "point"),
                    *zip(
                        (own["interval"]["lower"], own["interval"]["upper"]),
                        ("low", "high"),
                        strict=True,
                    ),
                )
                gaps += [abs(value - other[key]) for value, key in pairs]
        print(f"  {name:22}{ours:6.2f} s against {theirs:.2f} s: {theirs / ours:.1f}x", end="")
        print(f"; {len(gaps)} rates and bounds differ by at most {max(gaps):.0e}")


def page_times(playwright, address, path):
    with launch(playwright) as browser:
        page = open_ready(browser, f"{address}#results")
        page.evaluate(WATCH)
        page.set_input_files("#results-file", path)
        return page.evaluate("timed")


def browser_times(files, folder):
    write_site(generate(bundled_folder()), folder / "site")
    with hosted(folder / "site") as root, sync_playwright() as playwright:
        single_file = (folder / "site" / SINGLE_FILE).as_uri()
        for way, address in (("Hosted", root), ("Single file", single_file)):
            print(f"{way}, new page each: seconds to the rates, to the end, longest wait")
            for (name, count), path in files.items():
                figures = "".join(f"{each:8.2f}" for each in page_times(playwright, address, path))
                print(f"  {name:22}{count:>10,}{figures}")

        print("The single file beside its baseline, to the end, medians of 3 interleaved runs")
        pairs = {
            f"scores, and outcomes{topics}": [
                (single_file, files[kind + topics, LARGE]) for kind in ("scores", "outcomes")
            ]
            for topics in ("", ", 57 topics")
        }
        both = (single_file, (released_site() / SINGLE_FILE).as_uri())
        book = files["xlsx of decisions", LARGE]
        pairs["xlsx, and the last release"] = [(each, book) for each in both]
        for name, pair in pairs.items():
            report(name, [[page_times(playwright, *each)[1] for each in pair] for _ in range(3)])


def main():
    with TemporaryDirectory() as scratch:
        files = write_files(Path(scratch))
        command_times(files)
        beside_baselines(files)
        if peer := os.environ.get("TOUCHSTONE"):
            beside_the_peer(files, peer)
        browser_times(files, Path(scratch))


if __name__ == "__main__":
    main()
