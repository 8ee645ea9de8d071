"""How soon a scene opens and answers, and how steadily its dots move."""

import json
import statistics

from tests.activities.student import CORE_SCENES, LAB_SCENES
from tests.exercises.written import WILSON

HELPERS = """
  const part = () => document.querySelector(".current .part.current");
  const pause = (time) => new Promise((done) => setTimeout(done, time));
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  async function timed(act) {
    const start = performance.now();
    await act();
    const form = part().closest("form");
    while (form.ariaBusy === "true") {
      await new Promise((done) => new MutationObserver(done).observe(form, { attributes: true }));
    }
    await painted();
    return performance.now() - start;
  }
  const go = (address) => new Promise((done) => {
    addEventListener("hashchange", done, { once: true });
    if (part().id === address) done(); else location.hash = address;
  });
"""
PLAY = f"""async (addresses) => {{ {HELPERS}
  const opening = [], answering = [];
  for (const address of addresses) {{
    opening.push(await timed(() => go(address)));
    await pause(1200);
    const reveal = part().querySelector("[data-reveals]");
    if (reveal) answering.push(await timed(() => reveal.click()));
  }}
  return [opening, answering];
}}"""
DRAG = f"""async ([address, steps]) => {{ {HELPERS}
  await timed(() => go(address));
  part().querySelector("[data-retracts]")?.click();
  await pause(1200);
  const times = [];
  for (let step = 0; step < steps; step++) {{
    await pause(20 + (step * 7) % 17);
    const slider = part().querySelector("[type=range]");
    times.push(await timed(() => {{
      slider.value = (step * 3) % slider.max;
      slider.dispatchEvent(new Event("input", {{ bubbles: true }}));
    }}));
  }}
  return times;
}}"""
REWIND = f"""async (address) => {{ {HELPERS}
  await timed(() => go(address));
  part().querySelector("[data-retracts]")?.click();
  await pause(1500);
}}"""
MOVE = f"""async (time) => {{ {HELPERS}
  await timed(() => part().querySelector("[data-reveals]").click());
  console.timeStamp("moving");
  await pause(time);
}}"""
# The baseline: one dot, on a canvas as large as the crowd's, with nothing else going on.
ONE_DOT = f"""async (time) => {{ {HELPERS}
  const board = [...part().querySelectorAll(".dot-board")].at(-1);
  const canvas = board.appendChild(document.createElement("canvas"));
  Object.assign(canvas, {{ width: board.clientWidth, height: board.clientHeight }});
  canvas.style.position = "absolute";
  await painted();
  console.timeStamp("moving");
  for (let x = 0, end = performance.now() + time; performance.now() < end; x++) {{
    canvas.getContext("2d").clearRect(0, 0, canvas.width, canvas.height);
    canvas.getContext("2d").fillRect(x, x, 10, 10);
    await new Promise(requestAnimationFrame);
  }}
  canvas.remove();
}}"""
CODE = f"""async (code) => {{ {HELPERS}
  const editor = await timed(async () => {{
    await go("python/wilson");
    while (!part().querySelector(".cm-content")) await pause(2);
  }});
  const content = part().querySelector(".cm-content"), clipboardData = new DataTransfer();
  content.focus();
  clipboardData.setData("text/plain", code);
  content.dispatchEvent(new KeyboardEvent("keydown", {{ key: "a", ctrlKey: true, bubbles: true }}));
  content.dispatchEvent(new ClipboardEvent("paste", {{ clipboardData, bubbles: true }}));
  const run = () => timed(() => part().querySelector("[data-runs]").click());
  const first = await run(), later = [], keys = [];
  if (!part().querySelector(".feedback.right")) throw new Error("The code did not pass");
  for (let count = 0; count < 20; count++) {{
    later.push(await run());
    await pause(20 + (count * 7) % 17);
    keys.push(await timed(() => document.execCommand("insertText", false, " ")));
  }}
  return [editor, first, later, keys];
}}"""
MOTION = 750
DRAGGED = ("denominators/perfect", "denominators/conditional", "luck/interval", "narrowing/more")
DRAGGED += ("compare/shared", "precision/rarer", "replicates/agree", "strata/widen")
MOVING = ("matrix/classes", "matrix/always", "luck/pile")


def spread(times):
    return f"{statistics.median(times):5.0f} {statistics.quantiles(times, n=20)[-1]:5.0f}"


def drawn_frames(page, address, script=MOVE):
    page.evaluate(REWIND, address)
    browser = page.context.browser
    browser.start_tracing(page=page, categories=["devtools.timeline", "benchmark"])
    page.evaluate(script, MOTION)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    start = next(each["ts"] for each in events if each["name"] == "TimeStamp")
    names = [each["name"] for each in events if 0 <= each["ts"] - start < 1000 * MOTION]
    # A fade elsewhere makes frames too, so one counts only if the dots were drawn anew for it.
    return min(names.count("Display::FrameDisplayed"), names.count("FireAnimationFrame"))


def scene_times(page):
    print("To the painted answer, in ms: median, 95th percentile")
    for name, scenes in (("lesson", CORE_SCENES[1:]), ("lab", LAB_SCENES)):
        opening, answering = page.evaluate(PLAY, scenes)
        print(f"  {f'each {name} scene first opened':32}{spread(opening)}")
        print(f"  {f'each {name} scene answered':32}{spread(answering)}")
    for address in DRAGGED:
        print(f"  {address + ', dragged':32}{spread(page.evaluate(DRAG, [address, 60]))}")


def long_list_times(page, count):
    """In a lesson whose Check has so many more scenes."""
    opening, answering = page.evaluate(
        PLAY, [f"check/more{n}" for n in range(0, count, count // 20)]
    )
    print(f"  Ready in {page.evaluate('readyAt'):.0f} ms, the step opened in {opening[0]:.0f} ms")
    print(f"  A scene opened {spread(opening[1:])}, and answered {spread(answering)}")


def code_times(page):
    editor, first, later, keys = page.evaluate(CODE, WILSON)
    print(f"  The editor on show {editor:.0f} ms, and Run pressed at once {first:.0f} ms")
    print(f"  Median and 95th percentile: a later Run {spread(later)}, a key {spread(keys)}")
