"""How soon a scene opens and answers, and how steadily its dots move."""

import statistics

from tests.activities.student import SCENES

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
    location.hash = address;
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
DRAG = f"""async (address) => {{ {HELPERS}
  await timed(() => go(address));
  part().querySelector("[data-retracts]")?.click();
  await pause(1200);
  const times = [];
  for (let step = 0; step < 60; step++) {{
    await pause(20 + (step * 7) % 17);
    const slider = part().querySelector("[type=range]");
    times.push(await timed(() => {{
      slider.value = (step * 3) % slider.max;
      slider.dispatchEvent(new Event("input", {{ bubbles: true }}));
    }}));
  }}
  return times;
}}"""
# The gaps between frames for a second, from the answer that sets the dots moving, or from none.
FRAMES = f"""async ([address, moves]) => {{ {HELPERS}
  if (part().id !== address) await timed(() => go(address));
  part().querySelector("[data-retracts]")?.click();
  await pause(1500);
  if (moves) await timed(() => part().querySelector("[data-reveals]").click());
  let frames = 0;
  for (const end = performance.now() + 1000; performance.now() < end; frames++) {{
    await new Promise(requestAnimationFrame);
  }}
  return frames;
}}"""
DRAGGED = ("denominators/perfect", "denominators/conditional", "luck/interval", "narrowing/more")
MOVING = ("matrix/classes", "matrix/always", "luck/pile")


def spread(times):
    return f"{statistics.median(times):5.0f} {statistics.quantiles(times, n=20)[-1]:5.0f}"


def scene_times(page):
    print("To the painted answer, in ms: median, 95th percentile")
    opening, answering = page.evaluate(PLAY, SCENES[1:])
    print(f"  {'each scene first opened':32}{spread(opening)}")
    print(f"  {'each scene answered':32}{spread(answering)}")
    for address in DRAGGED:
        print(f"  {address + ', dragged':32}{spread(page.evaluate(DRAG, address))}")
    print("Frames in a second: still, moving")
    for address in MOVING:
        still, moving = (page.evaluate(FRAMES, [address, moves]) for moves in (False, True))
        print(f"  {address:32}{still:5} {moving:5}")
