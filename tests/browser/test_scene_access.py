"""Every scene by keyboard alone, and at 200% zoom."""

from tests.activities.student import SCENES
from tests.browser.test_scenes import MEASURE, states

# A laptop's 1366 by 768, at 200%.
ZOOMED = {"width": 683, "height": 384}
CONTROLS = "button:enabled, input:enabled:not([type=radio]), select:enabled, [role=radiogroup]"
STILL_UNREACHED = """(selector) => {
  const focused = document.activeElement, part = document.querySelector(".current .part.current");
  const { left, right, top, bottom } = focused.getBoundingClientRect();
  const over = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
  const isHidden = !over || (over.closest(".scene-nav") && !focused.closest(".scene-nav"));
  if (!isHidden) (focused.closest("[role=radiogroup]") ?? focused).reached = true;
  return [...part.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility() && !each.reached)
    .map((each) => each.outerHTML);
}"""
# Each line of text is taken as its middle half, since lines may stand closer than their boxes.
OVERLAPPING_TEXTS = """() => {
  const part = document.querySelector(".current .part.current");
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT), lines = [];
  while (walker.nextNode()) {
    const node = walker.currentNode, parent = node.parentElement, range = new Range();
    const isShown = parent.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (!isShown || parent.closest(".unseen, .scene-nav, .cm-editor")) continue;
    if (!node.data.trim()) continue;
    range.selectNode(node);
    for (const { left, right, top, height } of range.getClientRects()) {
      lines.push({ node, left, right, top: top + height / 4, bottom: top + height * 0.75 });
    }
  }
  const meet = (a, b) => a.left + 2 < b.right && a.top < b.bottom;
  return lines.flatMap((a, index) => lines.slice(index + 1)
    .filter((b) => a.node !== b.node && meet(a, b) && meet(b, a))
    .map((b) => [a.node.data, b.node.data]));
}"""


def test_tab_reaches_every_control_of_every_scene_in_sight(visit):
    lesson = visit("file", viewport={"width": 390, "height": 664}).open("#labs").ready()
    for address in SCENES:
        lesson.go(address)
        for _ in range(25):
            # In the code editor, Tab indents until Escape is pressed, as its hint says.
            if lesson.find(".cm-focused").count():
                lesson.page.keyboard.press("Escape")
            lesson.page.keyboard.press("Tab")
            unreached = lesson.page.evaluate(STILL_UNREACHED, f"{CONTROLS}, [data-next]")
            if not unreached:
                break
        assert unreached == [], address


def test_at_200_percent_no_text_overlaps_and_a_slider_is_in_view_with_its_figure(visit):
    lesson = visit("file", viewport=ZOOMED).open().ready()
    for state in states(lesson, SCENES):
        seen = lesson.page.evaluate(MEASURE)
        assert lesson.page.evaluate(OVERLAPPING_TEXTS) == [], state
        assert seen["width"] == ZOOMED["width"], state
        if lesson.find("[type=range]:enabled").count():
            boxes = seen["figure"], seen["action"]
            height = max(each["bottom"] for each in boxes) - min(each["top"] for each in boxes)
            assert height <= ZOOMED["height"], state
    lesson.go("matrix/find").find(".title").evaluate("title => title.style.marginBottom = '-1.2em'")
    assert lesson.page.evaluate(OVERLAPPING_TEXTS)
