// Morphs a reply into the page without disturbing the control in use, and reads its news aloud.
import { Idiomorph } from "idiomorph";
import { updateEditors } from "./code.js";
import { all, byId } from "./dom.js";
import { watchCrowds } from "./motion.js";

// What is unfolded, and what the focus was sent to.
const OWNED_BY_PAGE = ["open", "tabindex"];
const QUIET_BEFORE_ANNOUNCING = 600;

/** @param {Element} part What it pins to the screen decides how far the page scrolls to a control. */
export function noteCover(part) {
  const cover = all("[data-covers]", part)[0]?.dataset.covers ?? "";
  if (document.documentElement.dataset.covered !== cover) document.documentElement.dataset.covered = cover;
}

/** @type {(live: Element, html: string, isAhead: (node: any) => boolean) => void} What is ahead has newer input. */
export function showHtml(live, html, isAhead) {
  const focused = document.activeElement ?? document.body;
  const place = () => (focused.isConnected && focused.closest(".stage") ? focused.getBoundingClientRect().top : 0);
  const before = place();
  const hadFocus = live.contains(focused);
  const hadBar = live.querySelector(".teaser");
  const moveCrowds = watchCrowds(live);
  Idiomorph.morph(live, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (/** @type {Element} */ old, /** @type {Node} */ fresh) =>
        !old.matches?.("[data-editor]") && !isAhead(old) && !old.isEqualNode(fresh),
      beforeAttributeUpdated: (/** @type {string} */ attribute) => !OWNED_BY_PAGE.includes(attribute),
    },
  });
  // What a control shows is no part of its markup, so equal markup can hide a change.
  for (const control of all("input, textarea, select", live).filter((each) => !isAhead(each))) {
    const value = control.defaultValue ?? all("[selected]", control)[0].value;
    if (control.value !== value) control.value = value;
    if (/radio|checkbox/.test(control.type)) control.checked = control.defaultChecked;
  }
  updateEditors(live);
  moveCrowds();
  if (live.closest(".current > form > .current")) noteCover(live);
  // A scene's control can go once it has been used. What is said of it comes next.
  if (hadFocus && (!focused.isConnected || focused.matches(":disabled"))) {
    all(".feedback", live)[0]?.focus({ preventScroll: true });
  }
  // Whatever grows or shrinks above it, the control in use stays under the finger.
  const after = place();
  if (before && after && before !== after) scrollBy(0, after - before);
  const [newBar] = hadBar ? [] : all(".teaser", live);
  if (after && newBar?.offsetParent && focused.getBoundingClientRect().bottom > newBar.getBoundingClientRect().top) {
    focused.scrollIntoView({ block: "nearest" });
  }
}

/** @param {DOMStringMap} data */
export function moveFocus({ thenFocus = "", thenScroll }) {
  const target = byId(thenFocus);
  if (!target) return;
  if (target.tabIndex < 0) target.tabIndex = -1; // Morphing leaves this attribute to the page.
  target.focus({ preventScroll: true });
  target.select?.();
  if (thenScroll !== undefined) target.scrollIntoView({ block: /** @type {"center"} */ (thenScroll || "nearest") });
}

/** @param {Element} element A picture is described by its label. */
const spoken = (element) => (element.getAttribute("aria-label") ?? element.textContent).replace(/\s+/g, " ").trim();

/** @param {Element[]} elements */
export function say(elements) {
  if (elements.length) byId("announcer").textContent = elements.map(spoken).join(" ");
}

export function connectAnnouncer() {
  /** @type {Element} */
  let watched;
  /** @type {string[]} */
  let announced = [];
  let timer = 0;
  const note = () => (announced = all("[data-announce]", watched).map(spoken));

  function announce() {
    // What is said of the answer comes before the figure that it changed.
    const news = all("[data-announce]", watched).filter((each) => !announced.includes(spoken(each)));
    const isFeedback = (/** @type {Element} */ each) => Number(Boolean(each.closest(".feedback")));
    if (watched.matches(".current")) say(news.sort((a, b) => isFeedback(b) - isFeedback(a)));
    note();
  }

  return {
    /** @param {Element} part What it holds before its first change is no news. */
    from(part) {
      if (part === watched) return;
      watched = part;
      note();
    },
    /** @param {boolean} isFinal */
    news(isFinal) {
      clearTimeout(timer);
      if (isFinal) timer = setTimeout(announce, QUIET_BEFORE_ANNOUNCING);
    },
  };
}
