// What Python draws of a step: each of its scenes, and its whole figure.
import { updateEditors } from "./code.js";
import { nameOf } from "./controls.js";
import { all, byId } from "./dom.js";

/** @param {Element} element */
function isInSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {Element} part None, if any other number is in sight too. */
export function figuresInSight(part) {
  const found = all("[data-bench], .after, .more [open]", part).filter(isInSight);
  return found.every((each) => "bench" in each.dataset) ? found : [];
}

/** @type {(figures: Element[], events: UserEvent[]) => boolean} Whether these only type or drag in those figures. */
export function areChangesTo(figures, events) {
  const names = figures.flatMap((figure) => all("[name], [data-slides]", figure).map(nameOf));
  return events.length > 0 && events.every(([kind, name]) => /^(edit|slide)$/.test(kind) && names.includes(name));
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
