// Morphs a reply into the page without disturbing the control in use, and reads its news aloud.
import { Idiomorph } from "idiomorph";
import { all, byId } from "./dom.js";

// What is unfolded, and which slide is on show.
const OWNED_BY_PAGE = ["open", "data-shown", "tabindex"];
const QUIET_BEFORE_ANNOUNCING = 600;

/** @type {(live: Element, html: string, isAhead: (node: any) => boolean) => void} What is ahead has newer input. */
export function showHtml(live, html, isAhead) {
  const focused = document.activeElement ?? document.body;
  const place = () => (focused.isConnected && focused.closest(".stage") ? focused.getBoundingClientRect().top : 0);
  const before = place();
  const hadBar = live.querySelector(".teaser");
  Idiomorph.morph(live, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (/** @type {Node} */ old, /** @type {Node} */ fresh) =>
        !isAhead(old) && !old.isEqualNode(fresh),
      beforeAttributeUpdated: (/** @type {string} */ attribute) => !OWNED_BY_PAGE.includes(attribute),
    },
  });
  // What a control shows is no part of its markup, so equal markup can hide a change.
  for (const control of all("input, textarea, select", live).filter((each) => !isAhead(each))) {
    const value = control.defaultValue ?? all("[selected]", control)[0].value;
    if (control.value !== value) control.value = value;
    if (/radio|checkbox/.test(control.type)) control.checked = control.defaultChecked;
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

/** @param {Element} live */
export function connectAnnouncer(live) {
  const texts = () => all("[data-announce]", live).map((part) => part.textContent.replace(/\s+/g, " ").trim());
  let announced = texts();
  let timer = 0;

  function announce() {
    const news = texts().filter((text) => !announced.includes(text));
    if (news.length) byId("announcer").textContent = news.join(" ");
    announced = texts();
  }

  return (/** @type {boolean} */ isFinal) => {
    clearTimeout(timer);
    if (isFinal) timer = setTimeout(announce, QUIET_BEFORE_ANNOUNCING);
  };
}
