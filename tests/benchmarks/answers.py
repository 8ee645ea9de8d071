"""How soon an open page answers an input, and how its simulations fill in."""

import random
import statistics

from tests.benchmarks.classroom import slowed

NOTE_READY = """new MutationObserver(() => {
  if (document.documentElement.dataset.python === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-python"] });"""
# From the input event until the frame with each answer in it has been painted. Inputs come at any
# point of a frame. The first answer to change the field's markup is the one for this input.
TIME_INPUTS = """async ([name, values, finish]) => {
  const form = document.querySelector(".step.current [data-activity]");
  const isBusy = () => form.getAttribute("aria-busy") === "true";
  const painted = () => new Promise((done) => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now());
    port2.postMessage(0);
  }));
  let shown = () => {};
  // The bridge sets this attribute for each input, and again once it has shown each answer.
  const observer = new MutationObserver(() => shown());
  observer.observe(form, { attributeFilter: ["aria-busy"] });
  const nextAnswer = () => new Promise((done) => (shown = done));
  const results = [];
  for (const [index, value] of values.entries()) {
    await new Promise((done) => setTimeout(done, 20 + (index * 7) % 17));
    const named = name ? [...form.querySelectorAll(`[name="${name}"]`)] : [];
    const field = named.find((each) => each.type !== "radio" || each.value === value);
    const start = performance.now();
    const times = [];
    if (field) {
      field.value = value;
      field.dispatchEvent(new Event("input", { bubbles: true }));
      observer.takeRecords();
      do {
        await nextAnswer();
        if (field.defaultValue === value) times.push(painted());
      } while (!times.length || (finish && isBusy()));
    } else {
      (form.querySelector(".part.current") ?? form).querySelector(".title").textContent = value;
      times.push(painted());
    }
    results.push((await Promise.all(times)).map((time) => time - start));
  }
  while (isBusy()) await nextAnswer();
  observer.disconnect();
  return results;
}"""
BILLION = 10**9
TWENTY_CELLS = "&".join(f"name{i}=c{i}&k{i}={i * 10**7}&n{i}={BILLION}" for i in range(1, 21))
TEN_CLASSES = "classes=A|B|C|D|E|F|G|H|I|J&" + "&".join(
    f"r{row}c{column}={row * column}" for row in range(1, 11) for column in range(1, 11)
)
INPUTS = [
    ("check", "", range(100)),
    ("denominators", "correct", range(100, 200)),
    (f"denominators?assigned={BILLION}&valid={BILLION}", "correct", range(7, BILLION, 10**7)),
    ("ranking", "denominator", ["valid", "assigned"] * 50),
    ("matrix", "r1c1", range(100)),
    (f"matrix?r2c2={BILLION}", "r1c1", range(7, BILLION, 10**7)),
    (f"matrix?{TEN_CLASSES}", "r1c1", range(100)),
    ("narrowing", "n", range(100, 1000, 9)),
    ("narrowing?rate=locked", "n", range(7, BILLION, 10**7)),
    ("repeated-samples?samples=1000", "n", range(100, 1000, 9)),
    ("repeated-samples?samples=20000", "n", range(90_000, 100_000, 100)),
    ("left-out", "leaked", [step / 2 for step in range(100)]),
    ("wald?n=100", "k", range(100)),
    (f"wald?n={BILLION}&size=2000", "k", range(7, BILLION, 10**7)),
    ("replicates", "replicates", [2, 5, 10, 20, 1] * 20),
    ("replicates?items=2000", "replicates", [20, 30, 40, 50] * 25),
    ("strata", "k1", range(1, 101)),
    (f"strata?n1={BILLION}&n2={BILLION}", "k1", range(7, BILLION, 10**7)),
    (f"strata?{TWENTY_CELLS}", "k1", range(7, BILLION, 10**7)),
    ("scores", "high", range(6, 106)),
    ("threshold", "k", range(100)),
    (f"threshold?n={BILLION}", "k", range(7, BILLION, 10**7)),
    ("compare", "first", [*range(83, 92)] * 11),
    (
        f"compare?n={BILLION}&first={BILLION // 2}&second={BILLION // 2}",
        "neither",
        range(7, BILLION // 2, 5 * 10**6),
    ),
    ("precision", "fp", range(100)),
    (f"precision?tn={BILLION}", "fp", range(7, BILLION, 10**7)),
    ("practice", "number", range(2, 102)),
    ("worksheets", "seed", range(2, 102)),
    ("worksheets?variants=40&problems=12", "seed", range(2, 22)),
    ("make-it-mine", "lesson.title", [f"Title {number}" for number in range(100)]),
    ("hand-in", "name", [f"Student {number}" for number in range(100)]),
]


def score_lists(size):
    rng = random.Random(0)
    return [" ".join(f"{rng.uniform(1, 5):.2f}" for _ in range(size)) for _ in range(9)]


SIMULATIONS = [
    ("wald", "size", range(36, 45)),
    ("wald", "size", range(1992, 2001)),
    ("replicates", "agreement", range(24, 33)),
    ("replicates?items=2000&replicates=50", "agreement", range(24, 33)),
    ("strata", "rate", range(71, 80)),
    ("strata?cells=100&size=10000", "rate", range(71, 80)),
    ("scores", "scores", score_lists(20)),
    ("scores", "scores", score_lists(300)),
    ("scores?resamples=4000", "scores", score_lists(5000)[:3]),
]


def open_ready(browser, address, width=1366, script="", slowness=1):
    # With no service worker, which fetches the rest of the site once Python is ready.
    page = browser.new_page(viewport={"width": width, "height": 768}, service_workers="block")
    page.add_init_script(NOTE_READY + script)
    # A new window draws its own toolbar for a second or so, which is no part of the page's start.
    page.wait_for_timeout(2000)
    with slowed(browser, slowness):
        page.goto(address, wait_until="commit")
        page.wait_for_function("window.readyAt", polling=200, timeout=120_000)
    return page


def time_inputs(page, address, link, field, values, *, finish=True):
    page.goto(f"{address}#start")
    page.goto(f"{address}#{link}{'' if '?' in link else '?&'}")
    page.wait_for_timeout(300)
    page.wait_for_selector('.current [aria-busy="false"]')
    return page.evaluate(TIME_INPUTS, [field, list(map(str, values)), finish])


def input_times(page, address, every=1):
    print("Input to painted answer, in ms: median, 95th percentile")
    for link, field, values in INPUTS[::every]:
        times = [each[0] for each in time_inputs(page, address, link, field, values, finish=False)]
        slow = statistics.quantiles(times, n=20)[-1]
        link = link if field else "baseline: a heading changed with no Python"
        print(f"  {link[:52]:52} {statistics.median(times):5.1f} {slow:5.1f}")


def simulation_times(page, address):
    print("Simulations, medians in ms: first picture, done, pictures, answer while one runs")
    for link, field, values in SIMULATIONS:
        runs = time_inputs(page, address, link, field, values)
        interrupted = time_inputs(page, address, link, field, values, finish=False)[1:]
        columns = (
            [run[0] for run in runs],
            [run[-1] for run in runs],
            list(map(len, runs)),
            [run[0] for run in interrupted],
        )
        size = len(values[-1].split()) if field == "scores" else values[-1]
        figures = "".join(f"{statistics.median(column):7.0f}" for column in columns)
        print(f"  {f'{link}, {field} {size}':52}{figures}")
