"""Record the README's animated picture from the real lesson. Run it with `make picture`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.lesson_page import LessonPage

ROOT = Path(__file__).parents[2]
FRAME = 60
LONGEST_MOTION = 1100
# Each frame is set by hand, so that a slow machine records the same picture.
HOLD = """new MutationObserver(() => document.getAnimations().forEach((each) => each.pause()))
  .observe(document.body, { subtree: true, attributes: true, childList: true })"""
SEEK = """time => document.getAnimations().forEach((each) =>
  time < each.effect.getComputedTiming().endTime ? (each.currentTime = time) : each.finish())"""
PAINTER_SEEK = "time => new Promise((done) => { self.held = time; requestAnimationFrame(done); })"


def hold_motion(lesson):
    """Returns the worker that draws a crowd, whose clock is now set by PAINTER_SEEK."""
    lesson.page.evaluate(HOLD)
    while not (found := [each for each in lesson.page.workers if "drawImage" in each.url]):
        lesson.page.wait_for_timeout(20)
    found[0].evaluate("""async () => {
        while (!self.onmessage) await new Promise((done) => setTimeout(done));
        performance.now = () => self.held;
        const paint = self.onmessage;
        self.onmessage = (message) => { self.held = 0; paint(message); };
    }""")
    return found[0]


def record(lesson):
    """Each frame, with its time on show."""

    def frame(duration):
        return Image.open(io.BytesIO(lesson.page.screenshot())).convert("RGB"), duration

    def still(duration):
        lesson.page.mouse.move(0, 0)
        lesson.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        return frame(duration)

    def motion():
        lesson.page.mouse.move(0, 0)
        for time in range(FRAME, LONGEST_MOTION, FRAME):
            lesson.page.evaluate(SEEK, time)
            painter.evaluate(PAINTER_SEEK, time)
            yield frame(FRAME)
        yield still(1800)

    painter = hold_motion(lesson.go("matrix/classes"))
    for scene, button in (("classes", "Sort by right answer"), ("columns", "Sort by response")):
        lesson.go(f"matrix/{scene}")
        yield still(1200)
        lesson.press(button)
        yield from motion()
    slider = lesson.go("luck/interval").find("[type=range]")
    yield still(1500)
    for key in ["ArrowLeft"] * 13 + ["ArrowRight"] * 29 + ["ArrowLeft"] * 12:
        slider.press(key)
        lesson.settle()
        yield still(70)
    slider.blur()
    lesson.settle()
    yield still(3500)


def main():
    address = (ROOT / "dist/accuracy-lesson.html").as_uri()
    options = {"viewport": {"width": 1100, "height": 640}, "reduced_motion": "no-preference"}
    with sync_playwright() as playwright, launch(playwright) as browser:
        frames, durations = zip(
            *record(LessonPage(browser, address, **options).open().ready()), strict=True
        )
    first, *rest = (each.quantize(96, dither=Image.Dither.NONE) for each in frames)
    first.save(
        ROOT / "docs/scenes.gif", save_all=True, append_images=rest, duration=durations, loop=0
    )


if __name__ == "__main__":
    main()
