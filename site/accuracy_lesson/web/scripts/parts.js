// What Python draws of a step: each of its scenes, and its whole figure.
import { updateEditors } from "./code.js";
import { nameOf } from "./controls.js";
import { all, byId } from "./dom.js";

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/**
 * The figure whose value is changing, if no other number is in sight.
 * @type {(part: Element, events: UserEvent[]) => HTMLElement | undefined}
 */
export function loneFigure(part, events) {
  if (!events.length || !events.every(([kind]) => kind === "edit" || kind === "slide")) return;
  const [figure, other] = all("[data-bench], .after, .more [open]", part).filter(isInSight);
  if (other || !figure?.matches("[data-bench]")) return;
  const names = all("[name], [data-slides]", figure).map(nameOf);
  return events.every(([, name]) => names.includes(name)) ? figure : undefined;
}

/** @param {HTMLElement} form */
export function connectParts(form) {
  /** @type {Map<Element, {first: string, last: string}>} Each part's HTML as it was built, and as last drawn. */
  const drawn = new Map();
  /** @param {Element} live */
  const isScene = (live) => Boolean(live.closest("[data-scene]"));

  /** @param {"first" | "last"} which */
  function redrawScenes(which) {
    for (const [live, html] of drawn) if (isScene(live)) live.innerHTML = html[which];
  }

  // Paper gets the scenes as a student first meets them, whatever has been answered here.
  addEventListener("beforeprint", () => {
    const focused = form.contains(document.activeElement) && document.activeElement?.id;
    redrawScenes("first");
    function putBack() {
      redrawScenes("last");
      updateEditors(form);
      if (focused) byId(focused).focus();
    }
    addEventListener("afterprint", putBack, { once: true });
  });

  return {
    /** The whole figure, until another is opened. */
    current: () => all(".part.current", form)[0] ?? all(".part", form).at(-1),
    /** @type {(live: Element, html?: string) => string} With no HTML, what was last drawn there. */
    remember(live, html) {
      const known = drawn.get(live) ?? { first: live.innerHTML, last: live.innerHTML };
      drawn.set(live, { first: known.first, last: html ?? known.last });
      return html ?? known.last;
    },
    // At once, so that no answer is on show for even a moment after it has been erased.
    clearScenes() {
      redrawScenes("first");
      for (const live of [...drawn.keys()].filter(isScene)) drawn.delete(live);
    },
  };
}
