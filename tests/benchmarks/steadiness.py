"""Whether the page moves when Python arrives, and whether memory grows with use."""

from tests.benchmarks.answers import open_ready

NOTE_SHIFTS = """window.shifts = [];
new PerformanceObserver((list) => shifts.push(...list.getEntries()))
  .observe({ type: "layout-shift", buffered: true });"""
# Every value is new, so that no cache can absorb it.
TYPE_MANY = """async ([name, first, count]) => {
  const form = document.querySelector(".current [data-activity]");
  for (let value = first; value < first + count; value++) {
    const field = form.querySelector(`[name=${name}]`);
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((done) => new MutationObserver((_, observer) => {
      if (form.getAttribute("aria-busy") === "false") done(observer.disconnect());
    }).observe(form, { attributeFilter: ["aria-busy"] }));
  }
}"""
# Puts a line before the worker's own source, to get at the memory that Python lives in.
NOTE_MEMORY = """const RealBlob = Blob;
window.Blob = class extends RealBlob { constructor(parts, options) { super([`
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (module, imports) => {
    const made = await instantiate(module, imports);
    if (made.exports?.Py_Version) self.wasmMemory = made.exports.memory;
    return made;
  };`, ...parts], options); } };"""
FIELDS = {"denominators": "assigned", "matrix": "r1c1", "narrowing": "n", "threshold": "n"}
STEPS = (*FIELDS, "start", "ranking", "repeated-samples", "left-out", "check", "scores")


def layout_shifts(browser, address):
    print("\nCumulative layout shift, the worst step: before Python is ready, and from then on")
    for width in (390, 1366):
        before, after = [], []
        for step in STEPS:
            page = open_ready(browser, f"{address}#{step}", width, NOTE_SHIFTS)
            page.wait_for_timeout(500)
            shifts = page.evaluate("shifts.map((each) => [each.startTime >= readyAt, each.value])")
            before.append(sum(value for is_late, value in shifts if not is_late))
            after.append(sum(value for is_late, value in shifts if is_late))
            page.close()
        print(f"  {width:4} px  {max(before):.4f}  {max(after):.4f}")


def memory_growth(browser, address):
    page = open_ready(browser, address, script=NOTE_MEMORY)
    session, worker = page.context.new_cdp_session(page), page.workers[0]
    print("Inputs, the page's heap in MB, its DOM nodes, and Python's memory in MB")
    typed = 0
    for count in (250, 1250, 1250):
        for step, field in FIELDS.items():
            page.goto(f"{address}#explore/{step}")
            page.wait_for_timeout(200)
            page.evaluate(TYPE_MANY, [field, 1000 + typed, count])
            typed += count
        for _ in range(3):
            session.send("HeapProfiler.collectGarbage")
        heap = session.send("Runtime.getHeapUsage")["usedSize"] / 1e6
        nodes = session.send("Memory.getDOMCounters")["nodes"]
        python = worker.evaluate("wasmMemory.buffer.byteLength") / 1e6
        print(f"  {typed:6,} {heap:6.1f} {nodes:7,} {python:6.1f}")
